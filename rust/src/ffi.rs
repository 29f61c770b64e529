//! The types of include/dodeca.h, whose sizes are the same in every release, and its functions.
//! Each checks the tags of its objects, and on failure has written nothing.
#![allow(dead_code, reason = "the whole header is declared")]

use std::ffi::{CStr, c_char, c_int};

use crate::Error;

#[must_use]
#[repr(transparent)]
pub struct Status(pub c_int);

impl Status {
    pub fn result(self) -> Result<(), Error> {
        match self.0 {
            0 => Ok(()),
            code => Err(Error::from_code(code)),
        }
    }

    /// For a call whose every fault the types rule out.
    pub fn certain(self) {
        self.result().expect("a bug in the crate dodeca");
    }
}

/// A struct of so many 64-bit words, which may hold any bits.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Words<const N: usize>([u64; N]);

impl<const N: usize> Words<N> {
    pub const UNSET: Self = Self([0; N]);

    /// `Box::new` would make it on the stack first, in a debug build more than once.
    pub fn boxed() -> Box<Self> {
        let mut words = Box::<Self>::new_uninit();
        // SAFETY: There is room for one, and zeros are a value.
        unsafe {
            words.as_mut_ptr().write_bytes(0, 1);
            words.assume_init()
        }
    }
}

const LIMBS: usize = 10;
pub type G1 = Words<{ 1 + 2 * LIMBS }>;
pub type G2 = Words<{ 1 + 4 * LIMBS }>;
pub type Gt = Words<{ 1 + 12 * LIMBS }>;
pub type Prepared = Words<{ 2 + 4 * LIMBS + 7040 }>;
pub type Message = Words<48>;

#[derive(Default)]
#[repr(C)]
pub struct Curve([u32; 4]);

#[repr(C)]
pub struct Info {
    pub curve: *const c_char,
    pub backend: *const c_char,
    pub lengths: [usize; 6],
    pub order: [u8; 8 * LIMBS],
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Pair<'a> {
    pub p: &'a G1,
    pub q: Option<&'a G2>,
    pub prepared: Option<&'a Prepared>,
}

/// # Safety
/// `text` is one of the library's static strings.
pub unsafe fn static_text(text: *const c_char) -> &'static str {
    // SAFETY: Those end with a zero, and are never freed.
    let text = unsafe { CStr::from_ptr(text) };
    text.to_str().expect("the library's strings are ASCII")
}

pub type Contract = unsafe extern "C" fn(&Curve, *mut u8, usize, *const u8, usize) -> Status;

include!("../../generated/ffi.rs");
