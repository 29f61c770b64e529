//! arkworks' `Pairing` over the groups of ark-bn254.
//!
//! The arithmetic of those types is arkworks' own, which is not constant-time.

use std::{
    fmt,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering},
    },
};

use ark_bn254::{Config, Fq, Fq12, Fr, G1Affine, G1Projective, G2Affine, G2Projective};
use ark_ec::{
    AffineRepr,
    bn::G1Prepared,
    pairing::{MillerLoopOutput, Pairing, PairingOutput},
};
use ark_ff::{Field, PrimeField, Zero};
use ark_serialize::{
    CanonicalDeserialize, CanonicalSerialize, Compress, Read, SerializationError, Valid, Validate,
    Write,
};

use crate::{
    Error, Pair,
    alt_bn128::{G1, G2, Gt, Prepared},
    pair_product_encoded,
};

/// Stands in for `ark_bn254::Bn254`, and gives the same values in GT.
///
/// `multi_miller_loop` computes the whole product, and `final_exponentiation` hands it on. So the
/// outputs of the first may be multiplied, but mean nothing to another engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bn254;

/// A point of G2. When it or a clone is paired a second time, its lines are computed and kept.
/// It is serialized as the point alone.
#[derive(Clone, Default)]
pub struct G2Prepared {
    point: G2Affine,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    was_paired: AtomicBool,
    lines: OnceLock<Result<Prepared, Error>>,
}

impl G2Prepared {
    fn lines_if_reused(&self) -> Result<Option<&Prepared>, Error> {
        if !self.shared.was_paired.swap(true, Ordering::Relaxed) {
            return Ok(None);
        }
        let prepare = || Ok(G2::from_bytes(&encoded(&self.point))?.prepare());
        self.shared.lines.get_or_init(prepare).as_ref().map(Some).map_err(|&error| error)
    }
}

/// A point in our bytes. Those are arkworks' numbers in reverse, within each coordinate.
fn encoded<P: AffineRepr<BaseField: Field<BasePrimeField = Fq>>>(point: &P) -> Vec<u8> {
    let (x, y) = point.xy().unwrap_or_default();
    let numbers = y.to_base_prime_field_elements().chain(x.to_base_prime_field_elements());
    let limbs = numbers.flat_map(|number| number.into_bigint().0);
    let mut bytes: Vec<_> = limbs.flat_map(u64::to_le_bytes).collect();
    bytes.reverse();
    bytes
}

fn target_of(value: &Gt) -> Fq12 {
    let mut bytes = value.to_mcl().to_bytes();
    bytes.reverse();
    Fq12::deserialize_uncompressed(&bytes[..]).expect("our coordinates are below p")
}

fn product(ps: &[G1Affine], qs: &[G2Prepared]) -> Result<Fq12, Error> {
    let (mut fresh, mut reused) = (Vec::new(), Vec::new());
    for (p, q) in ps.iter().zip(qs) {
        match q.lines_if_reused()? {
            Some(lines) => reused.push((G1::from_bytes(&encoded(p))?, lines)),
            None => fresh.extend([encoded(p), encoded(&q.point)].concat()),
        }
    }
    let reused: Vec<_> = reused.iter().map(|(p, lines)| Pair::new(p, *lines)).collect();
    Ok(target_of(&pair_product_encoded(&fresh, &reused)?))
}

/// arkworks pairs unchecked points that are outside the groups, and its trait has no way to refuse
/// them. Those get its own result, or zero where it has none.
fn product_by_arkworks(ps: &[G1Affine], qs: &[G2Prepared]) -> Fq12 {
    let lines = ark_bn254::Bn254::multi_miller_loop(ps, qs.iter().map(|q| q.point));
    ark_bn254::Bn254::final_exponentiation(lines).map_or(Fq12::zero(), |value| value.0)
}

/// Whether f^(p⁴ − p² + 1) = 1, as it is after a final exponentiation.
fn is_cyclotomic(f: &Fq12) -> bool {
    !f.is_zero() && f.frobenius_map(4) * f == f.frobenius_map(2)
}

impl Pairing for Bn254 {
    type BaseField = Fq;
    type ScalarField = Fr;
    type G1 = G1Projective;
    type G1Affine = G1Affine;
    type G1Prepared = G1Prepared<Config>;
    type G2 = G2Projective;
    type G2Affine = G2Affine;
    type G2Prepared = G2Prepared;
    type TargetField = Fq12;

    /// # Panics
    /// As arkworks does, if the two lists differ in length.
    fn multi_miller_loop(
        a: impl IntoIterator<Item = impl Into<Self::G1Prepared>>,
        b: impl IntoIterator<Item = impl Into<Self::G2Prepared>>,
    ) -> MillerLoopOutput<Self> {
        let ps: Vec<_> = a.into_iter().map(|p| p.into().0).collect();
        let qs: Vec<_> = b.into_iter().map(Into::into).collect();
        assert_eq!(ps.len(), qs.len(), "there are not as many points of G1 as of G2");
        MillerLoopOutput(product(&ps, &qs).unwrap_or_else(|_| product_by_arkworks(&ps, &qs)))
    }

    /// None for zero, as in arkworks, and for the output of another engine's Miller loop.
    fn final_exponentiation(f: MillerLoopOutput<Self>) -> Option<PairingOutput<Self>> {
        is_cyclotomic(&f.0).then_some(PairingOutput(f.0))
    }
}

impl From<G2Affine> for G2Prepared {
    fn from(point: G2Affine) -> Self {
        Self { point, shared: Arc::default() }
    }
}

impl From<G2Projective> for G2Prepared {
    fn from(point: G2Projective) -> Self {
        G2Affine::from(point).into()
    }
}

impl From<&G2Affine> for G2Prepared {
    fn from(point: &G2Affine) -> Self {
        (*point).into()
    }
}

impl From<&G2Projective> for G2Prepared {
    fn from(point: &G2Projective) -> Self {
        (*point).into()
    }
}

impl PartialEq for G2Prepared {
    fn eq(&self, other: &Self) -> bool {
        self.point == other.point
    }
}

impl Eq for G2Prepared {}

impl fmt::Debug for G2Prepared {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("G2Prepared").field(&self.point).finish()
    }
}

impl CanonicalSerialize for G2Prepared {
    fn serialize_with_mode<W: Write>(
        &self,
        writer: W,
        compress: Compress,
    ) -> Result<(), SerializationError> {
        self.point.serialize_with_mode(writer, compress)
    }

    fn serialized_size(&self, compress: Compress) -> usize {
        self.point.serialized_size(compress)
    }
}

impl Valid for G2Prepared {
    fn check(&self) -> Result<(), SerializationError> {
        self.point.check()
    }
}

impl CanonicalDeserialize for G2Prepared {
    fn deserialize_with_mode<R: Read>(
        reader: R,
        compress: Compress,
        validate: Validate,
    ) -> Result<Self, SerializationError> {
        G2Affine::deserialize_with_mode(reader, compress, validate).map(Self::from)
    }
}
