//! BLS12-381 beside blst, on seeded inputs. Its signatures are points of either group.

use std::{collections::HashSet, num::NonZeroUsize};

use ark_bls12_381::{Fq, Fr, g1, g2};
use ark_ec::{
    AffineRepr, CurveGroup,
    short_weierstrass::{Affine, SWCurveConfig},
};
use ark_ff::{BigInteger, PrimeField};
use ark_serialize::CanonicalSerialize;
use ark_std::rand::{Rng, rngs::StdRng};
use blst::{BLST_ERROR, MultiPoint, blst_fp12, min_pk, min_sig};
use dodeca::{
    Error::{self, *},
    Format::Zcash,
    Pair, Scalar,
    bls12_381::{G1, G2, Gt},
};

use crate::support::{encoded, on_the_curve, scalar, seeded, word};

const FIELD: usize = 48;

/// Often an edge value, and often r or more.
fn any_scalar(rng: &mut StdRng) -> [u8; 32] {
    match rng.gen_range(0..8) {
        0 => Fr::MODULUS.to_bytes_be().try_into().unwrap(),
        1 => [255; 32],
        2 | 3 => rng.r#gen(),
        _ => word(scalar::<Fr>(rng)).try_into().unwrap(),
    }
}

fn any_bytes(rng: &mut StdRng, count: usize) -> Vec<u8> {
    (0..count).map(|_| rng.r#gen()).collect()
}

/// Points of the curve outside the group: any, one whose order divides the cofactor, and that one
/// added to the generator.
fn strangers<P: SWCurveConfig>(rng: &mut StdRng) -> [Affine<P>; 3] {
    let any = on_the_curve::<P>(rng);
    let torsion = any.mul_bigint(Fr::MODULUS);
    [any, torsion.into_affine(), (torsion + P::GENERATOR).into_affine()]
}

/// The encoding as it is, or with a fault or two.
fn spoilt(rng: &mut StdRng, mut bytes: Vec<u8>) -> Vec<u8> {
    while bytes.len() >= FIELD && rng.gen_bool(0.6) {
        let byte = rng.gen_range(0..bytes.len());
        let number = FIELD * rng.gen_range(0..bytes.len() / FIELD);
        let (number, flags) = (number..number + FIELD, bytes[0] & 0xe0);
        match rng.gen_range(0..9) {
            0 | 1 => bytes[byte] ^= 1 << rng.gen_range(0..8),
            2 | 3 => bytes[0] ^= rng.gen_range(1..8) << 5,
            4 => bytes[number.start] |= 0x20 << rng.gen_range(0..3),
            5 => {
                bytes[number].fill(0);
                bytes[0] |= flags;
            }
            // The same number modulo p, where that fits beside the flags.
            6 => {
                let mut carry = 0;
                for (byte, of_p) in bytes[number].iter_mut().zip(Fq::MODULUS.to_bytes_be()).rev() {
                    carry += u16::from(*byte) + u16::from(of_p);
                    (*byte, carry) = (carry as u8, carry >> 8);
                }
            }
            7 => bytes.truncate(if rng.r#gen() { bytes.len() / 2 } else { byte }),
            _ => bytes.resize(if rng.r#gen() { 2 * bytes.len() } else { bytes.len() + 1 }, 0),
        }
    }
    bytes
}

macro_rules! group_tests {
    ($module:ident, $Group:ident, $blst:ident, $Config:ty) => {
        mod $module {
            use $blst::{AggregateSignature, SecretKey, Signature};

            use super::*;

            pub fn theirs(point: &$Group) -> Signature {
                Signature::from_bytes(&point.to_bytes_as(Zcash).unwrap()).unwrap()
            }

            fn check(ours: $Group, theirs: Signature) {
                assert_eq!(ours.to_bytes_as(Zcash).unwrap(), theirs.serialize());
                assert_eq!(ours.to_compressed_bytes_as(Zcash).unwrap(), theirs.compress());
            }

            fn times(point: &$Group, k: &[u8; 32]) -> AggregateSignature {
                let little_endian: Vec<_> = k.iter().rev().copied().collect();
                [theirs(point)].mult(&little_endian, 256)
            }

            fn total(terms: impl Iterator<Item = AggregateSignature>) -> Signature {
                let mut sum = AggregateSignature::from_signature(&theirs(&$Group::identity()));
                terms.for_each(|term| sum.add_aggregate(&term));
                sum.to_signature()
            }

            #[test]
            fn sums_and_multiples() {
                let (rng, g) = (&mut seeded(), $Group::generator());
                for count in [0, 1, 2, 3, 9, 40, 150] {
                    let numbers: Vec<_> = (0..count).map(|_| any_scalar(rng)).collect();
                    let mut scalars: Vec<_> = numbers.iter().map(|k| Scalar::reduce(k)).collect();
                    let points = g.multiples(&scalars);
                    for (point, k) in points.iter().zip(&numbers) {
                        check(*point, times(&g, k).to_signature());
                    }
                    let terms =
                        || points.iter().map(|p| AggregateSignature::from_signature(&theirs(p)));
                    check(points.iter().sum(), total(terms()));
                    check(points.iter().fold($Group::identity(), |sum, p| sum + p), total(terms()));

                    scalars.reverse();
                    let terms: Vec<_> =
                        points.iter().zip(numbers.iter().rev()).map(|(p, k)| times(p, k)).collect();
                    for ((point, k), term) in points.iter().zip(&scalars).zip(&terms) {
                        check(point * k, term.to_signature());
                    }
                    let (sum, threads) = (total(terms.into_iter()), NonZeroUsize::new(2).unwrap());
                    check($Group::multi_mul(&points, &scalars).unwrap(), sum);
                    check($Group::multi_mul_vartime(&points, &scalars, threads).unwrap(), sum);
                }
            }

            #[test]
            fn hashes() {
                let rng = &mut seeded();
                let one = SecretKey::from_bytes(&word(Fr::from(1))).unwrap();
                for size in 0..60 {
                    let (message, tag) = (any_bytes(rng, 7 * size), any_bytes(rng, 1 + 5 * size));
                    check(
                        $Group::hash_to_curve(&message, &tag).unwrap(),
                        one.sign(&message, &tag, &[]),
                    );
                }
            }

            #[test]
            fn decoding_gives_the_same_verdicts() {
                let rng = &mut seeded();
                let mut points = vec![Affine::<$Config>::identity()];
                points.extend(strangers(rng));
                points.extend((0..8).map(|_| on_the_curve::<$Config>(rng).clear_cofactor()));
                let mut forms = vec![vec![]; 2 * points.len()];
                for (point, forms) in points.iter().zip(forms.chunks_mut(2)) {
                    point.serialize_compressed(&mut forms[0]).unwrap();
                    point.serialize_uncompressed(&mut forms[1]).unwrap();
                }

                let mut seen = HashSet::new();
                for form in forms.iter().cycle().take(4000) {
                    let bytes = spoilt(rng, form.clone());
                    let ours = $Group::from_bytes_as(&bytes, Zcash);
                    let theirs =
                        Signature::from_bytes(&bytes).and_then(|x| x.validate(false).map(|()| x));
                    match (ours, theirs) {
                        (Ok(ours), Ok(theirs)) => check(ours, theirs),
                        (Err(Length | Flags | Range), Err(BLST_ERROR::BLST_BAD_ENCODING))
                        | (Err(NotOnCurve), Err(BLST_ERROR::BLST_POINT_NOT_ON_CURVE))
                        | (Err(NotInSubgroup), Err(BLST_ERROR::BLST_POINT_NOT_IN_GROUP)) => {}
                        // Zeros are infinity without its flag to us, and the point (0, 0) to blst.
                        (Err(Flags), Err(_)) if bytes.iter().all(|&byte| byte == 0) => {}
                        verdicts => panic!("{}: {verdicts:?}", hex::encode(bytes)),
                    }
                    seen.insert((bytes.len(), ours.err()));
                }
                for length in [$Group::BYTES / 2, $Group::BYTES] {
                    for verdict in
                        [None, Some(Flags), Some(Range), Some(NotOnCurve), Some(NotInSubgroup)]
                    {
                        assert!(
                            seen.contains(&(length, verdict)),
                            "{length} bytes never gave {verdict:?}"
                        );
                    }
                }
            }
        }
    };
}

group_tests!(in_g1, G1, min_sig, g1::Config);
group_tests!(in_g2, G2, min_pk, g2::Config);

/// blst lists the powers of w in their order, each with its real part first.
fn their_product(points: &[(G1, G2)]) -> Vec<u8> {
    let mut product = blst_fp12::default();
    for (p, q) in points {
        product *= blst_fp12::miller_loop(&in_g2::theirs(q).into(), &in_g1::theirs(p).into());
    }
    let bytes = product.final_exp().to_bendian();
    let numbers: Vec<_> = bytes.chunks(FIELD).collect();
    [5, 3, 1, 4, 2, 0].map(|k| [numbers[2 * k + 1], numbers[2 * k]].concat()).concat()
}

#[test]
fn pairings_and_checks() {
    let (rng, one) = (&mut seeded(), their_product(&[]));
    let mut verdicts = HashSet::new();
    for count in (0..20).chain([33]) {
        let mut points = vec![];
        let cancels: bool = rng.r#gen();
        for _ in 0..count {
            let [a, b] = [any_scalar(rng), any_scalar(rng)].map(|k| Scalar::reduce(&k));
            points.push((G1::generator() * a, G2::generator() * b));
            if cancels {
                points.push((G1::generator() * b, -G2::generator() * a));
            }
        }
        let lines: Vec<_> = points.iter().map(|(_, q)| q.prepare()).collect();
        let (mut pairs, mut bytes) = (vec![], vec![]);
        for ((p, q), lines) in points.iter().zip(&lines) {
            pairs.push(if rng.r#gen() { Pair::new(p, q) } else { Pair::new(p, lines) });
            bytes.extend([&p.to_bytes()[..], &q.to_bytes()].concat());
        }
        for (value, pair) in dodeca::pair_batch(&pairs, NonZeroUsize::MIN).iter().zip(&points) {
            assert_eq!(value.to_bytes(), *their_product(&[*pair]));
        }
        let (product, half) = (their_product(&points), points.len() / 2);
        let (bytes, rest) = (&bytes[..half * (G1::BYTES + G2::BYTES)], &pairs[half..]);
        assert_eq!(dodeca::pair_product(&pairs).to_bytes(), *product);
        assert_eq!(dodeca::pair_product_encoded(bytes, rest), Gt::from_bytes(&product));
        assert_eq!(dodeca::pairing_check(&pairs), product == one);
        assert_eq!(dodeca::pairing_check_encoded(bytes, rest), Ok(product == one));
        verdicts.insert(product == one);
    }
    assert_eq!(verdicts.len(), 2);
}

#[test]
fn encoded_pairs_outside_the_groups_are_refused() {
    fn verdict(p: &[u8], q: &[u8]) -> Result<bool, Error> {
        dodeca::pairing_check_encoded::<dodeca::Bls12_381>(&[p, q].concat(), &[])
    }
    let rng = &mut seeded();
    let outside = Err(BLST_ERROR::BLST_POINT_NOT_IN_GROUP);
    for p in strangers::<g1::Config>(rng).map(encoded) {
        assert_eq!(min_sig::Signature::from_bytes(&p).unwrap().validate(false), outside);
        for q in [G2::generator(), G2::identity()] {
            assert_eq!(verdict(&p, &q.to_bytes()), Err(NotInSubgroup));
        }
    }
    for q in strangers::<g2::Config>(rng).map(encoded) {
        assert_eq!(min_pk::Signature::from_bytes(&q).unwrap().validate(false), outside);
        for p in [G1::generator(), G1::identity()] {
            assert_eq!(verdict(&p.to_bytes(), &q), Err(NotInSubgroup));
        }
    }
}
