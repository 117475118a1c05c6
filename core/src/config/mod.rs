//! Whole configurations: loading modules, ordering their parts, and walking them once for each pass of a phase.

mod assumptions;
mod graph;
mod load;
mod order;
mod phases;
mod project;
mod promises;
mod run;
mod target;
mod walk;

pub use project::Project;
pub use run::{Assumed, Entry, EntryKind, Report, Run};
