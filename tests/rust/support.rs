use std::{env, fs, path::PathBuf};

use ark_ec::{
    AffineRepr,
    short_weierstrass::{Affine, SWCurveConfig},
};
use ark_ff::{BigInteger, Field, PrimeField, UniformRand};
use ark_std::rand::{Rng, SeedableRng, rngs::StdRng};
use serde_json::Value;

pub fn seeded() -> StdRng {
    StdRng::seed_from_u64(1)
}

/// A file of tests/vectors.
pub fn known(name: &str) -> Value {
    serde_json::from_slice(&fs::read(format!("tests/vectors/{name}.json")).unwrap()).unwrap()
}

/// A file of another project's known answers. Without their folder, its tests must stay ignored.
pub fn public_vectors(path: &str) -> String {
    let folder = env::var_os("DODECA_PUBLIC_VECTORS").unwrap_or("../shared/vectors/public".into());
    let text = fs::read_to_string(PathBuf::from(folder).join(path));
    text.expect("set DODECA_PUBLIC_VECTORS to the folder of the public vectors")
}

pub fn bytes(text: &Value) -> Vec<u8> {
    hex::decode(text.as_str().unwrap()).unwrap()
}

pub fn word(x: impl PrimeField) -> Vec<u8> {
    x.into_bigint().to_bytes_be()
}

/// A point as Ethereum writes it.
pub fn encoded<P: AffineRepr>(point: P) -> Vec<u8> {
    let (x, y) = point.xy().unwrap_or_default();
    let imaginary_first = |z: P::BaseField| {
        z.to_base_prime_field_elements().map(word).collect::<Vec<_>>().into_iter().rev()
    };
    imaginary_first(x).chain(imaginary_first(y)).flatten().collect()
}

/// Often an edge value.
pub fn scalar<Fr: PrimeField>(rng: &mut StdRng) -> Fr {
    match rng.gen_range(0..5) {
        0 => Fr::from(rng.gen_range(-2..3i32)),
        1 => Fr::from(rng.r#gen::<u64>()),
        _ => Fr::rand(rng),
    }
}

/// A random point of the curve. Where that has a cofactor, it lies outside the group.
pub fn on_the_curve<P: SWCurveConfig>(rng: &mut StdRng) -> Affine<P> {
    std::iter::repeat_with(|| P::BaseField::rand(rng))
        .find_map(|x| Affine::get_point_from_x_unchecked(x, true))
        .unwrap()
}
