//! arkworks' side of compare.py, which describes what a worker does.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::Instant;

use ark_bn254::{Bn254, Fr, G1Affine, G2Affine};
use ark_ec::{pairing::Pairing, AffineRepr, CurveGroup};
use ark_ff::Field;

fn subject<T>(operation: &str, run: impl Fn() -> T + 'static) -> (String, Box<dyn Fn()>) {
    let name = format!("arkworks;alt_bn128;{operation}");
    (name, Box::new(move || drop(black_box(run()))))
}

fn main() {
    let (p, q) = (G1Affine::generator(), G2Affine::generator());
    let prepared = <Bn254 as Pairing>::G2Prepared::from(q);
    let ps = [1, 2, 3, 4].map(|k| (p * Fr::from(k)).into_affine());
    let scalar = Fr::from(3).pow([200]);
    let subjects = BTreeMap::from([
        subject("pairing", move || Bn254::pairing(black_box(p), q)),
        subject("prepared pairing", move || {
            Bn254::pairing(black_box(p), prepared.clone())
        }),
        subject("check of 4", move || {
            Bn254::multi_pairing(black_box(ps), [q; 4])
        }),
        subject("G1 multiplication", move || {
            (black_box(p).into_group() * scalar).into_affine()
        }),
        subject("G2 multiplication", move || {
            (black_box(q).into_group() * scalar).into_affine()
        }),
    ]);
    println!("{}", Vec::from_iter(subjects.keys().cloned()).join("\t"));

    for request in std::io::stdin().lines() {
        let run = &subjects[&request.expect("a request")];
        let times = [(); 8].map(|()| {
            let start = Instant::now();
            run();
            start.elapsed().as_nanos().to_string()
        });
        println!("{}", times.join("\t"));
    }
}
