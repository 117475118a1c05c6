//! Writes cases as text, with the releases that behaved alike under one heading.

use std::fmt::{Display, Formatter, Result};

use super::{Case, CaseFile, Outcome, Phases, Source};
use crate::release::{Releases, write_ranges};

pub(super) const NO_FINAL_NEWLINE: &str = " (no final newline)";

impl Display for CaseFile {
    fn fmt(&self, out: &mut Formatter) -> Result {
        write_marked(out, '#', self.heading.iter().map(String::as_str))?;
        self.cases.iter().try_for_each(|case| write!(out, "\n{case}"))
    }
}

impl Display for Case {
    fn fmt(&self, out: &mut Formatter) -> Result {
        writeln!(out, "== {}", self.id)?;
        write_marked(out, '#', self.about.iter().map(String::as_str))?;
        write!(out, "{}", self.source)?;
        let mut groups: Vec<(&Phases, Releases)> = Vec::new();
        for (&release, phases) in &self.recorded {
            match groups.iter_mut().find(|(shared, _)| *shared == phases) {
                Some((_, releases)) => releases.extend([release]),
                None => groups.push((phases, Releases::from([release]))),
            }
        }
        for (phases, releases) in groups {
            writeln!(out, "@ {}", write_ranges(&releases))?;
            phases.iter().try_for_each(|(phase, outcome)| writeln!(out, "  {}: {outcome}", phase.name()))?;
        }
        Ok(())
    }
}

impl Display for Source {
    fn fmt(&self, out: &mut Formatter) -> Result {
        match self {
            Source::Expression { fixture, text } if text.contains('\n') => {
                writeln!(out, "{}:", fixture.name())?;
                write_marked(out, '|', text.split('\n'))
            }
            Source::Expression { fixture, text } => writeln!(out, "{}: {text}", fixture.name()),
            Source::Configuration { files, shareable } => {
                if *shareable {
                    writeln!(out, "shareable")?;
                }
                let mut files = Vec::from_iter(files);
                files.sort_by_key(|(path, _)| *path != "main.tf");
                for (path, text) in files {
                    let (lines, note) =
                        text.strip_suffix('\n').map_or((&**text, NO_FINAL_NEWLINE), |lines| (lines, ""));
                    writeln!(out, "file {path}{note}")?;
                    write_marked(out, '|', lines.split('\n'))?;
                }
                Ok(())
            }
        }
    }
}

impl Display for Outcome {
    fn fmt(&self, out: &mut Formatter) -> Result {
        match self {
            Outcome::NoAnswer => write!(out, "no answer"),
            Outcome::Failed { titles, .. } if titles.is_empty() => write!(out, "error"),
            Outcome::Failed { titles, cause } => {
                write!(out, "error {}", titles.join(" | "))?;
                cause.iter().try_for_each(|cause| write!(out, " (cause: {cause})"))
            }
            Outcome::Value { value, sensitive } => write!(out, "{}{value}", if *sensitive { "sensitive " } else { "" }),
            Outcome::Completed { instances, outputs } => {
                write!(out, "ok")?;
                instances.iter().try_for_each(|address| write!(out, "\n    instance {address}"))?;
                outputs.iter().try_for_each(|(name, value)| write!(out, "\n    output {name} = {value}"))
            }
        }
    }
}

fn write_marked<'a>(out: &mut Formatter, mark: char, mut lines: impl Iterator<Item = &'a str>) -> Result {
    lines.try_for_each(|line| writeln!(out, "{mark}{}{line}", if line.is_empty() { "" } else { " " }))
}
