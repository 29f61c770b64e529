//! BLS signatures: the three schemes of the CFRG's draft, with public keys in G1 or in G2.
//! docs/signatures.md says which to choose.
//!
//! Public keys, signatures and proofs are written compressed. Each argument for one is a [`Point`]:
//! bytes, which are checked, or a decoded point, which is not checked again.

mod groups;
mod refusal;
mod secret;
mod verify;

use std::{ffi::c_int, fmt, marker::PhantomData, ptr};

pub use groups::{KeyGroup, Point, SigningCurve};
pub use refusal::{Culprit, Refusal};
pub use secret::SecretKey;

use crate::{Bls12_381, Error, Hash, curve::Sealed as _, ffi};

mod sealed {
    pub trait Kind {
        const CODE: std::ffi::c_int;
    }
}

/// [`Basic`], [`Aug`] or [`Pop`]: how a scheme stops one signer's key from cancelling another's.
pub trait Kind: sealed::Kind + Copy + fmt::Debug + Send + Sync + 'static {}

macro_rules! kind {
    ($(#[$doc:meta])* $Name:ident = $code:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub enum $Name {}

        impl Kind for $Name {}

        impl sealed::Kind for $Name {
            const CODE: c_int = $code;
        }
    };
}

kind!(
    /// The messages of an aggregate must differ.
    Basic = 1
);
kind!(
    /// Message augmentation: each signer signs its public key before the message.
    Aug = 2
);
kind!(
    /// Each key comes with a proof of possession.
    Pop = 3
);

/// A scheme of the kind `K`, whose public keys lie in the group `G`. Threads may share it.
#[derive(Clone)]
pub struct Scheme<K: Kind, G: KeyGroup> {
    raw: ffi::Bls,
    types: PhantomData<(K, G)>,
}

impl<K: Kind, G: KeyGroup<Curve = Bls12_381>> Scheme<K, G> {
    /// The draft's suite, with its tag and SHA-256.
    pub fn new() -> Self {
        Self::init(Hash::Sha256, None).expect("a bug in the crate dodeca")
    }
}

impl<K: Kind, G: KeyGroup<Curve = Bls12_381>> Default for Scheme<K, G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K: Kind, G: KeyGroup> Scheme<K, G> {
    /// A suite with another tag or hash, as any on alt_bn128 is. No tag is [`Error::EmptyTag`].
    pub fn with_tag(hash: Hash, tag: &[u8]) -> Result<Self, Error> {
        Self::init(hash, Some(tag))
    }

    fn init(hash: Hash, tag: Option<&[u8]>) -> Result<Self, Error> {
        let (curve, mut raw) = (G::Curve::handle(), ffi::Bls::UNSET);
        let (tag, length) = tag.map_or((ptr::null(), 0), |tag| (tag.as_ptr(), tag.len()));
        // SAFETY: The length is that of the slice, and the tag may be null.
        unsafe { ffi::bls_init(curve, &mut raw, K::CODE, G::CODE, hash as c_int, tag, length) }
            .result()?;
        Ok(Self { raw, types: PhantomData })
    }

    fn info(&self) -> ffi::BlsInfo {
        let mut info = ffi::BlsInfo::default();
        ffi::bls_scheme_info(&self.raw, &mut info).certain();
        info
    }

    /// A secret key from the system's generator, or [`Error::NoRandomness`].
    pub fn random_key(&self) -> Result<SecretKey<G::Curve>, Error> {
        SecretKey::written_by(|curve, out| ffi::scalar_random(curve, out))
    }

    /// The draft's KeyGen. The seed is secret, and has 32 bytes or more. `info` may be empty.
    pub fn keygen(&self, seed: &[u8], info: &[u8]) -> Result<SecretKey<G::Curve>, Error> {
        // SAFETY: The lengths are those of the slices.
        SecretKey::written_by(|_, out| unsafe {
            ffi::bls_keygen(&self.raw, out, seed.as_ptr(), seed.len(), info.as_ptr(), info.len())
        })
    }

    /// The bytes of the secret's public key.
    #[must_use]
    pub fn public_key(&self, secret: &SecretKey<G::Curve>) -> Vec<u8> {
        let mut key = vec![0; self.info().key_bytes];
        // SAFETY: The length is that of the vector.
        unsafe { ffi::bls_public_key(&self.raw, key.as_mut_ptr(), key.len(), secret.raw()) }
            .certain();
        key
    }

    /// The bytes of the message's signature.
    #[must_use]
    pub fn sign(&self, secret: &SecretKey<G::Curve>, message: &[u8]) -> Vec<u8> {
        let mut signature = vec![0; self.info().signature_bytes];
        let (out, size) = (signature.as_mut_ptr(), signature.len());
        // SAFETY: The lengths are those of the vector and the slice.
        unsafe {
            ffi::bls_sign(&self.raw, out, size, secret.raw(), message.as_ptr(), message.len())
        }
        .certain();
        signature
    }

    /// Checks a public key once, for many uses. Infinity is [`Error::Infinity`].
    pub fn decode_key(&self, bytes: &[u8]) -> Result<G, Error> {
        let (mut g1, mut g2) = (ffi::G1::UNSET, ffi::G2::UNSET);
        // SAFETY: The length is that of the slice.
        unsafe { ffi::bls_decode_key(&self.raw, &mut g1, &mut g2, bytes.as_ptr(), bytes.len()) }
            .result()?;
        Ok(G::either(g1, g2))
    }

    /// The bytes of the sum of one or more signatures.
    pub fn aggregate(&self, signatures: &[impl Point<G::Signature>]) -> Result<Vec<u8>, Refusal> {
        let list: Vec<_> = signatures.iter().map(|signature| signature.raw()).collect();
        let mut sum = vec![0; self.info().signature_bytes];
        // SAFETY: The lengths are those of the vectors.
        Refusal::reported(0, |culprit| unsafe {
            ffi::bls_aggregate(
                &self.raw,
                sum.as_mut_ptr(),
                sum.len(),
                list.as_ptr(),
                list.len(),
                culprit,
            )
        })?;
        Ok(sum)
    }
}

impl<G: KeyGroup> Scheme<Pop, G> {
    /// The bytes of the proof that goes with the secret's public key.
    #[must_use]
    pub fn prove_possession(&self, secret: &SecretKey<G::Curve>) -> Vec<u8> {
        let mut proof = vec![0; self.info().signature_bytes];
        // SAFETY: The length is that of the vector.
        unsafe {
            ffi::bls_prove_possession(&self.raw, proof.as_mut_ptr(), proof.len(), secret.raw())
        }
        .certain();
        proof
    }
}

impl<K: Kind, G: KeyGroup> fmt::Debug for Scheme<K, G> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(std::any::type_name::<Self>())
    }
}
