//! Evaluates Terraform configurations as each release does, and explains every step.

mod limits;
mod problem;
mod profile;
mod source;
mod syntax;
