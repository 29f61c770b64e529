//! Writes the files of arkworks 0.3, and of 0.4 on BLS12-381, that the tests read.
//!
//!     cd tools/arkworks_samples && cargo run ../../tests/vectors/provers

use std::{env, fs, path::Path};

use ark_ec::AffineRepr;
use old_ec::PairingEngine;
use old_ff::PrimeField;
use old_groth16::{Proof, VerifyingKey};
use old_relations::lc;
use old_relations::r1cs::{ConstraintSynthesizer, ConstraintSystemRef, SynthesisError};
use old_serialize::CanonicalSerialize;

/// It says that 3 · 11 is the first input.
struct Circuit;

impl<F: PrimeField> ConstraintSynthesizer<F> for Circuit {
    fn generate_constraints(self, system: ConstraintSystemRef<F>) -> Result<(), SynthesisError> {
        let x = system.new_witness_variable(|| Ok(F::from(3u64)))?;
        let y = system.new_witness_variable(|| Ok(F::from(11u64)))?;
        let product = system.new_input_variable(|| Ok(F::from(33u64)))?;
        system.enforce_constraint(lc!() + x, lc!() + y, lc!() + product)
    }
}

fn save(folder: &str, name: &str, write: impl FnOnce(&mut Vec<u8>)) {
    let folder = Path::new(&env::args().nth(1).expect("a folder")).join(folder);
    let mut bytes = Vec::new();
    write(&mut bytes);
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join(name), bytes).unwrap();
}

fn prove<E: PairingEngine>(folder: &str) -> (VerifyingKey<E>, Proof<E>) {
    let random = &mut old_std::test_rng();
    let key = old_groth16::generate_random_parameters::<E, _, _>(Circuit, random).unwrap();
    let proof = old_groth16::create_random_proof(Circuit, &key, random).unwrap();
    let (key, inputs) = (key.vk, vec![E::Fr::from(33u64)]);
    let prepared = old_groth16::prepare_verifying_key(&key);
    assert!(old_groth16::verify_proof(&prepared, &proof, &inputs).unwrap());
    save(folder, "vk.bin", |out| key.serialize(out).unwrap());
    save(folder, "vk.raw", |out| key.serialize_uncompressed(out).unwrap());
    save(folder, "proof.bin", |out| proof.serialize(out).unwrap());
    save(folder, "proof.raw", |out| proof.serialize_uncompressed(out).unwrap());
    save(folder, "public.bin", |out| inputs.serialize(out).unwrap());
    let nothing = Proof::<E>::default();
    save(folder, "infinity.raw", |out| nothing.serialize_uncompressed(out).unwrap());
    (key, proof)
}

/// The same point in version 0.4, by its coordinates.
fn renewed<P: AffineRepr>(
    x: impl CanonicalSerialize,
    y: impl CanonicalSerialize,
    new: fn(P::BaseField, P::BaseField) -> P,
) -> P {
    let mut bytes = Vec::new();
    (x, y).serialize(&mut bytes).unwrap();
    let (x, y) = ark_serialize::CanonicalDeserialize::deserialize_compressed(&*bytes).unwrap();
    new(x, y)
}

fn main() {
    use ark_bls12_381::{Bls12_381, Fr, G1Affine, G2Affine};
    use ark_serialize::CanonicalSerialize;

    prove::<old_bn::Bn254>("arkworks-0.3");
    let (key, proof) = prove::<old_bls::Bls12_381>("arkworks-0.3-bls12-381");
    let g1 = |p: &old_bls::G1Affine| renewed(p.x, p.y, G1Affine::new);
    let g2 = |q: &old_bls::G2Affine| renewed(q.x, q.y, G2Affine::new);
    let key = ark_groth16::VerifyingKey::<Bls12_381> {
        alpha_g1: g1(&key.alpha_g1),
        beta_g2: g2(&key.beta_g2),
        gamma_g2: g2(&key.gamma_g2),
        delta_g2: g2(&key.delta_g2),
        gamma_abc_g1: key.gamma_abc_g1.iter().map(g1).collect(),
    };
    let (a, b, c) = (g1(&proof.a), g2(&proof.b), g1(&proof.c));
    let proof = ark_groth16::Proof::<Bls12_381> { a, b, c };
    let (folder, inputs) = ("arkworks-bls12-381", vec![Fr::from(33u64)]);
    save(folder, "vk.bin", |out| key.serialize_compressed(out).unwrap());
    save(folder, "vk.raw", |out| key.serialize_uncompressed(out).unwrap());
    save(folder, "proof.bin", |out| proof.serialize_compressed(out).unwrap());
    save(folder, "proof.raw", |out| proof.serialize_uncompressed(out).unwrap());
    save(folder, "public.bin", |out| inputs.serialize_compressed(out).unwrap());
}
