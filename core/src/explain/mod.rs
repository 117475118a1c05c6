//! Turns runs into what people read: sentences, rewritten expressions, and the comparison of versions.

mod focus;
mod inspect;
mod outcome;
mod parting;
mod playground;
mod rewrite;
mod sentence;
mod steps;
mod text;
mod versions;

pub use playground::Playground;
pub use text::tokens;
