//! The crate against known answers, and beside the libraries that it replaces.

mod api;
mod arkworks;
mod blst;
mod calls;
mod fuzz;
mod groth16;
mod host;
mod revm;
mod scalars;
mod signatures;
mod support;
