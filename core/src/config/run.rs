//! What came of evaluating a configuration on one profile, in one phase.

use std::collections::BTreeMap;

use crate::eval::Evaluation;
use crate::limits;
use crate::problem::Problem;
use crate::profile::Rule;
use crate::source::Span;
use crate::trace::Step;
use crate::value::{Key, Type, Value};
use crate::work;

#[derive(Debug, Default)]
pub struct Run {
    /// In the order of evaluation.
    pub entries: Vec<Entry>,
    /// What the release would report. Entries can hold more, since we go on where it would stop.
    pub reports: Vec<Report>,
    /// Managed resource instances, spelt as the release spells them.
    pub instances: Vec<String>,
    /// The root module's.
    pub outputs: BTreeMap<String, Value>,
    pub assumed: Vec<Assumed>,
    /// In the forgiving reading: the names that the release would refuse, and the errors of the blocks left out.
    pub undeclared: Vec<String>,
    pub syntax_errors: Vec<Problem>,
    /// Each managed resource's address, and whether it exists in this phase.
    pub resources: Vec<(String, bool)>,
    /// The configuration was refused before anything in it was evaluated.
    pub unloadable: bool,
    /// The plan fails, so this phase shows what would happen if the resources existed anyway.
    pub after_failed_plan: bool,
    /// The profiles before this one left too little work for it.
    pub is_left_out: bool,
    /// Every rule that was asked, in order.
    pub rules: Vec<&'static Rule>,
}

#[derive(Clone, Debug)]
pub struct Report {
    pub problem: Problem,
    /// The id of the entry whose steps lead to it.
    pub entry: Option<Key>,
}

/// One expression of the configuration, in one instance of its block.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Also its label: `module.a[0].local.key`, `aws_ebs_volume.data · count`.
    pub id: Key,
    pub kind: EntryKind,
    pub span: Span,
    /// Absent if it failed or was not evaluated.
    pub value: Option<Value>,
    pub steps: Vec<Step>,
    pub problems: Vec<Problem>,
    /// Asked after the last step, by the block that judged the value.
    pub rules: Vec<&'static Rule>,
    /// The trace ran out of room before this was finished.
    pub is_cut_short: bool,
    /// The id of the failed entry that kept this one from being evaluated.
    pub blocked_by: Option<Key>,
    /// The steps are those of the validate pass, because that pass decides the outcome.
    pub from_validate: bool,
    /// The release does not evaluate this in this phase, so its problems are not reported.
    pub hypothetical: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryKind {
    /// The expression box.
    Expression,
    Variable,
    Local,
    Output,
    /// A `count` or `for_each`, and how many instances it makes, if that is settled.
    Repetition(Option<usize>),
    /// An argument of a resource or data source.
    Argument,
    /// A validation, precondition or postcondition.
    Condition,
}

/// A value that the configuration does not give, and that something read.
#[derive(Clone, Debug)]
pub struct Assumed {
    pub address: String,
    pub ty: Type,
    pub known_to_terraform: bool,
    pub placeholder: Option<String>,
    /// What is wrong with what the user said about it.
    pub problem: Option<Problem>,
}

impl Entry {
    pub const EXPRESSION: &str = "expression";

    pub fn new(id: impl Into<Key>, kind: EntryKind, span: Span, evaluation: Evaluation) -> Entry {
        let value = (!evaluation.failed()).then(|| evaluation.value.clone());
        let Evaluation { steps, problems, rules, is_cut_short, .. } = evaluation;
        let problems =
            problems.into_iter().map(|problem| if problem.fatal { problem.at(span) } else { problem }).collect();
        Entry { value, steps, problems, rules, is_cut_short, ..Entry::unevaluated(id, kind, span) }
    }

    pub fn unevaluated(id: impl Into<Key>, kind: EntryKind, span: Span) -> Entry {
        Entry {
            id: id.into(),
            kind,
            span,
            value: None,
            steps: Vec::new(),
            problems: Vec::new(),
            rules: Vec::new(),
            is_cut_short: false,
            blocked_by: None,
            from_validate: false,
            hypothetical: false,
        }
    }

    pub fn error(&self) -> Option<&Problem> {
        self.problems.iter().find(|problem| problem.is_error())
    }
}

impl From<Problem> for Report {
    fn from(problem: Problem) -> Report {
        Report { problem, entry: None }
    }
}

impl Run {
    pub fn refused(problems: Vec<Problem>) -> Run {
        Run { reports: problems.into_iter().map(Report::from).collect(), unloadable: true, ..Run::default() }
    }

    pub fn left_out() -> Run {
        let detail = format!("Comparing versions may take at most {} operations.", limits::COMPARING_WORK);
        Run {
            is_left_out: true,
            ..Run::refused(vec![Problem::limit(detail).hint("Select this version to evaluate it.")])
        }
    }

    /// What is left of a run whose work ran out: the entries so far, and that one problem.
    pub fn halted(self) -> Run {
        let limit = work::too_much();
        let report = self.reports.into_iter().find(|report| report.problem.detail == limit.detail);
        Run { entries: self.entries, reports: vec![report.unwrap_or(limit.into())], ..Run::default() }
    }

    /// Adds a root output, which the caller may well write out in full.
    pub fn give(&mut self, name: &str, value: Value) {
        work::note(value.size());
        self.outputs.insert(name.to_owned(), value);
    }

    /// Adds an entry, and reports its problems unless it is hypothetical.
    pub fn push(&mut self, entry: Entry) {
        work::note(8 + entry.id.len() as u64 / 16);
        let reported = entry.problems.iter().filter(|_| !entry.hypothetical);
        self.reports.extend(reported.map(|problem| Report { problem: problem.clone(), entry: Some(entry.id.clone()) }));
        self.entries.push(entry);
    }

    pub fn entry(&self, id: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| *entry.id == *id)
    }

    pub fn failed(&self) -> bool {
        self.reports.iter().any(|report| report.problem.is_error())
    }
}
