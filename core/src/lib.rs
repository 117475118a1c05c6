//! Evaluates Terraform configurations as each release does, and explains every step.

mod config;
mod eval;
mod functions;
mod limits;
mod problem;
mod profile;
mod protocol;
mod source;
mod syntax;
mod trace;
mod value;
mod world;

pub use protocol::{Reply, Request, evaluate};
