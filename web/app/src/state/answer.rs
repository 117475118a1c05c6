//! A view, with the query that it answers.

use knownafter_view::{EXPRESSION_FILE, Query, View};

use super::Document;

#[derive(Debug, PartialEq)]
pub struct Answer {
    pub query: Query,
    pub view: View,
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
