//! Reading a name, or an attribute.

use super::{Telling, telling};
use crate::addr::Address;
use crate::trace::{Source, Step};
use crate::value::{Origin, OriginKind, Type, Value};
use crate::wording::{code, counted, listed};

pub fn origins(value: &Value) -> String {
    listed(value.origins().iter().map(|origin| code(&origin.name)))
}

/// Why an unknown begins where it does, to follow its name.
pub fn why_unknown(kind: OriginKind) -> &'static str {
    match kind {
        OriginKind::Computed => "is set by the provider, so it is unknown until apply",
        OriginKind::Assumed => "is assumed to be unknown until apply, which you can change",
        OriginKind::Impure => "gives something new each time, so it is unknown until apply",
        OriginKind::Quirk => "is unknown in this release, although nothing in it is",
        OriginKind::Validation => "is unknown in the validate pass, which checks the configuration for any values",
        OriginKind::Gone => "does not exist, so nothing is known of it",
        OriginKind::Unread => "is unknown to TFLint, which does not look it up",
        OriginKind::Failure => "stands in for something that failed",
        OriginKind::NotSupplied => "would be known to Terraform, but has not been given a value here",
    }
}

/// Told where the unknown begins at this very name.
fn beginning(step: &Step, is_here: impl Fn(&Origin) -> bool, written: &str) -> Option<Telling> {
    let origins = step.output.origins();
    let origin = origins.iter().next().filter(|origin| !step.output.is_known() && is_here(origin))?;
    let note = match origin.kind {
        OriginKind::Computed | OriginKind::Assumed => "known after apply",
        OriginKind::NotSupplied => "needs a value",
        OriginKind::Validation => "unknown while validating",
        OriginKind::Gone => "does not exist",
        _ => "not looked up",
    };
    Some(telling(note, format!("{} {}.", code(written), why_unknown(origin.kind))))
}

pub fn read(step: &Step, source: Source, written: &str) -> Telling {
    let is_passed_on = matches!(source, Source::Local | Source::Output | Source::VariableArgument | Source::Repetition);
    let is_named = |origin: &Origin| origin.span == step.span || origin.address().is_some_and(|it| step.reads(it));
    let is_here = |origin: &Origin| is_named(origin) || (!is_passed_on && origin.kind != OriginKind::Computed);
    if let Some(told) = beginning(step, is_here, written) {
        return told;
    }
    let (name, value) = (code(written), step.output.phrase());
    let instances = || counted(step.output.parts().count(), "instance");
    match (source, step.output.ty()) {
        (Source::VariableDefault, _) => telling(
            format!("{written} is its default"),
            format!("Nothing sets {name}, so it has its default, {value}."),
        ),
        (Source::VariableFile, _) => {
            telling(format!("{written} from tfvars"), format!("A variables file sets {name} to {value}."))
        }
        (Source::VariableInput, _) => {
            telling(format!("{written} as given"), format!("A flag or the environment sets {name} to {value}."))
        }
        (Source::VariableArgument, _) => {
            telling(format!("{written} from the caller"), format!("The calling module sets {name} to {value}."))
        }
        (Source::VariableAssumed, _) => {
            telling(format!("{written} as supplied"), format!("{name} is {value}, as you supplied it."))
        }
        (Source::Undeclared, _) => telling(
            "not declared",
            format!("{name} is not declared here. It is taken to be {value}, which you can change."),
        ),
        (Source::Resource | Source::Module, Type::Tuple(_) | Type::List(_)) => telling(
            instances(),
            format!("{name} has `count`, so it is a list of its instances, and there {}.", there_are(&step.output)),
        ),
        _ if !step.output.is_wholly_known() && matches!(source, Source::Local | Source::Output | Source::Attribute) => {
            telling(
                format!("reads {written}"),
                format!("{name} is {value}, because it waits for {}.", origins(&step.output)),
            )
        }
        _ => telling(format!("reads {written}"), format!("{name} is {value}.")),
    }
}

fn there_are(instances: &Value) -> String {
    match instances.parts().count() {
        0 => "are none".to_owned(),
        1 => "is one".to_owned(),
        count => format!("are {count}"),
    }
}

pub fn attribute(step: &Step, name: &str, is_defined: bool, read: Option<Source>, written: &str) -> Telling {
    let (object, value) = (&step.inputs[0], step.output.phrase());
    let is_provided = !is_defined && (read.is_some() || object.as_instance().is_some());
    let is_named = |origin: &Origin| origin.address().and_then(Address::last_attribute) == Some(name);
    let is_here = |origin: &Origin| is_provided && (is_named(origin) || !object.is_known());
    if let Some(told) = beginning(step, is_here, written) {
        return told;
    }
    match (read, object.as_instance()) {
        _ if !object.is_known() => telling(
            "part of an unknown",
            format!("The whole {} is unknown, so its {} is {value}.", noun(object), code(name)),
        ),
        (_, Some(_)) if is_defined => {
            telling("set in the configuration", format!("The configuration sets {} to {value}.", code(written)))
        }
        (_, Some(_)) => telling("assumed", format!("{} is taken to be {value}, which you can change.", code(written))),
        (_, None) if is_defined => {
            telling("a module's output", format!("The module's output {} is {value}.", code(name)))
        }
        (Some(_), _) => telling(format!("reads {written}"), format!("{} is {value}.", code(written))),
        _ => telling(format!("takes .{name}"), format!("The {}'s {} is {value}.", noun(object), code(name))),
    }
}

pub fn noun(value: &Value) -> &'static str {
    if value.ty().is_dynamic() { "value" } else { value.ty().kind() }
}
