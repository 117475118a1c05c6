//! The forgiving reading: what a fragment uses but does not declare, and the blocks that had to be left out.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use super::{Entry, EntryKind, Project, Report, Run};
use crate::problem::{Problem, Severity};
use crate::profile::Rules;
use crate::source::Span;
use crate::syntax::Fault;

#[derive(Default)]
pub struct Fragment {
    is_forgiving: bool,
    /// By the directory of their module.
    faults: BTreeMap<String, Vec<Fault>>,
    /// With the release's error for each.
    undeclared: RefCell<BTreeMap<String, Problem>>,
}

impl Fragment {
    /// The `directories` are those of the modules that were loaded.
    pub fn new<'d>(project: &Project, directories: impl Iterator<Item = &'d str>, rules: &Rules) -> Fragment {
        let is_forgiving = project.scenario.forgiving;
        let directories: BTreeSet<&str> = directories.filter(|_| is_forgiving).collect();
        let faults =
            directories.into_iter().map(|directory| (directory.to_owned(), project.folders.faults(directory, rules)));
        Fragment { is_forgiving, faults: faults.collect(), undeclared: RefCell::default() }
    }

    /// The syntax error in the block that declares this name.
    pub fn fault(&self, directory: &str, name: &str) -> Option<&Problem> {
        let fault = self.faults.get(directory)?.iter().find(|fault| fault.names.iter().any(|other| other == name))?;
        Some(&fault.problem)
    }

    /// A called module is whole, so only the root's undeclared names are forgiven.
    pub fn forgives(&self, directory: &str, name: &str) -> bool {
        (self.is_forgiving && directory.is_empty()) || self.fault(directory, name).is_some()
    }

    /// Gives the place of the name's first mention, which stands in for that of its declaration.
    pub fn note_undeclared(&self, directory: &str, name: &str, problem: impl FnOnce() -> Problem) -> Option<Span> {
        if self.fault(directory, name).is_some() {
            return None;
        }
        self.undeclared.borrow_mut().entry(name.to_owned()).or_insert_with(problem).span
    }

    /// Adds to a run what was forgiven on the way to it.
    pub fn conclude(&self, run: &mut Run) {
        for (directory, faults) in &self.faults {
            faults.iter().for_each(|fault| report(fault, directory, run));
        }
        for (name, problem) in self.undeclared.take() {
            // A name that is nearly one that is declared is more likely a slip than a part that was not pasted.
            if problem.hint.is_some() {
                run.reports.push(Problem { severity: Severity::Warning, ..problem }.into());
            }
            run.undeclared.push(name);
        }
    }
}

/// Lists what the broken block declares. Whatever read that has failed with its error, and now waits for it instead.
fn report(fault: &Fault, directory: &str, run: &mut Run) {
    let id = |name: &String| if directory.is_empty() { name.clone() } else { format!("{directory}: {name}") };
    let entry = |name: &String| {
        let kind = if name.starts_with("output.") { EntryKind::Output } else { EntryKind::Local };
        Entry::unevaluated(id(name), kind, fault.span)
    };
    let mut entries: Vec<Entry> = fault.names.iter().filter(|_| !run.unloadable).map(entry).collect();
    let first = entries.first().map(|first| first.id.clone());
    let is_echo = |problem: &Problem| problem.span == fault.problem.span && problem.title == fault.problem.title;
    run.reports.retain(|report| !is_echo(&report.problem));
    for reader in run.entries.iter_mut().filter(|entry| entry.problems.iter().any(is_echo)) {
        let unevaluated = Entry::unevaluated(reader.id.clone(), reader.kind, reader.span);
        run.reports.retain(|report| report.entry.as_ref() != Some(&reader.id));
        *reader = Entry { blocked_by: first.clone(), ..unevaluated };
    }
    if let [broken, others @ ..] = &mut entries[..] {
        broken.problems.push(fault.problem.clone());
        others.iter_mut().for_each(|other| other.blocked_by.clone_from(&first));
    }
    run.entries.extend(entries);
    run.reports.insert(run.syntax_errors.len(), Report { problem: fault.problem.clone(), entry: first });
    run.syntax_errors.push(fault.problem.clone());
}
