//! Builds quoted strings, heredocs and template files.
//!
//! Strip markers act first, then a `<<-` heredoc loses its indentation, and only then are directives paired up.

use unicode_segmentation::UnicodeSegmentation;

use super::builder::{Builder, on_line};
use super::grammar::{Pair, Rule};
use super::{Expr, ExprKind, TemplatePart, escapes};
use crate::diagnostic::{Diagnostic, title};

enum Piece<'p> {
    /// Outside quotes it ends with its line, so a strip marker reaches no further than that.
    Text(String),
    /// An interpolation or a directive.
    Sequence(Pair<'p>),
}

type Pieces<'p> = std::vec::IntoIter<Piece<'p>>;

/// An `else`, `endif` or `endfor` directive.
struct Closer<'p> {
    word: Rule,
    directive: Pair<'p>,
}

impl Builder<'_> {
    pub fn template(&self, pair: Pair) -> Result<Expr, Diagnostic> {
        let span = self.span(&pair);
        let pieces = self.pieces(pair)?;
        let kind = match pieces.as_slice() {
            [Piece::Sequence(only)] if only.as_rule() == Rule::interpolation => {
                ExprKind::Wrapped(self.inner_expression(only.clone())?.into())
            }
            _ => match self.parts(&mut pieces.into_iter())? {
                (_, Some(stray)) => return Err(self.misplaced(&stray, None)),
                (parts, None) => match parts.as_slice() {
                    [] => ExprKind::String("".into()),
                    [TemplatePart::Text(text)] => ExprKind::String(text.clone()),
                    _ => ExprKind::Template(parts),
                },
            },
        };
        Ok(Expr { kind, span })
    }

    fn pieces<'p>(&self, template: Pair<'p>) -> Result<Vec<Piece<'p>>, Diagnostic> {
        let indented = template.as_rule() == Rule::heredoc && template.as_str().starts_with("<<-");
        let mut pieces = Vec::new();
        for part in template.into_inner() {
            match (part.as_rule(), pieces.last_mut()) {
                (Rule::line_break, Some(Piece::Text(line))) if !line.ends_with('\n') => line.push_str(part.as_str()),
                (Rule::line_break | Rule::raw_text | Rule::after_return, _) => {
                    pieces.push(Piece::Text(escapes::raw(part.as_str())))
                }
                (Rule::quoted_text, _) => pieces.push(Piece::Text(self.quoted(&part)?)),
                (Rule::interpolation | Rule::directive, _) => pieces.push(Piece::Sequence(part)),
                _ => {}
            }
        }
        apply_strip_markers(&mut pieces);
        if indented {
            remove_indentation(&mut pieces);
        }
        Ok(pieces)
    }

    /// Reads up to a directive that closes something, or else to the end.
    fn parts<'p>(&self, pieces: &mut Pieces<'p>) -> Result<(Vec<TemplatePart>, Option<Closer<'p>>), Diagnostic> {
        let mut parts = Vec::new();
        loop {
            parts.extend(joined_text(pieces).map(|text| TemplatePart::Text(text.into())));
            let Some(Piece::Sequence(sequence)) = pieces.next() else { return Ok((parts, None)) };
            let span = self.span(&sequence);
            let inside = self.required(sequence.clone().into_inner().next())?;
            parts.push(match inside.as_rule() {
                Rule::expression => TemplatePart::Interpolation(self.expression(inside)?, span),
                Rule::filter => self.deeper(1, span, || self.if_directive(&sequence, inside, pieces))?,
                Rule::for_head => self.deeper(1, span, || self.for_directive(&sequence, inside, pieces))?,
                word => return Ok((parts, Some(Closer { word, directive: sequence }))),
            });
        }
    }

    fn if_directive(&self, opener: &Pair, filter: Pair, pieces: &mut Pieces) -> Result<TemplatePart, Diagnostic> {
        let condition = self.inner_expression(filter)?;
        let (then, mut closer) = self.section(opener, &[Rule::word_else, Rule::word_endif], pieces)?;
        let mut otherwise = Vec::new();
        if closer.word == Rule::word_else {
            (otherwise, closer) = self.section(opener, &[Rule::word_endif], pieces)?;
        }
        Ok(TemplatePart::If { condition, then, otherwise, span: self.span(opener).to(self.span(&closer.directive)) })
    }

    fn for_directive(&self, opener: &Pair, head: Pair, pieces: &mut Pieces) -> Result<TemplatePart, Diagnostic> {
        let head = self.for_head(head)?;
        let (body, closer) = self.section(opener, &[Rule::word_endfor], pieces)?;
        Ok(TemplatePart::For { head, body, span: self.span(opener).to(self.span(&closer.directive)) })
    }

    /// The parts from an opening directive to one of the `closers`.
    fn section<'p>(
        &self,
        opener: &Pair,
        closers: &[Rule],
        pieces: &mut Pieces<'p>,
    ) -> Result<(Vec<TemplatePart>, Closer<'p>), Diagnostic> {
        let needed = if closers.contains(&Rule::word_endif) { "if" } else { "for" };
        match self.parts(pieces)? {
            (parts, Some(closer)) if closers.contains(&closer.word) => Ok((parts, closer)),
            (_, Some(closer)) => Err(self.misplaced(&closer, Some((needed, opener)))),
            (_, None) => {
                let detail = format!("The template ends while this `{needed}` is still open.");
                let hint = format!("Close it with `%{{ end{needed} }}`.");
                Err(Diagnostic::error("Unexpected end of template", detail).hint(hint).at(self.span(opener)))
            }
        }
    }

    fn misplaced(&self, closer: &Closer, open: Option<(&str, &Pair)>) -> Diagnostic {
        let (word, belongs_to) = match closer.word {
            Rule::word_else => ("else", "if"),
            Rule::word_endif => ("endif", "if"),
            _ => ("endfor", "for"),
        };
        let detail = match open {
            Some((needed, opener)) => {
                let line = on_line(self.text, opener.as_span().start());
                format!("The `{needed}`{line} needs `%{{ end{needed} }}` here, not `{word}`.")
            }
            None => format!("This `{word}` has no `%{{ {belongs_to} … }}` before it."),
        };
        Diagnostic::error(title!("Unexpected {word} directive"), detail).at(self.span(&closer.directive))
    }
}

/// Takes the text up to the next sequence, if there is any.
fn joined_text(pieces: &mut Pieces) -> Option<String> {
    let mut joined: Option<String> = None;
    while let [Piece::Text(text), ..] = pieces.as_slice() {
        joined.get_or_insert_default().push_str(text);
        pieces.next();
    }
    joined
}

fn apply_strip_markers(pieces: &mut [Piece]) {
    for second in 1..pieces.len() {
        match &mut pieces[second - 1..=second] {
            [Piece::Text(text), Piece::Sequence(next)] if next.as_str()[2..].starts_with('~') => {
                text.truncate(text.trim_end().len());
            }
            [Piece::Sequence(last), Piece::Text(text)] if last.as_str().ends_with("~}") => {
                *text = text.trim_start().to_owned();
            }
            _ => {}
        }
    }
}

/// A line whose newline was stripped has joined the next, and so that one keeps its indentation.
fn remove_indentation(pieces: &mut [Piece]) {
    let mut lines = Vec::new();
    let mut at_line_start = true;
    for piece in pieces {
        match piece {
            Piece::Sequence(_) if at_line_start => return,
            Piece::Sequence(_) => {}
            Piece::Text(text) => {
                let starts_line = std::mem::replace(&mut at_line_start, text.ends_with('\n'));
                let blank = at_line_start && text.trim().is_empty();
                if starts_line && !blank {
                    lines.push(text);
                }
            }
        }
    }
    let indentation = |line: &str| line[..line.len() - line.trim_start().len()].graphemes(true).count();
    let least = lines.iter().map(|line| indentation(line)).min().unwrap_or(0);
    for line in lines {
        let bytes: usize = line.graphemes(true).take(least).map(str::len).sum();
        line.drain(..bytes);
    }
}
