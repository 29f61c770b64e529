//! What G1, G2 and GT have in common.

use std::{fmt, iter::Product, marker::PhantomData, ops};

use crate::{Curve, Encoding, Error, Scalar, ffi};

/// An operator on values and on references, and its assigning form.
macro_rules! operator {
    ($Group:ident, $function:path, $Trait:ident::$method:ident, $Assign:ident::$assign:ident) => {
        impl<C: Curve> ops::$Trait<&$Group<C>> for &$Group<C> {
            type Output = $Group<C>;
            fn $method(self, other: &$Group<C>) -> $Group<C> {
                $Group::certain(|c, out| $function(c, out, &self.0, &other.0))
            }
        }
        operator!(forward $Group, $Trait::$method, $Group<C>, $Group<C>);
        operator!(forward $Group, $Trait::$method, $Group<C>, &$Group<C>);
        operator!(forward $Group, $Trait::$method, &$Group<C>, $Group<C>);
        impl<C: Curve, T: std::borrow::Borrow<Self>> ops::$Assign<T> for $Group<C> {
            fn $assign(&mut self, other: T) {
                *self = ops::$Trait::$method(&*self, other.borrow());
            }
        }
    };
    (forward $Group:ident, $Trait:ident::$method:ident, $Left:ty, $Right:ty) => {
        impl<C: Curve> ops::$Trait<$Right> for $Left {
            type Output = $Group<C>;
            fn $method(self, other: $Right) -> $Group<C> {
                let (a, b): (&$Group<C>, &$Group<C>) = (&self, &other);
                ops::$Trait::$method(a, b)
            }
        }
    };
}

macro_rules! group {
    ($(#[$doc:meta])* $Group:ident, $ffi:ident, $Bytes:ident, $invert:ident, $repeat:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        #[must_use]
        #[repr(transparent)]
        pub struct $Group<C: Curve>(pub(crate) ffi::$ffi::Raw, PhantomData<C>);

        impl<C: Curve> $Group<C> {
            /// The length of [`Self::to_bytes`].
            pub const BYTES: usize = size_of::<C::$Bytes>();

            /// Only as room for the library to write in.
            pub(crate) const UNSET: Self = Self(ffi::Words::UNSET, PhantomData);

            pub(crate) fn written_by(
                call: impl FnOnce(&ffi::Curve, &mut ffi::$ffi::Raw) -> ffi::Status,
            ) -> Result<Self, Error> {
                let mut out = Self::UNSET;
                call(C::handle(), &mut out.0).result().map(|()| out)
            }

            pub(crate) fn certain(
                call: impl FnOnce(&ffi::Curve, &mut ffi::$ffi::Raw) -> ffi::Status,
            ) -> Self {
                let mut out = Self::UNSET;
                call(C::handle(), &mut out.0).certain();
                out
            }

            /// The standard generator. That of GT is the pairing of the other two.
            pub fn generator() -> Self {
                Self::certain(|c, out| ffi::$ffi::generator(c, out))
            }

            /// Infinity, or 1. It is also the default.
            pub fn identity() -> Self {
                Self::certain(|c, out| ffi::$ffi::identity(c, out))
            }

            /// Whether this is [`Self::identity`].
            pub fn is_identity(&self) -> bool {
                *self == Self::identity()
            }

            /// The encoding of docs/formats.md. For points of alt_bn128 it is Ethereum's.
            pub fn to_bytes(&self) -> C::$Bytes {
                let mut bytes = C::$Bytes::ZEROS;
                let out = bytes.as_mut();
                // SAFETY: The length is that of the array.
                unsafe { ffi::$ffi::encode(C::handle(), out.as_mut_ptr(), out.len(), &self.0) }
                    .certain();
                bytes
            }

            /// Accepts exactly the encodings of members of the group. A point may be compressed.
            pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
                // SAFETY: The length is that of the slice.
                Self::written_by(|c, out| unsafe { ffi::$ffi::decode(c, out, bytes.as_ptr(), bytes.len()) })
            }

            pub(crate) fn inverted(&self) -> Self {
                Self::certain(|c, out| ffi::$ffi::$invert(c, out, &self.0))
            }

            pub(crate) fn repeated(&self, k: &[u8]) -> Self {
                // SAFETY: The length is that of the slice.
                Self::certain(|c, out| unsafe { ffi::$ffi::$repeat(c, out, &self.0, k.as_ptr(), k.len()) })
            }
        }

        impl<C: Curve> Default for $Group<C> {
            fn default() -> Self {
                Self::identity()
            }
        }

        impl<C: Curve> PartialEq for $Group<C> {
            fn eq(&self, other: &Self) -> bool {
                let mut equal = 0;
                ffi::$ffi::equal(C::handle(), &mut equal, &self.0, &other.0).certain();
                equal != 0
            }
        }

        impl<C: Curve> Eq for $Group<C> {}

        impl<C: Curve> std::hash::Hash for $Group<C> {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                state.write(self.to_bytes().as_ref());
            }
        }

        impl<C: Curve> fmt::Debug for $Group<C> {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                write!(f, "{}(", stringify!($Group))?;
                self.to_bytes().as_ref().iter().try_for_each(|byte| write!(f, "{byte:02x}"))?;
                f.write_str(")")
            }
        }
    };
}

group!(
    /// A point of order r on the curve, written additively.
    G1, g1, G1Bytes, neg, mul
);
group!(
    /// A point of order r on the twist, written additively.
    G2, g2, G2Bytes, neg, mul
);
group!(
    /// A value of the pairing, written multiplicatively.
    Gt, gt, GtBytes, inv, pow
);

operator!(G1, ffi::g1::add, Add::add, AddAssign::add_assign);
operator!(G1, ffi::g1::sub, Sub::sub, SubAssign::sub_assign);
operator!(G2, ffi::g2::add, Add::add, AddAssign::add_assign);
operator!(G2, ffi::g2::sub, Sub::sub, SubAssign::sub_assign);
operator!(Gt, ffi::gt::mul, Mul::mul, MulAssign::mul_assign);
operator!(Gt, ffi::gt::div, Div::div, DivAssign::div_assign);

impl<C: Curve> Gt<C> {
    /// The value to that power.
    pub fn pow(&self, exponent: impl Into<Scalar<C>>) -> Self {
        self.repeated(&exponent.into().0)
    }

    /// The same, for a big-endian exponent of any length, which is reduced modulo r.
    pub fn pow_be_bytes(&self, exponent: &[u8]) -> Self {
        self.repeated(exponent)
    }

    /// One over the value.
    pub fn inverse(&self) -> Self {
        self.inverted()
    }

    /// Turns our pairing of two points into that of mcl, gnark, arkworks and snarkjs. On
    /// BLS12-381 they are the same.
    pub fn to_mcl(&self) -> Self {
        Self::certain(|c, out| ffi::gt::to_mcl(c, out, &self.0))
    }
}

impl<C: Curve, T: std::borrow::Borrow<Gt<C>>> Product<T> for Gt<C> {
    fn product<I: Iterator<Item = T>>(values: I) -> Self {
        values.fold(Self::identity(), |product, value| product * value.borrow())
    }
}
