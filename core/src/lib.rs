//! Evaluates Terraform configurations as each release does, and explains every step.

mod eval;
mod functions;
mod limits;
mod problem;
mod profile;
mod source;
mod syntax;
mod trace;
mod value;
mod world;
