//! What G1 and G2 have beyond a group law: formats, hashing and sums.

use std::{borrow::Borrow, ffi::c_int, iter::Sum, num::NonZeroUsize, ops};

use crate::{Curve, Encoding, Error, G1, G2, Scalar, curve::SCALAR_BYTES, ffi};

/// Whose bytes a point is in: see docs/formats.md.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Ours, which on alt_bn128, uncompressed, are Ethereum's.
    Dodeca = 0,
    /// gnark-crypto's.
    Gnark = 1,
    /// arkworks'.
    Arkworks = 2,
    /// Solana's.
    Solana = 3,
    /// mcl's.
    Mcl = 4,
    /// Zcash's, in which nearly every protocol on BLS12-381 sends its points.
    Zcash = 5,
}

/// The hash by which a message reaches a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hash {
    /// SHA-256.
    Sha256 = 0,
    /// Ethereum's Keccak-256, which is not SHA3-256.
    Keccak256 = 1,
}

pub(crate) fn thread_count(threads: NonZeroUsize) -> c_int {
    threads.get().try_into().unwrap_or(c_int::MAX)
}

fn count_of<T, C: Curve>(points: &[T], scalars: &[Scalar<C>]) -> Result<usize, Error> {
    (points.len() == scalars.len()).then_some(points.len()).ok_or(Error::Counts)
}

fn absorbed(hash: Hash, bytes: &[u8]) -> ffi::Message {
    let mut message = ffi::Message::UNSET;
    ffi::message_init_with(&mut message, hash as c_int).certain();
    // SAFETY: The length is that of the slice.
    unsafe { ffi::message_append(&mut message, bytes.as_ptr(), bytes.len()) }.certain();
    message
}

/// Points and scalars are `repr(transparent)`, so their slices are the arrays that C takes.
macro_rules! points {
    ($Group:ident, $ffi:ident, $Compressed:ident) => {
        impl<C: Curve> $Group<C> {
            /// The byte 2 + sgn0(y), then x. [`Self::from_bytes`] reads it.
            pub fn to_compressed_bytes(&self) -> C::$Compressed {
                let mut out = C::$Compressed::ZEROS;
                self.compress_into(out.as_mut(), Format::Dodeca).certain();
                out
            }

            fn compress_into(&self, out: &mut [u8], format: Format) -> ffi::Status {
                let (c, format) = (C::handle(), format as c_int);
                // SAFETY: The length is that of the slice.
                unsafe { ffi::$ffi::compress_as(c, out.as_mut_ptr(), out.len(), &self.0, format) }
            }

            /// The uncompressed point, as another library writes it.
            pub fn to_bytes_as(&self, format: Format) -> Result<Vec<u8>, Error> {
                let (c, format, mut out) = (C::handle(), format as c_int, vec![0; Self::BYTES]);
                // SAFETY: The length is that of the vector.
                let status = unsafe { ffi::$ffi::encode_as(c, out.as_mut_ptr(), out.len(), &self.0, format) };
                status.result().map(|()| out)
            }

            /// The compressed point, as another library writes it.
            pub fn to_compressed_bytes_as(&self, format: Format) -> Result<Vec<u8>, Error> {
                let mut out = vec![0; Self::BYTES / 2 + usize::from(format == Format::Dodeca)];
                self.compress_into(&mut out, format).result().map(|()| out)
            }

            /// Reads another library's point, compressed or not.
            pub fn from_bytes_as(bytes: &[u8], format: Format) -> Result<Self, Error> {
                // SAFETY: The length is that of the slice.
                Self::written_by(|c, out| unsafe {
                    ffi::$ffi::decode_as(c, out, bytes.as_ptr(), bytes.len(), format as c_int)
                })
            }

            /// `hash_to_curve` of RFC 9380, with SHA-256. The tag separates domains.
            pub fn hash_to_curve(message: &[u8], tag: &[u8]) -> Result<Self, Error> {
                Self::hash_to_curve_with(Hash::Sha256, message, tag)
            }

            /// The same, with a choice of hash.
            pub fn hash_to_curve_with(hash: Hash, message: &[u8], tag: &[u8]) -> Result<Self, Error> {
                let message = absorbed(hash, message);
                // SAFETY: The length is that of the slice.
                Self::written_by(|c, out| unsafe { ffi::$ffi::message_to(c, out, &message, tag.as_ptr(), tag.len()) })
            }

            /// The map of RFC 9380 alone, from one encoded coordinate. It is not uniform.
            pub fn map_to_curve(element: &[u8]) -> Result<Self, Error> {
                // SAFETY: The length is that of the slice.
                Self::written_by(|c, out| unsafe { ffi::$ffi::map_to(c, out, element.as_ptr(), element.len()) })
            }

            /// As `*`, for a big-endian scalar of any length.
            pub fn mul_be_bytes(&self, scalar: &[u8]) -> Self {
                self.repeated(scalar)
            }

            /// The sum of each point times its scalar.
            pub fn multi_mul(points: &[Self], scalars: &[Scalar<C>]) -> Result<Self, Error> {
                let count = count_of(points, scalars)?;
                let (points, scalars) = (points.as_ptr().cast(), scalars.as_ptr().cast());
                // SAFETY: Both slices have `count` items.
                Self::written_by(|c, out| unsafe { ffi::$ffi::multi_mul(c, out, points, count, scalars, SCALAR_BYTES) })
            }

            /// The same for public points and scalars, and much faster for many.
            pub fn multi_mul_vartime(
                points: &[Self],
                scalars: &[Scalar<C>],
                threads: NonZeroUsize,
            ) -> Result<Self, Error> {
                let (count, threads) = (count_of(points, scalars)?, thread_count(threads));
                let (points, scalars) = (points.as_ptr().cast(), scalars.as_ptr().cast());
                let size = ffi::$ffi::multi_mul_vartime_scratch(C::handle(), count, threads);
                let mut scratch = vec![0; size];
                // SAFETY: Both slices have `count` items, and the scratch has `size`.
                Self::written_by(|c, out| unsafe {
                    let scratch = scratch.as_mut_ptr();
                    ffi::$ffi::multi_mul_vartime(c, out, points, count, scalars, SCALAR_BYTES, threads, scratch, size)
                })
            }

            /// The point times each scalar. Many multiples share one table.
            pub fn multiples(&self, scalars: &[Scalar<C>]) -> Vec<Self> {
                let (c, count) = (C::handle(), scalars.len());
                let size = ffi::$ffi::multiples_scratch(c, count);
                let (mut multiples, mut scratch) = (vec![Self::UNSET; count], vec![0; size]);
                let (out, scalars) = (multiples.as_mut_ptr().cast(), scalars.as_ptr().cast());
                // SAFETY: The scalars and the multiples have `count` items, and the scratch `size`.
                unsafe { ffi::$ffi::multiples(c, out, &self.0, count, scalars, SCALAR_BYTES, scratch.as_mut_ptr(), size) }
                    .certain();
                multiples
            }
        }

        /// With one inversion for all the points.
        impl<C: Curve, T: Borrow<$Group<C>>> Sum<T> for $Group<C> {
            fn sum<I: Iterator<Item = T>>(points: I) -> Self {
                let points: Vec<_> = points.map(|point| point.borrow().0).collect();
                // SAFETY: The count is that of the vector.
                Self::certain(|c, out| unsafe { ffi::$ffi::sum(c, out, points.as_ptr(), points.len()) })
            }
        }

        impl<C: Curve, K: Into<Scalar<C>>> ops::MulAssign<K> for $Group<C> {
            fn mul_assign(&mut self, scalar: K) {
                *self = *self * scalar;
            }
        }

        points!(operators of $Group<C>, $Group);
        points!(operators of &$Group<C>, $Group);
    };
    (operators of $Operand:ty, $Group:ident) => {
        impl<C: Curve> ops::Neg for $Operand {
            type Output = $Group<C>;
            fn neg(self) -> $Group<C> {
                self.inverted()
            }
        }

        impl<C: Curve, K: Into<Scalar<C>>> ops::Mul<K> for $Operand {
            type Output = $Group<C>;
            fn mul(self, scalar: K) -> $Group<C> {
                self.repeated(&scalar.into().0)
            }
        }
    };
}

points!(G1, g1, G1Compressed);
points!(G2, g2, G2Compressed);
