//! The engine's `G2Prepared`.

use std::{
    fmt,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering},
    },
};

use ark_ec::short_weierstrass::{Affine, Projective};
use ark_serialize::{
    CanonicalDeserialize, CanonicalSerialize, Compress, Read, SerializationError, Valid, Validate,
    Write,
};

use super::{bytes::encoded, originals::Original};
use crate::{Curve, Error, G2, Prepared};

/// A point of G2. When it or a clone is paired a second time, its lines are computed and kept.
/// It is serialized as the point alone.
#[derive(Clone)]
pub struct PreparedPoint<E: Original> {
    pub(super) point: Affine<E::Twist>,
    shared: Arc<Shared<E::Curve>>,
}

struct Shared<C: Curve> {
    was_paired: AtomicBool,
    lines: OnceLock<Result<Box<Prepared<C>>, Error>>,
}

impl<E: Original> PreparedPoint<E> {
    pub(super) fn lines_if_reused(&self) -> Result<Option<&Prepared<E::Curve>>, Error> {
        if !self.shared.was_paired.swap(true, Ordering::Relaxed) {
            return Ok(None);
        }
        // Within `get_or_init`, a debug build would go too deep into a small stack.
        if self.shared.lines.get().is_none() {
            let _ = self.shared.lines.set(lines_of(&encoded(&self.point)));
        }
        self.shared.lines.get().expect("it is set").as_deref().map(Some).map_err(|&error| error)
    }
}

fn lines_of<C: Curve>(point: &[u8]) -> Result<Box<Prepared<C>>, Error> {
    G2::from_bytes(point).as_ref().map(|q| Box::new(q.prepare())).map_err(|&error| error)
}

impl<E: Original> From<Affine<E::Twist>> for PreparedPoint<E> {
    fn from(point: Affine<E::Twist>) -> Self {
        let shared = Shared { was_paired: AtomicBool::new(false), lines: OnceLock::new() };
        Self { point, shared: Arc::new(shared) }
    }
}

impl<E: Original> From<Projective<E::Twist>> for PreparedPoint<E> {
    fn from(point: Projective<E::Twist>) -> Self {
        Affine::from(point).into()
    }
}

impl<E: Original> From<&Affine<E::Twist>> for PreparedPoint<E> {
    fn from(point: &Affine<E::Twist>) -> Self {
        (*point).into()
    }
}

impl<E: Original> From<&Projective<E::Twist>> for PreparedPoint<E> {
    fn from(point: &Projective<E::Twist>) -> Self {
        (*point).into()
    }
}

impl<E: Original> Default for PreparedPoint<E> {
    fn default() -> Self {
        Affine::identity().into()
    }
}

impl<E: Original> PartialEq for PreparedPoint<E> {
    fn eq(&self, other: &Self) -> bool {
        self.point == other.point
    }
}

impl<E: Original> Eq for PreparedPoint<E> {}

impl<E: Original> fmt::Debug for PreparedPoint<E> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("G2Prepared").field(&self.point).finish()
    }
}

impl<E: Original> CanonicalSerialize for PreparedPoint<E> {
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

impl<E: Original> Valid for PreparedPoint<E> {
    fn check(&self) -> Result<(), SerializationError> {
        self.point.check()
    }
}

impl<E: Original> CanonicalDeserialize for PreparedPoint<E> {
    fn deserialize_with_mode<R: Read>(
        reader: R,
        compress: Compress,
        validate: Validate,
    ) -> Result<Self, SerializationError> {
        Affine::deserialize_with_mode(reader, compress, validate).map(Self::from)
    }
}
