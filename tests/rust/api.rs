use std::{num::NonZeroUsize, thread};

use dodeca::*;
use serde_json::Value;

use crate::support::{bytes, known, public_vectors};

const THREADS: NonZeroUsize = NonZeroUsize::new(3).unwrap();

/// The big-endian bytes of a decimal number.
fn number(text: &Value) -> [u8; 64] {
    let mut number = [0; 64];
    for digit in text.as_str().unwrap().bytes() {
        let mut carry = u32::from(digit - b'0');
        for byte in number.iter_mut().rev() {
            carry += 10 * u32::from(*byte);
            (*byte, carry) = (carry as u8, carry >> 8);
        }
    }
    number
}

fn check_answers<C: Curve>(answers: &Value) {
    assert_eq!(C::order(), number(&answers["r"])[32..]);
    let (mut points, mut values, mut opposites) = (vec![], vec![], vec![]);
    for case in answers["pairings"].as_array().unwrap() {
        let (a, b) = (number(&case["a"]), number(&case["b"]));
        let (p, q) = (G1::<C>::generator().mul_be_bytes(&a), G2::<C>::generator().mul_be_bytes(&b));
        let value = Gt::from_bytes(&bytes(&case["gt"])).unwrap();
        assert_eq!(p.to_bytes().as_ref(), bytes(&case["g1"]));
        assert_eq!(q.to_bytes().as_ref(), bytes(&case["g2"]));
        assert_eq!(pair(&p, &q).to_bytes().as_ref(), bytes(&case["gt"]));
        assert_eq!(pair(&p, &q.prepare()), value);
        assert_eq!(Gt::generator().pow_be_bytes(&a).pow_be_bytes(&b), value);
        assert_eq!(G1::from_bytes(p.to_compressed_bytes().as_ref()), Ok(p));
        assert_eq!(G2::from_bytes(q.to_compressed_bytes().as_ref()), Ok(q));
        opposites.extend([(-p).to_bytes().as_ref(), q.to_bytes().as_ref()].concat());
        points.push((p, q, q.prepare()));
        values.push(value);
    }
    let pairs = points.iter().enumerate();
    let pairs: Vec<_> =
        pairs.map(|(k, (p, q, lines))| [Pair::new(p, q), Pair::new(p, lines)][k % 2]).collect();
    let product: Gt<C> = values.iter().product();
    assert_eq!(pair_batch(&pairs, THREADS), values);
    assert_eq!(pair_product(&pairs), product);
    assert_eq!(pair_product_encoded(&opposites, &[]), Ok(product.inverse()));
    assert_eq!(pairing_check_encoded(&opposites, &pairs), Ok(true));
    assert!(!pairing_check(&pairs) && pairing_check::<C>(&[]));
    assert!(pair_batch::<C>(&[], NonZeroUsize::MAX).is_empty());

    for case in answers["invalid"].as_array().unwrap() {
        let bad = bytes(&case["bytes"]);
        let error = match case["group"].as_str().unwrap() {
            "g1" => G1::<C>::from_bytes(&bad).err(),
            "g2" => G2::<C>::from_bytes(&bad).err(),
            _ => Gt::<C>::from_bytes(&bad).err(),
        };
        assert!(error.is_some(), "{}", case["why"]);
    }
}

#[test]
fn known_answers() {
    check_answers::<AltBn128>(&known("alt_bn128"));
    check_answers::<Bn256>(&known("bn256"));
    check_answers::<Bls12_381>(&known("bls12_381"));
}

#[test]
fn encodings_are_arrays_of_the_curves_lengths() {
    let (p, q) = (alt_bn128::G1::identity(), bn256::G2::identity());
    assert_eq!((p.to_bytes(), p.to_compressed_bytes()), ([0; 64], [0; 33]));
    assert_eq!((q.to_bytes(), q.to_compressed_bytes()), ([0; 128], [0; 65]));
    let (p, q) = (bls12_381::G1::identity(), bls12_381::G2::identity());
    assert_eq!((p.to_bytes(), p.to_compressed_bytes()), ([0; 96], [0; 49]));
    assert_eq!((q.to_bytes(), q.to_compressed_bytes()), ([0; 192], [0; 97]));
    assert_eq!([bn256::Gt::BYTES, bls12_381::Gt::BYTES], [384, 576]);
}

macro_rules! check_points {
    ($Group:ty) => {
        let g = <$Group>::generator();
        let mut x = g * 300 - g + &g + -&g;
        x += g;
        x -= &(g * 100);
        x *= 3;
        assert_eq!(x, g.mul_be_bytes(&600u16.to_be_bytes()));
        assert!(x != g && !x.is_identity() && <$Group>::default().is_identity());
        for n in [0, 1, 5, 70] {
            let scalars: Vec<Scalar<_>> = (1..=n).map(Scalar::from).collect();
            let points = g.multiples(&scalars);
            let squares = Ok(g * (n * (n + 1) * (2 * n + 1) / 6));
            assert_eq!(points.iter().sum::<$Group>(), g * (n * (n + 1) / 2));
            assert_eq!(<$Group>::multi_mul(&points, &scalars), squares);
            assert_eq!(<$Group>::multi_mul_vartime(&points, &scalars, THREADS), squares);
        }
    };
}

#[test]
fn operators_and_sums() {
    check_points!(alt_bn128::G1);
    check_points!(bn256::G2);
    check_points!(bls12_381::G1);
    let e = bn256::Gt::generator();
    let mut x = e.pow(7) * e / e.pow(2);
    x *= e;
    x /= &e.inverse();
    assert_eq!(x, pair(&(G1::generator() * 8), &G2::generator()));
}

#[test]
fn errors_name_the_cause() {
    use alt_bn128::{G1, G2, Gt};
    let g = G1::generator();
    for (got, want, words) in [
        (G1::from_bytes(&[]).err(), Error::Length, "length"),
        (G1::from_bytes(&[1; 64]).err(), Error::NotOnCurve, "not on the curve"),
        (G1::from_bytes(&[1; 33]).err(), Error::Prefix, "first byte"),
        (Gt::from_bytes(&[1; 384]).err(), Error::NotInSubgroup, "subgroup"),
        (G2::map_to_curve(&[255; 64]).err(), Error::Range, "below p"),
        (G1::from_bytes_as(&[1; 32], Format::Gnark).err(), Error::Flags, "flag"),
        (bn256::G1::generator().to_bytes_as(Format::Mcl).err(), Error::NoRoomForFlags, "flags"),
        (g.to_bytes_as(Format::Zcash).err(), Error::NoRoomForFlags, "flags"),
        (G2::hash_to_curve(b"", b"").err(), Error::EmptyTag, "tag"),
        (G1::multi_mul(&[g], &[]).err(), Error::Counts, "scalars"),
        (G1::multi_mul_vartime(&[g], &[], THREADS).err(), Error::Counts, "scalars"),
    ] {
        assert_eq!(got, Some(want));
        assert!(want.to_string().contains(words), "{want}");
    }
}

#[test]
fn other_libraries_formats() {
    for case in known("points").as_array().unwrap() {
        let p = alt_bn128::G1::from_bytes(&bytes(&case["dodeca"]["g1"])).unwrap();
        let q = alt_bn128::G2::from_bytes(&bytes(&case["dodeca"]["g2"])).unwrap();
        assert_eq!(
            q.to_bytes_as(Format::Arkworks),
            Ok(bytes(&case["arkworks_uncompressed"]["g2"]))
        );
        for format in [Format::Gnark, Format::Arkworks, Format::Solana, Format::Mcl] {
            let theirs = &case[format!("{format:?}").to_lowercase()];
            assert_eq!(p.to_compressed_bytes_as(format), Ok(bytes(&theirs["g1"])));
            assert_eq!(G2::from_bytes_as(&bytes(&theirs["g2"]), format), Ok(q));
        }
    }
}

#[test]
#[ignore = "needs the public vectors"]
fn hashes_are_gnarks() {
    let file = public_vectors("gnark-crypto/bn254_svdw.json");
    let file: Value = serde_json::from_str(&file).unwrap();
    let mut checked = 0;
    for suite in file["suites"].as_array().unwrap() {
        let tag = suite["dst"].as_str().unwrap();
        for case in suite["vectors"].as_array().unwrap().iter().filter(|_| tag.contains("_RO_")) {
            let (message, tag) = (case["msg"].as_str().unwrap().as_bytes(), tag.as_bytes());
            let numbers = ["x", "y"].map(|axis| case["P"][axis].as_str().unwrap().rsplit(','));
            let digits = numbers.into_iter().flatten().map(|x| format!("{:0>64}", &x[2..]));
            let theirs = hex::decode(digits.collect::<String>()).unwrap();
            if theirs.len() == 64 {
                let p = alt_bn128::G1::from_bytes(&theirs);
                assert_eq!(G1::hash_to_curve(message, tag), p);
                assert_ne!(G1::hash_to_curve_with(Hash::Keccak256, message, tag), p);
            } else {
                assert_eq!(G2::hash_to_curve(message, tag), alt_bn128::G2::from_bytes(&theirs));
            }
            checked += 1;
        }
    }
    assert!(checked >= 10);
}

#[test]
fn threads_share_values() {
    fn shared<T: Send + Sync>(value: T) -> T {
        value
    }
    let (g, h) = shared((bn256::G1::generator(), bn256::G2::generator()));
    let (lines, ..) = shared((h.prepare(), alt_bn128::Scalar::from(1), Error::Range));
    let (pairs, e) = shared(([Pair::new(&g, &h), Pair::new(&g, &lines)], Gt::generator()));
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(pair_product(&pairs), e * e));
        }
    });
}
