//! Templates, indexes, splats and loops.

use super::names::noun;
use super::{Telling, bare, telling};
use crate::trace::Step;
use crate::value::{Type, Value};
use crate::wording::{code, counted, quoted};

pub fn template(step: &Step) -> Telling {
    let prefix = step.output.refinements().prefix;
    match step.output.is_known() {
        true => telling("joins the text", format!("The parts of the template are joined into {}.", step.output.code())),
        false if prefix.is_empty() => {
            telling("the unknown spreads", "One unknown part makes the whole string unknown.")
        }
        false => telling(
            "unknown, with a known start",
            format!(
                "One unknown part makes the string unknown, though it is sure to start with {}.",
                code(quoted(&prefix))
            ),
        ),
    }
}

pub fn unwrap(step: &Step) -> Telling {
    let result = step.output.phrase();
    telling(
        "a lone interpolation",
        format!("Quotes around one interpolation and nothing else do not convert it, so this stays {result}."),
    )
}

pub fn unknown_keys() -> Telling {
    telling("an unknown key", "A key is unknown, so not even the object's type is known.")
}

pub fn index(step: &Step) -> Telling {
    let (collection, key, result) = (&step.inputs[0], &step.inputs[1], step.output.phrase());
    match (collection.is_known(), key.is_known()) {
        (true, true) => telling(
            format!("takes [{}]", bare(key)),
            format!("The {}'s element at {} is {result}.", noun(collection), key.code()),
        ),
        (true, false) => telling(
            "an unknown index",
            format!("The index is unknown, so it could be any element, and the result is {result}."),
        ),
        (false, _) => telling(
            "part of an unknown",
            format!("The whole {} is unknown, so its element is {result}.", noun(collection)),
        ),
    }
}

pub fn splat(step: &Step) -> Telling {
    let (source, result) = (&step.inputs[0], step.output.code());
    let count = counted(source.parts().count(), "element");
    match source.ty().is_sequence() {
        _ if source.is_null() => {
            telling("a splat of null", format!("A splat treats `null` as having no elements, which gives {result}."))
        }
        true if source.is_known() => {
            telling(format!("splat over {count}"), format!("The splat goes over {count}, and gives {result}."))
        }
        false if step.output.is_known() => telling(
            "a splat of one value",
            format!("A splat treats a single value as a list of one, which gives {result}."),
        ),
        false if !source.ty().is_dynamic() => telling(
            "might be null",
            "This unknown might be null, which would give no elements, so even the splat's length is unknown.",
        ),
        _ => telling("the unknown spreads", format!("The elements are unknown, so the splat gives {result}.")),
    }
}

pub fn for_loop(step: &Step) -> Telling {
    let (collection, result) = (&step.inputs[0], &step.output);
    let count = counted(collection.parts().count(), "element");
    let is_filter = |input: &Value| input.ty() == Type::Bool;
    match step.inputs.get(1) {
        _ if !collection.is_known() => telling(
            "nothing to loop over yet",
            "The collection is unknown, so the loop cannot run and its result is unknown.",
        ),
        Some(input) if is_filter(input) => telling(
            "an unknown filter",
            "The `if` is unknown for an element, so nobody can say which elements stay, and the whole result is unknown.",
        ),
        Some(_) => {
            telling("an unknown key", "A key or filter is unknown for an element, so the whole result is unknown.")
        }
        None => telling(
            format!("loops over {count}"),
            format!("The loop goes over {count}, and gives {}.", result.phrase()),
        ),
    }
}
