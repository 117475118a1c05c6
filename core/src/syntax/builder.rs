//! What the parts of the tree builder share.

use std::cell::Cell;

use super::Name;
use super::grammar::{Pair, unreadable};
use super::scanner::too_deep;
use crate::limits;
use crate::problem::Problem;
use crate::source::{FileId, Span};

/// Makes a syntax tree from the pairs of a text that has no faults.
pub struct Builder<'t> {
    pub file: FileId,
    pub text: &'t str,
    /// Levels that the grammar reads flat but the tree nests: prefixes, conditionals, splats and directives.
    depth: Cell<usize>,
}

impl<'t> Builder<'t> {
    pub fn new(file: FileId, text: &'t str) -> Builder<'t> {
        Builder { file, text, depth: Cell::new(0) }
    }

    /// Tight only for a rule that ends in a required token. Others take in the space after them.
    pub fn span(&self, pair: &Pair) -> Span {
        Span::new(self.file, pair.as_span().start(), pair.as_span().end())
    }

    pub fn name(&self, pair: &Pair) -> Name {
        Name { text: pair.as_str().into(), span: self.span(pair) }
    }

    /// A part that the grammar guarantees.
    pub fn required<T>(&self, part: Option<T>) -> Result<T, Problem> {
        part.ok_or_else(|| unreadable(self.file))
    }

    /// Builds something that lies `levels` further down in the tree.
    pub fn deeper<T>(&self, levels: usize, at: Span, build: impl FnOnce() -> Result<T, Problem>) -> Result<T, Problem> {
        let outer = self.depth.get();
        if outer + levels > limits::NESTING {
            return Err(too_deep().at(at));
        }
        self.depth.set(outer + levels);
        let built = build();
        self.depth.set(outer);
        built
    }
}

/// The line that a byte is on, counting from 1.
pub fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|byte| *byte == b'\n').count() + 1
}
