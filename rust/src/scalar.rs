use std::fmt;

use crate::curve::SCALAR_BYTES;

/// An unsigned 256-bit integer. The groups take it modulo their order.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Scalar(pub(crate) [u8; SCALAR_BYTES]);

/// From its big-endian bytes.
impl From<[u8; SCALAR_BYTES]> for Scalar {
    fn from(bytes: [u8; SCALAR_BYTES]) -> Self {
        Self(bytes)
    }
}

impl From<u64> for Scalar {
    fn from(number: u64) -> Self {
        let mut bytes = [0; SCALAR_BYTES];
        bytes[SCALAR_BYTES - 8..].copy_from_slice(&number.to_be_bytes());
        Self(bytes)
    }
}

impl From<&Scalar> for Scalar {
    fn from(scalar: &Scalar) -> Self {
        *scalar
    }
}

/// It may be a key, so its value is not shown.
impl fmt::Debug for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Scalar").finish_non_exhaustive()
    }
}
