//! `resource`, `data` and `ephemeral` blocks.

use super::{Condition, Loader, Repetition, shape};
use crate::addr::{Mode, Name};
use crate::diagnostic::{Diagnostic, title};
use crate::source::Span;
use crate::syntax::{Attribute, Block, Body, Expr, ExprKind};

pub struct Resource<'a> {
    pub block: &'a Block,
    pub mode: Mode,
    /// `aws_instance`
    pub kind: &'a str,
    pub name: Name,
    pub span: Span,
    pub repetition: Repetition<'a>,
    pub depends_on: Option<&'a Expr>,
    /// What the provider is given: everything but Terraform's own arguments and blocks.
    pub contents: Contents<'a>,
    pub preconditions: Vec<Condition<'a>>,
    pub postconditions: Vec<Condition<'a>>,
}

#[derive(Default)]
pub struct Contents<'a> {
    pub arguments: Vec<&'a Attribute>,
    pub blocks: Vec<NestedBlock<'a>>,
}

pub struct NestedBlock<'a> {
    pub name: &'a str,
    pub span: Span,
    /// For a `dynamic` block, the name of its iterator, and its `for_each`.
    pub dynamic: Option<(&'a str, &'a Expr)>,
    pub contents: Contents<'a>,
}

impl<'a> Contents<'a> {
    /// Every expression, with the iterators that are in scope around it.
    pub fn expressions(&self) -> Vec<(&'a Expr, Vec<&'a str>)> {
        let mut found: Vec<_> = self.arguments.iter().map(|argument| (&argument.value, Vec::new())).collect();
        for block in &self.blocks {
            found.extend(block.dynamic.map(|(_, collection)| (collection, Vec::new())));
            for (expr, mut iterators) in block.contents.expressions() {
                iterators.extend(block.dynamic.map(|(iterator, _)| iterator));
                found.push((expr, iterators));
            }
        }
        found
    }
}

impl<'a> Loader<'_> {
    pub(super) fn resource(&mut self, block: &'a Block, mode: Mode) -> Resource<'a> {
        let (kind, name, body) = (&block.labels[0], &block.labels[1], &block.body);
        let noun = if mode == Mode::Data { ["data source", "data resource"] } else { ["resource type", "resource"] };
        self.check_name(kind, title!("Invalid {} name", noun[0]));
        self.check_name(name, title!("Invalid {} name", noun[1]));
        let lifecycles = body.blocks_of("lifecycle");
        let checks: Vec<_> =
            lifecycles.flat_map(|block| self.check_shape(&block.body, &shape::LIFECYCLE, block.header())).collect();
        let mut conditions =
            |kind: &str| self.conditions(checks.iter().copied().filter(|block| *block.kind.text == *kind));
        let (preconditions, postconditions) = (conditions("precondition"), conditions("postcondition"));
        let own = ["count", "for_each", "provider", "depends_on", "lifecycle", "provisioner", "connection"];
        Resource {
            block,
            mode,
            kind: &kind.text,
            name: Name::Resource(mode, kind.text.clone(), name.text.clone()),
            span: block.header(),
            repetition: self.repetition(body),
            depends_on: body.attribute("depends_on"),
            contents: self.contents(body, &own),
            preconditions,
            postconditions,
        }
    }

    fn contents(&mut self, body: &'a Body, skipped: &[&str]) -> Contents<'a> {
        let blocks = body.blocks.iter().filter(|block| !skipped.contains(&&*block.kind.text));
        Contents {
            arguments: body.attributes.iter().filter(|argument| !skipped.contains(&&*argument.name.text)).collect(),
            blocks: blocks.filter_map(|block| self.nested(block)).collect(),
        }
    }

    fn nested(&mut self, block: &'a Block) -> Option<NestedBlock<'a>> {
        let span = block.header();
        if &*block.kind.text != "dynamic" {
            return Some(NestedBlock {
                name: &block.kind.text,
                span,
                dynamic: None,
                contents: self.contents(&block.body, &[]),
            });
        }
        let mut missing =
            |title: &'static str, detail: &str| self.problems.push(Diagnostic::error(title, detail).at(span));
        let (Some(name), Some(collection)) = (block.labels.first(), block.body.attribute("for_each")) else {
            let title = if block.labels.is_empty() { "Missing type for dynamic" } else { "Missing required argument" };
            missing(title, "A `dynamic` block needs the name of the block to make, and a `for_each`.");
            return None;
        };
        let Some(content) = block.body.blocks_of("content").next() else {
            missing("Missing dynamic content block", "A `dynamic` block needs a `content` block, which it repeats.");
            return None;
        };
        let iterator = match block.body.attribute("iterator") {
            None => &name.text,
            Some(Expr { kind: ExprKind::Name(iterator), .. }) => iterator,
            Some(_) => {
                missing("Invalid expression", "`iterator` takes a bare name, with no quotes.");
                return None;
            }
        };
        let contents = self.contents(&content.body, &[]);
        Some(NestedBlock { name: &name.text, span, dynamic: Some((iterator, collection)), contents })
    }
}
