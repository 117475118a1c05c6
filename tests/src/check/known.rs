//! The disagreements that are understood and put up with.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Context, Result, ensure};

use super::{Disagreement, Trial};
use crate::in_repository;
use crate::release::{Release, parse_ranges};

pub const PATH: &str = "tests/known-disagreements.txt";

/// Case ids, each with a release on which it disagrees.
#[derive(Default)]
pub struct Known(BTreeSet<(String, Release)>);

impl Known {
    pub fn load() -> Result<Known> {
        Known::parse(&fs::read_to_string(in_repository(PATH))?).with_context(|| format!("cannot read {PATH}"))
    }

    fn parse(text: &str) -> Result<Known> {
        let mut known = BTreeSet::new();
        for line in text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#')) {
            let entry = pattern!(r"^(\S+) @ ([^:]+): \S").captures(line);
            let entry = entry.with_context(|| format!("expected `CASE @ RELEASES: REASON`, not `{line}`"))?;
            for release in parse_ranges(&entry[2])? {
                ensure!(known.insert((entry[1].into(), release)), "{} is listed twice for {}", &entry[1], release.id());
            }
        }
        Ok(Known(known))
    }

    pub fn lists(&self, trial: &Trial) -> bool {
        self.0.contains(&key(trial))
    }

    /// The entries that are not among these, the disagreements of a replay of every case.
    pub fn stale(&self, disagreements: &[Disagreement]) -> Vec<String> {
        let found = disagreements.iter().map(|disagreement| key(&disagreement.trial)).collect();
        self.0.difference(&found).map(|(case, release)| format!("{case} @ {}", release.id())).collect()
    }
}

fn key(trial: &Trial) -> (String, Release) {
    (trial.case.id.clone(), trial.release)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::case::CaseFile;
    use crate::check::trials;

    #[test]
    fn the_list_must_match_release_by_release() {
        let file: CaseFile = "== a\ntyped: 1\n@ 1.5..1.7\n  plan: 1".parse().unwrap();
        let found = Vec::from_iter(trials(&file.cases).into_iter().filter_map(|trial| trial.disagreement(&json!({}))));
        let known = Known::parse("# A comment.\na @ 1.3..1.5: A reason.").unwrap();
        assert_eq!(Vec::from_iter(found.iter().map(|found| known.lists(&found.trial))), [true, false]);
        assert_eq!(known.stale(&found), ["a @ terraform-1.3"]);
    }

    #[test]
    fn an_entry_needs_a_reason() {
        assert!(Known::parse("a @ 1.3: ").is_err());
    }
}
