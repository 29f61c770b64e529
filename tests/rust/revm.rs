use std::{collections::HashSet, sync::Once};

use ark_bn254::{Fr, G1Affine, G2Affine, g2};
use ark_ec::{AffineRepr, CurveGroup};
use ark_std::rand::{Rng, rngs::StdRng};
use dodeca::{eth, revm::VartimeCrypto};
use revm_precompile::{Crypto, DefaultCrypto, PrecompileHalt, bn254, utilities::right_pad};
use serde_json::Value;

use crate::support::*;

type Outcome = Result<Vec<u8>, PrecompileHalt>;

/// revm's precompile at an address, with dodeca under it.
fn ours(address: usize, input: &[u8]) -> Outcome {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| assert!(revm_precompile::install_crypto(dodeca::revm::VartimeCrypto)));
    assert_eq!(format!("{:?}", revm_precompile::crypto()), "VartimeCrypto");
    let (output, constant_time) = match address {
        6 => (bn254::run_add(input, 0, 0), eth::ecadd(input).map(Vec::from)),
        7 => (bn254::run_mul(input, 0, 0), eth::ecmul(input).map(Vec::from)),
        _ => (bn254::run_pair(input, 0, 0, 0), eth::ecpairing(input).map(Vec::from)),
    };
    let output = output.map(|output| output.bytes.to_vec());
    assert_eq!(output.as_ref().ok(), constant_time.as_ref().ok());
    output
}

/// The same by revm's own provider, which the precompile no longer reaches.
fn theirs(address: usize, input: &[u8]) -> Outcome {
    let padded = right_pad::<128>(input);
    match address {
        6 => DefaultCrypto.bn254_g1_add(&padded[..64], &padded[64..]).map(Vec::from),
        7 => DefaultCrypto.bn254_g1_mul(&padded[..64], &padded[64..96]).map(Vec::from),
        _ if !input.len().is_multiple_of(192) => Err(PrecompileHalt::Bn254PairLength),
        _ => {
            let pairs: Vec<_> = input.chunks(192).map(|pair| pair.split_at(64)).collect();
            DefaultCrypto.bn254_pairing_check(&pairs).map(|is_one| word(Fr::from(is_one)))
        }
    }
}

fn run_both(address: usize, input: &[u8]) -> Outcome {
    let outcome = ours(address, input);
    assert_eq!(outcome, theirs(address, input), "on {}", hex::encode(input));
    outcome
}

fn g1(k: Fr) -> Vec<u8> {
    encoded((G1Affine::generator() * k).into_affine())
}

/// Their product is often 1.
fn pairs(rng: &mut StdRng) -> Vec<u8> {
    let (mut input, mut sum) = (vec![], Fr::from(0));
    for _ in 0..rng.gen_range(0..3) {
        let (a, b) = (scalar::<Fr>(rng), Fr::from(rng.gen_range(0..100)));
        let q = if rng.gen_bool(0.15) {
            on_the_curve::<g2::Config>(rng)
        } else {
            (G2Affine::generator() * b).into()
        };
        input.extend([g1(a), encoded(q)].concat());
        sum -= a * b;
    }
    if rng.gen_bool(0.6) {
        input.extend([g1(sum), encoded(G2Affine::generator())].concat());
    }
    input
}

#[test]
fn random_inputs() {
    let rng = &mut seeded();
    let mut outcomes = HashSet::new();
    for _ in 0..100 {
        let factor = if rng.gen_bool(0.3) {
            rng.r#gen::<[u8; 32]>().into()
        } else {
            word(scalar::<Fr>(rng))
        };
        let p = g1(scalar::<Fr>(rng));
        let inputs = [[&p[..], &g1(scalar::<Fr>(rng))].concat(), [p, factor].concat(), pairs(rng)];
        for (address, input) in (6..).zip(inputs) {
            let outcome = run_both(address, &spoilt(rng, input));
            if address == 8 {
                outcomes.insert(format!("{outcome:?}"));
            }
        }
    }
    assert_eq!(outcomes.len(), 5, "0, 1 and each of three errors: {outcomes:?}");
}

#[test]
fn short_arguments_are_errors() {
    let (zeros, error) = ([0; 128], PrecompileHalt::Bn254PairLength);
    assert_eq!(
        VartimeCrypto.bn254_g1_add(&zeros, &zeros),
        DefaultCrypto.bn254_g1_add(&zeros, &zeros)
    );
    assert_eq!(VartimeCrypto.bn254_g1_add(&zeros, &[]), Err(error.clone()));
    assert_eq!(VartimeCrypto.bn254_g1_mul(&zeros, &zeros), Err(error.clone()));
    assert_eq!(VartimeCrypto.bn254_pairing_check(&[(&zeros, &zeros[1..])]), Err(error));
}

#[test]
#[ignore = "needs the public vectors"]
fn go_ethereums_vectors() {
    for (address, name) in (6..).zip(["Add", "ScalarMul", "Pairing"]) {
        let file = public_vectors(&format!("go-ethereum/bn256{name}.json"));
        let cases: Vec<Value> = serde_json::from_str(&file).unwrap();
        assert!(cases.len() > 10);
        for case in cases {
            assert_eq!(ours(address, &bytes(&case["Input"])), Ok(bytes(&case["Expected"])));
        }
    }
}

#[test]
#[ignore = "needs the public vectors"]
fn besus_vectors() {
    for (address, name) in (6..).zip(["g1_add", "g1_mul", "pairing"]) {
        let file = public_vectors(&format!("besu/eip196_{name}.csv"));
        assert!(file.lines().count() > 10);
        for line in file.replace("0x", "").lines().skip(1) {
            let mut cells = line.split(',').map(|cell| hex::decode(cell).unwrap());
            let outcome = run_both(address, &cells.next().unwrap());
            assert_eq!(outcome.ok(), cells.next().filter(|_| !line.contains("invalid")), "{line}");
        }
    }
}
