//! The crate against known answers, and beside the libraries that it replaces.

mod api;
mod arkworks;
mod blst;
mod revm;
mod support;
