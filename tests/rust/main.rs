//! The crate against known answers, and beside the libraries that it replaces.

mod api;
mod arkworks;
mod blst;
mod groth16;
mod revm;
mod scalars;
mod support;
