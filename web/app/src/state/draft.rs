//! What the user has written: files, an expression and assumptions.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};

use knownafter_view::{EXPRESSION_FILE, Phase, Scenario, UnknownRow};

use super::{Change, Entry};
use crate::examples::Example;

/// Follows a document through renames, and is never used again. The editor keeps undo histories by it.
pub type DocumentId = u32;

/// A file, or the contents of the expression box.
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
        Document { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), path: path.to_owned(), text: text.into(), revision: 0 }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    /// What the user started from.
    pub origin: &'static Example,
    /// Never empty.
    files: Vec<Document>,
    open: usize,
    pub expression: Document,
    pub assumptions: BTreeMap<String, Entry>,
    pub exists: BTreeMap<String, bool>,
    pub what_if: BTreeSet<String>,
    pub profile: String,
    pub phase: Phase,
}

impl Draft {
    pub fn of(example: &'static Example) -> Draft {
        Draft {
            origin: example,
            files: example.files.iter().map(|(path, text)| Document::new(path, text)).collect(),
            open: 0,
            expression: Document::new(EXPRESSION_FILE, ""),
            assumptions: BTreeMap::new(),
            exists: BTreeMap::new(),
            what_if: BTreeSet::new(),
            profile: example.profile.to_owned(),
            phase: example.phase,
        }
    }

    pub fn scenario(&self, now: u32, seed: u32) -> Scenario {
        Scenario {
            files: self.files.iter().map(|file| (file.path.clone(), file.text.to_string())).collect(),
            expression: self.expression.text.to_string(),
            phase: self.phase,
            assumptions: self
                .assumptions
                .iter()
                .map(|(address, entry)| (address.clone(), entry.assumption()))
                .collect(),
            exists: self.exists.clone(),
            what_if: self.what_if.clone(),
            forgiving: true,
            now,
            seed,
        }
    }

    pub fn files(&self) -> &[Document] {
        &self.files
    }

    pub fn open_file(&self) -> &Document {
        &self.files[self.open]
    }

    pub fn document(&self, path: &str) -> Option<&Document> {
        self.files.iter().chain([&self.expression]).find(|document| document.path == path)
    }

    pub fn document_mut(&mut self, id: DocumentId) -> Option<&mut Document> {
        self.files.iter_mut().chain([&mut self.expression]).find(|document| document.id == id)
    }

    /// Whether it holds anything that the user typed.
    pub fn is_edited(&self) -> bool {
        let files = self.files.iter().map(|file| (file.path.as_str(), &*file.text));
        !files.eq(self.origin.files.iter().copied()) || !self.expression.text.is_empty() || !self.assumptions.is_empty()
    }

    pub fn open(&mut self, path: &str) {
        self.open = self.files.iter().position(|file| file.path == path).unwrap_or(self.open);
    }

    /// Adds and opens a file, under another name if its own is taken.
    pub fn add(&mut self, mut file: Document) {
        while self.document(&file.path).is_some() {
            file.path.insert_str(file.path.rfind('/').map_or(0, |slash| slash + 1), "restored-");
        }
        self.open = self.files.len();
        self.files.push(file);
    }

    pub fn remove_open_file(&mut self) -> Option<Document> {
        let removed = (self.files.len() > 1).then(|| self.files.remove(self.open))?;
        self.open = self.open.min(self.files.len() - 1);
        Some(removed)
    }

    pub fn assume(&mut self, row: &UnknownRow, change: Change) {
        self.assumptions.entry(row.address.clone()).or_insert_with(|| Entry::new(&row.ty)).change(change);
        self.assumptions.retain(|_, entry| !entry.is_blank());
    }

    /// Says why `path` cannot name a new file, or the file being renamed.
    pub fn check_path(&self, path: &str, renamed: Option<DocumentId>) -> Result<(), &'static str> {
        if path.contains(['\\', '<', '>']) || path.split('/').any(|part| matches!(part, "" | "." | "..")) {
            Err("Use a relative path, such as outputs.tf or store/main.tf.")
        } else if self.document(path).is_some_and(|other| Some(other.id) != renamed) {
            Err("Another file has this name.")
        } else {
            Ok(())
        }
    }
}
