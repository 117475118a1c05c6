//! What the parts of the tree builder share.

use std::cell::Cell;

use super::grammar::{Pair, unreadable};
use super::scanner::too_deep;
use super::text::Text;
use super::{Name, escapes};
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::source::{FileId, Span};

/// Makes a syntax tree from the pairs of a text that has no faults.
pub struct Builder<'t> {
    pub file: FileId,
    pub text: &'t str,
    /// Set where the text is the inside of a JSON string, whose escapes move everything after them.
    string: Option<&'t Text>,
    /// Levels that the grammar reads flat but the tree nests: prefixes, conditionals, splats and directives.
    depth: Cell<usize>,
}

impl<'t> Builder<'t> {
    pub fn new(file: FileId, text: &'t str) -> Builder<'t> {
        Builder { file, text, string: None, depth: Cell::new(0) }
    }

    pub fn inside(string: &'t Text) -> Builder<'t> {
        Builder { string: Some(string), ..Builder::new(string.span.file, &string.decoded) }
    }

    /// Tight only for a rule that ends in a required token. Others take in the space after them.
    pub fn span(&self, pair: &Pair) -> Span {
        self.locate(pair.as_span().start(), pair.as_span().end())
    }

    fn locate(&self, start: usize, end: usize) -> Span {
        self.string.map_or(Span::new(self.file, start, end), |string| string.locate(start, end))
    }

    /// Text between quotes, after its escapes.
    pub fn quoted(&self, pair: &Pair) -> Result<String, Diagnostic> {
        let start = pair.as_span().start();
        escapes::quoted(pair.as_str(), |escape| self.locate(start + escape.start, start + escape.end))
    }

    pub fn name(&self, pair: &Pair) -> Name {
        Name { text: pair.as_str().into(), span: self.span(pair) }
    }

    /// A part that the grammar guarantees.
    pub fn required<T>(&self, part: Option<T>) -> Result<T, Diagnostic> {
        part.ok_or_else(|| unreadable(self.file))
    }

    /// Builds something that lies `levels` further down in the tree.
    pub fn deeper<T>(
        &self,
        levels: usize,
        at: Span,
        build: impl FnOnce() -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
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

/// " on line 3", or nothing for a text of one line, such as an expression or a JSON string.
pub fn on_line(text: &str, offset: usize) -> String {
    let line = text.bytes().take(offset).filter(|byte| *byte == b'\n').count() + 1;
    if text.trim_end().contains('\n') { format!(" on line {line}") } else { String::new() }
}
