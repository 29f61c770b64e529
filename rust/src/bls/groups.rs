//! The groups in which keys and signatures lie, and the forms in which they are passed.

use std::ffi::c_int;

use crate::{AltBn128, Bls12_381, Curve, G1, G2, ffi};

/// [`Bls12_381`] or [`AltBn128`].
pub trait SigningCurve: Curve {}

impl SigningCurve for Bls12_381 {}
impl SigningCurve for AltBn128 {}

pub trait SealedGroup {
    const CODE: c_int;

    /// The one of the two that the library wrote.
    fn either(g1: ffi::G1, g2: ffi::G2) -> Self;
}

/// The group of a scheme's public keys: G1 or G2 of a [`SigningCurve`].
pub trait KeyGroup: SealedGroup + Point<Self> + Copy + Send + Sync + 'static {
    /// The curve.
    type Curve: SigningCurve;
    /// The other group, in which signatures and proofs lie.
    type Signature: Point<Self::Signature>;
}

pub trait SealedPoint {
    fn raw(&self) -> ffi::BlsPoint<'_>;
}

/// A point of the group `G`, or bytes that are said to be one, compressed or not. They are in
/// Zcash's format on BLS12-381, and in ours on alt_bn128.
pub trait Point<G>: SealedPoint {}

macro_rules! group {
    ($Group:ident = $code:literal, signs in $Other:ident, |$g1:pat, $g2:pat_param| $own:ident) => {
        impl<C: SigningCurve> SealedGroup for $Group<C> {
            const CODE: c_int = $code;

            fn either($g1: ffi::G1, $g2: ffi::G2) -> Self {
                let mut point = Self::UNSET;
                point.0 = $own;
                point
            }
        }

        impl<C: SigningCurve> KeyGroup for $Group<C> {
            type Curve = C;
            type Signature = $Other<C>;
        }

        impl<C: SigningCurve> SealedPoint for $Group<C> {
            fn raw(&self) -> ffi::BlsPoint<'_> {
                ffi::BlsPoint::decoded(&self.0)
            }
        }

        impl<C: SigningCurve> Point<Self> for $Group<C> {}
    };
}

group!(G1 = 1, signs in G2, |g1, _| g1);
group!(G2 = 2, signs in G1, |_, g2| g2);

macro_rules! bytes {
    ($Bytes:ty $(, $N:ident)?) => {
        impl<$(const $N: usize)?> SealedPoint for $Bytes {
            fn raw(&self) -> ffi::BlsPoint<'_> {
                ffi::BlsPoint::encoded(self)
            }
        }

        impl<G, $(const $N: usize)?> Point<G> for $Bytes {}
    };
}

bytes!([u8]);
bytes!([u8; N], N);
bytes!(Vec<u8>);

impl<T: SealedPoint + ?Sized> SealedPoint for &T {
    fn raw(&self) -> ffi::BlsPoint<'_> {
        T::raw(self)
    }
}

impl<G, T: Point<G> + ?Sized> Point<G> for &T {}
