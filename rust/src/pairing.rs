use std::{fmt, marker::PhantomData, num::NonZeroUsize};

use crate::{Curve, Error, G1, G2, Gt, ffi, points::thread_count};

/// A point of G2 with the lines of its Miller loop, for one that is paired often. It takes 55 KiB.
#[derive(Clone)]
pub struct Prepared<C: Curve> {
    point: G2<C>,
    lines: Box<ffi::Prepared>,
}

impl<C: Curve> G2<C> {
    /// Computes the point's lines once, for many pairings.
    pub fn prepare(&self) -> Prepared<C> {
        let mut lines = ffi::Prepared::boxed();
        ffi::g2::prepare(C::handle(), &mut lines, &self.0).certain();
        Prepared { point: *self, lines }
    }
}

impl<C: Curve> Prepared<C> {
    /// The point that was prepared.
    pub fn point(&self) -> G2<C> {
        self.point
    }
}

impl<C: Curve> fmt::Debug for Prepared<C> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Prepared").field(&self.point).finish()
    }
}

/// The arguments of one pairing among many.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Pair<'a, C: Curve>(ffi::Pair<'a>, PhantomData<C>);

impl<'a, C: Curve> Pair<'a, C> {
    /// `q` is a [`G2`] or a [`Prepared`].
    pub fn new(p: &'a G1<C>, q: &'a impl SecondPoint<C>) -> Self {
        q.paired_with(p)
    }
}

impl<C: Curve> fmt::Debug for Pair<'_, C> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Pair").finish_non_exhaustive()
    }
}

/// [`G2`] or [`Prepared`].
pub trait SecondPoint<C: Curve> {
    /// As [`Pair::new`].
    fn paired_with<'a>(&'a self, p: &'a G1<C>) -> Pair<'a, C>;
}

impl<C: Curve> SecondPoint<C> for G2<C> {
    fn paired_with<'a>(&'a self, p: &'a G1<C>) -> Pair<'a, C> {
        Pair(ffi::Pair { p: &p.0, q: Some(&self.0), prepared: None }, PhantomData)
    }
}

impl<C: Curve> SecondPoint<C> for Prepared<C> {
    fn paired_with<'a>(&'a self, p: &'a G1<C>) -> Pair<'a, C> {
        Pair(ffi::Pair { p: &p.0, q: None, prepared: Some(&self.lines) }, PhantomData)
    }
}

/// The optimal ate pairing. If either point is infinity, it is 1.
pub fn pair<C: Curve>(p: &G1<C>, q: &impl SecondPoint<C>) -> Gt<C> {
    pair_product(&[Pair::new(p, q)])
}

/// The pairing of each pair, on up to so many threads.
pub fn pair_batch<C: Curve>(pairs: &[Pair<C>], threads: NonZeroUsize) -> Vec<Gt<C>> {
    let (count, threads) = (pairs.len(), thread_count(threads));
    let mut values = vec![Gt::UNSET; count];
    let (out, pairs) = (values.as_mut_ptr().cast(), pairs.as_ptr().cast());
    // SAFETY: Both have `count` items, of transparent types.
    unsafe { ffi::pair_batch(C::handle(), out, pairs, count, threads) }.certain();
    values
}

/// The product of the pairings, with one final exponentiation. The empty product is 1.
pub fn pair_product<C: Curve>(pairs: &[Pair<C>]) -> Gt<C> {
    pair_product_encoded(&[], pairs).expect("there is nothing to decode")
}

/// Whether that product is 1.
#[must_use]
pub fn pairing_check<C: Curve>(pairs: &[Pair<C>]) -> bool {
    pairing_check_encoded(&[], pairs).expect("there is nothing to decode")
}

/// As [`pair_product`], with more pairs that are not yet decoded: each an uncompressed point of G1,
/// then one of G2. The Miller loop checks the subgroup, which is faster than decoding first.
pub fn pair_product_encoded<C: Curve>(encoded: &[u8], pairs: &[Pair<C>]) -> Result<Gt<C>, Error> {
    let mut product = Gt::UNSET;
    write_product(&mut product, encoded, pairs).map(|()| product)
}

/// The same, with no copy of the value on the stack.
pub(crate) fn write_product<C: Curve>(
    out: &mut Gt<C>,
    encoded: &[u8],
    pairs: &[Pair<C>],
) -> Result<(), Error> {
    let (c, count, pairs) = (C::handle(), pairs.len(), pairs.as_ptr().cast());
    // SAFETY: The lengths are those of the slices, and `Pair` is transparent.
    unsafe {
        ffi::pair_product_encoded(c, &mut out.0, encoded.as_ptr(), encoded.len(), pairs, count)
    }
    .result()
}

/// Whether that product is 1.
pub fn pairing_check_encoded<C: Curve>(encoded: &[u8], pairs: &[Pair<C>]) -> Result<bool, Error> {
    let (c, count, pairs, mut is_one) = (C::handle(), pairs.len(), pairs.as_ptr().cast(), 0);
    // SAFETY: The lengths are those of the slices, and `Pair` is transparent.
    let status = unsafe {
        ffi::pairing_check_encoded(c, &mut is_one, encoded.as_ptr(), encoded.len(), pairs, count)
    };
    status.result().map(|()| is_one != 0)
}
