//! The precompiles under revm and by address. fuzz.rs has the random calls.

use dodeca::{
    Error, Scalar,
    bls12_381::{G1, G2},
    eth,
    revm::VartimeCrypto,
};
use revm_precompile::{Crypto, DefaultCrypto, PrecompileHalt, PrecompileOutput};
use serde_json::Value;

use crate::{
    host::{self, OURS, THEIRS, padded},
    support::*,
};

/// Insists on the original's output, gas and error from revm with dodeca under it. Our own
/// functions, which also judge the length, the padding and the versioned hash, must agree.
pub fn run_both(address: u32, input: &[u8]) -> PrecompileOutput {
    let call = || format!("at {address:#04x}, on {}", hex::encode(input));
    let theirs = host::run(THEIRS, address, input);
    assert_eq!(host::run(OURS, address, input), theirs, "{}", call());

    let direct = eth::precompile_vartime(address, input).map_err(Error::from);
    let expected = theirs.is_success().then_some(&theirs.bytes[..]);
    assert_eq!(direct.as_deref().ok(), expected, "{}", call());
    let constant_time = match address {
        6 => eth::ecadd(input).map(Vec::from),
        7 => eth::ecmul(input).map(Vec::from),
        8 => eth::ecpairing(input).map(Vec::from),
        _ => return theirs,
    };
    assert_eq!(constant_time, direct, "{}", call());
    theirs
}

fn output(address: u32, input: &[u8]) -> Option<Vec<u8>> {
    let output = run_both(address, input);
    output.is_success().then(|| output.bytes.to_vec())
}

#[test]
fn a_failure_has_its_cause_and_place() {
    let failure = |address, input: &[u8]| {
        let failure = eth::precompile_vartime(address, input).unwrap_err();
        (failure.kind(), failure.offset())
    };
    for address in [0, 5, 9, 0x12, 0x10b, u32::MAX] {
        assert_eq!(failure(address, &[0; 256]), (Error::UnknownAddress, 0));
    }
    let pair = [padded(&G1::generator().to_bytes()), padded(&G2::generator().to_bytes())].concat();
    for (byte, fault) in [(15, Error::Padding), (16, Error::Range), (63, Error::NotOnCurve)] {
        let mut input = pair.repeat(2);
        input[512 + byte] ^= 0x80;
        assert_eq!(failure(0x0f, &input), (fault, 512));
        let text = eth::precompile_vartime(0x0f, &input).unwrap_err().to_string();
        assert_eq!(text, format!("at byte 512: {fault}"));
    }
    assert_eq!(failure(0x0f, &[]), (Error::Length, 0));
    assert_eq!(failure(0x0a, &[0; 192]), (Error::VersionedHash, 0));
}

fn verify_kzg_proof(input: &[u8]) -> Result<(), Error> {
    let (z, y, commitment, proof) = (&input[32..], &input[64..], &input[96..], &input[144..]);
    let [z, y] = [z, y].map(|x| x.first_chunk().unwrap());
    eth::verify_kzg_proof(commitment.first_chunk().unwrap(), z, y, proof.first_chunk().unwrap())
}

#[test]
fn an_opening_holds_for_one_value() {
    let mut input = host::opening([2, 3, 5].map(Scalar::from));
    assert_eq!(verify_kzg_proof(&input), Ok(()));
    input[95] += 1;
    assert_eq!(verify_kzg_proof(&input), Err(Error::WrongProof));
    input[64] = 0xff;
    assert_eq!(verify_kzg_proof(&input), Err(Error::ScalarRange));
}

#[test]
fn the_provider_takes_empty_lists_as_revms_does() {
    let [ours, theirs] = [OURS, THEIRS].map(|crypto| {
        let g1 = crypto.bls12_381_g1_msm(&mut std::iter::empty());
        let g2 = crypto.bls12_381_g2_msm(&mut std::iter::empty());
        (g1, g2, crypto.bls12_381_pairing_check(&[]))
    });
    assert_eq!(ours, theirs);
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
            assert_eq!(output(address, &bytes(&case["Input"])), Some(bytes(&case["Expected"])));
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
            let outcome = output(address, &cells.next().unwrap());
            assert_eq!(outcome, cells.next().filter(|_| !line.contains("invalid")), "{line}");
        }
    }
}

#[test]
#[ignore = "needs the public vectors"]
fn eip_2537s_vectors() {
    let cases = |name: String| {
        let file = public_vectors(&format!("eip-2537/{name}_bls.json"));
        let cases: Vec<Value> = serde_json::from_str(&file).unwrap();
        assert!(cases.len() > 3);
        cases
    };
    let names =
        ["add_G1", "mul_G1", "add_G2", "mul_G2", "pairing_check", "map_fp_to_G1", "map_fp2_to_G2"];
    for (address, name) in (0x0b..).zip(names) {
        for case in cases(name.into()) {
            let output = run_both(address, &bytes(&case["Input"]));
            assert_eq!(output.bytes, bytes(&case["Expected"]));
            assert_eq!(output.gas_used, case["Gas"]);
        }
    }
    for (address, name) in (0x0b..).zip(names).chain([(0x0c, "msm_G1"), (0x0e, "msm_G2")]) {
        for case in cases(format!("fail-{name}")) {
            assert_eq!(output(address, &bytes(&case["Input"])), None, "{}", case["Name"]);
        }
    }
}

#[test]
#[ignore = "needs the public vectors"]
fn c_kzgs_vectors() {
    let file = public_vectors("kzg/verify_kzg_proof.json").replace("\"0x", "\"");
    let file: Value = serde_json::from_str(&file).unwrap();
    let cases = file["cases"].as_array().unwrap();
    assert!(cases.len() > 100);
    for case in cases {
        let parts = ["z", "y", "commitment", "proof"].map(|name| bytes(&case[name]));
        let (input, expected) =
            (host::with_versioned_hash(parts.concat()), case["output"].as_bool());
        assert_eq!(output(0x0a, &input).is_some(), expected == Some(true), "{}", case["name"]);
        if input.len() == 192 {
            let verdict = verify_kzg_proof(&input);
            assert_eq!(verdict.is_ok(), expected == Some(true));
            assert_eq!(verdict == Err(Error::WrongProof), expected == Some(false));
        }
    }
}
