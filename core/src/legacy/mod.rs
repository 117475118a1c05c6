//! Terraform 0.11, which is another language with an evaluator of its own.
//!
//! It shares the trace, the assumptions and the insides of many functions with later releases, and a pass over a
//! configuration gives the same [`Run`](crate::config::Run).

mod calls;
mod choices;
mod config;
mod convert;
mod datum;
mod functions;
mod interpolation;
mod literals;
mod operators;

pub use config::{Files, Graph, Walk};
pub use functions::has_function;
