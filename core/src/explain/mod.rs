//! Turns runs into what people read: sentences, rewritten expressions, and the comparison of versions.

mod compare;
mod completions;
mod differences;
mod divergence;
mod fixes;
mod focus;
mod fragment;
mod inspect;
mod outcome;
mod playground;
mod reference;
mod rewrite;
mod roots;
mod sentence;
mod steps;
mod surprises;
mod text;
mod versions;
mod what_if;
mod why;

pub use completions::completions;
pub use focus::focused;
pub use outcome::verdict;
pub use playground::{Playground, profile_of};
pub use reference::function_reference;
pub use roots::roots;
pub use text::tokens;
