//! Implicit conversions: from what, to what, and who asked.

use super::{Telling, telling};
use crate::problem::{code, listed};
use crate::trace::{Asker, Step};
use crate::value::{Type, Value};

pub fn implicit(step: &Step, asker: &Asker) -> Telling {
    let (before, after) = (&step.inputs[0], &step.output);
    let (from, to) = (before.ty(), after.ty());
    if from == Type::Number && to == Type::Number {
        let sentence = format!("This version needs an integer here, so {} is cut to {}.", before.code(), after.code());
        return telling("the fraction is dropped", sentence);
    }
    let wanted = if from.kind() == to.kind() { format!("the type {}", code(&to)) } else { to.phrase() };
    let reason = match asker {
        Asker::Operator(name) | Asker::Function(name) => format!("{} needs {wanted}", code(name)),
        Asker::Setting(name) => format!("{} takes {wanted}", code(name)),
        Asker::Constraint { name, ty } => format!("{} has the type {}", code(name), code(ty)),
        Asker::Condition => "A condition must be a bool".to_owned(),
        Asker::Arms => format!("Both arms must have one type, here {}", code(&to)),
        Asker::Template => "A template joins strings".to_owned(),
        Asker::Interpolation => "In this version `${ }` gives only strings, lists and maps".to_owned(),
        Asker::Index => format!("This index must be {wanted}"),
        Asker::ObjectKey => "An object's keys are strings".to_owned(),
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
