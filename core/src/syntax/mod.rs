//! Turns text into syntax trees.

mod ast;

pub use ast::*;
