//! Function calls.

use super::names::why_unknown;
use super::{Telling, telling};
use crate::functions;
use crate::trace::Step;
use crate::value::{OriginKind, OriginName, Value};
use crate::wording::code;

pub fn call(step: &Step, name: &str, waits_for: Option<usize>) -> Telling {
    let (function, result) = (code(name), step.output.code());
    let declaration = functions::all().get(name);
    let has_unknown = !step.inputs.iter().all(Value::is_wholly_known);
    let origins = step.output.origins();
    let own_origin =
        origins.iter().find(|origin| origin.span == step.span || matches!(origin.name, OriginName::AllOf(_)));
    match (name, waits_for, own_origin) {
        (_, _, Some(origin)) if matches!(origin.name, OriginName::AllOf(_)) => telling(
            "needs a value",
            format!("{function} needs every attribute of the resource, and only its provider knows them all."),
        ),
        (_, _, Some(origin)) if !has_unknown || origin.kind == OriginKind::Impure => {
            telling(format!("{name} is unknown"), format!("This call {}.", why_unknown(origin.kind)))
        }
        ("try" | "can", Some(_), _) => telling(
            "too early to tell",
            format!(
                "{function} cannot tell whether {} will fail once it is known, so its result is unknown.",
                step.inputs[0].code()
            ),
        ),
        ("can", ..) if step.inputs.is_empty() => {
            telling("the error is caught", "The argument failed, so `can` is `false`.")
        }
        ("can", ..) => telling(
            "no error",
            format!("The argument gave {} with no error, and that is all that `can` asks.", step.inputs[0].code()),
        ),
        ("coalesce" | "coalescelist", None | Some(0), _) if !step.output.is_known() => telling(
            "unknown is not empty",
            format!(
                "{function} does not skip an unknown, which may well turn out not to be empty, so its result is unknown."
            ),
        ),
        (_, Some(index), _) => {
            let parameter = declaration.and_then(|declaration| declaration.parameters.get(index));
            let which = parameter
                .map_or("an argument".to_owned(), |parameter| format!("its {} argument", code(parameter.name)));
            telling(
                "the unknown spreads",
                format!("{function} does not run while {which} is unknown, so its result is {result}."),
            )
        }
        _ if picks_unknown(name, &step.inputs) && !step.output.is_known() => {
            telling("picks an unknown", format!("The element that {function} picks is {result}."))
        }
        _ if !step.output.is_known() && step.inputs.iter().all(Value::is_known) => telling(
            "now wholly unknown",
            format!("{function} depends on an element that is unknown, so its whole result is {result}."),
        ),
        _ if !step.output.is_known() => {
            telling("the unknown spreads", format!("{function} of an unknown is {result}."))
        }
        _ => {
            let does = declaration.map_or("is called", |declaration| declaration.summary);
            telling(format!("calls {name}"), format!("{function} {does}, and here gives {result}."))
        }
    }
}

fn picks_unknown(name: &str, inputs: &[Value]) -> bool {
    match (name, inputs) {
        ("element" | "one", [list, ..]) => list.is_known() && !list.ty().is_set(),
        ("lookup", [map, key, ..]) => map
            .as_entries()
            .zip(key.as_str())
            .and_then(|(map, key)| map.get(key))
            .is_some_and(|found| !found.is_known()),
        _ => false,
    }
}
