//! Scalars beside arkworks' fields.

use std::collections::HashSet;

use ark_ff::{BigInteger, PrimeField};
use ark_std::rand::Rng;
use dodeca::{AltBn128, Bls12_381, Bn256, Curve, Error, G1, Scalar};

use crate::support::{scalar, seeded, word};

fn agrees<C: Curve, Fr: PrimeField>() {
    let rng = &mut seeded();
    let ours = |x: Fr| Scalar::<C>::from_bytes(&word(x)).unwrap();
    let check = |k: Scalar<C>, x: Fr| assert_eq!(k.to_bytes().to_vec(), word(x));
    for _ in 0..200 {
        let (x, y): (Fr, Fr) = (scalar(rng), scalar(rng));
        let (a, b) = (ours(x), ours(y));
        check(a + b, x + y);
        check(a - b, x - y);
        check(a * b, x * y);
        check(-a, -x);
        check([a, b, a].iter().sum(), x + y + x);
        check([a, b, a].iter().product(), x * y * x);
        let mut c = a;
        c *= u64::MAX;
        c -= &b;
        c += 5;
        check(c, x * Fr::from(u64::MAX) - y + Fr::from(5));
        assert_eq!(a.inverse().map(|k| k.to_bytes().to_vec()), x.inverse().map(word));
        assert_eq!(a == b, x == y);

        let bytes: Vec<u8> = (0..rng.gen_range(0..100)).map(|_| rng.r#gen()).collect();
        check(Scalar::reduce(&bytes), Fr::from_be_bytes_mod_order(&bytes));
    }
    assert_eq!(Scalar::<C>::from_bytes(&Fr::MODULUS.to_bytes_be()), Err(Error::ScalarRange));
}

#[test]
fn arithmetic_is_that_of_arkworks() {
    agrees::<AltBn128, ark_bn254::Fr>();
    agrees::<Bls12_381, ark_bls12_381::Fr>();
}

fn edges<C: Curve>() {
    assert_eq!(Scalar::<C>::from_bytes(&C::order()), Err(Error::ScalarRange));
    assert_eq!(Scalar::<C>::from_bytes(&[255; 32]), Err(Error::ScalarRange));
    assert_eq!(Scalar::<C>::from_bytes(&[1; 31]), Err(Error::Length));
    assert_eq!(Scalar::<C>::reduce(&C::order()).to_bytes(), [0; 32]);
    assert_eq!(Scalar::<C>::default().inverse(), None);

    let drawn: HashSet<_> = (0..20).map(|_| Scalar::<C>::random().unwrap().to_bytes()).collect();
    assert!(drawn.len() == 20 && drawn.iter().all(|k| *k < C::order()));
    let (g, k) = (G1::<C>::generator(), Scalar::<C>::random().unwrap());
    assert_eq!(g * k * k.inverse().unwrap(), g);
}

#[test]
fn edges_on_every_curve() {
    edges::<AltBn128>();
    edges::<Bls12_381>();
    edges::<Bn256>();
}
