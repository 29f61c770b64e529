//! Between arkworks' values and our bytes. Ours are its numbers in reverse, within each coordinate.

use ark_ec::AffineRepr;
use ark_ff::{Field, PrimeField};

use crate::{Curve, Error, Gt};

fn reversed<F: PrimeField>(numbers: impl Iterator<Item = F>) -> Vec<u8> {
    let mut bytes = Vec::new();
    for number in numbers {
        bytes.extend(number.into_bigint().as_ref().iter().flat_map(|limb| limb.to_le_bytes()));
    }
    bytes.reverse();
    bytes
}

pub fn encoded(point: &impl AffineRepr) -> Vec<u8> {
    let (x, y) = point.xy().unwrap_or_default();
    reversed(y.to_base_prime_field_elements().chain(x.to_base_prime_field_elements()))
}

pub fn member_of<C: Curve>(f: &impl Field) -> Result<Gt<C>, Error> {
    Gt::from_bytes(&reversed(f.to_base_prime_field_elements()))
}

pub fn target_of<C: Curve, F: Field>(value: &Gt<C>) -> F {
    let mut bytes = value.to_bytes();
    bytes.as_mut().reverse();
    F::deserialize_uncompressed(bytes.as_ref()).expect("our coordinates are below p")
}
