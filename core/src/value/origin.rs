//! Where unknowns come from.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::unknown::Unknown;
use super::{Data, Value};
use crate::source::Span;

/// An unknown made from thousands of instances names only the first few of each kind.
const MOST_OF_A_KIND: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Origin {
    pub kind: OriginKind,
    /// `aws_kms_key.main.arn`, `timestamp()`
    pub name: String,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum OriginKind {
    /// An attribute that the provider sets during apply.
    Computed,
    /// The user said that it is unknown until apply.
    Assumed,
    /// A function that gives something new each time, and so waits for apply.
    Impure,
    /// The release makes an unknown out of known values here.
    Quirk,
    /// The validate pass does not look at variables and resources.
    Validation,
    /// A resource that does not exist.
    Gone,
    /// TFLint does not evaluate it.
    Unread,
    /// It stands in for something that failed.
    Failure,
    /// Terraform would know it, but we were not told.
    NotSupplied,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Origins(Rc<[Rc<Origin>]>);

impl Origins {
    pub fn new(kind: OriginKind, name: impl Into<String>, span: Span) -> Origins {
        Origins(Rc::new([Rc::new(Origin { kind, name: name.into(), span })]))
    }

    /// The origins of every unknown in these values.
    pub fn of<'a>(values: impl IntoIterator<Item = &'a Value>) -> Origins {
        let mut found = BTreeSet::new();
        values.into_iter().for_each(|value| gather(value, &mut found));
        let found: Vec<_> = found.into_iter().collect();
        let kinds = found.chunk_by(|a, b| a.kind == b.kind);
        Origins(kinds.flat_map(|kind| kind.iter().take(MOST_OF_A_KIND)).map(|origin| Rc::clone(origin)).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Origin> {
        self.0.iter().map(Rc::as_ref)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// An error that a step has hidden is no reason for its result to be unknown, unless it is the only one.
    pub fn past_hidden_errors(self) -> Origins {
        let sound = Origins(self.0.iter().filter(|origin| origin.kind != OriginKind::Failure).cloned().collect());
        if sound.is_empty() { self } else { sound }
    }

    /// A real plan would know the value, because all that it waits for is what we were not told.
    pub fn are_only_unsupplied(&self) -> bool {
        !self.is_empty() && self.iter().all(|origin| origin.kind == OriginKind::NotSupplied)
    }
}

fn gather<'a>(value: &'a Value, found: &mut BTreeSet<&'a Rc<Origin>>) {
    match value.data() {
        _ if value.is_wholly_known() => {}
        Data::Unknown(unknown) => found.extend(unknown.origins.0.iter()),
        data => {
            if let Data::Instance(instance) = data {
                found.extend(instance.awaits().0.iter());
            }
            value.parts().for_each(|part| gather(part, found));
        }
    }
}

impl Value {
    pub fn origins(&self) -> Origins {
        Origins::of([self])
    }

    /// Whether this is the unknown that stands in for something that failed.
    pub fn stands_in(&self) -> bool {
        matches!(self.data(), Data::Unknown(unknown) if unknown.origins.iter().any(|o| o.kind == OriginKind::Failure))
    }

    /// Gives these origins to each unknown inside that has none. They are worked out only if there is one.
    pub fn originating(self, origins: impl FnOnce() -> Origins) -> Value {
        if self.summary().orphan { self.adopted(&origins()) } else { self }
    }

    fn adopted(&self, origins: &Origins) -> Value {
        match self.data() {
            _ if !self.summary().orphan => self.clone(),
            Data::Unknown(unknown) => {
                let unknown = Unknown { origins: origins.clone(), ..Unknown::clone(unknown) };
                Value::from(Data::Unknown(Rc::new(unknown))).with_marks(self.marks)
            }
            _ => self.map_parts(|part| part.adopted(origins)),
        }
    }
}
