//! Times dodeca and revm's own provider in one process, in interleaved rounds, against targets.

#[path = "../../tests/rust/host.rs"]
mod host;
#[path = "revm_gas.rs"]
mod in_gas;

use std::{hint::black_box, process::ExitCode, time::Instant};

use ark_std::rand::Rng;
use dodeca::{
    AltBn128, Curve,
    alt_bn128::{G1, G2, Scalar},
    revm::VartimeCrypto,
};
use revm_precompile::{Crypto, DefaultCrypto};

const ROUNDS: usize = 15;

/// Prints a row, with the least time of each. Returns whether it meets the target.
fn compare<T: PartialEq + std::fmt::Debug>(
    name: &str,
    target: f64,
    inputs: &[Vec<u8>],
    call: impl Fn(&dyn Crypto, &[u8]) -> T,
) -> bool {
    let providers: [&dyn Crypto; 2] = [&VartimeCrypto, &DefaultCrypto];
    let mut least = [f64::INFINITY; 2];
    assert_eq!(call(providers[0], &inputs[0]), call(providers[1], &inputs[0]));
    for round in inputs.chunks(inputs.len() / ROUNDS) {
        for (provider, least) in providers.iter().zip(&mut least) {
            let start = Instant::now();
            round.iter().for_each(|input| drop(black_box(call(black_box(*provider), input))));
            *least = least.min(start.elapsed().as_secs_f64() * 1e6 / round.len() as f64);
        }
    }
    let ([ours, theirs], ratio) = (least, least[0] / least[1]);
    let verdict = if ratio <= target { "" } else { "  missed" };
    println!("{name:<26}{ours:>9.2}{theirs:>9.2}{ratio:>7.2}{target:>8.2}{verdict}");
    ratio <= target
}

fn main() -> ExitCode {
    // No input is used twice, or the CPU would learn its branches.
    let rng = &mut ark_std::test_rng();
    let mut scalars = |count| (0..count).map(|_| rng.r#gen::<[u8; 32]>()).collect::<Vec<_>>();
    let g1 = |k: [u8; 32]| (G1::generator() * Scalar::reduce(&k)).to_bytes();
    let g2 = |k: [u8; 32]| (G2::generator() * Scalar::reduce(&k)).to_bytes();
    let points: Vec<_> = scalars(64 * ROUNDS).into_iter().map(g1).collect();
    let pairs: Vec<_> =
        points.iter().zip(scalars(16 * ROUNDS)).map(|(p, k)| [&p[..], &g2(k)].concat()).collect();
    let sums: Vec<_> =
        points.iter().zip(points.iter().rev()).map(|(p, q)| [*p, *q].concat()).collect();

    println!(
        "{:<26}{:>9}{:>9}{:>7}{:>8}",
        format!("µs, on {}", AltBn128::backend()),
        "dodeca",
        "revm",
        "ratio",
        "target"
    );
    let fours: Vec<_> = pairs.chunks(4).map(<[_]>::concat).collect();
    let mut met = compare("four pairs", 0.20, &fours, |crypto, input| {
        let pairs: Vec<_> = input.chunks(192).map(|pair| pair.split_at(64)).collect();
        crypto.bn254_pairing_check(&pairs).unwrap()
    });
    met &= compare("addition", 1.0, &sums, |crypto, input| {
        crypto.bn254_g1_add(&input[..64], &input[64..]).unwrap()
    });
    for bits in [256, 128, 64, 16, 4, 2, 1, 0] {
        let with_scalar = |(p, mut k): (&[u8; 64], [u8; 32])| {
            (bits..256).for_each(|bit| k[31 - bit / 8] &= !(1 << (bit % 8)));
            (bits.max(1) - 1..bits).for_each(|top| k[31 - top / 8] |= 1 << (top % 8));
            [&p[..], &k].concat()
        };
        let inputs: Vec<_> = points.iter().zip(scalars(points.len())).map(with_scalar).collect();
        met &= compare(&format!("multiplication, {bits} bits"), 1.0, &inputs, |crypto, input| {
            crypto.bn254_g1_mul(&input[..64], &input[64..]).unwrap()
        });
    }
    met &= in_gas::compare_all();
    if met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
