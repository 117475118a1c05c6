//! Whole configurations: loading modules, ordering their parts, and walking them once for each pass of a phase.

mod assumptions;
mod folders;
mod fragment;
mod graph;
mod load;
mod order;
mod phases;
mod project;
mod promises;
mod reading;
mod run;
mod target;
mod undeclared;
mod walk;

pub use assumptions::{Assumptions, Availability, Gap, Placeholder, request_for_values, without_keys};
pub use load::{Bodies, absent_module};
pub use order::dependencies_first;
pub use project::{Project, join_path};
pub use promises::holds;
pub use run::{Assumed, Entry, EntryKind, Report, Run};
pub use undeclared::Undeclared;
pub use walk::part_of;
