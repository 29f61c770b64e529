//! The engines beside those that they stand in for.
#![allow(clippy::duplicate_mod, reason = "the same tests run on each curve")]

#[path = "."]
mod bn254 {
    use ark_bn254::{self as ark, Bn254 as Theirs};
    use dodeca::{AltBn128 as Curve, arkworks::Bn254 as Ours};

    mod engine;

    #[test]
    fn the_prepared_point_has_a_name() {
        use ark_ec::{AffineRepr, pairing::Pairing};
        let (g, h) = (ark::G1Affine::generator(), ark::G2Affine::generator());
        let prepared = dodeca::arkworks::G2Prepared::from(h);
        assert_eq!(Ours::pairing(g, prepared).0, Theirs::pairing(g, h).0);
    }
}

#[path = "."]
mod bls12_381 {
    use ark_bls12_381::{self as ark, Bls12_381 as Theirs};
    use ark_ec::{AffineRepr, CurveGroup};
    use dodeca::{Bls12_381 as Curve, arkworks::Bls12_381 as Ours};

    mod engine;

    #[test]
    fn a_part_of_order_three_gives_what_arkworks_gives() {
        let (g, h) = (ark::G1Affine::generator(), ark::G2Affine::generator());
        let third = ark::G1Affine::new_unchecked(0.into(), 2.into());
        for p in [third, (g + third).into_affine()] {
            assert!(p.is_on_curve() && !p.is_in_correct_subgroup_assuming_on_curve());
            engine::check_product(&[p, g], &[h, h]);
        }
    }
}
