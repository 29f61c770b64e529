use std::{ffi::c_int, str::FromStr};

use super::{Error, Part, error, file};
use crate::{Curve, Error as Cause, Format, Scalar, ffi};

/// A public input, as 32 big-endian bytes. It is never reduced: a key refuses one of r or more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Input(pub [u8; 32]);

impl From<u64> for Input {
    fn from(number: u64) -> Self {
        let mut bytes = [0; 32];
        bytes[24..].copy_from_slice(&number.to_be_bytes());
        Self(bytes)
    }
}

impl<C: Curve> From<Scalar<C>> for Input {
    fn from(scalar: Scalar<C>) -> Self {
        Self(scalar.to_bytes())
    }
}

/// From decimal digits, with no sign, space or exponent.
impl FromStr for Input {
    type Err = Cause;

    fn from_str(digits: &str) -> Result<Self, Cause> {
        decimal(digits, Cause::ScalarRange).map(Self)
    }
}

/// The number in N big-endian bytes, where 8 divides N.
pub(super) fn decimal<const N: usize>(digits: &str, too_large: Cause) -> Result<[u8; N], Cause> {
    /// Of a number below 2³⁸⁴.
    const MOST_DIGITS: usize = 116;
    if digits.is_empty() || !digits.bytes().all(|x| x.is_ascii_digit()) {
        return Err(Cause::Syntax);
    }
    if digits.len() > MOST_DIGITS {
        return Err(too_large);
    }
    let mut bytes = [0; N];
    for digit in digits.bytes() {
        let mut carry = u128::from(digit - b'0');
        for limb in bytes.rchunks_exact_mut(8) {
            carry += 10 * u128::from(u64::from_be_bytes(limb.try_into().expect("8 bytes")));
            limb.copy_from_slice(&(carry as u64).to_be_bytes());
            carry >>= 64;
        }
        if carry != 0 {
            return Err(too_large);
        }
    }
    Ok(bytes)
}

/// Reads snarkjs's public.json, gnark's binary public witness or arkworks' vector.
pub fn read_inputs(file: &[u8]) -> Result<Vec<Input>, Error> {
    if let Some(inputs) = file::json_inputs(file)? {
        return Ok(inputs);
    }
    let (mut inputs, mut written) = (vec![Input([0; 32]); file.len() / 32], 0);
    // SAFETY: The lengths are those of the slices, and an input may hold any bytes.
    error::reported(false, |fault| unsafe {
        ffi::groth16_read_vartime(
            None,
            inputs.as_mut_ptr().cast(),
            size_of_val(&*inputs),
            &mut written,
            Part::Inputs as c_int,
            file.as_ptr(),
            file.len(),
            Format::Dodeca as c_int,
            fault,
        )
    })?;
    inputs.truncate(written / 32);
    Ok(inputs)
}
