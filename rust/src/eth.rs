//! Ethereum's precompiles on curves: EIP-196 and EIP-197, EIP-4844's point evaluation, and EIP-2537.
//! Each takes the call data, and gives the output, or an error where the call fails. Gas is the
//! caller's business. docs/ethereum.md has the rules.

use std::{fmt, ptr, sync::OnceLock};

use crate::{AltBn128, Error, curve::Sealed, ffi};

/// The length of the longest output, which is a point of G2.
pub(crate) const MAX_OUTPUT_BYTES: usize = 256;

/// Why a call fails, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Failure {
    kind: Error,
    offset: usize,
}

impl Failure {
    /// The cause. [`Error::UnknownAddress`] says that nothing ran.
    pub fn kind(&self) -> Error {
        self.kind
    }

    /// The place in the call data at which the faulty point, element or scalar begins. It is 0 for
    /// a wrong length or proof, and at addresses 6 to 8.
    pub fn offset(&self) -> usize {
        self.offset
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.offset {
            0 => self.kind.fmt(f),
            offset => write!(f, "at byte {offset}: {}", self.kind),
        }
    }
}

impl std::error::Error for Failure {}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        failure.kind
    }
}

fn handle() -> &'static ffi::Eth {
    static HANDLE: OnceLock<Box<ffi::Eth>> = OnceLock::new();
    HANDLE.get_or_init(|| {
        let mut eth = ffi::Eth::boxed();
        // SAFETY: The backend may be null.
        unsafe { ffi::eth_init(&mut eth, ptr::null()) }.certain();
        eth
    })
}

/// Returns the part of `out` that holds the output.
pub(crate) fn run_vartime<'a>(
    address: u32,
    input: &[u8],
    out: &'a mut [u8; MAX_OUTPUT_BYTES],
) -> Result<&'a [u8], Failure> {
    let (eth, mut written, mut offset) = (handle(), 0, 0);
    let mut scratch = vec![0; ffi::eth_precompile_scratch(eth, address, input.len())];
    // SAFETY: The lengths are those of the array, the slice and the vector.
    let status = unsafe {
        ffi::eth_precompile_vartime(
            eth,
            out.as_mut_ptr(),
            out.len(),
            &mut written,
            address,
            input.as_ptr(),
            input.len(),
            scratch.as_mut_ptr(),
            scratch.len(),
            &mut offset,
        )
    };
    status.result().map(|()| &out[..written]).map_err(|kind| Failure { kind, offset })
}

/// Runs the precompile at an address from 6 to 8, or from 0x0a to 0x11, on public data.
///
/// `Ok` says that the call succeeds. So does a pairing check whose product is not 1: its verdict is
/// the last byte of the output.
pub fn precompile_vartime(address: u32, input: &[u8]) -> Result<Vec<u8>, Failure> {
    run_vartime(address, input, &mut [0; MAX_OUTPUT_BYTES]).map(Vec::from)
}

/// `Ok` if the proof shows that the polynomial behind the commitment has the value y at z, under the
/// mainnet set-up, and only then. One that is well-formed and does not is [`Error::WrongProof`].
///
/// Points are compressed in Zcash's format, and scalars are big-endian.
pub fn verify_kzg_proof(
    commitment: &[u8; 48],
    z: &[u8; 32],
    y: &[u8; 32],
    proof: &[u8; 48],
) -> Result<(), Error> {
    let (commitment, proof) = (commitment.as_ptr(), proof.as_ptr());
    // SAFETY: The arrays have the lengths that it reads.
    unsafe { ffi::eth_verify_kzg_proof(handle(), commitment, z.as_ptr(), y.as_ptr(), proof) }
        .result()
}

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
