//! What a configuration declares, on 0.12 and later. It refuses what a release would before it evaluates anything.

mod bodies;
mod configuration;
mod loader;
mod module;
mod overrides;
mod resource;
mod shape;
mod variable;

pub use bodies::Bodies;
pub use configuration::{Configuration, load};
use loader::Loader;
pub use module::{Condition, Module, ModuleCall, Output, Repetition};
pub use resource::{Contents, NestedBlock, Resource};
pub use variable::Variable;
