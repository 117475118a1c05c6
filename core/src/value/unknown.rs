//! Unknown values, and what can still be known about them.

use std::rc::Rc;

use unicode_segmentation::UnicodeSegmentation;

use super::composition::takes_accents;
use super::{Data, Number, Origins, Type, Value, normalized};
use crate::profile::{Rules, rules};
use crate::work;

#[derive(Clone, Debug)]
pub struct Unknown {
    pub ty: Type,
    pub refinements: Refinements,
    pub origins: Origins,
}

/// Bounds are inclusive.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Refinements {
    pub not_null: bool,
    pub prefix: String,
    pub min: Option<Number>,
    pub max: Option<Number>,
    pub min_length: usize,
    pub max_length: Option<usize>,
}

/// Origins explain a value, but are no part of it.
impl PartialEq for Unknown {
    fn eq(&self, other: &Unknown) -> bool {
        self.ty == other.ty && self.refinements == other.refinements
    }
}

impl Refinements {
    pub fn not_null() -> Refinements {
        Refinements { not_null: true, ..Refinements::default() }
    }

    pub fn length(self, min_length: usize, max_length: Option<usize>) -> Refinements {
        Refinements { min_length, max_length, ..self }
    }

    /// Whether a known value is sure not to be what the unknown turns out to be.
    pub fn rule_out(&self, known: &Value) -> bool {
        match known.data() {
            Data::Null(_) => self.not_null,
            Data::String(text) => !text.starts_with(&self.prefix),
            Data::Number(number) => {
                self.min.as_ref().is_some_and(|min| number < min) || self.max.as_ref().is_some_and(|max| number > max)
            }
            _ => {
                let theirs = known.refinements();
                theirs.max_length.is_some_and(|length| length < self.min_length)
                    || self.max_length.is_some_and(|length| length < theirs.min_length)
            }
        }
    }
}

impl Value {
    /// It has no origins yet. The evaluator gives it those of the step's inputs.
    pub fn unknown(ty: Type) -> Value {
        Value::refined(ty, Refinements::default())
    }

    pub fn untyped_unknown() -> Value {
        Value::unknown(Type::Dynamic)
    }

    /// An unknown with refinements, or a known value if they leave only one. An untyped unknown can have none.
    pub fn refined(ty: Type, refinements: Refinements) -> Value {
        work::note_text(32 + refinements.prefix.len());
        let refinements = if ty.is_dynamic() { Refinements::default() } else { refinements };
        settled(&ty, &refinements)
            .unwrap_or_else(|| Data::Unknown(Rc::new(Unknown { ty, refinements, origins: Origins::default() })).into())
    }

    /// Promises that an unknown will not be null, in releases that can.
    pub fn never_null(self, rules: &Rules) -> Value {
        match self.data() {
            Data::Unknown(unknown) if !unknown.ty.is_dynamic() && rules.has(&rules::REFINE_NOT_NULL) => {
                Value::refined(unknown.ty.clone(), Refinements { not_null: true, ..unknown.refinements.clone() })
                    .with_marks(self.marks)
                    .originating(|| unknown.origins.clone())
            }
            _ => self,
        }
    }

    /// An unknown string that starts with this text, in releases that can say so.
    pub fn unknown_after(start: &str, rules: &Rules) -> Value {
        let prefix = stable_prefix(start);
        let prefix = if !prefix.is_empty() && rules.has(&rules::REFINE_PREFIX) { prefix } else { String::new() };
        Value::refined(Type::String, Refinements { prefix, ..Refinements::default() }).never_null(rules)
    }

    /// What is certain about the value, whether it is known or not.
    pub fn refinements(&self) -> Refinements {
        let present = Refinements::not_null();
        match self.data() {
            Data::Null(_) => Refinements::default(),
            Data::Unknown(unknown) => unknown.refinements.clone(),
            Data::Bool(_) | Data::Instance(_) => present,
            Data::String(text) => {
                work::note_text(text.len());
                Refinements { prefix: text.to_string(), ..present }
            }
            Data::Number(number) => Refinements { min: Some(number.clone()), max: Some(number.clone()), ..present },
            Data::Mapping(mapping) => present.length(mapping.contents.len(), Some(mapping.contents.len())),
            Data::Sequence(_) if self.may_shrink() => present,
            Data::Sequence(sequence) => present.length(sequence.contents.len(), Some(sequence.contents.len())),
        }
    }

    /// The number of elements in a list, set, map, tuple or object.
    pub fn length(&self, rules: &Rules) -> Value {
        let Refinements { min_length, max_length, .. } = match self.as_items() {
            Some(members) => Refinements::default().length(1, Some(members.len())),
            None => self.refinements(),
        };
        match self.ty() {
            Type::Tuple(elements) => elements.len().into(),
            Type::Object(attributes) => attributes.types.len().into(),
            _ if self.has_known_length(rules) => max_length.unwrap_or_default().into(),
            _ if rules.has(&rules::REFINE_LENGTH) => {
                let (min, max) = (Some(min_length.into()), Some(max_length.map_or(i64::MAX.into(), Number::from)));
                Value::refined(Type::Number, Refinements { min, max, ..Refinements::not_null() })
            }
            _ => Value::unknown(Type::Number),
        }
    }

    /// Whether the elements can be counted, and so put in order.
    pub fn has_known_length(&self, rules: &Rules) -> bool {
        self.is_known() && !(self.may_shrink() && rules.has(&rules::SET_LENGTH_UNKNOWN))
    }

    /// A set's unknown members may turn out to be equal to others.
    fn may_shrink(&self) -> bool {
        !self.is_wholly_known() && self.ty().is_set() && self.as_items().is_some_and(|members| members.len() > 1)
    }
}

fn settled(ty: &Type, refinements: &Refinements) -> Option<Value> {
    if !refinements.not_null {
        return None;
    }
    let length = refinements.max_length.filter(|max| *max == refinements.min_length);
    match (ty, length) {
        (Type::Number, _) if refinements.min == refinements.max => refinements.min.clone().map(Value::from),
        (Type::Map(element), Some(0)) => Some(Value::map(Type::clone(element), Default::default())),
        (Type::List(element), Some(length)) | (Type::Set(element), Some(length @ 0..=1)) => {
            Some(Value::sequence(ty.clone(), vec![Value::unknown(Type::clone(element)); length]))
        }
        _ => None,
    }
}

/// The part of `start` that no following text can change. The last character might take an accent, unless it is
/// punctuation that never does.
fn stable_prefix(start: &str) -> String {
    const DELIMITERS: &str = "-_:;/\\,.(){}[]|?!~ \t@#$%^&*+\"'";
    let start = normalized(start);
    let Some((last_at, last)) = start.grapheme_indices(true).next_back() else { return String::new() };

    // Terraform's scan for the last character, which it needs only for one that takes no accent, stops at a line break.
    let line_break = start.grapheme_indices(true).find(|(_, text)| matches!(*text, "\n" | "\r")).map(|(at, _)| at);
    let end = match line_break {
        _ if last.chars().any(takes_accents) => last_at,
        Some(at) => at,
        None if last.len() == 1 && DELIMITERS.contains(last) => start.len(),
        None => last_at,
    };
    start[..end].to_owned()
}
