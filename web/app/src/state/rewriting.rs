//! Changes that the page makes to the user's text, each of which can be taken back.

use std::mem;

use knownafter_view::Fix;

use super::{Document, DocumentId, Navigation, State};

/// The last such change.
#[derive(Clone)]
pub struct Rewrite {
    pub what: &'static str,
    before: Document,
}

impl State {
    /// Does nothing if the text has changed since the fix was checked.
    pub(super) fn apply_fix(&mut self, fix: &Fix) {
        let is_checked = |document: &&Document| self.shown.as_ref().is_some_and(|answer| answer.describes(document));
        let Some(document) = self.draft.document(&fix.place.file).filter(is_checked).cloned() else { return };
        let mut units: Vec<u16> = document.text.encode_utf16().collect();
        units.splice(fix.place.from as usize..fix.place.to as usize, fix.replacement.encode_utf16());
        self.pin_focus();
        self.draft.open(&document.path);
        self.rewrite(document.id, &String::from_utf16_lossy(&units), "The fix is applied.");
    }

    pub(super) fn try_expression(&mut self, text: &str, profile: String) {
        self.navigation = Navigation::default();
        self.draft.profile = profile;
        self.rewrite(self.draft.expression.id, text, "The example is in the expression box.");
    }

    pub(super) fn undo_rewrite(&mut self) {
        if let Some(Rewrite { before, .. }) = self.rewrite.take() {
            self.rewrite(before.id, &before.text, "");
            self.rewrite = None;
        }
    }

    fn rewrite(&mut self, id: DocumentId, text: &str, what: &'static str) {
        if let Some(document) = self.draft.document_mut(id) {
            let rewritten = Document { text: text.into(), revision: document.revision + 1, ..document.clone() };
            self.rewrite = Some(Rewrite { what, before: mem::replace(document, rewritten) });
        }
    }
}
