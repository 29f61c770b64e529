//! The verifier on the provers' own files, as they are and tampered with.

use std::{fs, thread};

use dodeca::{
    Error::{self as Cause, *},
    groth16::{Claim, Error, Input, Key, Options, Part, read_inputs},
};
use serde_json::Value;

const SNARKJS: [&str; 3] = ["verification_key.json", "proof.json", "public.json"];
const BINARY: [&str; 3] = ["vk.bin", "proof.bin", "public.bin"];
const RAW: [&str; 3] = ["vk.raw", "proof.raw", "public.bin"];

fn files(folder: &str, names: [&str; 3]) -> [Vec<u8>; 3] {
    names.map(|name| fs::read(format!("tests/vectors/provers/{folder}/{name}")).unwrap())
}

/// A batch must give the same, word for word.
fn verdict([key, proof, inputs]: &[Vec<u8>; 3]) -> Result<(), Error> {
    let (key, inputs) = (Key::read(key)?, &read_inputs(inputs)?);
    let alone = key.verify(proof, inputs);
    assert_eq!(key.verify_many(&[Claim { proof, inputs }]), std::slice::from_ref(&alone));
    alone
}

fn cause<T>(result: Result<T, Error>) -> Option<Cause> {
    result.err().map(|error| error.kind())
}

#[test]
fn real_proofs_hold_and_tampered_ones_do_not() {
    for (folder, names, curve, commitments) in [
        ("snarkjs", SNARKJS, "alt_bn128", 0),
        ("snarkjs-bls12-381", SNARKJS, "bls12_381", 0),
        ("arkworks", BINARY, "alt_bn128", 0),
        ("arkworks-0.3", RAW, "alt_bn128", 0),
        ("arkworks-bls12-381", RAW, "bls12_381", 0),
        ("gnark-0", BINARY, "alt_bn128", 0),
        ("gnark-0.10", RAW, "alt_bn128", 0),
        ("gnark-0.15", ["vk.bin", "proof.solidity", "public.bin"], "alt_bn128", 2),
        ("gnark-1-secret", RAW, "alt_bn128", 1),
        ("gnark-2-public", BINARY, "alt_bn128", 2),
        ("gnark-bls12-381-2-public", BINARY, "bls12_381", 2),
        ("sp1-v6", ["key.json", "proof.bin", "public.json"], "alt_bn128", 0),
    ] {
        let files = files(folder, names);
        assert_eq!(verdict(&files), Ok(()), "{folder}");
        let key = Key::read_with(&files[0], Options { no_tables: true, trust: false }).unwrap();
        let (mut proof, mut inputs) = (files[1].clone(), read_inputs(&files[2]).unwrap());
        assert_eq!((key.curve(), key.commitment_count()), (curve, commitments));
        assert_eq!((key.input_count(), key.verify(&proof, &inputs)), (inputs.len(), Ok(())));

        inputs[0].0[31] ^= 1;
        assert_eq!(cause(key.verify(&proof, &inputs)), Some(WrongProof), "{folder}");
        inputs[0].0[31] ^= 1;
        proof[30] ^= 1;
        assert!(key.verify(&proof, &inputs).is_err(), "{folder}");
        assert_eq!(cause(key.verify(&files[1], &inputs[1..])), Some(InputCount));
        inputs[0] = Input([255; 32]);
        assert_eq!(cause(key.verify(&files[1], &inputs)), Some(ScalarRange));
    }
    let no_inputs = files("rapidsnark-no-inputs", ["key.json", "proof.json", "public.json"]);
    assert_eq!(verdict(&no_inputs), Ok(()));
}

#[test]
fn edited_json() {
    let edits = fs::read("tests/bindings/snarkjs_edits.json").unwrap();
    for edit in serde_json::from_slice::<Vec<Value>>(&edits).unwrap() {
        let field = |name: &str| edit[name].as_str().unwrap();
        let part = ["key", "proof", "inputs"].iter().position(|x| *x == field("part")).unwrap();
        let mut files = files("snarkjs", SNARKJS);
        let text: String = str::from_utf8(&files[part]).unwrap().split_whitespace().collect();
        assert!(text.contains(field("old")), "{edit}");
        files[part] = text.replacen(field("old"), field("new"), 1).into();

        let Err(error) = verdict(&files) else {
            assert_eq!(field("cause"), "", "{edit}");
            continue;
        };
        assert_eq!(format!("{:?}", error.kind()), field("cause"), "{edit}: {error}");
        assert!(error.to_string().contains(field("says")), "{edit}: {error}");
        assert!(error.kind() == WrongProof || error.part() as usize == part, "{edit}: {error}");
    }
}

#[test]
fn a_proof_on_another_curve_names_both() {
    for (folders, names) in [
        (["snarkjs", "snarkjs-bls12-381"], SNARKJS),
        (["snarkjs-bls12-381", "snarkjs"], SNARKJS),
        (["gnark-0", "gnark-bls12-381"], BINARY),
        (["arkworks-bls12-381", "arkworks"], BINARY),
    ] {
        let [[key, _, inputs], [_, proof, _]] = folders.map(|folder| files(folder, names));
        let error = verdict(&[key, proof, inputs]).unwrap_err();
        assert_eq!((error.kind(), error.part()), (OtherCurve, Part::Proof));
        assert!(
            ["alt_bn128", "bls12_381"].iter().all(|x| error.to_string().contains(x)),
            "{error}"
        );
    }
}

#[test]
fn unsafe_keys_are_refused() {
    let names = ["gamma_is_delta.json", "gamma_is_delta_forged.json", "strangers_bundle.json"];
    let [key, forged, bundle] = files("../faults", names);
    assert_eq!(cause(Key::read(&key)), Some(ForgeableKey));
    let no_tables = Options { no_tables: true, ..Options::default() };
    assert_eq!(cause(Key::read_with(&key, no_tables)), Some(ForgeableKey));
    let trusted = Key::read_with(&key, Options { trust: true, ..Options::default() }).unwrap();
    assert_eq!(trusted.verify(&forged, &[1000.into()]), Ok(()));
    assert_eq!(cause(Key::read(&bundle)), Some(Unrecognized));
    assert_eq!(cause(Key::read(&files("gnark-0", BINARY)[1])), Some(OtherPart));
    assert_eq!(cause(Key::read(&[])), Some(Unrecognized));
}

#[test]
fn each_of_many_gets_its_verdict() {
    let [key, proof, inputs] = files("gnark-2-public", BINARY);
    let (key, inputs) = (Key::read(&key).unwrap(), read_inputs(&inputs).unwrap());
    let others = [inputs[0], "12345".parse().unwrap()];
    let (mut claims, mut causes) =
        (vec![Claim { proof: &proof, inputs: &inputs }; 260], [None; 260]);
    for k in [0, 124, 125, 259] {
        (claims[k].inputs, causes[k]) = (&others, Some(WrongProof));
    }
    (claims[7].proof, causes[7]) = (b"{}", Some(Syntax));
    (claims[130].proof, causes[130]) = (&[], Some(Unrecognized));
    (claims[250].inputs, causes[250]) = (&[], Some(InputCount));
    thread::scope(|scope| {
        let seeded = scope.spawn(|| key.verify_many_seeded(&claims, &[0; 32]));
        for verdicts in [key.verify_many(&claims), seeded.join().unwrap()] {
            assert_eq!(verdicts.into_iter().map(cause).collect::<Vec<_>>(), causes);
        }
    });
    assert_eq!(key.verify_many(&[]), []);
}

#[test]
fn huge_files_are_refused() {
    let inputs = |text: String| cause(read_inputs(text.as_bytes()));
    assert_eq!(inputs(format!("[{}0]", "0,".repeat(99_999))), None);
    assert_eq!(inputs(format!("[{}0]", "0,".repeat(100_000))), Some(Limit));
    assert_eq!(inputs(format!("[{}]", "9".repeat(1 << 20))), Some(ScalarRange));
    assert_eq!(inputs("[".repeat(1 << 20)), Some(Syntax));
    assert_eq!(cause(Key::read(&vec![0; (64 << 20) + 1])), Some(Limit));
}
