//! Constant-time optimal ate pairings on BLS12-381 and on Barreto-Naehrig curves.
//!
//! ```
//! use dodeca::{alt_bn128::{G1, G2, Gt}, pair};
//!
//! assert_eq!(pair(&(G1::generator() * 6), &(G2::generator() * 7)), Gt::generator().pow(42));
//! ```
//!
//! Every value is a valid member of its group, and carries its curve in its type. No branch or
//! address depends on a point, a scalar or a value in GT, except in what has `vartime` or
//! `verify` in its name, and in [`groth16`]. Decoding and comparison reveal their verdict.

#[cfg(feature = "arkworks")]
pub mod arkworks;
pub mod bls;
mod curve;
mod error;
pub mod eth;
mod ffi;
pub mod groth16;
mod groups;
mod pairing;
mod points;
#[cfg(feature = "revm")]
pub mod revm;
mod scalar;

pub use curve::{AltBn128, Bls12_381, Bn256, Curve, Encoding, alt_bn128, bls12_381, bn256};
pub use error::Error;
pub use groups::{G1, G2, Gt};
pub use pairing::{
    Pair, Prepared, SecondPoint, pair, pair_batch, pair_product, pair_product_encoded,
    pairing_check, pairing_check_encoded,
};
pub use points::{Format, Hash};
pub use scalar::Scalar;

#[cfg(all(doctest, feature = "arkworks", feature = "json", feature = "revm"))]
#[doc = include_str!("../../docs/rust.md")]
struct Manual;
