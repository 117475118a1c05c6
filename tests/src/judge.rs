//! Decides whether the engine's reply agrees with what a release did.

use std::collections::BTreeMap;

use serde_json::{Map, Value as Json};

use crate::case::{Outcome, Phase, Source, Typed, comparable_title, refinements};
use crate::check::Trial;

/// The engine asks for such a value, where a release fails.
const UNSET_VARIABLE: &str = "No value for required variable";

/// Titles that depend on the block which an expression was recorded in. Any error answers them.
const WRAPPER_TITLES: [&str; 4] = [
    "Missing newline after argument",
    "Argument or block definition required",
    "Unclosed configuration block",
    "Invalid expression",
];

/// `Err` names what is wrong.
pub type Verdict = Result<(), &'static str>;

pub fn judge(trial: &Trial, reply: &Json) -> Verdict {
    let (planning, error) = (trial.phase == Phase::Plan, first_error(reply));
    match trial.wanted {
        Outcome::NoAnswer => Ok(()),
        Outcome::Failed { titles, cause } => {
            let error = error.ok_or("missed error")?;
            let wrapped = matches!(trial.case.source, Source::Expression { .. });
            let summary = error["summary"].as_str().map(comparable_title);
            let answers = |title: &String| summary == Some(title) || (wrapped && WRAPPER_TITLES.contains(&&**title));
            require(titles.is_empty() || titles.iter().any(answers), "error summary")?;
            require(cause.as_ref().is_none_or(|cause| error["cause"] == *cause), "error cause")
        }
        _ if error.is_some() => Err("false error"),
        Outcome::Value { value, sensitive } => {
            let result = &reply["result"];
            require(result.is_null() || !planning || (result["sensitive"] == true) == *sensitive, "sensitivity")?;
            judge_value(value, result)
        }
        Outcome::Completed { instances, outputs } => {
            require(!planning || instances_in(reply) == *instances, "instances")?;
            require(!planning || trial.release.is_legacy() || !has_extra_output(reply, outputs), "extra output")?;
            outputs.iter().try_for_each(|(name, value)| judge_value(value, &reply["outputs"][name]))
        }
    }
}

pub fn first_error(reply: &Json) -> Option<&Json> {
    reply["diagnostics"].as_array()?.iter().find(|it| it["severity"] == "error" || it["summary"] == UNSET_VARIABLE)
}

pub fn instances_in(reply: &Json) -> Vec<String> {
    let listed = reply["instances"].as_array().into_iter().flatten();
    let mut instances = Vec::from_iter(listed.map(|address| address.as_str().unwrap_or_default().to_owned()));
    instances.sort();
    instances
}

/// A plan leaves out an output that is null.
fn has_extra_output(reply: &Json, wanted: &BTreeMap<String, Typed>) -> bool {
    let mut outputs = reply["outputs"].as_object().into_iter().flatten();
    outputs.any(|(name, output)| !output["value"].is_null() && !wanted.contains_key(name))
}

fn require(holds: bool, fault: &'static str) -> Verdict {
    if holds { Ok(()) } else { Err(fault) }
}

fn judge_value(wanted: &Typed, got: &Json) -> Verdict {
    require(!got.is_null(), "no value")?;
    let Some(ty) = &wanted.ty else {
        // On 0.11 a value with an unknown part is recorded as unknown altogether.
        let both_unknown = refinements(&wanted.value).is_some() && holds_unknown(&got["value"]);
        return require(both_unknown || wanted.value == got["value"], "value");
    };
    require(*ty == got["type"], "type")?;
    require(same(ty, &wanted.value, &got["value"], |_, _| true), "value")?;
    require(same(ty, &wanted.value, &got["value"], same_refinements), "refinements")
}

fn holds_unknown(value: &Json) -> bool {
    match value {
        Json::Array(items) => items.iter().any(holds_unknown),
        Json::Object(entries) => entries.contains_key("$unknown") || entries.values().any(holds_unknown),
        _ => false,
    }
}

type Refinements = Map<String, Json>;

fn same(ty: &Json, wanted: &Json, got: &Json, same_unknowns: fn(&Refinements, &Refinements) -> bool) -> bool {
    match (refinements(wanted), refinements(got)) {
        (Some(wanted), Some(got)) => return same_unknowns(wanted, got),
        (None, None) => {}
        _ => return false,
    }
    let (kind, inner) = (&ty[0], &ty[1]);
    let same = |ty, wanted, got| same(ty, wanted, got, same_unknowns);
    match (wanted, got) {
        (Json::String(_) | Json::Number(_), _) if ty == "number" => same_number(wanted, got),
        (Json::Array(wanted), Json::Array(got)) if kind == "set" => {
            let mut unmatched = Vec::from_iter(got);
            let take_match = |member| {
                let found = unmatched.iter().position(|other| same(inner, member, other));
                found.map(|at| unmatched.remove(at)).is_some()
            };
            wanted.len() == got.len() && wanted.iter().all(take_match)
        }
        (Json::Array(wanted), Json::Array(got)) => {
            let agrees = |at: usize| same(if kind == "list" { inner } else { &inner[at] }, &wanted[at], &got[at]);
            wanted.len() == got.len() && (0..got.len()).all(agrees)
        }
        (Json::Object(wanted), Json::Object(got)) => {
            let agrees = |(key, item): (&String, _)| {
                got.get(key).is_some_and(|other| same(if kind == "map" { inner } else { &inner[key] }, item, other))
            };
            wanted.len() == got.len() && wanted.iter().all(agrees)
        }
        _ => wanted == got,
    }
}

fn same_refinements(wanted: &Refinements, got: &Refinements) -> bool {
    let agrees = |(name, wanted): (&String, &Json)| match (name.as_str(), got.get(name)) {
        ("min" | "max", Some(got)) => same_number(&wanted[0], &got[0]) && wanted[1] == got[1],
        (_, got) => Some(wanted) == got,
    };
    wanted.len() == got.len() && wanted.iter().all(agrees)
}

/// A plan holds a number's exact value where 64 bits can, and Terraform prints the shortest text that gives it back.
/// So such numbers are compared as floats, and the rest digit for digit.
fn same_number(wanted: &Json, got: &Json) -> bool {
    let Some((got, Ok(got_float))) = got.as_str().map(|got| (got, got.parse::<f64>())) else { return false };
    let Some(wanted) = wanted.as_str() else { return wanted.as_f64() == Some(got_float) };
    // No float has more than 767 significant digits.
    let is_exact = |float: &f64| Decimal::read(&format!("{float:.767e}")) == Decimal::read(wanted);
    match wanted.parse().ok().filter(|float| wanted.ends_with("Inf") || is_exact(float)) {
        Some(float) => float == got_float,
        None => Decimal::read(wanted).is_some_and(|wanted| Decimal::read(got) == Some(wanted)),
    }
}

/// One form for all the ways to write a number.
#[derive(Default, PartialEq)]
struct Decimal {
    negative: bool,
    significant_digits: String,
    exponent: i64,
}

impl Decimal {
    fn read(text: &str) -> Option<Decimal> {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let unsigned = mantissa.trim_start_matches(['-', '+']);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let digits = format!("{whole}{fraction}");
        let significant = digits.trim_start_matches('0');
        let exponent = exponent.parse::<i64>().ok()? + significant.len() as i64 - fraction.len() as i64;
        Some(match significant.trim_end_matches('0') {
            "" => Decimal::default(),
            digits => Decimal { negative: text.starts_with('-'), significant_digits: digits.into(), exponent },
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::case::CaseFile;
    use crate::check::trials;

    fn verdict(source: &str, outcome: &str, reply: Json) -> &'static str {
        let file: CaseFile = format!("== a\n{source}\n@ 1.9\n  plan: {outcome}").parse().unwrap();
        judge(&trials(&file.cases)[0], &reply).err().unwrap_or("agrees")
    }

    #[test]
    fn values_must_match_in_every_way() {
        let (unknown, not_null) = (json!({ "$unknown": {} }), json!({ "$unknown": { "not_null": true } }));
        let at_least = |bound, inclusive| json!({ "$unknown": { "min": [bound, inclusive] } });
        for (wanted, ty, value, expected) in [
            ("3", json!("number"), json!("3"), "agrees"),
            ("3", json!("string"), json!("3"), "type"),
            ("3", json!("number"), json!("4"), "value"),
            ("3", json!("number"), json!(3), "value"),
            ("3", json!("number"), unknown.clone(), "value"),
            ("sensitive 3", json!("number"), json!("3"), "sensitivity"),
            ("+Inf", json!("number"), json!("+Inf"), "agrees"),
            ("+Inf", json!("number"), json!("-Inf"), "value"),
            ("float(0.1)", json!("number"), json!("0.1000000000000000055"), "agrees"),
            ("0.1", json!("number"), json!("0.1000000000000000055"), "value"),
            ("18446744073709551616", json!("number"), json!("18446744073709552000"), "agrees"),
            ("9007199254740993", json!("number"), json!("9007199254740992"), "value"),
            ("1e400", json!("number"), json!("+Inf"), "value"),
            ("null : string", json!("string"), json!(""), "value"),
            ("? : bool", json!("bool"), not_null.clone(), "refinements"),
            ("?(>= 0) : number", json!("number"), at_least("0", true), "agrees"),
            ("?(>= 0) : number", json!("number"), at_least("0", false), "refinements"),
            ("?(>= 0) : number", json!("number"), at_least("1", true), "refinements"),
            ("[1, 2] : set(number)", json!(["set", "number"]), json!(["2", "1"]), "agrees"),
            ("[?, ?] : set(number)", json!(["set", "number"]), json!([unknown, "1"]), "value"),
            ("[1, 2] : list(number)", json!(["list", "number"]), json!(["2", "1"]), "value"),
            ("[1] : list(number)", json!(["list", "number"]), json!(["1", "1"]), "value"),
            ("{a = 1} : map(number)", json!(["map", "number"]), json!({ "b": "1" }), "value"),
            ("? : untyped", json!("dynamic"), json!(["a", unknown]), "agrees"),
            ("? : untyped", json!("dynamic"), json!(["a"]), "value"),
        ] {
            let reply = json!({ "result": { "type": ty, "value": value } });
            assert_eq!(verdict("typed: x", wanted, reply.clone()), expected, "{wanted} against {reply}");
        }
        assert_eq!(verdict("typed: x", "3", json!({})), "no value");
    }

    #[test]
    fn the_first_error_must_be_one_of_the_releases() {
        for (source, wanted, expected) in [
            ("typed: x", "error A | B", "agrees"),
            ("typed: x", "error", "agrees"),
            ("typed: x", "error C", "error summary"),
            ("typed: x", "error B (cause: sensitive)", "error cause"),
            ("typed: x", "error Invalid expression", "agrees"),
            ("file main.tf", "error Invalid expression", "error summary"),
            ("typed: x", "3", "false error"),
        ] {
            let error = |summary| json!({ "severity": "error", "summary": summary, "cause": "unknown" });
            assert_eq!(
                verdict(source, wanted, json!({ "diagnostics": [error("B"), error("C")] })),
                expected,
                "{wanted}"
            );
        }
        let warning = json!({ "diagnostics": [{ "severity": "warning", "summary": "A" }] });
        assert_eq!(verdict("typed: x", "error A", warning), "missed error");
    }

    #[test]
    fn a_plan_must_have_the_same_instances_and_outputs() {
        let (one, unset) = (json!({ "type": "number", "value": "1" }), json!({ "type": "dynamic", "value": null }));
        for (instances, outputs, expected) in [
            (json!(["a.c", "a.b"]), json!({ "n": one, "unset": unset }), "agrees"),
            (json!(["a.b"]), json!({ "n": one }), "instances"),
            (json!(["a.b", "a.c"]), json!({ "n": one, "more": one }), "extra output"),
            (json!(["a.b", "a.c"]), json!({}), "no value"),
        ] {
            let wanted = "ok\n    instance a.b\n    instance a.c\n    output n = 1";
            assert_eq!(
                verdict("file main.tf", wanted, json!({ "instances": instances, "outputs": outputs })),
                expected
            );
        }
    }
}
