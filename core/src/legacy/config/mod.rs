//! Whole configurations on 0.11: loading them, ordering their definitions, and walking those once for each pass.

mod arguments;
mod attributes;

mod graph;
mod load;
mod names;
mod pruning;
mod reference;
mod resources;
mod shapes;
mod variables;
mod walk;

pub use graph::Graph;
pub use load::Files;
pub use walk::Walk;
