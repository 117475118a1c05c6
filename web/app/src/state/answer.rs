//! A view, with the query that it answers.

use std::rc::Rc;

use knownafter_view::{EXPRESSION_FILE, Query, View};

use super::{Document, Origin};

pub struct Answer {
    /// What was open when it was asked for.
    pub origin: Rc<Origin>,
    pub query: Query,
    pub view: View,
}

/// An answer is never changed, so identity is enough to tell when to draw again.
impl PartialEq for Answer {
    fn eq(&self, other: &Answer) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Answer {
    /// Whether this answer's places hold in `document`, which may have been edited since.
    pub fn describes(&self, document: &Document) -> bool {
        let scenario = &self.query.scenario;
        let text = match document.path.as_str() {
            EXPRESSION_FILE => Some(&scenario.expression),
            path => scenario.files.get(path),
        };
        text.is_some_and(|text| *text == *document.text)
    }
}
