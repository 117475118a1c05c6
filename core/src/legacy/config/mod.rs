//! Whole configurations on 0.11: loading them, ordering their definitions, and walking those once for each pass.

mod arguments;
mod attributes;
mod files;
mod graph;
mod load;
mod meta;
mod names;
mod overrides;
mod providers;
mod pruning;
mod reference;
mod resources;
mod shapes;
mod undeclared;
mod variables;
mod walk;

pub use files::Files;
pub use graph::Graph;
pub use walk::Walk;
