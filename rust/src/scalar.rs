//! Integers modulo r.

use std::{fmt, iter, marker::PhantomData, ops};

use crate::{Curve, Error, curve::SCALAR_BYTES, ffi};

/// An integer modulo the order r of the curve's groups. Its arithmetic takes constant time.
///
/// It is held as its big-endian bytes, below r, so a slice of scalars is the array that C takes.
#[derive(Clone, Copy)]
#[must_use]
#[repr(transparent)]
pub struct Scalar<C: Curve>(pub(crate) [u8; SCALAR_BYTES], PhantomData<C>);

impl<C: Curve> Scalar<C> {
    /// 0, which is also the default.
    pub const ZERO: Self = Self::small(0);
    /// 1.
    pub const ONE: Self = Self::small(1);

    const fn small(number: u64) -> Self {
        let mut bytes = [0; SCALAR_BYTES];
        *bytes.last_chunk_mut().unwrap() = number.to_be_bytes();
        Self(bytes, PhantomData)
    }

    fn written_by(
        call: impl FnOnce(&ffi::Curve, &mut ffi::Scalar) -> ffi::Status,
    ) -> Result<Self, Error> {
        let (mut raw, mut out) = (ffi::Scalar::UNSET, Self::ZERO);
        call(C::handle(), &mut raw).result()?;
        // SAFETY: The length is that of the array.
        unsafe { ffi::scalar_encode(C::handle(), out.0.as_mut_ptr(), SCALAR_BYTES, &raw) }
            .certain();
        Ok(out)
    }

    fn certain(call: impl FnOnce(&ffi::Curve, &mut ffi::Scalar) -> ffi::Status) -> Self {
        Self::written_by(call).expect("a bug in the crate dodeca")
    }

    pub(crate) fn raw(&self) -> ffi::Scalar {
        let mut raw = ffi::Scalar::UNSET;
        // SAFETY: The length is that of the array.
        unsafe { ffi::scalar_decode(C::handle(), &mut raw, self.0.as_ptr(), SCALAR_BYTES) }
            .certain();
        raw
    }

    /// Reads 32 big-endian bytes. An integer of r or more is [`Error::ScalarRange`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        // SAFETY: The length is that of the slice.
        Self::written_by(|c, out| unsafe {
            ffi::scalar_decode(c, out, bytes.as_ptr(), bytes.len())
        })
    }

    /// A big-endian integer of any length, modulo r. From a hash, take 48 bytes or more.
    pub fn reduce(bytes: &[u8]) -> Self {
        // SAFETY: The length is that of the slice.
        Self::certain(|c, out| unsafe { ffi::scalar_reduce(c, out, bytes.as_ptr(), bytes.len()) })
    }

    /// A uniform scalar from the system's generator, or [`Error::NoRandomness`].
    pub fn random() -> Result<Self, Error> {
        Self::written_by(|c, out| ffi::scalar_random(c, out))
    }

    /// Its big-endian bytes.
    pub fn to_bytes(&self) -> [u8; SCALAR_BYTES] {
        self.0
    }

    /// One over the scalar, unless it is zero. Only that is revealed.
    pub fn inverse(&self) -> Option<Self> {
        let inverse = Self::certain(|c, out| ffi::scalar_inv(c, out, &self.raw()));
        (inverse != Self::ZERO).then_some(inverse)
    }
}

/// An operator on values and on references, its assigning form, and its fold.
macro_rules! operator {
    ($function:path, $Trait:ident::$method:ident, $Assign:ident::$assign:ident
     $(, $Fold:ident::$fold:ident from $start:ident)?) => {
        impl<C: Curve, K: Into<Scalar<C>>> ops::$Trait<K> for &Scalar<C> {
            type Output = Scalar<C>;
            fn $method(self, other: K) -> Scalar<C> {
                Scalar::certain(|c, out| $function(c, out, &self.raw(), &other.into().raw()))
            }
        }
        impl<C: Curve, K: Into<Self>> ops::$Trait<K> for Scalar<C> {
            type Output = Self;
            fn $method(self, other: K) -> Self {
                ops::$Trait::$method(&self, other)
            }
        }
        impl<C: Curve, K: Into<Self>> ops::$Assign<K> for Scalar<C> {
            fn $assign(&mut self, other: K) {
                *self = ops::$Trait::$method(*self, other);
            }
        }
        $(impl<C: Curve, K: Into<Self>> iter::$Fold<K> for Scalar<C> {
            fn $fold<I: Iterator<Item = K>>(scalars: I) -> Self {
                scalars.fold(Self::$start, ops::$Trait::$method)
            }
        })?
    };
}

operator!(ffi::scalar_add, Add::add, AddAssign::add_assign, Sum::sum from ZERO);
operator!(ffi::scalar_sub, Sub::sub, SubAssign::sub_assign);
operator!(ffi::scalar_mul, Mul::mul, MulAssign::mul_assign, Product::product from ONE);

impl<C: Curve> ops::Neg for &Scalar<C> {
    type Output = Scalar<C>;
    fn neg(self) -> Scalar<C> {
        Scalar::certain(|c, out| ffi::scalar_neg(c, out, &self.raw()))
    }
}

impl<C: Curve> ops::Neg for Scalar<C> {
    type Output = Self;
    fn neg(self) -> Self {
        -&self
    }
}

impl<C: Curve> PartialEq for Scalar<C> {
    fn eq(&self, other: &Self) -> bool {
        let mut equal = 0;
        ffi::scalar_equal(C::handle(), &mut equal, &self.raw(), &other.raw()).certain();
        equal != 0
    }
}

impl<C: Curve> Eq for Scalar<C> {}

impl<C: Curve> Default for Scalar<C> {
    fn default() -> Self {
        Self::ZERO
    }
}

impl<C: Curve> From<u64> for Scalar<C> {
    fn from(number: u64) -> Self {
        Self::small(number)
    }
}

impl<C: Curve> From<&Scalar<C>> for Scalar<C> {
    fn from(scalar: &Self) -> Self {
        *scalar
    }
}

/// It may be a key, so its value is not shown.
impl<C: Curve> fmt::Debug for Scalar<C> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Scalar").finish_non_exhaustive()
    }
}
