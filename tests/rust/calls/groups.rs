//! Scalars, elements and points as call data has them, with a leaning towards edge cases.

use ark_ec::{AffineRepr, CurveGroup, short_weierstrass::SWCurveConfig};
use ark_ff::{Field, PrimeField, Zero};
use ark_std::rand::{Rng, rngs::StdRng, seq::SliceRandom};
use num_bigint::BigUint;

use crate::{host, support};

pub fn big_endian(number: &BigUint, width: usize) -> Vec<u8> {
    let bytes = [vec![0; width], number.to_bytes_be()].concat();
    bytes[bytes.len() - width..].to_vec()
}

fn below(rng: &mut StdRng, bound: &BigUint) -> BigUint {
    let mut bytes = [0; 64];
    rng.fill(&mut bytes);
    BigUint::from_bytes_be(&bytes) % bound
}

pub struct Group {
    pub p: BigUint,
    pub r: BigUint,
    /// The bytes of an element of Fp, with its padding.
    pub width: usize,
    /// Our bytes of a multiple of the generator.
    multiple: fn(&[u8]) -> Vec<u8>,
    /// The precompile that adds any points of the curve.
    adder: Option<u32>,
    /// The curve's parameter, by whose powers scalars are split.
    seed: u64,
    cube_root: BigUint,
    /// A point of each small prime order.
    small: Vec<Vec<u8>>,
    /// A point of the curve, which walks on where there is an adder.
    wanderer: Vec<u8>,
}

impl Group {
    /// `primes` are small factors of the cofactor.
    pub fn new<P: SWCurveConfig>(
        rng: &mut StdRng,
        multiple: fn(&[u8]) -> Vec<u8>,
        adder: Option<u32>,
        seed: u64,
        primes: &[u64],
    ) -> Self {
        let p: BigUint = <P::BaseField as Field>::BasePrimeField::MODULUS.into();
        let r: BigUint = P::ScalarField::MODULUS.into();
        let power = |g: u8| BigUint::from(g).modpow(&(&p / 3u8), &p);
        let cube_root = (2..).map(power).find(|root| root.bits() > 1).unwrap();
        let width = p.bits().next_power_of_two() as usize / 8;
        let (small, wanderer) = (vec![], vec![]);
        let mut group = Self { p, r, width, multiple, adder, seed, cube_root, small, wanderer };

        let cofactor = P::COFACTOR.iter().rfold(BigUint::ZERO, |high, &low| (high << 64) + low);
        for &prime in primes {
            let mut rest = &cofactor * &group.r;
            while (&rest % prime).is_zero() {
                rest /= prime;
            }
            let draw = || support::on_the_curve::<P>(rng).mul_bigint(rest.to_u64_digits());
            let point = std::iter::repeat_with(draw).take(20).find(|point| !point.is_zero());
            let point = point.unwrap().into_affine();
            assert!(point.mul_bigint([prime]).is_zero());
            group.small.push(group.laid_out(support::encoded(point)));
        }
        group.wanderer = group.laid_out(support::encoded(support::on_the_curve::<P>(rng)));
        group
    }

    fn laid_out(&self, point: Vec<u8>) -> Vec<u8> {
        if self.width == 64 { host::padded(&point) } else { point }
    }

    /// Below 2^256.
    pub fn scalar(&self, rng: &mut StdRng) -> BigUint {
        let two_to = |bits: u32| BigUint::from(1u8) << bits;
        let edge = match rng.gen_range(0..12) {
            0 | 1 => BigUint::ZERO,
            2 => &self.r * rng.gen_range(1..3u8),
            3 => &self.r / rng.gen_range(2..4u8),
            4 => two_to(rng.gen_range(0..=32) * 8),
            5 => BigUint::from(self.seed).pow(rng.gen_range(1..4)) * rng.gen_range(1..7u8),
            6 => {
                let bound = two_to(rng.gen_range(0..256));
                below(rng, &bound)
            }
            _ => below(rng, &two_to(256)),
        };
        (edge + two_to(256) + rng.gen_range(0..4u8) - 1u8) % two_to(256)
    }

    /// Below p.
    pub fn element(&self, rng: &mut StdRng) -> Vec<u8> {
        let edge = match rng.gen_range(0..8) {
            0 | 1 => BigUint::ZERO,
            2 => &self.p / 2u8,
            3 => BigUint::from(1u8) << rng.gen_range(0..self.p.bits()),
            _ => below(rng, &self.p),
        };
        big_endian(&((edge + &self.p + rng.gen_range(0..3u8) - 1u8) % &self.p), self.width)
    }

    pub fn times(&self, k: &BigUint) -> Vec<u8> {
        self.laid_out((self.multiple)(&k.to_bytes_be()))
    }

    pub fn member(&self, rng: &mut StdRng) -> Vec<u8> {
        self.times(&self.scalar(rng))
    }

    /// (a·x, b·y).
    fn scaled(&self, point: &[u8], a: &BigUint, b: &BigUint) -> Vec<u8> {
        let numbers = point.chunks(self.width).map(BigUint::from_bytes_be).enumerate();
        let factor = |k| if 2 * k * self.width < point.len() { a } else { b };
        numbers.flat_map(|(k, x)| big_endian(&(x * factor(k) % &self.p), self.width)).collect()
    }

    /// The point or its opposite, or one with the same y or −y.
    pub fn relative(&self, rng: &mut StdRng, point: &[u8]) -> Vec<u8> {
        let (one, minus_one) = (BigUint::from(1u8), &self.p - 1u8);
        let a = if rng.gen_bool(0.7) { &one } else { &self.cube_root };
        self.scaled(point, a, if rng.r#gen() { &one } else { &minus_one })
    }

    fn sum(&self, p: &[u8], q: &[u8]) -> Option<Vec<u8>> {
        let output = host::run(host::THEIRS, self.adder?, &[p, q].concat());
        output.is_success().then(|| output.bytes.to_vec())
    }

    /// In place of a member: mostly a point of the curve outside the group, where there is one.
    pub fn stranger(&mut self, rng: &mut StdRng, member: &[u8]) -> Vec<u8> {
        let small = self.small.choose(rng).unwrap_or(&self.wanderer).clone();
        let small = self.relative(rng, &small);
        match rng.gen_range(0..8) {
            0 | 1 => small,
            // In G1, a pairing cannot tell this one from the member.
            2 | 3 => self.sum(member, &small).unwrap_or(small),
            4 | 5 => {
                if let Some(double) = self.sum(&self.wanderer, &self.wanderer) {
                    self.wanderer = self.sum(&double, member).unwrap_or(double);
                }
                self.wanderer.clone()
            }
            // This has order r on y² = x³ + 64b, where the formulas of the group work too.
            6 => self.scaled(member, &4u8.into(), &8u8.into()),
            _ => (0..member.len() / self.width).flat_map(|_| self.element(rng)).collect(),
        }
    }
}
