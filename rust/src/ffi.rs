//! The types of include/dodeca.h, whose sizes are the same in every release, and its functions.
//! Each checks the tags of its objects, and on failure has written nothing, but for Groth16's.
#![allow(dead_code, reason = "the whole header is declared")]

use std::{
    ffi::{CStr, c_char, c_int, c_uint},
    marker::PhantomData,
    ptr,
};

use zeroize::Zeroize;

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

    pub fn wipe(&mut self) {
        self.0.zeroize();
    }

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
pub type Scalar = Words<{ 1 + LIMBS }>;
pub type G1 = Words<{ 1 + 2 * LIMBS }>;
pub type G2 = Words<{ 1 + 4 * LIMBS }>;
pub type Gt = Words<{ 1 + 12 * LIMBS }>;
const PREPARED_WORDS: usize = 2 + 4 * LIMBS + 7040;
pub type Prepared = Words<PREPARED_WORDS>;
pub type Message = Words<48>;
pub type Eth = Words<{ 5 + 2 * PREPARED_WORDS }>;
pub type Bls = Words<72>;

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

#[derive(Default)]
#[repr(C)]
pub struct BlsInfo {
    pub key_bytes: usize,
    pub signature_bytes: usize,
    pub format: c_int,
}

/// A pointer and a length, as they follow each other in a struct.
#[repr(C)]
pub struct Bytes<'a>(*const u8, usize, PhantomData<&'a [u8]>);

impl<'a> From<&'a [u8]> for Bytes<'a> {
    fn from(bytes: &'a [u8]) -> Self {
        Self(bytes.as_ptr(), bytes.len(), PhantomData)
    }
}

#[repr(C)]
pub struct BlsPoint<'a> {
    bytes: Bytes<'a>,
    object: *const u64,
}

impl<'a> BlsPoint<'a> {
    pub fn encoded(bytes: &'a [u8]) -> Self {
        Self { bytes: bytes.into(), object: ptr::null() }
    }

    /// The library reads the object's tag before the rest.
    pub fn decoded<const N: usize>(object: &'a Words<N>) -> Self {
        Self { bytes: Bytes(ptr::null(), 0, PhantomData), object: object.0.as_ptr() }
    }
}

#[repr(C)]
pub struct BlsSigned<'a> {
    pub key: BlsPoint<'a>,
    pub message: Bytes<'a>,
}

#[repr(C)]
pub struct BlsClaim<'a> {
    pub what: BlsSigned<'a>,
    pub signature: BlsPoint<'a>,
}

/// A key of Groth16 is as many of these as it needs.
pub type KeyWord = u64;

#[derive(Default)]
#[repr(C)]
pub struct KeyInfo {
    pub curve: Curve,
    pub inputs: usize,
    pub commitments: usize,
}

#[repr(C)]
pub struct Claim {
    pub proof: *const u8,
    pub proof_length: usize,
    pub inputs: *const u8,
    pub input_count: usize,
}

#[repr(C)]
pub struct Fault {
    pub status: c_int,
    pub part: c_int,
    pub format_curve_and_field: [*const c_char; 3],
    pub index: usize,
    pub expected_and_found: [u64; 2],
    pub message: [u8; 256],
}

impl Fault {
    pub const UNSET: Self = Self {
        status: 0,
        part: 0,
        format_curve_and_field: [ptr::null(); 3],
        index: 0,
        expected_and_found: [0; 2],
        message: [0; 256],
    };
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
