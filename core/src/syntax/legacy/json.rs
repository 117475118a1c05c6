//! JSON as 0.11 reads it: with no idea of what is a block, it takes any object of objects for labels.

use super::configuration::number;
use super::{Item, Key, Node, NodeKind, interpolation};
use crate::diagnostic::Diagnostic;
use crate::profile::Rules;
use crate::source::{FileId, Span};
use crate::syntax::Expr;
use crate::syntax::json::{self, Json, JsonKind, Property, Punctuation};
use crate::syntax::text::Text;

pub fn parse_items(file: FileId, text: &str, rules: &Rules) -> Result<Vec<Item>, Diagnostic> {
    let root = json::parse(file, text, Punctuation::Lax)?;
    let mut items = Vec::new();
    for property in properties(&root) {
        let labels = match property.key.decoded.as_str() {
            "resource" | "data" => 2,
            "variable" | "module" | "provider" => 1,
            _ => usize::MAX,
        };
        flatten(&key(property, rules), &[], labels, &property.value, &mut items, rules)?;
    }
    Ok(items)
}

fn properties(json: &Json) -> &[Property] {
    if let JsonKind::Object(properties) = &json.kind { properties } else { &[] }
}

/// Adds an item for each object that lies under the key and at most `room` further labels.
fn flatten(
    name: &Key,
    labels: &[Key],
    room: usize,
    value: &Json,
    items: &mut Vec<Item>,
    rules: &Rules,
) -> Result<(), Diagnostic> {
    let is_object = |json: &Json| matches!(json.kind, JsonKind::Object(_));
    match &value.kind {
        JsonKind::Array(all) if !all.is_empty() && all.iter().all(is_object) => {
            all.iter().try_for_each(|one| flatten(name, labels, room, one, items, rules))
        }
        JsonKind::Object(all) if room > 0 && !all.is_empty() && all.iter().all(|one| is_object(&one.value)) => {
            all.iter().try_for_each(|one| {
                // The key is written once for many blocks, so each takes its place from its own name.
                let (label, mut name) = (key(one, rules), name.clone());
                name.name.span = label.name.span;
                flatten(&name, &[labels, &[label]].concat(), room - 1, &one.value, items, rules)
            })
        }
        _ => {
            items.push(Item { key: name.clone(), labels: labels.to_vec(), value: node(value, rules)? });
            Ok(())
        }
    }
}

fn key(property: &Property, rules: &Rules) -> Key {
    let template = property.key.decoded.contains('$').then(|| string(&property.key, property.key.span, rules).into());
    Key { name: property.name(), template }
}

fn string(text: &Text, span: Span, rules: &Rules) -> Node {
    let template = interpolation::parse(text, rules).map(|template| Expr { span, ..template });
    Node { span, kind: NodeKind::String { text: text.decoded.as_str().into(), template: template.map_err(Box::new) } }
}

fn node(json: &Json, rules: &Rules) -> Result<Node, Diagnostic> {
    let span = json.span;
    let kind = match &json.kind {
        JsonKind::Null => return Ok(string(&Text::new(span), span, rules)),
        JsonKind::String(text) => return Ok(string(text, span, rules)),
        JsonKind::Bool(truth) => NodeKind::Bool(*truth),
        JsonKind::Number(written) => number(written).map_err(|problem| problem.at(span))?,
        JsonKind::Array(all) => NodeKind::List(all.iter().map(|one| element(one, rules)).collect::<Result<_, _>>()?),
        JsonKind::Object(all) => {
            let mut items = Vec::new();
            all.iter().try_for_each(|one| flatten(&key(one, rules), &[], usize::MAX, &one.value, &mut items, rules))?;
            NodeKind::Object(items)
        }
    };
    Ok(Node { kind, span })
}

fn element(json: &Json, rules: &Rules) -> Result<Node, Diagnostic> {
    if let JsonKind::Null = json.kind {
        let problem =
            Diagnostic::error("Unexpected token while parsing list", "Terraform 0.11 takes no `null` in a list.");
        return Err(problem.at(json.span));
    }
    node(json, rules)
}
