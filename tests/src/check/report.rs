//! Prints how far the engine agrees, and where it does not.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{Display, Formatter, Result};

use super::known::Known;
use super::{Disagreement, Trial};
use crate::release::{Release, Releases, write_ranges};

const LONGEST_LINE: usize = 400;

pub struct Report<'a> {
    pub trials: &'a [Trial<'a>],
    pub disagreements: &'a [Disagreement<'a>],
    /// These count against the agreement, but are not shown.
    pub known: &'a Known,
    /// How many cases to show in full.
    pub show: usize,
}

impl Report<'_> {
    pub fn has_news(&self) -> bool {
        self.news().next().is_some()
    }

    fn news(&self) -> impl Iterator<Item = &Disagreement<'_>> {
        self.disagreements.iter().filter(|disagreement| !self.known.lists(&disagreement.trial))
    }

    fn write_agreement(&self, out: &mut Formatter, name: &str, counts: impl Fn(Release) -> bool) -> Result {
        let asked = tally(self.trials.iter().filter(|trial| counts(trial.release)));
        let missed = tally(self.disagreements.iter().map(|found| &found.trial).filter(|trial| counts(trial.release)));
        write!(out, "{name:<15}")?;
        for (unit, asked, missed) in [("requests", asked.0, missed.0), ("cases", asked.1, missed.1)] {
            // Rounded down, so that only full agreement reads as 100%.
            let percent = ((asked - missed) * 10_000 / asked.max(1)) as f64 / 100.0;
            write!(out, " {percent:>8.2}% of {asked:>6} {unit} ({missed:>4} not)")?;
        }
        writeln!(out)
    }
}

impl Display for Report<'_> {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let news = Vec::from_iter(self.news());
        let by_case = Vec::from_iter(news.chunk_by(|a, b| a.trial.case.id == b.trial.case.id));
        by_case.iter().take(self.show).try_for_each(|disagreements| write_case(out, disagreements))?;

        for release in self.trials.iter().map(|trial| trial.release).collect::<Releases>() {
            self.write_agreement(out, &release.id(), |other| other == release)?;
        }
        self.write_agreement(out, "all", |_| true)?;

        let mut faults = BTreeMap::<_, usize>::new();
        by_case.iter().for_each(|disagreements| *faults.entry(disagreements[0].fault).or_default() += 1);
        write!(out, "{} cases disagree and are not listed as known", by_case.len())?;
        faults.iter().try_for_each(|(fault, cases)| write!(out, "; {fault} {cases}"))
    }
}

/// How many trials there are, and of how many cases.
fn tally<'a>(trials: impl Iterator<Item = &'a Trial<'a>>) -> (usize, usize) {
    let ids = Vec::from_iter(trials.map(|trial| &trial.case.id));
    (ids.len(), BTreeSet::from_iter(ids).len())
}

/// The source, then each distinct disagreement with the releases that share it.
fn write_case(out: &mut Formatter, disagreements: &[&Disagreement]) -> Result {
    let case = disagreements[0].trial.case;
    write!(out, "== {}\n{}", case.id, case.source)?;
    let mut groups: Vec<(String, Releases)> = Vec::new();
    // Once a plan is wrong, what follows it is seldom news.
    for on_release in disagreements.chunk_by(|a, b| a.trial.release == b.trial.release) {
        let Disagreement { trial, fault, got } = on_release[0];
        let (wanted, got) = contrast(&trial.wanted.to_string(), got);
        let text = format!("{}: {fault}\n  want {wanted}\n  got  {got}", trial.phase.name());
        match groups.iter_mut().find(|(shared, _)| *shared == text) {
            Some((_, releases)) => releases.extend([trial.release]),
            None => groups.push((text, Releases::from([trial.release]))),
        }
    }
    groups.iter().try_for_each(|(text, releases)| writeln!(out, "@ {} {text}", write_ranges(releases)))?;
    writeln!(out)
}

/// Two outcomes on a line each. Of a configuration's lines, those that both have are left out.
fn contrast(wanted: &str, got: &str) -> (String, String) {
    let only = |text: &str, other: &str| {
        let own = text.lines().enumerate().filter(|(at, line)| *at == 0 || !other.lines().any(|same| same == *line));
        let line = Vec::from_iter(own.map(|(_, line)| line.trim_start())).join("; ");
        line.char_indices().nth(LONGEST_LINE).map_or(line.clone(), |(end, _)| format!("{}…", &line[..end]))
    };
    (only(wanted, got), only(got, wanted))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::case::CaseFile;
    use crate::check::trials;

    #[test]
    fn equal_disagreements_are_shown_once_and_all_are_counted() {
        let file: CaseFile = "== a\ntyped: 7 / 2\n@ 1.3\n  plan: 3\n@ 1.5..1.7\n  plan: 3.5".parse().unwrap();
        let (trials, reply) = (trials(&file.cases), json!({ "result": { "type": "number", "value": "3" } }));
        let disagreements = Vec::from_iter(trials.iter().filter_map(|trial| trial.disagreement(&reply)));
        let report = Report { trials: &trials, disagreements: &disagreements, known: &Known::default(), show: 1 };
        let text = report.to_string();
        assert!(text.starts_with("== a\ntyped: 7 / 2\n@ 1.5..1.7 plan: value\n  want 3.5\n  got  3\n\n"), "{text}");
        assert!(text.contains("33.33% of      3 requests"), "{text}");
    }
}
