//! A snapshot as the browser keeps it.

use serde::{Deserialize, Serialize};

use crate::Snapshot;
use crate::snapshot::NEWEST_FORMAT;

/// What a draft's key in local storage starts with, by format. Each has its own, so that an older page in another tab
/// never overwrites what it cannot read.
pub const DRAFT_PREFIXES: [&str; NEWEST_FORMAT] = ["knownafter-draft-v1-", "knownafter-draft-v2-"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredDraft {
    pub title: String,
    /// Milliseconds since 1970.
    pub saved: u64,
    pub snapshot: Snapshot,
}

impl StoredDraft {
    pub fn key(&self, id: &str) -> String {
        format!("{}{id}", DRAFT_PREFIXES[self.snapshot.format() - 1])
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a draft is plain data")
    }

    pub fn from_json(json: &str) -> Option<StoredDraft> {
        serde_json::from_slice(json.as_bytes()).ok()
    }
}
