//! The two languages of Terraform 0.11: a configuration syntax that holds only literals, and an interpolation
//! language inside its strings.
//!
//! Interpolations use a small part of the later syntax tree. A whole dotted name, such as `a_b.c.*.id`, is one
//! [`ExprKind::Name`](super::ExprKind::Name) there.

mod configuration;
mod faults;
mod interpolation;
mod json;
#[cfg(test)]
mod tests;

use std::rc::Rc;

pub use configuration::{integer, parse_expression, parse_items, parse_raw};

use super::{Expr, Name};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

// Both grammars spell this number out.
const _: () = assert!(crate::limits::NESTING == 128);

/// An argument or a block, which are the same thing: `a "b" { … }` means `a = { b = { … } }`.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub key: Key,
    pub labels: Vec<Key>,
    pub value: Node,
}

/// It has an expression only if it is written in quotes and has a `$` in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    pub name: Name,
    pub template: Option<Rc<Node>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub kind: NodeKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum NodeKind {
    Int(i64),
    Float(f64),
    Bool(bool),
    /// Some places, such as a variable's default, take the text as it stands, and never meet the template's mistakes.
    String {
        text: Rc<str>,
        template: Result<Expr, Box<Diagnostic>>,
    },
    List(Vec<Node>),
    Object(Vec<Item>),
}

impl Item {
    pub fn name(&self) -> &str {
        &self.key.name.text
    }

    /// The key and labels, without the value.
    pub fn header(&self) -> Span {
        self.key.name.span.to(self.labels.last().unwrap_or(&self.key).name.span)
    }
}

impl Node {
    pub fn as_str(&self) -> Option<&str> {
        if let NodeKind::String { text, .. } = &self.kind { Some(text) } else { None }
    }

    pub fn as_items(&self) -> Option<&[Item]> {
        if let NodeKind::Object(items) = &self.kind { Some(items) } else { None }
    }

    /// The template of every string in here, keys included.
    pub fn templates(&self) -> Vec<&Result<Expr, Box<Diagnostic>>> {
        match &self.kind {
            NodeKind::String { template, .. } => vec![template],
            NodeKind::List(nodes) => nodes.iter().flat_map(Node::templates).collect(),
            NodeKind::Object(items) => items
                .iter()
                .flat_map(|item| item.key.template.as_deref().into_iter().chain([&item.value]))
                .flat_map(Node::templates)
                .collect(),
            _ => Vec::new(),
        }
    }
}
