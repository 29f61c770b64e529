//! Each whole precompile in gas a second, up to the longest call that a block pays for.

use std::{hint::black_box, time::Instant};

use ark_std::rand::{Rng, SeedableRng, rngs::StdRng};
use dodeca::{Bls12_381, Curve, Scalar, alt_bn128, bls12_381};

use crate::host::{self, OURS, THEIRS, padded};

const BLOCK_GAS: u64 = 60_000_000;
/// Of our time to the original's.
const TARGET: f64 = 1.1;
/// Of our time for each item of the longest call, to that among 128.
const LINEAR_TARGET: f64 = 1.25;

/// Makes a call's data, or one of its terms or pairs.
type Item = fn(&mut StdRng) -> Vec<u8>;

fn word(rng: &mut StdRng) -> Vec<u8> {
    rng.r#gen::<[u8; 32]>().into()
}

fn scalar<C: Curve>(rng: &mut StdRng) -> Scalar<C> {
    Scalar::reduce(&word(rng))
}

fn bn_g1(rng: &mut StdRng) -> Vec<u8> {
    (alt_bn128::G1::generator() * scalar(rng)).to_bytes().into()
}

fn bn_g2(rng: &mut StdRng) -> Vec<u8> {
    (alt_bn128::G2::generator() * scalar(rng)).to_bytes().into()
}

fn g1(rng: &mut StdRng) -> Vec<u8> {
    padded(&(bls12_381::G1::generator() * scalar(rng)).to_bytes())
}

fn g2(rng: &mut StdRng) -> Vec<u8> {
    padded(&(bls12_381::G2::generator() * scalar(rng)).to_bytes())
}

fn element(rng: &mut StdRng) -> Vec<u8> {
    [&[0; 17], &word(rng)[..], &word(rng)[..15]].concat()
}

/// The name, the address, the item, and whether a call takes many.
const PRECOMPILES: [(&str, u32, Item, bool); 11] = [
    ("ECADD", 6, |rng| [bn_g1(rng), bn_g1(rng)].concat(), false),
    ("ECMUL", 7, |rng| [bn_g1(rng), word(rng)].concat(), false),
    ("ECPAIRING", 8, |rng| [bn_g1(rng), bn_g2(rng)].concat(), true),
    ("POINT_EVALUATION", 0x0a, |rng| host::opening([(); 3].map(|()| scalar(rng))), false),
    ("G1ADD", 0x0b, |rng| [g1(rng), g1(rng)].concat(), false),
    ("G1MSM", 0x0c, |rng| [g1(rng), word(rng)].concat(), true),
    ("G2ADD", 0x0d, |rng| [g2(rng), g2(rng)].concat(), false),
    ("G2MSM", 0x0e, |rng| [g2(rng), word(rng)].concat(), true),
    ("PAIRING_CHECK", 0x0f, |rng| [g1(rng), g2(rng)].concat(), true),
    ("MAP_FP_TO_G1", 0x10, element, false),
    ("MAP_FP2_TO_G2", 0x11, |rng| [element(rng), element(rng)].concat(), false),
];

/// The gas of a call, which does not depend on its points.
fn gas_of(address: u32, item: &[u8], count: usize) -> u64 {
    let input = if count == 1 { item.to_vec() } else { vec![0; item.len() * count] };
    host::run(THEIRS, address, &input).gas_used
}

/// The least seconds for a call, ours and theirs. No input is used twice, or the CPU would learn
/// its branches.
fn least_times(address: u32, gas: u64, mut input: impl FnMut() -> Vec<u8>) -> [f64; 2] {
    let (calls, mut least) = ((20_000 / gas).max(1), [f64::INFINITY; 2]);
    for _ in 0..(BLOCK_GAS / gas).clamp(3, 25) {
        let inputs: Vec<_> = (0..calls).map(|_| input()).collect();
        let mut outputs = [vec![], vec![]];
        for (k, provider) in [OURS, THEIRS].into_iter().enumerate() {
            let start = Instant::now();
            outputs[k].extend(inputs.iter().map(|x| host::run(black_box(provider), address, x)));
            least[k] = least[k].min(start.elapsed().as_secs_f64() / calls as f64);
        }
        assert!(outputs[0] == outputs[1] && outputs[0].iter().all(|output| output.is_success()));
    }
    least
}

fn verdict(ratio: f64, target: f64, met: &mut bool) -> String {
    *met &= ratio <= target;
    format!("{ratio:>7.2}{target:>8.2}{}", if ratio <= target { "" } else { "  missed" })
}

/// Prints the table. Returns whether it meets the targets.
pub fn compare_all() -> bool {
    let (rng, mut met, mut rows) = (&mut StdRng::seed_from_u64(1), true, vec![]);
    let title = format!("Mgas/s, on {}", Bls12_381::backend());
    println!("\n{title:<26}{:>9}{:>9}{:>7}{:>8}", "dodeca", "revm", "time", "target");
    for (name, address, item, takes_many) in PRECOMPILES {
        let (sample, mut counts, mut times) = (item(rng), vec![1], vec![]);
        let gas_of = |count| gas_of(address, &sample, count);
        if takes_many {
            let more = Vec::from_iter(1..10_000).partition_point(|&k| gas_of(k) <= BLOCK_GAS);
            counts.extend([2, 4, 16, 128, more]);
        }
        for count in counts {
            let name = if takes_many { format!("{name} of {count}") } else { name.into() };
            let gas = gas_of(count);
            let least = least_times(address, gas, || (0..count).flat_map(|_| item(rng)).collect());
            let [ours, theirs] = least.map(|seconds| gas as f64 / seconds / 1e6);
            println!(
                "{name:<26}{ours:>9.1}{theirs:>9.1}{}",
                verdict(theirs / ours, TARGET, &mut met)
            );
            times.push(least[0] / count as f64);
            rows.push((name, [ours, theirs]));
        }
        if let [.., among_128, longest] = times[..] {
            let verdict = verdict(longest / among_128, LINEAR_TARGET, &mut met);
            println!("{:<44}{verdict}", "  our time for each, to that among 128");
        }
    }
    for (k, side) in ["dodeca", "revm"].into_iter().enumerate() {
        let (name, rates) = rows.iter().min_by(|a, b| a.1[k].total_cmp(&b.1[k])).unwrap();
        println!("The slowest of {side} is {name}, at {:.1} Mgas/s.", rates[k]);
    }
    met
}
