//! The subjects of blst. The crate wraps few of them, so they go through its C interface. As in
//! dodeca, every point ends in affine coordinates.
//!
//! Every pointer below is to a live value of the type or the length that `blst.h` asks for.

use std::ptr::null;

use blst::*;

use crate::{each_of, single, Subject, INPUTS};

const SCALAR_BITS: usize = 255;
const LONGEST: usize = 65_536;
const TAG: &[u8] = b"tag";

type Scalar = [u8; 32];

/// What `function` writes.
fn output<T: Default>(function: impl FnOnce(*mut T)) -> T {
    let mut result = T::default();
    function(&mut result);
    result
}

fn affine_in_g1(function: impl FnOnce(*mut blst_p1)) -> blst_p1_affine {
    output(|out| unsafe { blst_p1_to_affine(out, &output(function)) })
}

fn affine_in_g2(function: impl FnOnce(*mut blst_p2)) -> blst_p2_affine {
    output(|out| unsafe { blst_p2_to_affine(out, &output(function)) })
}

/// It looks random, and is below the order.
pub fn scalar(seed: usize) -> Scalar {
    let (seed, mut digest) = (seed.to_le_bytes(), Scalar::default());
    unsafe { blst_sha256(digest.as_mut_ptr(), seed.as_ptr(), seed.len()) };
    output(|out| unsafe {
        blst_scalar_from_le_bytes(out, digest.as_ptr(), digest.len());
    })
    .b
}

fn g1_multiple(k: &Scalar) -> blst_p1_affine {
    affine_in_g1(|out| unsafe { blst_p1_mult(out, blst_p1_generator(), k.as_ptr(), SCALAR_BITS) })
}

fn g2_multiple(k: &Scalar) -> blst_p2_affine {
    affine_in_g2(|out| unsafe { blst_p2_mult(out, blst_p2_generator(), k.as_ptr(), SCALAR_BITS) })
}

/// P, 2P, 3P and so on.
fn progression(step: &blst_p1_affine, count: usize) -> Vec<blst_p1_affine> {
    let mut sum = blst_p1::default();
    Vec::from_iter((0..count).map(|_| {
        sum = output(|out| unsafe { blst_p1_add_or_double_affine(out, &sum, step) });
        output(|out| unsafe { blst_p1_to_affine(out, &sum) })
    }))
}

fn g1_decompression(ps: &[blst_p1_affine]) -> Subject {
    let mut encodings = vec![[0; 48]; ps.len()];
    for (bytes, p) in encodings.iter_mut().zip(ps) {
        unsafe { blst_p1_affine_compress(bytes.as_mut_ptr(), p) };
    }
    single(move |k| {
        let key = min_pk::PublicKey::uncompress(&encodings[k]).expect("a point");
        key.validate().expect("a member of G1")
    })
}

fn g2_decompression(scalars: &[Scalar]) -> Subject {
    let mut encodings = vec![[0; 96]; scalars.len()];
    for (bytes, k) in encodings.iter_mut().zip(scalars) {
        unsafe { blst_p2_affine_compress(bytes.as_mut_ptr(), &g2_multiple(k)) };
    }
    single(move |k| {
        let key = min_sig::PublicKey::uncompress(&encodings[k]).expect("a point");
        key.validate().expect("a member of G2")
    })
}

fn multi_mul(ps: &'static [blst_p1_affine], scalars: &'static [Scalar]) -> Subject {
    each_of(ps.len(), move |k| {
        let bytes = scalars[k..][..ps.len()].as_flattened();
        affine_in_g1(|out| unsafe { *out = ps.mult(bytes, SCALAR_BITS) })
    })
}

pub fn subjects() -> Vec<(&'static str, Subject)> {
    let scalars = &*Vec::from_iter((0..LONGEST + INPUTS).map(scalar)).leak();
    let ps = &*progression(&g1_multiple(&scalars[0]), LONGEST).leak();
    let q = g2_multiple(&scalars[1]);

    let pairing = move |k| blst_fp12::miller_loop(&q, &ps[k]).final_exp();
    let check = move |k| blst_fp12::miller_loop_n(&[q; 4], &ps[k..][..4]).final_exp();
    let hash_to_g1 = move |k: usize| {
        let (message, tag) = (scalars[k].as_ptr(), TAG.as_ptr());
        affine_in_g1(|out| unsafe { blst_hash_to_g1(out, message, 32, tag, TAG.len(), null(), 0) })
    };
    let hash_to_g2 = move |k: usize| {
        let (message, tag) = (scalars[k].as_ptr(), TAG.as_ptr());
        affine_in_g2(|out| unsafe { blst_hash_to_g2(out, message, 32, tag, TAG.len(), null(), 0) })
    };
    vec![
        ("pairing", single(pairing)),
        ("check of 4", single(check)),
        ("G1 multiplication", single(|k| g1_multiple(&scalars[k]))),
        ("G2 multiplication", single(|k| g2_multiple(&scalars[k]))),
        ("G1 decompression", g1_decompression(&ps[..INPUTS])),
        ("G2 decompression", g2_decompression(&scalars[..INPUTS])),
        ("hash to G1", single(hash_to_g1)),
        ("hash to G2", single(hash_to_g2)),
        ("G1 MSM, each of 128", multi_mul(&ps[..128], scalars)),
        ("G1 MSM, each of 65,536", multi_mul(ps, scalars)),
    ]
}
