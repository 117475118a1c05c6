//! The expressions that a run evaluated.

use std::collections::HashMap;
use std::ops::Deref;

use crate::addr::ItemId;
use crate::diagnostic::Diagnostic;
use crate::eval::Evaluation;
use crate::profile::Rule;
use crate::source::Span;
use crate::trace::Step;
use crate::value::Value;

/// One expression of the configuration, in one instance of its block.
#[derive(Clone, Debug)]
pub struct Entry {
    pub id: ItemId,
    pub kind: EntryKind,
    pub span: Span,
    /// Absent if it failed or was not evaluated.
    pub value: Option<Value>,
    pub steps: Vec<Step>,
    pub problems: Vec<Diagnostic>,
    /// Asked after the last step, by the block that judged the value.
    pub rules: Vec<&'static Rule>,
    /// The trace ran out of room before this was finished.
    pub is_cut_short: bool,
    /// The id of the failed entry that kept this one from being evaluated.
    pub blocked_by: Option<ItemId>,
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

/// In the order of evaluation. No two have one id.
#[derive(Debug, Default)]
pub struct EntryList {
    entries: Vec<Entry>,
    /// For each id, its index and the last number given to one that repeated it.
    indexes: HashMap<ItemId, (usize, u32)>,
}

impl Entry {
    pub fn new(id: ItemId, kind: EntryKind, span: Span, evaluation: Evaluation) -> Entry {
        let value = (!evaluation.failed()).then(|| evaluation.value.clone());
        let Evaluation { steps, problems, rules, is_cut_short, .. } = evaluation;
        let problems =
            problems.into_iter().map(|problem| if problem.is_fatal() { problem.at(span) } else { problem }).collect();
        Entry { value, steps, problems, rules, is_cut_short, ..Entry::unevaluated(id, kind, span) }
    }

    pub fn unevaluated(id: ItemId, kind: EntryKind, span: Span) -> Entry {
        Entry {
            id,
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

    pub fn error(&self) -> Option<&Diagnostic> {
        self.problems.iter().find(|problem| problem.is_error())
    }
}

impl EntryList {
    /// Numbers the entry if its id is taken, as by an earlier `dynamic` block of the same name.
    pub fn push(&mut self, mut entry: Entry) -> &Entry {
        while let Some((_, last)) = self.indexes.get_mut(&entry.id) {
            *last += 1;
            entry.id.number = Some(*last);
        }
        let index = self.entries.len();
        self.indexes.insert(entry.id.clone(), (index, 1));
        self.entries.push(entry);
        &self.entries[index]
    }

    pub fn get(&self, id: &ItemId) -> Option<&Entry> {
        self.indexes.get(id).map(|(index, _)| &self.entries[*index])
    }

    /// Its id must stay.
    pub fn get_mut(&mut self, id: &ItemId) -> Option<&mut Entry> {
        self.indexes.get(id).map(|(index, _)| &mut self.entries[*index])
    }

    /// In place of the entry with its id, if there is one.
    pub fn put(&mut self, entry: Entry) {
        match self.get_mut(&entry.id) {
            Some(earlier) => *earlier = entry,
            None => _ = self.push(entry),
        }
    }
}

impl Deref for EntryList {
    type Target = [Entry];

    fn deref(&self) -> &[Entry] {
        &self.entries
    }
}
