//! A `count` of the wrong type, and a `for_each` whose keys are not known strings.

use super::scene::Scene;
use super::{Aim, Candidate};
use crate::config::EntryKind;
use crate::source::Span;
use crate::syntax::{AccessKind, Block, ExprKind};
use crate::value::{Type, Value};

pub fn propose(scene: &Scene) -> Vec<Candidate> {
    match scene.entry.kind {
        EntryKind::Repetition(_) if scene.is_whole() && scene.entry.id.ends_with("count") => count(scene),
        EntryKind::Repetition(_) if scene.is_whole() && scene.entry.error().is_some() => {
            for_each(scene).into_iter().collect()
        }
        _ => Vec::new(),
    }
}

fn count(scene: &Scene) -> Vec<Candidate> {
    let written = scene.text(scene.expr.span);
    match scene.value(scene.expr.span).map(Value::ty) {
        Some(Type::Bool) => vec![scene.replace("Turn the bool into a number", format!("{written} ? 1 : 0"), Aim::Mend)],
        Some(Type::String) => {
            let explicit = scene.replace("Convert the string yourself", format!("tonumber({written})"), Aim::Mend);
            number_variable(scene).into_iter().chain([explicit]).collect()
        }
        _ => Vec::new(),
    }
}

fn number_variable(scene: &Scene) -> Option<Candidate> {
    let ExprKind::Traversal(base, accesses) = &scene.expr.kind else { return None };
    let [access] = &accesses[..] else { return None };
    let AccessKind::Attribute(name) = &access.kind else { return None };
    let is_it = |block: &&&Block| {
        &*block.kind.text == "variable" && block.labels.first().is_some_and(|label| label.text == *name)
    };
    let body = &scene.blocks.iter().find(is_it).filter(|_| scene.text(base.span) == "var")?.body;
    let (span, replacement) =
        match (body.attributes.iter().find(|attribute| &*attribute.name.text == "type"), body.attributes.first()?) {
            (Some(ty), _) => (ty.name.span.to(ty.value.span), "type    = number"),
            (None, first) => (Span { end: first.name.span.start, ..first.name.span }, "type    = number\n  "),
        };
    Some(Candidate {
        summary: "Give the variable the type that it is used as",
        span,
        replacement: replacement.to_owned(),
        aim: Aim::Mend,
    })
}

fn for_each(scene: &Scene) -> Option<Candidate> {
    const BY_POSITION: &str = "Key the instances by position, which is known, and read the value from `each.value`";
    let (written, value) = (scene.text(scene.expr.span), scene.value(scene.expr.span)?);
    let is_ordered =
        |span| scene.value(span).is_some_and(|list| list.is_known() && list.ty().is_sequence() && !list.ty().is_set());
    let by_position = |list: &str| format!("{{ for index, value in {list} : tostring(index) => value }}");
    let (summary, replacement) = match &scene.expr.kind {
        _ if is_ordered(scene.expr.span) && value.is_wholly_known() => {
            ("Make a set of the list", format!("toset({written})"))
        }
        _ if is_ordered(scene.expr.span) => (BY_POSITION, by_position(written)),
        ExprKind::Call(call) => match (&*call.name.text, call.arguments.first()?.span) {
            ("toset", list) if is_ordered(list) => (BY_POSITION, by_position(scene.text(list))),
            ("try", first) => {
                ("Drop `try`, which hides the known keys while a value is unknown", scene.text(first).to_owned())
            }
            _ => return None,
        },
        ExprKind::For(parts) if is_ordered(parts.head.collection.span) && parts.filter.is_none() && !parts.groups => {
            let index = parts.head.key.as_ref().map_or("index", |key| &key.text);
            let (name, list, element) =
                (&parts.head.value.text, scene.text(parts.head.collection.span), scene.text(parts.value.span));
            (BY_POSITION, format!("{{ for {index}, {name} in {list} : tostring({index}) => {element} }}"))
        }
        _ => return None,
    };
    Some(scene.replace(summary, replacement, Aim::Mend))
}
