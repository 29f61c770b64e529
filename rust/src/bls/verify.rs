//! The checks. Each is `Ok` if the signature holds, and only then. All here is public, and takes
//! variable time.

use std::{ffi::c_int, ptr};

use super::{KeyGroup, Kind, Point, Pop, Refusal, Scheme, groups::SealedPoint};
use crate::{Error, ffi};

fn signed<'a>(key: &'a impl SealedPoint, message: &'a [u8]) -> ffi::BlsSigned<'a> {
    ffi::BlsSigned { key: key.raw(), message: message.into() }
}

impl<K: Kind, G: KeyGroup> Scheme<K, G> {
    /// `Ok` if this is the key's signature of the message, and only then.
    pub fn verify(
        &self,
        key: impl Point<G>,
        message: &[u8],
        signature: impl Point<G::Signature>,
    ) -> Result<(), Refusal> {
        let claim = ffi::BlsClaim { what: signed(&key, message), signature: signature.raw() };
        Refusal::reported(1, |culprit| ffi::bls_verify(&self.raw, &claim, culprit))
    }

    /// `Ok` if the signature is the aggregate of each key's signature of its message, and only then.
    /// In the basic scheme, two equal messages are [`Error::RepeatedMessage`]. With proofs of
    /// possession, that of every key must have been verified.
    pub fn aggregate_verify(
        &self,
        signers: &[(impl Point<G>, impl AsRef<[u8]>)],
        signature: impl Point<G::Signature>,
    ) -> Result<(), Refusal> {
        let list: Vec<_> =
            signers.iter().map(|(key, message)| signed(key, message.as_ref())).collect();
        let (count, signature, mut scratch) =
            (list.len(), signature.raw(), self.scratch(list.len()));
        // SAFETY: The lengths are those of the vectors.
        Refusal::reported(count, |culprit| unsafe {
            let (scratch, size) = (scratch.as_mut_ptr(), scratch.len());
            ffi::bls_aggregate_verify(
                &self.raw,
                list.as_ptr(),
                count,
                &signature,
                scratch,
                size,
                culprit,
            )
        })
    }

    /// `Ok` if there are claims and [`Self::verify`] accepts each, for less than their separate cost.
    /// Each is a key, a message and a signature. Otherwise [`Refusal::verdicts`] says which hold: a
    /// malformed one stops no other. The system supplies the secret weights that join them.
    pub fn verify_many(
        &self,
        claims: &[(impl Point<G>, impl AsRef<[u8]>, impl Point<G::Signature>)],
    ) -> Result<(), Refusal> {
        let list: Vec<_> = claims
            .iter()
            .map(|(key, message, signature)| ffi::BlsClaim {
                what: signed(key, message.as_ref()),
                signature: signature.raw(),
            })
            .collect();
        let mut statuses = vec![Error::WrongSignature as c_int; list.len()];
        let mut scratch = self.scratch(list.len());
        // SAFETY: There are as many statuses as claims, and the seed may be null.
        let status = unsafe {
            ffi::bls_verify_many(
                &self.raw,
                statuses.as_mut_ptr().cast(),
                list.as_ptr(),
                list.len(),
                ptr::null(),
                scratch.as_mut_ptr(),
                scratch.len(),
            )
        };
        let verdicts = statuses.into_iter().map(|status| ffi::Status(status).result());
        status.result().map_err(|kind| Refusal::of_batch(kind, verdicts.collect()))
    }

    fn scratch(&self, count: usize) -> Vec<u8> {
        vec![0; ffi::bls_scratch(&self.raw, count)]
    }
}

impl<G: KeyGroup> Scheme<Pop, G> {
    /// `Ok` if the proof shows that the key's owner holds its secret, and only then.
    pub fn verify_possession(
        &self,
        key: impl Point<G>,
        proof: impl Point<G::Signature>,
    ) -> Result<(), Refusal> {
        let (key, proof) = (key.raw(), proof.raw());
        Refusal::reported(1, |culprit| ffi::bls_verify_possession(&self.raw, &key, &proof, culprit))
    }

    /// `Ok` if the signature is the aggregate of each key's signature of the one message, and only
    /// then. Every key must have passed [`Self::verify_possession`], or one signer could speak for
    /// the others. So no other kind of scheme has this check:
    ///
    /// ```compile_fail,E0599
    /// use dodeca::{bls::{Basic, Scheme}, bls12_381::G1};
    ///
    /// Scheme::<Basic, G1>::new().fast_aggregate_verify(&[G1::generator()], b"", [0; 96]);
    /// ```
    pub fn fast_aggregate_verify(
        &self,
        keys: &[impl Point<G>],
        message: &[u8],
        signature: impl Point<G::Signature>,
    ) -> Result<(), Refusal> {
        let list: Vec<_> = keys.iter().map(|key| key.raw()).collect();
        let (count, signature) = (list.len(), signature.raw());
        // SAFETY: The lengths are those of the vector and the slice.
        Refusal::reported(count, |culprit| unsafe {
            let (message, length) = (message.as_ptr(), message.len());
            ffi::bls_fast_aggregate_verify(
                &self.raw,
                list.as_ptr(),
                count,
                message,
                length,
                &signature,
                culprit,
            )
        })
    }
}
