//! Verifies Groth16 proofs on alt_bn128 and bls12_381, with gnark's commitments.
//!
//! Keys, proofs and inputs are the bytes of a prover's files: gnark's or arkworks' binary ones, a
//! contract's proof, or with the feature `json` those of snarkjs. docs/groth16.md has the rules.
//! Everything here is public, and takes variable time.

mod error;
mod file;
mod input;
#[cfg(feature = "json")]
mod snarkjs;

use std::{borrow::Cow, ffi::c_int, fmt, ptr};

pub use error::{Error, Part};
pub use input::{Input, read_inputs};

use crate::{Error as Cause, curve, ffi};

/// The claims whose equations the library joins. Passing no more at once keeps memory flat.
const GROUP: usize = 125;

/// How a key is read. The default is safe.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Takes even a key for which anyone can forge proofs.
    pub trust: bool,
    /// Makes no tables of the inputs' points, for a key that will see only a few proofs.
    pub no_tables: bool,
}

/// A proof's file, and the public inputs for which it is said to hold.
#[derive(Clone, Copy, Debug)]
pub struct Claim<'a> {
    /// In any format.
    pub proof: &'a [u8],
    /// Without the hashes of gnark's commitments.
    pub inputs: &'a [Input],
}

/// A checked and prepared verification key. Keep it: threads may share it.
#[derive(Clone)]
pub struct Key {
    words: Box<[ffi::KeyWord]>,
    curve: &'static str,
    inputs: usize,
    commitments: usize,
}

impl Key {
    /// Reads a key's file. One for which anyone can forge proofs is [`Cause::ForgeableKey`].
    pub fn read(file: &[u8]) -> Result<Self, Error> {
        Self::read_with(file, Options::default())
    }

    /// The same, with options.
    pub fn read_with(file: &[u8], options: Options) -> Result<Self, Error> {
        let key = file::key(file)?;
        let options = u32::from(options.trust) | u32::from(options.no_tables) << 1;
        // SAFETY: The length is that of the slice.
        let size = unsafe { ffi::groth16_key_size(key.as_ptr(), key.len(), options) };
        let mut words: Box<[_]> = vec![0; size.div_ceil(size_of::<ffi::KeyWord>())].into();
        // SAFETY: The words are aligned, and hold `size` bytes.
        error::reported(matches!(key, Cow::Owned(_)), |fault| unsafe {
            let out = words.as_mut_ptr();
            ffi::groth16_key_init_vartime(None, out, size, key.as_ptr(), key.len(), options, fault)
        })?;
        let mut info = ffi::KeyInfo::default();
        // SAFETY: The words hold a key.
        unsafe { ffi::groth16_key_info(words.as_ptr(), &mut info) }.certain();
        // SAFETY: The strings of dodeca_info are static.
        let curve = unsafe { ffi::static_text(curve::info(&info.curve).curve) };
        Ok(Self { words, curve, inputs: info.inputs, commitments: info.commitments })
    }

    /// `"alt_bn128"` or `"bls12_381"`.
    pub fn curve(&self) -> &'static str {
        self.curve
    }

    /// The number of public inputs that a proof takes.
    pub fn input_count(&self) -> usize {
        self.inputs
    }

    /// The number of gnark's commitments in a proof.
    pub fn commitment_count(&self) -> usize {
        self.commitments
    }

    /// `Ok` if the proof holds, and only then. One that is well-formed and does not hold is
    /// [`Cause::WrongProof`].
    pub fn verify(&self, proof: &[u8], inputs: &[Input]) -> Result<(), Error> {
        let proof = file::proof(proof, self.curve)?;
        let (claim, mut scratch) = (raw_claim(&proof, inputs), self.scratch(1));
        // SAFETY: The words hold a key, the claim's slices live, and the length is the scratch's.
        error::reported(matches!(proof, Cow::Owned(_)), |fault| unsafe {
            let key = self.words.as_ptr();
            ffi::groth16_verify(key, &claim, scratch.as_mut_ptr(), scratch.len(), fault)
        })
    }

    /// What [`Self::verify`] gives for each claim, for much less than their separate cost. A
    /// malformed one stops no other. If the system gives no seed for the weights, the verdicts
    /// are [`Cause::NoRandomness`].
    #[must_use = "the verdicts say which proofs hold"]
    pub fn verify_many(&self, claims: &[Claim]) -> Vec<Result<(), Error>> {
        self.verdicts(claims, None)
    }

    /// The same, with weights that are hashed from this seed, the key and the claims.
    #[must_use = "the verdicts say which proofs hold"]
    pub fn verify_many_seeded(&self, claims: &[Claim], seed: &[u8; 32]) -> Vec<Result<(), Error>> {
        self.verdicts(claims, Some(seed))
    }

    fn verdicts(&self, claims: &[Claim], seed: Option<&[u8; 32]>) -> Vec<Result<(), Error>> {
        let mut scratch = self.scratch(claims.len());
        claims
            .chunks(GROUP)
            .flat_map(|group| self.verify_group(group, seed, &mut scratch))
            .collect()
    }

    fn verify_group(
        &self,
        claims: &[Claim],
        seed: Option<&[u8; 32]>,
        scratch: &mut [u8],
    ) -> Vec<Result<(), Error>> {
        // What cannot be read goes as no bytes, which the library refuses too.
        let read = |proof| file::proof(proof, self.curve).unwrap_or_default();
        let proofs: Vec<_> = claims.iter().map(|claim| read(claim.proof)).collect();
        let raw: Vec<_> = proofs.iter().zip(claims).map(|(p, c)| raw_claim(p, c.inputs)).collect();
        let mut statuses = vec![Cause::WrongProof as c_int; raw.len()];
        // SAFETY: There are as many statuses as claims, whose slices live. The seed may be null.
        // A fault of the call is every status too.
        let _ = unsafe {
            ffi::groth16_verify_many(
                self.words.as_ptr(),
                statuses.as_mut_ptr().cast(),
                raw.as_ptr(),
                raw.len(),
                seed.map_or(ptr::null(), |seed| seed.as_ptr()),
                scratch.as_mut_ptr(),
                scratch.len(),
            )
        };
        let verdict =
            |(status, claim)| ffi::Status(status).result().map_err(|x| self.why(claim, x));
        statuses.into_iter().zip(claims).map(verdict).collect()
    }

    /// A batch gives only the cause. A malformed claim is read again, for the words.
    fn why(&self, claim: &Claim, cause: Cause) -> Error {
        let is_malformed = !matches!(cause, Cause::WrongProof | Cause::NoRandomness);
        let error = is_malformed.then(|| self.verify(claim.proof, claim.inputs).err()).flatten();
        error.unwrap_or_else(|| Error::new(cause, Part::Proof, cause))
    }

    fn scratch(&self, count: usize) -> Vec<u8> {
        // SAFETY: The words hold a key.
        vec![0; unsafe { ffi::groth16_scratch(self.words.as_ptr(), count) }]
    }
}

fn raw_claim(proof: &[u8], inputs: &[Input]) -> ffi::Claim {
    ffi::Claim {
        proof: proof.as_ptr(),
        proof_length: proof.len(),
        inputs: inputs.as_ptr().cast(),
        input_count: inputs.len(),
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Key")
            .field("curve", &self.curve)
            .field("inputs", &self.inputs)
            .field("commitments", &self.commitments)
            .finish_non_exhaustive()
    }
}
