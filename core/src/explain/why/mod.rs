//! Why a value is unknown, is sensitive, or has the type that it has. All of it is read off the trace.

mod chain;
mod reads;
mod sensitive;
mod types;
mod unknown;

use knownafter_view::Reason;
pub use reads::Reads;

use crate::run::{Entry, Run};
use crate::source::Sources;

pub fn reasons(entry: &Entry, run: &Run, sources: &Sources) -> Vec<Reason> {
    [unknown::reason, sensitive::reason, types::reason]
        .iter()
        .filter_map(|reason| reason(entry, run, sources))
        .collect()
}
