//! A snapshot as the browser keeps it.

use serde::{Deserialize, Serialize};

use crate::Snapshot;

/// What a draft's key in local storage starts with. A release that writes another format must use another prefix, and
/// go on reading this one, so that an older page in another tab never overwrites what it cannot read.
pub const DRAFT_PREFIX: &str = "knownafter-draft-v1-";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredDraft {
    pub title: String,
    /// Milliseconds since 1970.
    pub saved: u64,
    pub snapshot: Snapshot,
}

impl StoredDraft {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a draft is plain data")
    }

    pub fn from_json(json: &str) -> Option<StoredDraft> {
        serde_json::from_slice(json.as_bytes()).ok()
    }
}
