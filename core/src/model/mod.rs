//! What a configuration declares, on 0.12 and later. It refuses what a release would before it evaluates anything.

mod bodies;
mod call;
mod check;
mod configuration;
mod early;
mod import;
mod init;
mod lifecycle;
mod loader;
mod module;
mod moves;
mod overrides;
mod provider;
mod provisioner;
mod required_version;
mod resource;
mod settings;
mod shape;
mod shapes;
mod source_address;
mod traversal;
mod variable;
mod wiring;

pub use bodies::Bodies;
pub use call::ModuleCall;
pub use check::Check;
pub use configuration::{Configuration, load};
pub use import::Import;
use loader::Loader;
pub use module::{Condition, Module, Output, Repetition};
pub use moves::Move;
pub use provider::Provider;
pub use resource::{Contents, NestedBlock, Resource};
pub use traversal::Traversal;
pub use variable::Variable;
