//! arkworks' `Pairing` over the groups of ark-bn254.
//!
//! The arithmetic of those types is arkworks' own, which is not constant-time.

use std::{
    cell::Cell,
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
use ark_ff::{BigInteger, Field, MontFp, PrimeField};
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
/// `multi_miller_loop` returns another element than arkworks', with the same final exponentiation.
/// Either engine can finish it, alone or in a product with the other's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bn254;

type Theirs = ark_bn254::Bn254;

/// (p¹² − 1)/r modulo r, and its inverse. On GT, our final exponentiation is this power.
const EXPONENT: Fr = MontFp!("158685154930664778329711941905384562713487964687792178574692");
const ROOT: Fr =
    MontFp!("2244947986855310279119991852648895319801294498295582845950511281873581990916");

thread_local! {
    /// The last output of `multi_miller_loop`, and its final exponentiation, which is known already.
    static LAST: Cell<Option<(Fq12, Fq12)>> = const { Cell::new(None) };
}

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
    let mut bytes = value.to_bytes();
    bytes.reverse();
    Fq12::deserialize_uncompressed(&bytes[..]).expect("our coordinates are below p")
}

fn member_of(f: &Fq12) -> Result<Gt, Error> {
    let numbers = f.to_base_prime_field_elements();
    let mut bytes: Vec<_> = numbers.flat_map(|x| x.into_bigint().to_bytes_le()).collect();
    bytes.reverse();
    Gt::from_bytes(&bytes)
}

fn power(value: &Gt, exponent: Fr) -> Gt {
    value.pow_be_bytes(&exponent.into_bigint().to_bytes_be())
}

// The frames of a debug build are large. So each step has its own, and a pairing has room.

fn value_of(pairing: &Gt) -> Fq12 {
    target_of(&pairing.to_mcl())
}

fn root_of(pairing: &Gt) -> Fq12 {
    let root = target_of(&power(pairing, ROOT));
    LAST.set(Some((root, value_of(pairing))));
    root
}

fn finished(f: &Fq12) -> Option<Fq12> {
    member_of(f).map_or_else(|_| finished_by_arkworks(f), |x| Some(value_of(&power(&x, EXPONENT))))
}

fn finished_by_arkworks(f: &Fq12) -> Option<Fq12> {
    Theirs::final_exponentiation(MillerLoopOutput(*f)).map(|value| value.0)
}

fn loop_by_arkworks(ps: &[G1Affine], qs: &[G2Prepared]) -> Fq12 {
    Theirs::multi_miller_loop(ps, qs.iter().map(|q| q.point)).0
}

fn listed(
    a: impl IntoIterator<Item = impl Into<G1Prepared<Config>>>,
    b: impl IntoIterator<Item = impl Into<G2Prepared>>,
) -> (Vec<G1Affine>, Vec<G2Prepared>) {
    let ps: Vec<_> = a.into_iter().map(|p| p.into().0).collect();
    let qs: Vec<_> = b.into_iter().map(Into::into).collect();
    assert_eq!(ps.len(), qs.len(), "there are not as many points of G1 as of G2");
    (ps, qs)
}

/// It fails for unchecked points outside the groups. The trait cannot refuse those, so they get
/// arkworks' own result.
fn product(ps: &[G1Affine], qs: &[G2Prepared], then: fn(&Gt) -> Fq12) -> Result<Fq12, Error> {
    let (mut fresh, mut reused) = (Vec::new(), Vec::new());
    for (p, q) in ps.iter().zip(qs) {
        match q.lines_if_reused()? {
            Some(lines) => reused.push((G1::from_bytes(&encoded(p))?, lines)),
            None => fresh.extend([encoded(p), encoded(&q.point)].concat()),
        }
    }
    let reused: Vec<_> = reused.iter().map(|(p, lines)| Pair::new(p, *lines)).collect();
    pair_product_encoded(&fresh, &reused).as_ref().map(then).map_err(|&error| error)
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
        let (ps, qs) = listed(a, b);
        MillerLoopOutput(product(&ps, &qs, root_of).unwrap_or_else(|_| loop_by_arkworks(&ps, &qs)))
    }

    fn final_exponentiation(f: MillerLoopOutput<Self>) -> Option<PairingOutput<Self>> {
        let known = LAST.take().filter(|(root, _)| *root == f.0).map(|(_, value)| value);
        known.or_else(|| finished(&f.0)).map(PairingOutput)
    }

    /// It is quicker than the two steps above.
    fn multi_pairing(
        a: impl IntoIterator<Item = impl Into<Self::G1Prepared>>,
        b: impl IntoIterator<Item = impl Into<Self::G2Prepared>>,
    ) -> PairingOutput<Self> {
        let (ps, qs) = listed(a, b);
        let value =
            product(&ps, &qs, value_of).ok().or_else(|| finished(&loop_by_arkworks(&ps, &qs)));
        PairingOutput(value.expect("a Miller loop on points outside the groups gave zero"))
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
