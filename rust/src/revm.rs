//! Puts the three BN254 precompiles under revm. Call data is public, so they run in variable time.

use revm_precompile::{Crypto, PrecompileHalt};

use crate::{
    AltBn128, Error,
    alt_bn128::{G1, G2},
    curve::SCALAR_BYTES,
    eth, pairing_check_encoded,
};

/// revm's `Crypto`, with dodeca for BN254 and revm's own code for the rest.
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
}
