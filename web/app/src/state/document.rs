//! A file, or the contents of the expression box.

use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};

/// Follows a document through renames, and is never used again. The editor keeps undo histories by it.
pub type DocumentId = u32;

#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    pub id: DocumentId,
    pub path: String,
    pub text: Rc<str>,
    /// Counts the changes that the page made, as opposed to the editor, which has to be told of them.
    pub revision: u32,
}

impl Document {
    pub fn new(path: &str, text: &str) -> Document {
        static NEXT_ID: AtomicU32 = AtomicU32::new(0);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        Document { id, path: path.to_owned(), text: as_edited(text), revision: 0 }
    }

    /// `None` unless this is text that the editor would leave just as it is.
    pub fn verbatim(path: &str, bytes: &[u8]) -> Option<Document> {
        let text = str::from_utf8(bytes).ok().filter(|text| !text.contains(['\r', '\0', '\u{feff}']))?;
        Some(Document::new(path, text))
    }

    pub fn rewrite(&mut self, text: &str) {
        self.text = as_edited(text);
        self.revision += 1;
    }
}

/// The editor has one kind of line break, and the engine's offsets must count the same text.
fn as_edited(text: &str) -> Rc<str> {
    text.replace("\r\n", "\n").replace('\r', "\n").into()
}
