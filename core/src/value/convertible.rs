//! Whether a type can be converted to another, judged before any value is looked at.

use std::fmt;

use super::clash::among_parts;
use super::print::key_text;
use super::{Attributes, Key, Type, unify};
use crate::profile::{Rules, rules};
use crate::wording::{code, counted, listed};
use crate::work;

/// Why a conversion failed, and where in the value.
#[derive(Clone, Debug, PartialEq)]
pub struct Mismatch {
    /// `.tags.port`, `[0]`, or empty for the value as a whole.
    path: String,
    reason: String,
    uneven: bool,
}

impl Mismatch {
    pub(super) fn new(reason: String) -> Mismatch {
        Mismatch { path: String::new(), reason, uneven: false }
    }

    /// The types allowed the conversion, but the converted elements came out with different types.
    pub(super) fn uneven(types: &[Type]) -> Mismatch {
        Mismatch { uneven: true, ..Mismatch::unlike(types) }
    }

    pub fn is_uneven(&self) -> bool {
        self.uneven
    }

    pub(super) fn in_attribute(self, name: &str) -> Mismatch {
        let key = key_text(name);
        self.within(if key == name { format!(".{name}") } else { format!("[{key}]") })
    }

    pub(super) fn in_element(self, index: impl fmt::Display) -> Mismatch {
        self.within(format!("[{index}]"))
    }

    pub(super) fn within(self, step: String) -> Mismatch {
        Mismatch { path: step + &self.path, ..self }
    }

    pub(super) fn unlike(types: &[Type]) -> Mismatch {
        let mut names: Vec<String> = Vec::new();
        for name in types.iter().map(code).take_while(|_| !work::is_spent()) {
            work::note_reading(names.len());
            if !names.contains(&name) {
                names.push(name);
            }
        }
        Mismatch::new(format!("the elements must share one type, and there is none for {}", listed(names)))
    }
}

/// A clause: "at `.port`, a list cannot become a number".
impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.path.is_empty() {
            write!(f, "at {}, ", code(&self.path))?;
        }
        f.write_str(&self.reason)
    }
}

/// Passing means that some values convert. `"a"` still fails to become a number.
pub fn check_convertible(from: &Type, to: &Type, rules: &Rules) -> Result<(), Mismatch> {
    let check = |from: &Type, to: &Type| if from == to { Ok(()) } else { check_convertible(from, to, rules) };
    match (from, to) {
        (Type::Dynamic, _) | (_, Type::Dynamic) => Ok(()),
        (Type::String, to) | (to, Type::String) if to.is_primitive() => Ok(()),
        (Type::Open, other) | (other, Type::Open) if other.is_mapping() => Ok(()),
        (Type::List(from) | Type::Set(from), Type::List(to) | Type::Set(to)) | (Type::Map(from), Type::Map(to)) => {
            check(from, to).map_err(|mismatch| mismatch.in_element("*"))
        }
        (Type::Tuple(from), Type::Tuple(to)) if from.len() != to.len() => {
            Err(Mismatch::new(format!("it has {} where {} are needed", counted(from.len(), "element"), to.len())))
        }
        (Type::Tuple(from), Type::Tuple(to)) => {
            let mut pairs = from.iter().zip(to.iter()).enumerate();
            pairs.try_for_each(|(index, (from, to))| check(from, to).map_err(|m| m.in_element(index)))
        }
        (Type::Tuple(parts), Type::List(element) | Type::Set(element)) => {
            let element = element_for(from, element, rules)?;
            parts
                .iter()
                .enumerate()
                .try_for_each(|(index, part)| check(part, &element).map_err(|m| m.in_element(index)))
        }
        (Type::Object(attributes), Type::Map(element)) => {
            let element = element_for(from, element, rules)?;
            attributes.types.iter().try_for_each(|(name, ty)| check(ty, &element).map_err(|m| m.in_attribute(name)))
        }
        (Type::Object(from), Type::Object(to)) => {
            check_present(to, |name| from.types.contains_key(name))?;
            let mut shared = to.types.iter().filter_map(|(name, to)| Some((name, from.types.get(name)?, to)));
            shared.try_for_each(|(name, from, to)| check(from, to).map_err(|m| m.in_attribute(name)))
        }
        (Type::Map(element), Type::Object(to)) if rules.has(&rules::MAP_CONVERTS_TO_OBJECT) => {
            let mut required = to.types.iter().filter(|(name, _)| !to.optional.contains(*name));
            required.try_for_each(|(name, ty)| check(element, ty).map_err(|m| m.in_attribute(name)))
        }
        _ if from == to => Ok(()),
        _ => Err(Mismatch::new(format!("{} cannot become {}", from.phrase(), to.phrase()))),
    }
}

pub(super) fn check_present(wanted: &Attributes, is_present: impl Fn(&Key) -> bool) -> Result<(), Mismatch> {
    let missing: Vec<_> =
        wanted.types.keys().filter(|name| !is_present(name) && !wanted.optional.contains(*name)).collect();
    match missing.len() {
        0 => Ok(()),
        1 => Err(Mismatch::new(format!("the attribute {} is missing", code(missing[0])))),
        _ => Err(Mismatch::new(format!("the attributes {} are missing", listed(missing.iter().map(code))))),
    }
}

/// The type that the parts of a tuple or object take in a collection. For `any`, it is one that they all share.
pub(super) fn element_for(literal: &Type, wanted: &Type, rules: &Rules) -> Result<Type, Mismatch> {
    let parts = literal.parts();
    if !wanted.is_dynamic() || parts.is_empty() {
        return Ok(wanted.clone());
    }
    let settled = |shared: &Type| {
        !shared.is_dynamic()
            || parts.iter().all(Type::is_dynamic)
            || !rules.has(&rules::UNIFY_NULL_WITH_STRUCTURE)
            || (literal.is_mapping() && rules.has(&rules::TOMAP_NULL_WITH_STRUCTURE))
    };
    unify(&parts, rules)
        .filter(settled)
        .ok_or_else(|| among_parts(literal, rules).unwrap_or_else(|| Mismatch::unlike(&parts)))
}
