//! What holds on each curve. The module above names the two engines, and arkworks' crate.

use ark_ec::{
    AffineRepr, CurveGroup,
    pairing::{MillerLoopOutput, Pairing},
};
use ark_ff::{UniformRand, Zero};
use ark_groth16::{Groth16, PreparedVerifyingKey, Proof, VerifyingKey, prepare_verifying_key};
use ark_relations::{
    gr1cs::{ConstraintSynthesizer, ConstraintSystemRef, SynthesisError},
    lc,
};
use ark_serialize::{CanonicalDeserialize, CanonicalSerialize};

use dodeca::Format::Arkworks;

use super::{
    Curve, Ours, Theirs,
    ark::{Fq12, Fr, G1Affine, G2Affine},
};
use crate::support::{encoded, on_the_curve, scalar, seeded};

type G2Prepared = <Ours as Pairing>::G2Prepared;

/// A point is paired in one way at first, and in another once it has its lines.
pub fn check_product(ps: &[G1Affine], qs: &[G2Affine]) {
    let theirs = Theirs::multi_pairing(ps, qs).0;
    let mut prepared: Vec<_> = qs.iter().map(G2Prepared::from).collect();
    for _ in 0..3 {
        assert_eq!(Ours::multi_pairing(ps, prepared.clone()).0, theirs);
    }
    if let Some(first) = prepared.first_mut() {
        *first = qs[0].into();
        assert_eq!(Ours::multi_pairing(ps, prepared).0, theirs);
    }
}

#[test]
fn values_are_arkworks() {
    let rng = &mut seeded();
    for count in [0, 1, 1, 1, 2, 3, 5, 18] {
        let ps: Vec<_> =
            (0..count).map(|_| (G1Affine::generator() * scalar::<Fr>(rng)).into_affine()).collect();
        let qs: Vec<_> =
            (0..count).map(|_| (G2Affine::generator() * scalar::<Fr>(rng)).into_affine()).collect();
        check_product(&ps, &qs);
    }
    check_product(
        &[G1Affine::zero(), G1Affine::generator()],
        &[G2Affine::generator(), G2Affine::zero()],
    );
}

#[test]
fn unchecked_points_give_what_arkworks_gives() {
    let rng = &mut seeded();
    let (g, h) = (G1Affine::generator(), G2Affine::generator());
    check_product(&[g, g], &[h, on_the_curve(rng)]);
    check_product(&[g, on_the_curve(rng)], &[h, h]);
    check_product(&[G1Affine::zero(), on_the_curve(rng)], &[on_the_curve(rng), G2Affine::zero()]);
    check_product(&[G1Affine::new_unchecked(g.y, g.x)], &[h]);
    check_product(&[g], &[G2Affine::new_unchecked(h.y, h.x)]);
}

#[test]
fn the_final_exponentiation_is_arkworks_on_every_element() {
    let (g, h) = (G1Affine::generator(), G2Affine::generator());
    let (theirs, member) = (Theirs::miller_loop(g, h).0, Theirs::pairing(g, h).0);
    let ours = Ours::miller_loop(g, h).0;
    let finished = |f| Ours::final_exponentiation(MillerLoopOutput(f)).map(|value| value.0);
    assert_eq!(finished(ours), Some(member));
    assert_eq!(finished(ours * theirs), Some(member * member));
    let any = Fq12::rand(&mut seeded());
    for f in [ours, ours * ours, theirs, member, ours * member, any, Fq12::zero()] {
        let _ = Ours::miller_loop(g, h);
        assert_eq!(finished(f), Theirs::final_exponentiation(MillerLoopOutput(f)).map(|x| x.0));
    }
}

#[test]
fn a_prepared_point_fits_a_stack_of_128_kib() {
    let (g, h) = (G1Affine::generator(), G2Prepared::from(G2Affine::generator()));
    let expected = Theirs::pairing(g, G2Affine::generator()).0;
    let in_one_step = || Ours::pairing(g, h.clone()).0 == expected;
    let in_two =
        || Ours::final_exponentiation(Ours::miller_loop(g, h.clone())).unwrap().0 == expected;
    let steps: [&(dyn Fn() -> bool + Sync); 4] = [&in_one_step, &in_one_step, &in_two, &in_two];
    std::thread::scope(|scope| {
        for step in steps {
            let thread = std::thread::Builder::new().stack_size(128 << 10);
            assert!(thread.spawn_scoped(scope, step).unwrap().join().unwrap());
        }
    });
}

#[test]
fn the_format_is_arkworks() {
    fn forms(point: impl CanonicalSerialize) -> [Vec<u8>; 2] {
        let (mut short, mut long) = (vec![], vec![]);
        point.serialize_compressed(&mut short).unwrap();
        point.serialize_uncompressed(&mut long).unwrap();
        [short, long]
    }
    macro_rules! check {
        ($Group:ident, $Affine:ident, $k:expr) => {
            let theirs = ($Affine::generator() * $k).into_affine();
            let ours = dodeca::$Group::<Curve>::from_bytes(&encoded(theirs)).unwrap();
            let [short, long] = forms(theirs);
            assert_eq!(dodeca::$Group::from_bytes_as(&short, Arkworks), Ok(ours));
            assert_eq!(dodeca::$Group::from_bytes_as(&long, Arkworks), Ok(ours));
            assert_eq!(ours.to_compressed_bytes_as(Arkworks), Ok(short));
            assert_eq!(ours.to_bytes_as(Arkworks), Ok(long));
        };
    }
    let any = Fr::rand(&mut seeded());
    for k in (-4..5).map(Fr::from).chain([any, -any]) {
        check!(G1, G1Affine, k);
        check!(G2, G2Affine, k);
    }
}

/// "I know a square root of the public input."
#[derive(Clone, Copy)]
struct Root(Fr);

impl ConstraintSynthesizer<Fr> for Root {
    fn generate_constraints(self, cs: ConstraintSystemRef<Fr>) -> Result<(), SynthesisError> {
        let root = cs.new_witness_variable(|| Ok(self.0))?;
        let square = cs.new_input_variable(|| Ok(self.0 * self.0))?;
        cs.enforce_r1cs_constraint(|| lc!() + root, || lc!() + root, || lc!() + square)
    }
}

fn reread<T: CanonicalDeserialize>(value: &impl CanonicalSerialize) -> T {
    let mut bytes = vec![];
    value.serialize_compressed(&mut bytes).unwrap();
    assert_eq!(bytes.len(), value.compressed_size());
    T::deserialize_compressed(&bytes[..]).unwrap()
}

#[test]
fn ark_groth16_verifies_with_it() {
    let rng = &mut seeded();
    let circuit = Root(Fr::rand(rng));
    let square = circuit.0 * circuit.0;
    let keys = Groth16::<Theirs>::generate_random_parameters_with_reduction(circuit, rng).unwrap();
    let proof = Groth16::<Theirs>::create_random_proof_with_reduction(circuit, &keys, rng).unwrap();

    let key = prepare_verifying_key(&reread::<VerifyingKey<Ours>>(&keys.vk));
    assert_eq!(key.alpha_g1_beta_g2, prepare_verifying_key(&keys.vk).alpha_g1_beta_g2);
    let proof: Proof<Ours> = reread(&proof);
    for key in [&key, &key, &reread::<PreparedVerifyingKey<Ours>>(&key)] {
        let verify = |proof, input| Groth16::<Ours>::verify_proof(key, &proof, &[input]).unwrap();
        assert!(verify(proof.clone(), square));
        assert!(!verify(proof.clone(), square + square));
        assert!(!verify(Proof { a: on_the_curve(rng), ..proof }, square));
        assert!(!verify(Proof { b: on_the_curve(rng), ..proof }, square));
    }
}
