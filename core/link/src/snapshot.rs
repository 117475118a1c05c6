//! Format 1. No field has a default, so that changing one of the page's cannot change an old link.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    /// Path and text, in the order of their tabs. The page adds an empty `main.tf` if there are none.
    pub files: Vec<(String, String)>,
    /// The index of the file on show.
    pub open: usize,
    pub expression: String,
    pub assumptions: BTreeMap<String, Assumed>,
    /// Resources that are marked as existing or gone.
    pub exists: BTreeMap<String, bool>,
    pub what_if: BTreeSet<String>,
    pub profile: String,
    pub phase: Phase,
    /// A profile's id, a phase's name, or empty.
    pub compare: String,
    /// The expressions that were stepped in from, then the one on show. If empty, the page chooses.
    pub trail: Vec<Stop>,
    /// Seconds since 1970.
    pub now: u32,
    pub seed: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Assumed {
    #[serde(rename = "type")]
    pub ty: String,
    pub value: String,
    pub timing: Timing,
    pub sensitive: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Timing {
    #[default]
    Usual,
    Known,
    Null,
    AfterApply,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    #[default]
    Plan,
    Apply,
    Destroy,
}

/// An expression, and a place among its steps.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stop {
    /// If empty, the page chooses.
    pub item: String,
    /// By turns the index of a step and of one of its folds. If empty, the page chooses.
    pub step: Vec<usize>,
    /// The folds that are open, named in the same way.
    pub folds: BTreeSet<Vec<usize>>,
}

impl Snapshot {
    /// Whether the two agree on all that a user types, as opposed to chooses.
    pub fn reads_as(&self, other: &Snapshot) -> bool {
        (&self.files, &self.expression, &self.assumptions) == (&other.files, &other.expression, &other.assumptions)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a snapshot is plain data")
    }

    pub fn from_json(json: &[u8]) -> Option<Snapshot> {
        serde_json::from_slice(json).ok()
    }
}
