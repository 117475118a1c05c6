//! The function reference and the editor's completions, both from the functions' declarations.

use std::collections::BTreeMap;

use knownafter_view::{Completion, FunctionDoc, Scenario};

use super::compare::rule_view;
use super::text::prose;
use super::versions::range_label;
use crate::functions::{self, Body, Function, Parameter, When};
use crate::legacy;
use crate::problem::{code, listed};
use crate::profile::{PROFILES, Profile, Rule, Rules, rules};
use crate::syntax::{self, TokenKind, is_identifier};

fn documented() -> impl Iterator<Item = &'static Function> {
    functions::all().values().filter(|function| !function.example.is_empty())
}

/// Every function, in order of name.
pub fn function_reference() -> Vec<FunctionDoc> {
    let document = |function: &Function| {
        let releases: Vec<_> =
            PROFILES.iter().filter(|profile| profile.is_recorded() && is_in(function, profile)).collect();
        let newest = releases
            .iter()
            .copied()
            .find(|profile| *profile == Profile::newest())
            .or(releases.last().copied())
            .unwrap_or(Profile::newest());
        let is_about_it = |rule: &&Rule| {
            let mentions = |text: &str| {
                text.contains(&format!("`{}`", function.name)) || text.contains(&format!("`{}(", function.name))
            };
            function.since != Some(rule) && (mentions(rule.before) || mentions(rule.after))
        };
        let mut changes: Vec<&Rule> = rules::all().filter(is_about_it).collect();
        changes.sort_by_key(|rule| PROFILES.iter().position(|profile| profile.has(rule)));
        FunctionDoc {
            name: function.name.to_owned(),
            signature: typed_signature(function),
            summary: prose(&format!("{} {}.", code(function.name), function.summary)),
            releases: range_label(&releases),
            notes: notes(function, &Rules::new(newest)).iter().map(|note| prose(note)).collect(),
            changes: changes.into_iter().map(rule_view).collect(),
            example: function.example.to_owned(),
            example_profile: newest.id(),
        }
    };
    documented().map(document).collect()
}

fn is_in(function: &Function, profile: &Profile) -> bool {
    match function.name {
        _ if !profile.has(&rules::FIRST_CLASS_EXPRESSIONS) => legacy::has_function(function.name),
        "list" | "map" => !profile.has(&rules::LIST_AND_MAP_REMOVED),
        _ => function.since.is_none_or(|rule| profile.has(rule)),
    }
}

fn typed_signature(function: &Function) -> String {
    let typed = |parameter: &Parameter, more: &str| match parameter.ty.is_dynamic() {
        true => format!("{}{more}", parameter.name),
        false => format!("{}{more}: {}", parameter.name, parameter.ty),
    };
    let parameters: Vec<String> = function
        .parameters
        .iter()
        .map(|own| typed(own, ""))
        .chain(function.rest.iter().map(|rest| typed(rest, "…")))
        .collect();
    let result = function.result_type().filter(|ty| !ty.is_dynamic()).map(|ty| format!(" → {ty}"));
    format!("{}({}){}", function.name, parameters.join(", "), result.unwrap_or_default())
}

fn notes(function: &Function, rules: &Rules) -> Vec<String> {
    let all: Vec<&Parameter> = function.parameters.iter().chain(&function.rest).collect();
    if matches!(function.body, Body::Form(_)) {
        return vec!["A null passes through as a value. An unknown makes the result unknown.".to_owned()];
    }
    let note = |flag: fn(&Parameter) -> When, if_none: &str, if_all: &str, if_some: &str| {
        let refusing: Vec<String> = all
            .iter()
            .filter(|parameter| !flag(parameter).holds(rules))
            .map(|parameter| code(parameter.name))
            .collect();
        match refusing.len() {
            _ if all.is_empty() => None,
            0 => Some(if_none.to_owned()),
            count if count == all.len() => Some(if_all.to_owned()),
            _ => Some(if_some.replace("{}", &listed(refusing))),
        }
    };
    let unknown = note(
        |parameter| parameter.unknown,
        "It runs on unknown arguments too, and gives what can be known.",
        "An unknown argument makes the result unknown.",
        "An unknown {} makes the result unknown.",
    );
    let null =
        note(|parameter| parameter.null, "It accepts null.", "A null argument is an error.", "A null {} is an error.");
    unknown.into_iter().chain(null).collect()
}

/// The names that can be used in a file, and every function. It works on files that do not parse.
pub fn completions(scenario: &Scenario, file: &str) -> Vec<Completion> {
    let directory = |path: &'_ str| path.rsplit_once('/').map_or(String::new(), |(directory, _)| directory.to_owned());
    let siblings =
        scenario.files.iter().filter(|(path, _)| path.ends_with(".tf") && directory(path) == directory(file));
    let mut names: BTreeMap<String, &str> = siblings.flat_map(|(_, text)| declared_names(text)).collect();
    names.extend(
        ["count.index", "each.key", "each.value", "path.module", "terraform.workspace"]
            .map(|name| (name.to_owned(), "built in")),
    );
    let names =
        names.into_iter().map(|(label, kind)| Completion { apply: label.clone(), label, detail: kind.to_owned() });
    let calls = documented().map(|function| Completion {
        label: function.name.to_owned(),
        detail: function.signature()[function.name.len()..].to_owned(),
        apply: format!("{}(", function.name),
    });
    names.chain(calls).collect()
}

fn declared_names(text: &str) -> Vec<(String, &'static str)> {
    let tokens = syntax::tokens(text).into_iter().filter(|token| token.kind != TokenKind::Comment);
    let words: Vec<&str> =
        tokens.map(|token| text[token.range].trim_matches('"')).filter(|word| !word.is_empty()).collect();
    let (mut found, mut depth, mut in_locals) = (Vec::new(), 0usize, false);
    for at in 0..words.len() {
        match (depth, &words[at..]) {
            (_, ["{" | "${" | "%{" | "${~" | "%{~", ..]) => depth += 1,
            (_, ["}" | "~}", ..]) => depth = depth.saturating_sub(1),
            (0, ["variable", name, "{", ..]) => found.push((format!("var.{name}"), "variable")),
            (0, ["module", name, "{", ..]) => found.push((format!("module.{name}"), "module")),
            (0, ["resource", kind, name, "{", ..]) => found.push((format!("{kind}.{name}"), "resource")),
            (0, ["data", kind, name, "{", ..]) => found.push((format!("data.{kind}.{name}"), "data source")),
            (1, [name, "=", ..]) if in_locals && is_identifier(name) => found.push((format!("local.{name}"), "local")),
            _ => {}
        }
        in_locals = if depth == 0 { words[at] == "locals" } else { in_locals };
    }
    found
}
