use std::{fmt, marker::PhantomData};

use crate::{Curve, Error, curve::SCALAR_BYTES, ffi};

/// An integer from 1 to r − 1. It is never printed, and is wiped when it is dropped. It lies on the
/// heap, so a move leaves no copy.
pub struct SecretKey<C: Curve>(Box<ffi::Scalar>, PhantomData<C>);

impl<C: Curve> SecretKey<C> {
    pub(super) fn written_by(
        call: impl FnOnce(&ffi::Curve, &mut ffi::Scalar) -> ffi::Status,
    ) -> Result<Self, Error> {
        let (mut key, mut is_zero) = (Self(ffi::Scalar::boxed(), PhantomData), 0);
        call(C::handle(), &mut key.0).result()?;
        let zero = crate::Scalar::<C>::ZERO.raw();
        ffi::scalar_equal(C::handle(), &mut is_zero, &key.0, &zero).certain();
        (is_zero == 0).then_some(key).ok_or(Error::ZeroSecret)
    }

    pub(super) fn raw(&self) -> &ffi::Scalar {
        &self.0
    }

    /// Reads 32 big-endian bytes. 0 is [`Error::ZeroSecret`], and r or more [`Error::ScalarRange`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        // SAFETY: The length is that of the slice.
        Self::written_by(|c, out| unsafe {
            ffi::scalar_decode(c, out, bytes.as_ptr(), bytes.len())
        })
    }

    /// Writes those bytes. They are yours to wipe.
    pub fn write_to(&self, out: &mut [u8; SCALAR_BYTES]) {
        // SAFETY: The length is that of the array.
        unsafe { ffi::scalar_encode(C::handle(), out.as_mut_ptr(), out.len(), &self.0) }.certain();
    }
}

impl<C: Curve> Drop for SecretKey<C> {
    fn drop(&mut self) {
        self.0.wipe();
    }
}

impl<C: Curve> fmt::Debug for SecretKey<C> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("SecretKey").finish_non_exhaustive()
    }
}
