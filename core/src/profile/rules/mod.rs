//! Every rule, by subject.

mod access;
mod additions;
mod collections;
mod configuration;
mod functions;
mod legacy;
mod lint;
mod marks;
mod operators;
mod syntax;
mod types;
mod unknowns;

pub use access::*;
pub use additions::*;
pub use collections::*;
pub use configuration::*;
pub use functions::*;
pub use legacy::*;
pub use lint::*;
pub use marks::*;
pub use operators::*;
pub use syntax::*;
pub use types::*;
pub use unknowns::*;
