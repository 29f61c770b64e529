//! What the engine must know about each engine of arkworks that it stands in for.

use std::{cell::Cell, thread::LocalKey};

use ark_ec::{
    pairing::Pairing,
    short_weierstrass::{Affine, Projective, SWCurveConfig},
};
use ark_ff::{Field, MontFp};

use crate::{AltBn128, Bls12_381, Curve};

/// An output of `multi_miller_loop`, and its final exponentiation, which is known already.
type Finished<E> = Cell<Option<(<E as Pairing>::TargetField, <E as Pairing>::TargetField)>>;

/// `ark_bn254::Bn254` or `ark_bls12_381::Bls12_381`.
pub trait Original: Pairing<G2Affine = Affine<Self::Twist>, G2 = Projective<Self::Twist>> {
    type Curve: Curve;
    type Twist: SWCurveConfig<
            ScalarField = Self::ScalarField,
            BaseField: Field<BasePrimeField = Self::BaseField>,
        > + Clone;

    /// The exponent of our final exponentiation, modulo r. On GT, it is this power.
    const EXPONENT: Self::ScalarField;
    /// The inverse of that.
    const ROOT: Self::ScalarField;

    fn point_of(prepared: Self::G1Prepared) -> Self::G1Affine;

    /// That of this thread's last loop.
    fn last() -> &'static LocalKey<Finished<Self>>;
}

impl Original for ark_bn254::Bn254 {
    type Curve = AltBn128;
    type Twist = ark_bn254::g2::Config;

    /// (p¹² − 1)/r.
    const EXPONENT: ark_bn254::Fr =
        MontFp!("158685154930664778329711941905384562713487964687792178574692");
    const ROOT: ark_bn254::Fr =
        MontFp!("2244947986855310279119991852648895319801294498295582845950511281873581990916");

    fn point_of(prepared: Self::G1Prepared) -> Self::G1Affine {
        prepared.0
    }

    fn last() -> &'static LocalKey<Finished<Self>> {
        thread_local!(static LAST: Finished<ark_bn254::Bn254> = const { Cell::new(None) });
        &LAST
    }
}

impl Original for ark_bls12_381::Bls12_381 {
    type Curve = Bls12_381;
    type Twist = ark_bls12_381::g2::Config;

    /// 3(p¹² − 1)/r.
    const EXPONENT: ark_bls12_381::Fr =
        MontFp!("41581737912883827823941301507337015870490731134071379328994");
    const ROOT: ark_bls12_381::Fr =
        MontFp!("8277031513789860461812225265703154826744209878651632764162236134947844153915");

    fn point_of(prepared: Self::G1Prepared) -> Self::G1Affine {
        prepared.0
    }

    fn last() -> &'static LocalKey<Finished<Self>> {
        thread_local!(static LAST: Finished<ark_bls12_381::Bls12_381> = const { Cell::new(None) });
        &LAST
    }
}
