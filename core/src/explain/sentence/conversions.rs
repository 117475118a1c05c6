//! Implicit conversions: from what, to what, and who asked.

use super::{Telling, telling};
use crate::trace::{ConvertedFor, Step};
use crate::value::{Type, Value};
use crate::wording::{code, listed};

pub fn implicit(step: &Step, purpose: &ConvertedFor) -> Telling {
    let (before, after) = (&step.inputs[0], &step.output);
    let (from, to) = (before.ty(), after.ty());
    if from == Type::Number && to == Type::Number {
        let sentence = format!("This version needs an integer here, so {} is cut to {}.", before.code(), after.code());
        return telling("the fraction is dropped", sentence);
    }
    let wanted = if from.kind() == to.kind() { format!("the type {}", code(&to)) } else { to.phrase() };
    let reason = match purpose {
        ConvertedFor::Operator(name) | ConvertedFor::Function(name) => format!("{} needs {wanted}", code(name)),
        ConvertedFor::Setting(name) => format!("{} takes {wanted}", code(name)),
        ConvertedFor::Constraint { name, ty } => format!("{} has the type {}", code(name), code(ty)),
        ConvertedFor::Condition => "A condition must be a bool".to_owned(),
        ConvertedFor::Arms => format!("Both arms must have one type, here {}", code(&to)),
        ConvertedFor::Template => "A template joins strings".to_owned(),
        ConvertedFor::Interpolation => "In this version `${ }` gives only strings, lists and maps".to_owned(),
        ConvertedFor::Index => format!("This index must be {wanted}"),
        ConvertedFor::ObjectKey => "An object's keys are strings".to_owned(),
    };
    let change = match before.is_null() || !before.is_known() {
        true => format!("the {} counts as {}", if before.is_null() { "null" } else { "unknown" }, to.phrase()),
        false => format!("{} is converted to {}{}", before.phrase(), after.code(), loss(before, after)),
    };
    let note = match from {
        Type::Dynamic => format!("given the type {}", to.kind()),
        _ if from.kind() == to.kind() => format!("{}'s parts converted", to.kind()),
        _ => format!("{} converted to {}", from.kind(), to.kind()),
    };
    telling(note, format!("{reason}, so {change}."))
}

/// What the conversion threw away, as the end of a sentence.
pub fn loss(before: &Value, after: &Value) -> String {
    match (before.as_entries(), after.as_entries()) {
        (Some(given), Some(kept)) if given.keys().any(|name| !kept.contains_key(name)) => {
            format!(", which drops {}", listed(given.keys().filter(|name| !kept.contains_key(*name)).map(code)))
        }
        _ if after.is_known() && after.parts().count() < before.parts().count() => {
            ", which drops the duplicates".to_owned()
        }
        _ => String::new(),
    }
}
