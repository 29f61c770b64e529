//! arkworks' `Pairing` over the groups of ark-bn254 and ark-bls12-381.
//!
//! The arithmetic of those types is arkworks' own, which is not constant-time.

mod bytes;
mod originals;
mod prepared;

use std::marker::PhantomData;

use ark_ec::pairing::{MillerLoopOutput, Pairing, PairingOutput};
use ark_ff::{BigInteger, PrimeField};

use crate::{Error, G1, Gt, Pair, Prepared, pairing::write_product};
use bytes::{encoded, member_of, target_of};
use originals::Original;
pub use prepared::PreparedPoint;

/// Stands in for `ark_bn254::Bn254`.
pub type Bn254 = Engine<ark_bn254::Bn254>;

/// Stands in for `ark_bls12_381::Bls12_381`.
pub type Bls12_381 = Engine<ark_bls12_381::Bls12_381>;

/// That of [`Bn254`].
pub type G2Prepared = PreparedPoint<ark_bn254::Bn254>;

/// Stands in for arkworks' engine `E`, and gives the same values in GT.
///
/// `multi_miller_loop` returns another element than arkworks', with the same final exponentiation.
/// Either engine can finish it, alone or in a product with the other's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Engine<E>(PhantomData<E>);

type Reused<'a, C> = Vec<(G1<C>, &'a Prepared<C>)>;

// The frames of a debug build are large. So each step has its own, and a pairing has room.
impl<E: Original> Engine<E> {
    fn power(value: &Gt<E::Curve>, exponent: E::ScalarField) -> Gt<E::Curve> {
        value.pow_be_bytes(&exponent.into_bigint().to_bytes_be())
    }

    fn value_of(pairing: &Gt<E::Curve>) -> E::TargetField {
        target_of(&pairing.to_mcl())
    }

    fn output_of(pairing: &Gt<E::Curve>) -> PairingOutput<Self> {
        PairingOutput(Self::value_of(pairing))
    }

    fn root_of(pairing: &Gt<E::Curve>) -> MillerLoopOutput<Self> {
        let root = target_of(&Self::power(pairing, E::ROOT));
        E::last().set(Some((root, Self::value_of(pairing))));
        MillerLoopOutput(root)
    }

    fn finished(f: &E::TargetField) -> Option<E::TargetField> {
        member_of(f).map_or_else(
            |_| Self::finished_by_arkworks(f),
            |x| Some(Self::value_of(&Self::power(&x, E::EXPONENT))),
        )
    }

    fn finished_by_arkworks(f: &E::TargetField) -> Option<E::TargetField> {
        E::final_exponentiation(MillerLoopOutput(*f)).map(|value| value.0)
    }

    fn loop_by_arkworks(ps: &[E::G1Affine], qs: &[PreparedPoint<E>]) -> MillerLoopOutput<Self> {
        MillerLoopOutput(E::multi_miller_loop(ps.iter().copied(), qs.iter().map(|q| q.point)).0)
    }

    fn pairing_by_arkworks(ps: &[E::G1Affine], qs: &[PreparedPoint<E>]) -> PairingOutput<Self> {
        let value = Self::finished(&Self::loop_by_arkworks(ps, qs).0);
        PairingOutput(value.expect("a Miller loop on points outside the groups gave zero"))
    }

    fn listed(
        a: impl IntoIterator<Item = impl Into<E::G1Prepared>>,
        b: impl IntoIterator<Item = impl Into<PreparedPoint<E>>>,
    ) -> (Vec<E::G1Affine>, Vec<PreparedPoint<E>>) {
        let ps: Vec<_> = a.into_iter().map(|p| E::point_of(p.into())).collect();
        let qs: Vec<_> = b.into_iter().map(Into::into).collect();
        assert_eq!(ps.len(), qs.len(), "there are not as many points of G1 as of G2");
        (ps, qs)
    }

    /// The pairs whose lines are not yet known, as bytes, and the others.
    fn sorted<'a>(
        ps: &[E::G1Affine],
        qs: &'a [PreparedPoint<E>],
    ) -> Result<(Vec<u8>, Reused<'a, E::Curve>), Error> {
        let (mut fresh, mut reused) = (Vec::new(), Vec::new());
        for (p, q) in ps.iter().zip(qs) {
            match q.lines_if_reused()? {
                Some(lines) => reused.push((G1::from_bytes(&encoded(p))?, lines)),
                None => fresh.extend([encoded(p), encoded(&q.point)].concat()),
            }
        }
        Ok((fresh, reused))
    }

    fn room_for_a_value() -> Box<Gt<E::Curve>> {
        Box::new(Gt::UNSET)
    }

    /// There is none for unchecked points outside the groups, which on BLS12-381 may lie on the
    /// curve of G1 too. The trait cannot refuse those, so they get arkworks' own result.
    fn product(ps: &[E::G1Affine], qs: &[PreparedPoint<E>]) -> Option<Box<Gt<E::Curve>>> {
        let (fresh, reused) = Self::sorted(ps, qs).ok()?;
        let reused: Vec<_> = reused.iter().map(|(p, lines)| Pair::new(p, *lines)).collect();
        let mut product = Self::room_for_a_value();
        write_product(&mut product, &fresh, &reused).ok().map(|()| product)
    }
}

impl<E: Original> Pairing for Engine<E> {
    type BaseField = E::BaseField;
    type ScalarField = E::ScalarField;
    type G1 = E::G1;
    type G1Affine = E::G1Affine;
    type G1Prepared = E::G1Prepared;
    type G2 = E::G2;
    type G2Affine = E::G2Affine;
    type G2Prepared = PreparedPoint<E>;
    type TargetField = E::TargetField;

    /// # Panics
    /// As arkworks does, if the two lists differ in length.
    fn multi_miller_loop(
        a: impl IntoIterator<Item = impl Into<Self::G1Prepared>>,
        b: impl IntoIterator<Item = impl Into<Self::G2Prepared>>,
    ) -> MillerLoopOutput<Self> {
        let (ps, qs) = Self::listed(a, b);
        match Self::product(&ps, &qs) {
            Some(pairing) => Self::root_of(&pairing),
            None => Self::loop_by_arkworks(&ps, &qs),
        }
    }

    fn final_exponentiation(f: MillerLoopOutput<Self>) -> Option<PairingOutput<Self>> {
        let known = E::last().take().filter(|(root, _)| *root == f.0).map(|(_, value)| value);
        known.or_else(|| Self::finished(&f.0)).map(PairingOutput)
    }

    /// It is quicker than the two steps above.
    fn multi_pairing(
        a: impl IntoIterator<Item = impl Into<Self::G1Prepared>>,
        b: impl IntoIterator<Item = impl Into<Self::G2Prepared>>,
    ) -> PairingOutput<Self> {
        let (ps, qs) = Self::listed(a, b);
        match Self::product(&ps, &qs) {
            Some(pairing) => Self::output_of(&pairing),
            None => Self::pairing_by_arkworks(&ps, &qs),
        }
    }
}
