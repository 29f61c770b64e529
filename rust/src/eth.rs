//! Ethereum's precompiles at addresses 6, 7 and 8 (EIP-196 and EIP-197). Each takes the call data,
//! and gives the output, or an error where the call fails.

use crate::{AltBn128, Error, curve::Sealed, ffi};

fn call<const N: usize>(contract: ffi::Contract, input: &[u8]) -> Result<[u8; N], Error> {
    let (curve, mut out) = (AltBn128::handle(), [0; N]);
    // SAFETY: The lengths are those of the array and the slice.
    let status = unsafe { contract(curve, out.as_mut_ptr(), N, input.as_ptr(), input.len()) };
    status.result().map(|()| out)
}

/// The sum of two points of G1. The input is padded with zeros, or cut, to 128 bytes.
pub fn ecadd(input: &[u8]) -> Result<[u8; 64], Error> {
    call(ffi::eth_ecadd, input)
}

/// A point of G1 times a scalar. The input is padded with zeros, or cut, to 96 bytes.
pub fn ecmul(input: &[u8]) -> Result<[u8; 64], Error> {
    call(ffi::eth_ecmul, input)
}

/// As [`ecadd`] and sooner, for public data.
pub fn ecadd_vartime(input: &[u8]) -> Result<[u8; 64], Error> {
    call(ffi::eth_ecadd_vartime, input)
}

/// As [`ecmul`] and sooner, for public data.
pub fn ecmul_vartime(input: &[u8]) -> Result<[u8; 64], Error> {
    call(ffi::eth_ecmul_vartime, input)
}

/// The big-endian word 1 if the product of the pairings is 1, and 0 if not. A pair is 192 bytes.
pub fn ecpairing(input: &[u8]) -> Result<[u8; 32], Error> {
    call(ffi::eth_ecpairing, input)
}
