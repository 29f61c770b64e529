//! The subjects of arkworks, on alt_bn128.

use std::hint::black_box;

use ark_bn254::{Bn254, Fr, G1Affine, G2Affine};
use ark_ec::{pairing::Pairing, AffineRepr, CurveGroup};
use ark_ff::Field;

use crate::{single, Subject, INPUTS};

pub fn subjects() -> Vec<(&'static str, Subject)> {
    let (p, q) = (G1Affine::generator(), G2Affine::generator());
    let prepared = <Bn254 as Pairing>::G2Prepared::from(q);
    let ps = [1, 2, 3, 4].map(|k| (p * Fr::from(k)).into_affine());
    let scalars = &*Vec::from_iter((0..INPUTS as u64).map(|k| Fr::from(k + 3).pow([200]))).leak();
    vec![
        ("pairing", single(move |_| Bn254::pairing(black_box(p), q))),
        ("prepared pairing", single(move |_| Bn254::pairing(black_box(p), prepared.clone()))),
        ("check of 4", single(move |_| Bn254::multi_pairing(black_box(ps), [q; 4]))),
        ("G1 multiplication", single(move |k| (p.into_group() * scalars[k]).into_affine())),
        ("G2 multiplication", single(move |k| (q.into_group() * scalars[k]).into_affine())),
    ]
}
