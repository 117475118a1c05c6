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

pub use assumptions::{Assumptions, Availability, Gap, Placeholder, without_keys};
pub use order::dependencies_first;
pub use project::{Project, join_path};
pub use promises::holds;
pub use run::{Assumed, Entry, EntryKind, Report, Run};
pub use walk::part_of;
