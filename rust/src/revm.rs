//! Puts the precompiles on BN254 and BLS12-381 under revm. Call data is public, so they run in
//! variable time.

mod eip2537;

use eip2537::Terms;
use revm_precompile::{
    Crypto, PrecompileHalt,
    bls12_381::{G1Point, G2Point},
};

use crate::{
    AltBn128, Error,
    alt_bn128::{G1, G2},
    curve::SCALAR_BYTES,
    eth, pairing_check_encoded,
};

/// revm's `Crypto`, with dodeca for BN254, BLS12-381 and KZG, and revm's own code for the rest.
///
/// Pass it to the `install_crypto` of the revm that your program uses. With another major version
/// than this crate's, that does not compile.
#[derive(Clone, Copy, Debug, Default)]
pub struct VartimeCrypto;

fn halt(error: Error) -> PrecompileHalt {
    match error {
        Error::Length => PrecompileHalt::Bn254PairLength,
        Error::Range => PrecompileHalt::Bn254FieldPointNotAMember,
        _ => PrecompileHalt::Bn254AffineGFailedToCreate,
    }
}

/// Like revm, it reads the start of a longer argument. revm panics on a shorter one.
fn start(argument: &[u8], length: usize) -> Result<&[u8], PrecompileHalt> {
    argument.get(..length).ok_or(halt(Error::Length))
}

/// The call data of a point and one more argument.
fn joined<const N: usize>(point: &[u8], other: &[u8]) -> Result<[u8; N], PrecompileHalt> {
    let mut input = [0; N];
    input[..G1::BYTES].copy_from_slice(start(point, G1::BYTES)?);
    input[G1::BYTES..].copy_from_slice(start(other, N - G1::BYTES)?);
    Ok(input)
}

impl Crypto for VartimeCrypto {
    fn bn254_g1_add(&self, p1: &[u8], p2: &[u8]) -> Result<[u8; 64], PrecompileHalt> {
        eth::ecadd_vartime(&joined::<{ 2 * G1::BYTES }>(p1, p2)?).map_err(halt)
    }

    fn bn254_g1_mul(&self, point: &[u8], scalar: &[u8]) -> Result<[u8; 64], PrecompileHalt> {
        if scalar.len() != SCALAR_BYTES {
            return Err(halt(Error::Length));
        }
        let input = joined::<{ G1::BYTES + SCALAR_BYTES }>(point, scalar)?;
        if scalar[..SCALAR_BYTES - 1] == [0; SCALAR_BYTES - 1] && scalar[SCALAR_BYTES - 1] <= 1 {
            // There is nothing to compute but the check of the point.
            let result = std::array::from_fn(|k| input[k] * scalar[SCALAR_BYTES - 1]);
            return G1::from_bytes(&input[..G1::BYTES]).map(|_| result).map_err(halt);
        }
        eth::ecmul_vartime(&input).map_err(halt)
    }

    fn bn254_pairing_check(&self, pairs: &[(&[u8], &[u8])]) -> Result<bool, PrecompileHalt> {
        let pairs = pairs.iter().map(|(p, q)| joined::<{ G1::BYTES + G2::BYTES }>(p, q));
        let pairs = pairs.collect::<Result<Vec<_>, _>>()?;
        pairing_check_encoded::<AltBn128>(pairs.as_flattened(), &[]).map_err(halt)
    }

    fn verify_kzg_proof(
        &self,
        z: &[u8; 32],
        y: &[u8; 32],
        commitment: &[u8; 48],
        proof: &[u8; 48],
    ) -> Result<(), PrecompileHalt> {
        eth::verify_kzg_proof(commitment, z, y, proof)
            .map_err(|_| PrecompileHalt::BlobVerifyKzgProofFailed)
    }

    fn bls12_381_g1_add(&self, a: G1Point, b: G1Point) -> Result<[u8; 96], PrecompileHalt> {
        eip2537::add(&a, &b)
    }

    fn bls12_381_g2_add(&self, a: G2Point, b: G2Point) -> Result<[u8; 192], PrecompileHalt> {
        eip2537::add(&a, &b)
    }

    fn bls12_381_g1_msm(&self, terms: Terms<G1Point>) -> Result<[u8; 96], PrecompileHalt> {
        eip2537::msm(terms)
    }

    fn bls12_381_g2_msm(&self, terms: Terms<G2Point>) -> Result<[u8; 192], PrecompileHalt> {
        eip2537::msm(terms)
    }

    fn bls12_381_pairing_check(
        &self,
        pairs: &[(G1Point, G2Point)],
    ) -> Result<bool, PrecompileHalt> {
        eip2537::pairing_check(pairs)
    }

    fn bls12_381_fp_to_g1(&self, u: &[u8; 48]) -> Result<[u8; 96], PrecompileHalt> {
        eip2537::map::<G1Point, _>(&[u])
    }

    fn bls12_381_fp2_to_g2(&self, u: ([u8; 48], [u8; 48])) -> Result<[u8; 192], PrecompileHalt> {
        eip2537::map::<G2Point, _>(&[&u.0, &u.1])
    }
}
