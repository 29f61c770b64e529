//! EIP-2537 under revm. It checks the length and the padding itself, and hands over bare elements of
//! Fp. They are padded again here, so that the library's precompile gives the verdict.

use revm_precompile::{
    PrecompileHalt,
    bls12_381::{G1Point, G2Point},
};

use crate::{Error, curve::SCALAR_BYTES, eth};

const ELEMENT_BYTES: usize = 48;
const PADDING_BYTES: usize = 16;
const PADDED_BYTES: usize = PADDING_BYTES + ELEMENT_BYTES;
const PAIRING_CHECK: u32 = 0x0f;

type Element = [u8; ELEMENT_BYTES];
type Outcome<T> = Result<T, PrecompileHalt>;
pub type Terms<'a, P> = &'a mut dyn Iterator<Item = Outcome<(P, [u8; SCALAR_BYTES])>>;

/// A point as revm holds it, with the addresses and the errors of its group.
pub trait Point {
    const BYTES: usize;
    const ADD: u32;
    const MSM: u32;
    const MAP: u32;
    const NOT_ON_CURVE: PrecompileHalt;
    const NOT_IN_SUBGROUP: PrecompileHalt;

    fn append_to(&self, input: &mut Vec<u8>);
}

impl Point for G1Point {
    const BYTES: usize = 2 * PADDED_BYTES;
    const ADD: u32 = 0x0b;
    const MSM: u32 = 0x0c;
    const MAP: u32 = 0x10;
    const NOT_ON_CURVE: PrecompileHalt = PrecompileHalt::Bls12381G1NotOnCurve;
    const NOT_IN_SUBGROUP: PrecompileHalt = PrecompileHalt::Bls12381G1NotInSubgroup;

    fn append_to(&self, input: &mut Vec<u8>) {
        append(input, &[&self.0, &self.1]);
    }
}

impl Point for G2Point {
    const BYTES: usize = 4 * PADDED_BYTES;
    const ADD: u32 = 0x0d;
    const MSM: u32 = 0x0e;
    const MAP: u32 = 0x11;
    const NOT_ON_CURVE: PrecompileHalt = PrecompileHalt::Bls12381G2NotOnCurve;
    const NOT_IN_SUBGROUP: PrecompileHalt = PrecompileHalt::Bls12381G2NotInSubgroup;

    fn append_to(&self, input: &mut Vec<u8>) {
        append(input, &[&self.0, &self.1, &self.2, &self.3]);
    }
}

fn append(input: &mut Vec<u8>, elements: &[&Element]) {
    for element in elements {
        input.extend_from_slice(&[0; PADDING_BYTES]);
        input.extend_from_slice(*element);
    }
}

fn halt<P: Point>(failure: eth::Failure) -> PrecompileHalt {
    match failure.kind() {
        Error::Range => PrecompileHalt::NonCanonicalFp,
        Error::NotOnCurve => P::NOT_ON_CURVE,
        Error::NotInSubgroup => P::NOT_IN_SUBGROUP,
        _ => PrecompileHalt::other(failure.to_string()),
    }
}

/// The point that a call gives, without its padding.
fn run<P: Point, const N: usize>(address: u32, input: &[u8]) -> Outcome<[u8; N]> {
    let (mut out, mut point) = ([0; eth::MAX_OUTPUT_BYTES], [0; N]);
    let output = eth::run_vartime(address, input, &mut out).map_err(halt::<P>)?;
    for (element, padded) in point.chunks_mut(ELEMENT_BYTES).zip(output.chunks(PADDED_BYTES)) {
        element.copy_from_slice(&padded[PADDING_BYTES..]);
    }
    Ok(point)
}

pub fn add<P: Point, const N: usize>(a: &P, b: &P) -> Outcome<[u8; N]> {
    let mut input = Vec::with_capacity(2 * P::BYTES);
    a.append_to(&mut input);
    b.append_to(&mut input);
    run::<P, N>(P::ADD, &input)
}

pub fn map<P: Point, const N: usize>(elements: &[&Element]) -> Outcome<[u8; N]> {
    let mut input = Vec::with_capacity(P::BYTES / 2);
    append(&mut input, elements);
    run::<P, N>(P::MAP, &input)
}

/// revm finds a term's bad padding only after it has checked the points before it. So those run
/// first, and a fault of theirs has precedence.
pub fn msm<P: Point, const N: usize>(mut terms: Terms<P>) -> Outcome<[u8; N]> {
    let mut input = Vec::with_capacity(terms.size_hint().0 * (P::BYTES + SCALAR_BYTES));
    let padding = (&mut terms).try_for_each(|term| {
        let (point, scalar) = term?;
        point.append_to(&mut input);
        input.extend_from_slice(&scalar);
        Ok(())
    });
    let sum = if input.is_empty() { [0; N] } else { run::<P, N>(P::MSM, &input)? };
    padding.map(|()| sum)
}

/// revm refuses empty call data itself. Its provider says that no pairs give 1.
pub fn pairing_check(pairs: &[(G1Point, G2Point)]) -> Outcome<bool> {
    const PAIR_BYTES: usize = G1Point::BYTES + G2Point::BYTES;
    if pairs.is_empty() {
        return Ok(true);
    }
    let mut input = Vec::with_capacity(pairs.len() * PAIR_BYTES);
    for (p, q) in pairs {
        p.append_to(&mut input);
        q.append_to(&mut input);
    }
    match eth::run_vartime(PAIRING_CHECK, &input, &mut [0; eth::MAX_OUTPUT_BYTES]) {
        Ok(word) => Ok(word.last() == Some(&1)),
        Err(failure) if failure.offset() % PAIR_BYTES < G1Point::BYTES => {
            Err(halt::<G1Point>(failure))
        }
        Err(failure) => Err(halt::<G2Point>(failure)),
    }
}
