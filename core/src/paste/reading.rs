//! What a piece of text is to the parser. A paste names no release, so the newest one reads it.

use crate::profile::{Profile, Rules};
use crate::source::FileId;
use crate::syntax::{Body, Expr, labels_of_block, parse_body, parse_expression};

pub fn body(text: &str) -> Option<Body> {
    parse_body(FileId::default(), text, &Rules::new(Profile::newest())).ok()
}

pub fn expression(text: &str) -> Option<Expr> {
    parse_expression(FileId::default(), text, &Rules::new(Profile::newest())).ok()
}

/// It parses, and has no argument outside a block.
pub fn is_configuration(text: &str) -> bool {
    body(text).is_some_and(|body| body.attributes.is_empty())
}

/// `resource "a" "b" {`, with or without more after the brace.
pub fn starts_block(line: &str) -> bool {
    let header = line.split_once('{').map_or("", |(header, _)| header);
    let mut words = header.split_whitespace();
    words.next().is_some_and(|kind| labels_of_block(kind).is_some()) && words.count() <= 2 && !header.contains('=')
}
