//! What the crate uses of include/dodeca.h, whose struct sizes are the same in every release.
//!
//! A reference stands for a pointer to one object. So a function is `safe` unless it also takes a
//! pointer and a length. Each checks the tags of its objects, and on failure has written nothing.

use std::ffi::{CStr, c_char, c_int};

use crate::Error;

#[must_use]
#[repr(transparent)]
pub struct Status(c_int);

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

#[rustfmt::skip]
unsafe extern "C" {
    pub safe fn dodeca_status_message(status: c_int) -> *const c_char;
    pub fn dodeca_curve_init(out: &mut Curve, name: *const c_char, backend: *const c_char) -> Status;
    pub safe fn dodeca_curve_info(c: &Curve, out: &mut Info) -> Status;

    pub safe fn dodeca_message_init_with(out: &mut Message, hash: c_int) -> Status;
    pub fn dodeca_message_append(message: &mut Message, bytes: *const u8, length: usize) -> Status;

    pub safe fn dodeca_gt_to_mcl(c: &Curve, out: &mut Gt, a: &Gt) -> Status;
    pub safe fn dodeca_g2_prepare(c: &Curve, out: &mut Prepared, q: &G2) -> Status;
    pub fn dodeca_pair_batch(c: &Curve, out: *mut Gt, pairs: *const Pair, count: usize, threads: c_int) -> Status;
    pub fn dodeca_pair_product_encoded(c: &Curve, out: &mut Gt, encoded: *const u8, length: usize, pairs: *const Pair, count: usize) -> Status;
    pub fn dodeca_pairing_check_encoded(c: &Curve, out: &mut c_int, encoded: *const u8, length: usize, pairs: *const Pair, count: usize) -> Status;

    pub fn dodeca_eth_ecadd(c: &Curve, out: *mut u8, capacity: usize, input: *const u8, length: usize) -> Status;
    pub fn dodeca_eth_ecmul(c: &Curve, out: *mut u8, capacity: usize, input: *const u8, length: usize) -> Status;
    pub fn dodeca_eth_ecadd_vartime(c: &Curve, out: *mut u8, capacity: usize, input: *const u8, length: usize) -> Status;
    pub fn dodeca_eth_ecmul_vartime(c: &Curve, out: *mut u8, capacity: usize, input: *const u8, length: usize) -> Status;
    pub fn dodeca_eth_ecpairing(c: &Curve, out: *mut u8, capacity: usize, input: *const u8, length: usize) -> Status;
}

/// The functions of every group, under the same names.
macro_rules! group {
    ($name:ident, $combine:ident, $uncombine:ident, $invert:ident, $repeat:ident) => {
        #[rustfmt::skip]
        unsafe extern "C" {
            #[link_name = link!($name, generator)]
            pub safe fn generator(c: &Curve, out: &mut Raw) -> Status;
            #[link_name = link!($name, identity)]
            pub safe fn identity(c: &Curve, out: &mut Raw) -> Status;
            #[link_name = link!($name, $combine)]
            pub safe fn combine(c: &Curve, out: &mut Raw, a: &Raw, b: &Raw) -> Status;
            #[link_name = link!($name, $uncombine)]
            pub safe fn uncombine(c: &Curve, out: &mut Raw, a: &Raw, b: &Raw) -> Status;
            #[link_name = link!($name, $invert)]
            pub safe fn invert(c: &Curve, out: &mut Raw, a: &Raw) -> Status;
            #[link_name = link!($name, $repeat)]
            pub fn repeat(c: &Curve, out: &mut Raw, a: &Raw, k: *const u8, length: usize) -> Status;
            #[link_name = link!($name, equal)]
            pub safe fn equal(c: &Curve, out: &mut c_int, a: &Raw, b: &Raw) -> Status;
            #[link_name = link!($name, encode)]
            pub fn encode(c: &Curve, out: *mut u8, capacity: usize, a: &Raw) -> Status;
            #[link_name = link!($name, decode)]
            pub fn decode(c: &Curve, out: &mut Raw, bytes: *const u8, length: usize) -> Status;
        }
    };
}

/// Those of G1 and G2.
macro_rules! points {
    ($name:ident) => {
        group!($name, add, sub, neg, mul);
        #[rustfmt::skip]
        unsafe extern "C" {
            #[link_name = link!($name, encode_as)]
            pub fn encode_as(c: &Curve, out: *mut u8, capacity: usize, a: &Raw, format: c_int) -> Status;
            #[link_name = link!($name, compress_as)]
            pub fn compress_as(c: &Curve, out: *mut u8, capacity: usize, a: &Raw, format: c_int) -> Status;
            #[link_name = link!($name, decode_as)]
            pub fn decode_as(c: &Curve, out: &mut Raw, bytes: *const u8, length: usize, format: c_int) -> Status;
            #[link_name = link!(message_to, $name)]
            pub fn hash(c: &Curve, out: &mut Raw, message: &Message, tag: *const u8, length: usize) -> Status;
            #[link_name = link!(map_to, $name)]
            pub fn map(c: &Curve, out: &mut Raw, element: *const u8, length: usize) -> Status;
            #[link_name = link!($name, sum)]
            pub fn sum(c: &Curve, out: &mut Raw, points: *const Raw, count: usize) -> Status;
            #[link_name = link!($name, multi_mul)]
            pub fn multi_mul(c: &Curve, out: &mut Raw, points: *const Raw, count: usize, scalars: *const u8, length: usize) -> Status;
            #[link_name = link!($name, multi_mul_vartime_scratch)]
            pub safe fn multi_mul_vartime_scratch(c: &Curve, count: usize, threads: c_int) -> usize;
            #[link_name = link!($name, multi_mul_vartime)]
            pub fn multi_mul_vartime(c: &Curve, out: &mut Raw, points: *const Raw, count: usize, scalars: *const u8, length: usize, threads: c_int, scratch: *mut u8, capacity: usize) -> Status;
            #[link_name = link!($name, multiples_scratch)]
            pub safe fn multiples_scratch(c: &Curve, count: usize) -> usize;
            #[link_name = link!($name, multiples)]
            pub fn multiples(c: &Curve, out: *mut Raw, a: &Raw, count: usize, scalars: *const u8, length: usize, scratch: *mut u8, capacity: usize) -> Status;
        }
    };
}

macro_rules! link {
    ($first:ident, $second:ident) => {
        concat!("dodeca_", stringify!($first), "_", stringify!($second))
    };
}

pub mod g1 {
    use super::{Curve, Message, Status, c_int};
    pub type Raw = super::G1;
    points!(g1);
}

pub mod g2 {
    use super::{Curve, Message, Status, c_int};
    pub type Raw = super::G2;
    points!(g2);
}

pub mod gt {
    use super::{Curve, Status, c_int};
    pub type Raw = super::Gt;
    group!(gt, mul, div, inv, pow);
}
