//! Random call data for each precompile. A call is built valid, and may then get strangers among
//! its points, and faults in its bytes.

mod groups;

use ark_std::rand::{Rng, SeedableRng, rngs::StdRng, seq::SliceRandom};
use dodeca::{Scalar, alt_bn128, bls12_381};
use groups::{Group, big_endian};
use num_bigint::BigUint;
use serde_json::Value;

use crate::{host, support::bytes};

pub const ADDRESSES: [u32; 11] = [6, 7, 8, 0x0a, 0x0b, 0x0c, 0x0d, 0x0e, 0x0f, 0x10, 0x11];

pub struct Calls {
    rng: StdRng,
    bn: [Group; 2],
    bls: [Group; 2],
    /// For each map, the elements at which its formulas have a special case.
    special: [Vec<Vec<u8>>; 2],
}

macro_rules! multiple {
    ($Group:ty) => {
        |k| (<$Group>::generator() * Scalar::reduce(k)).to_bytes().into()
    };
}

impl Calls {
    pub fn new(seed: u64) -> Self {
        use {ark_bls12_381 as bls, ark_bn254 as bn};
        let (mut rng, u, z) =
            (StdRng::seed_from_u64(seed), 4965661367192848881, 0xd201 << 48 | 1 << 16);
        let bn = [
            Group::new::<bn::g1::Config>(&mut rng, multiple!(alt_bn128::G1), Some(6), u, &[]),
            Group::new::<bn::g2::Config>(&mut rng, multiple!(alt_bn128::G2), None, u, &[10069]),
        ];
        let (of_g1, of_g2) = ([3, 11, 10177, 859267], [13, 23, 2713]);
        let bls = [
            Group::new::<bls::g1::Config>(
                &mut rng,
                multiple!(bls12_381::G1),
                Some(0x0b),
                z,
                &of_g1,
            ),
            Group::new::<bls::g2::Config>(
                &mut rng,
                multiple!(bls12_381::G2),
                Some(0x0d),
                z,
                &of_g2,
            ),
        ];
        let file = include_str!("../../bindings/map_inputs.json");
        let kinds: Value = serde_json::from_str(file).unwrap();
        let special = ["g1", "g2"].map(|group| {
            let lists = kinds[group].as_object().unwrap().values();
            let pad = |u: Vec<u8>| u.chunks(48).flat_map(|x| [&[0; 16], x].concat()).collect();
            lists.flat_map(|list| list.as_array().unwrap()).map(bytes).map(pad).collect()
        });
        Self { rng, bn, bls, special }
    }

    pub fn next(&mut self, address: u32) -> Vec<u8> {
        let (rng, in_g2) = (&mut self.rng, usize::from(matches!(address, 0x0d | 0x0e | 0x11)));
        let groups = if address <= 8 { &mut self.bn } else { &mut self.bls };
        let input = match address {
            6 | 0x0b | 0x0d => sum(rng, &mut groups[in_g2]),
            7 => terms(rng, &mut groups[0], 1),
            0x0c | 0x0e => {
                let count = count(rng, 1500);
                terms(rng, &mut groups[in_g2], count)
            }
            8 | 0x0f => pairs(rng, groups),
            0x0a => return evaluation(rng, &mut groups[0]),
            _ if rng.gen_bool(0.2) => self.special[in_g2].choose(rng).unwrap().clone(),
            _ => (0..=in_g2).flat_map(|_| groups[0].element(rng)).collect(),
        };
        let item = match address {
            0x0c => 160,
            0x0e => 288,
            _ => input.len(),
        };
        spoilt(rng, input, item, groups[0].width, &groups[0].p)
    }
}

/// Mostly a few. The library has other methods for longer lists, and takes them in rounds.
fn count(rng: &mut StdRng, most: usize) -> usize {
    let most = match rng.gen_range(0..1000) {
        0..2 => most,
        2..20 => most / 10,
        20..150 => 12,
        _ => 3,
    };
    rng.gen_range(1..=most)
}

/// The member, or with that chance a stranger.
fn or_stranger(rng: &mut StdRng, group: &mut Group, chance: f64, member: Vec<u8>) -> Vec<u8> {
    if rng.gen_bool(chance) { group.stranger(rng, &member) } else { member }
}

fn sum(rng: &mut StdRng, group: &mut Group) -> Vec<u8> {
    let members = [group.member(rng), group.member(rng)];
    let [p, q] = members.map(|member| or_stranger(rng, group, 0.4, member));
    let q = if rng.gen_bool(0.3) { group.relative(rng, &p) } else { q };
    [p, q].concat()
}

/// Points and scalars often come again, so that partial sums meet and cancel.
fn terms(rng: &mut StdRng, group: &mut Group, count: usize) -> Vec<u8> {
    let (mut point, mut scalar, mut input) = (group.member(rng), group.scalar(rng), vec![]);
    let [new_point, new_scalar] = [(); 2].map(|()| *[0.1, 0.7, 1.0].choose(rng).unwrap());
    for _ in 0..count {
        point =
            if rng.gen_bool(new_point) { group.member(rng) } else { group.relative(rng, &point) };
        if rng.gen_bool(new_scalar) {
            scalar = group.scalar(rng);
        }
        input.extend(or_stranger(rng, group, 0.25 / count as f64, point.clone()));
        input.extend(big_endian(&scalar, 32));
    }
    input
}

/// The product of their pairings is often 1.
fn pairs(rng: &mut StdRng, [g1, g2]: &mut [Group; 2]) -> Vec<u8> {
    let draw = |rng: &mut StdRng| (g1.scalar(rng), g1.scalar(rng));
    let mut logs: Vec<_> = (0..count(rng, 200)).map(|_| draw(rng)).collect();
    if rng.gen_bool(0.6) {
        let sum: BigUint = logs.iter().map(|(a, b)| a * b).sum();
        logs.push((&g1.r - sum % &g1.r, 1u8.into()));
        logs.shuffle(rng);
    }
    let (chance, mut input) = (0.2 / logs.len() as f64, vec![]);
    for (a, b) in logs {
        let (p, q) = (g1.times(&a), g2.times(&b));
        input.extend(or_stranger(rng, g1, chance, p));
        input.extend(or_stranger(rng, g2, chance, q));
    }
    input
}

/// The versioned hash mostly fits, so that a fault lies behind it.
fn evaluation(rng: &mut StdRng, g1: &mut Group) -> Vec<u8> {
    let [z, y, a] = [(); 3].map(|()| Scalar::reduce(&g1.scalar(rng).to_bytes_be()));
    let mut input = host::opening([z, if rng.gen_bool(0.1) { z * a } else { y }, a]);
    let (scalars, points) = input[32..].split_at_mut(64);
    for scalar in scalars.chunks_mut(32) {
        if rng.gen_bool(0.1) {
            spoil_number(rng, scalar, &g1.r);
        }
    }
    for point in points.chunks_mut(48) {
        match rng.gen_range(0..16) {
            0 => point[0] ^= rng.gen_range(1..8) << 5,
            1 => {
                let flags = point[0] & 0xe0;
                spoil_number(rng, point, &g1.p);
                point[0] |= flags;
            }
            2 | 3 => {
                let member = bls12_381::G1::from_bytes_as(point, dodeca::Format::Zcash).unwrap();
                let stranger = g1.stranger(rng, &host::padded(&member.to_bytes()));
                let is_greater = BigUint::from_bytes_be(&stranger[64..]) > &g1.p / 2u8;
                point.copy_from_slice(&stranger[16..64]);
                point[0] |= if is_greater { 0xa0 } else { 0x80 };
            }
            _ => {}
        }
    }
    let input = host::with_versioned_hash(input[32..].to_vec());
    if rng.gen_bool(0.3) { spoilt(rng, input, 192, 32, &g1.r) } else { input }
}

fn spoil_number(rng: &mut StdRng, bytes: &mut [u8], modulus: &BigUint) {
    let (number, one) = (BigUint::from_bytes_be(bytes), BigUint::from(1u8));
    let other = match rng.gen_range(0..8) {
        0 => BigUint::ZERO,
        1 => modulus + rng.gen_range(0..3u8) - 1u8,
        2 | 3 => number + modulus,
        4 => (one << (8 * bytes.len())) - 1u8,
        // Where other formats have flags, or at the edge of the padding.
        5 => number ^ one << (modulus.bits() + rng.gen_range(0..4)),
        _ => number ^ one << rng.gen_range(0..8 * bytes.len()),
    };
    bytes.copy_from_slice(&big_endian(&other, bytes.len()));
}

/// The input as it is, or with a fault or two. Each item begins with numbers of that width.
fn spoilt(rng: &mut StdRng, mut input: Vec<u8>, item: usize, width: usize, p: &BigUint) -> Vec<u8> {
    let (items, numbers) = (input.len() / item, item / width);
    while rng.gen_bool(0.25) {
        let start = item * rng.gen_range(0..items);
        let [at, other] = [(); 2].map(|()| start + width * rng.gen_range(0..numbers));
        match rng.gen_range(0..6) {
            0 => (0..width).for_each(|k| input.swap(at + k, other + k)),
            _ => spoil_number(rng, &mut input[at..at + width], p),
        }
    }
    let step = *[1, 16, 32, width, item].choose(rng).unwrap();
    match rng.gen_range(0..50) {
        0 => input.clear(),
        1 => input.truncate(rng.gen_range(0..input.len())),
        2 => input.truncate(input.len() - step),
        3 => input.resize(input.len() + step, 0),
        4 => input.extend_from_within(..step),
        _ => {}
    }
    input
}
