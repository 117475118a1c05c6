//! Explicit conversions, and the functions that catch errors.

use super::When::Always;
use super::{Answer, Call, Form, Function, Parameter};
use crate::diagnostic::Diagnostic;
use crate::profile::rules;
use crate::value::{Mismatch, Type, check_convertible};

pub fn functions() -> Vec<Function> {
    vec![
        converter("tostring", "converts a number or bool to a string", "tostring(80)"),
        converter("tonumber", "converts a string to a number", r#"tonumber("80")"#),
        converter("tobool", "converts a string to a bool", r#"tobool("true")"#),
        converter("tolist", "converts a tuple or set to a list, whose elements share one type", r#"tolist(["a", 1])"#),
        converter("toset", "converts to a set, which has no order and no duplicates", r#"toset(["b", "a", "b"])"#),
        converter("tomap", "converts an object to a map, whose values share one type", r#"tomap({ a = 1, b = "x" })"#),
        Function::named(
            "convert",
            "converts a value to the type that is written after it",
            r#"convert(["1"], list(number))"#,
        )
        .takes([Parameter::any("value"), Parameter::any("type")])
        .since(&rules::FUNCTIONS_1_15)
        .form(Form::Convert),
        Function::named("try", "gives its first argument that has no error", r#"try({ a = 1 }.b, "fallback")"#)
            .rest(Parameter::any("attempts"))
            .form(Form::Try),
        Function::named("can", "says whether an expression is free of errors", r#"can(tonumber("x"))"#)
            .takes([Parameter::any("attempt")])
            .returns(Type::Bool)
            .form(Form::Can),
    ]
}

fn converter(name: &'static str, summary: &'static str, example: &'static str) -> Function {
    let value = Parameter::any("value").null(Always).unknown(Always).marked(Always).takes_instance();
    let value = if name == "toset" { value.read_deeply() } else { value };
    Function::named(name, summary, example).takes([value.untyped(Always)]).returns_by(target).may_be_null().body(
        |call| match call.value(0) {
            known if known.is_known() => {
                known.convert(&call.returns, call.rules).map_err(|why| refuse(call, &call.returns, why))
            }
            unknown => {
                Ok(call.unknown().with_marks(unknown.marks().kept_if(|| call.has(&rules::MARKS_UNKNOWN_LOOKUP))))
            }
        },
    )
}

fn target(call: &Call) -> Answer<Type> {
    let target = match call.function.name {
        _ if call.value(0).ty().is_dynamic() && !call.has(&rules::CONVERSIONS_TYPE_NULLS) => Type::Dynamic,
        "tostring" => Type::String,
        "tonumber" => Type::Number,
        "tobool" => Type::Bool,
        "tolist" => Type::list(Type::Dynamic),
        "toset" => Type::set(Type::Dynamic),
        _ => Type::map(Type::Dynamic),
    };
    check_convertible(&call.value(0).ty(), &target, call.rules).map_err(|why| refuse(call, &target, why))?;
    Ok(target)
}

fn refuse(call: &Call, target: &Type, mismatch: Mismatch) -> Diagnostic {
    let complaint = format!("does not convert to {}: {mismatch}", target.phrase());
    if mismatch.is_uneven() && !call.has(&rules::UNEVEN_ELEMENTS_ERROR) {
        return call.fail(format!("was given a value that {complaint}"));
    }
    call.bad_argument(0, complaint)
}
