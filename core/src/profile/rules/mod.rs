//! Every rule, by subject.

mod syntax;

pub use syntax::*;
