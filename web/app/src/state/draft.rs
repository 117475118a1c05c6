//! What the user has written: files, an expression and assumptions.

use std::collections::{BTreeMap, BTreeSet};

use knownafter_link::Snapshot;
use knownafter_view::{EXPRESSION_FILE, Phase, Scenario, Tidied, UnknownRow};

use super::{Change, Document, DocumentId, Entry};

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    /// Never empty.
    files: Vec<Document>,
    open: usize,
    pub expression: Document,
    pub assumptions: BTreeMap<String, Entry>,
    /// Counts the changes that the page made to the assumptions, whose fields otherwise keep their own text.
    pub revision: u32,
    pub exists: BTreeMap<String, bool>,
    pub what_if: BTreeSet<String>,
    pub profile: String,
    pub phase: Phase,
    now: u32,
    seed: u32,
}

impl Draft {
    pub fn of(snapshot: &Snapshot) -> Draft {
        let assumptions = snapshot.assumptions.clone().into_iter();
        let mut draft = Draft {
            files: Vec::new(),
            open: 0,
            expression: Document::new(EXPRESSION_FILE, &snapshot.expression),
            assumptions: assumptions.map(|(address, assumed)| (address, Entry::saying(assumed.into()))).collect(),
            revision: 0,
            exists: snapshot.exists.clone(),
            what_if: snapshot.what_if.clone(),
            profile: snapshot.profile.clone(),
            phase: snapshot.phase.into(),
            now: snapshot.now,
            seed: snapshot.seed,
        };
        for (path, text) in &snapshot.files {
            draft.add(Document::new(path, text));
        }
        if draft.files.is_empty() {
            draft.add(Document::new("main.tf", ""));
        }
        draft.open = snapshot.open.min(draft.files.len() - 1);
        draft
    }

    pub fn snapshot(&self) -> Snapshot {
        let assumptions = self.assumptions.iter();
        Snapshot {
            files: self.texts().collect(),
            open: self.open,
            expression: self.expression.text.to_string(),
            assumptions: assumptions.map(|(address, entry)| (address.clone(), entry.assumption().into())).collect(),
            exists: self.exists.clone(),
            what_if: self.what_if.clone(),
            profile: self.profile.clone(),
            phase: self.phase.into(),
            now: self.now,
            seed: self.seed,
            ..Snapshot::default()
        }
    }

    pub fn scenario(&self) -> Scenario {
        let assumptions = self.assumptions.iter();
        Scenario {
            files: self.texts().collect(),
            expression: self.expression.text.to_string(),
            phase: self.phase,
            assumptions: assumptions.map(|(address, entry)| (address.clone(), entry.assumption())).collect(),
            exists: self.exists.clone(),
            what_if: self.what_if.clone(),
            forgiving: true,
            now: self.now,
            seed: self.seed,
            ..Scenario::default()
        }
    }

    fn texts(&self) -> impl Iterator<Item = (String, String)> {
        self.files.iter().map(|file| (file.path.clone(), file.text.to_string()))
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

    /// Whether the two agree on all that a user types, as opposed to chooses.
    pub fn reads_as(&self, other: &Draft) -> bool {
        (&self.files, &self.expression, &self.assumptions) == (&other.files, &other.expression, &other.assumptions)
    }

    pub fn rewrite(&mut self, id: DocumentId, text: &str) {
        if let Some(document) = self.document_mut(id) {
            document.rewrite(text);
        }
    }

    /// Puts the parts of a paste where they belong. It had filled the document `id`.
    pub fn tidy(&mut self, id: DocumentId, tidied: &Tidied) {
        if id != self.expression.id {
            self.rewrite(id, &tidied.text);
        } else {
            self.expression.rewrite("");
            if !tidied.text.trim().is_empty() {
                self.add(Document::new("pasted.tf", &tidied.text));
            }
        }
        if let Some(expression) = &tidied.expression {
            self.expression.rewrite(expression);
        }
        for (address, assumption) in &tidied.assumptions {
            self.assumptions.insert(address.clone(), Entry::saying(assumption.clone()));
        }
        self.revision += 1;
    }

    /// Takes the text of an earlier state of this draft.
    pub fn go_back_to(&mut self, earlier: &Draft) {
        self.files.retain(|file| earlier.files.iter().any(|old| old.id == file.id));
        self.open = earlier.open;
        for old in earlier.files.iter().chain([&earlier.expression]) {
            self.rewrite(old.id, &old.text);
        }
        self.assumptions.clone_from(&earlier.assumptions);
        self.revision += 1;
    }

    pub fn open(&mut self, path: &str) {
        self.open = self.files.iter().position(|file| file.path == path).unwrap_or(self.open);
    }

    /// Adds and opens a file, under another name if its own is taken.
    pub fn add(&mut self, mut file: Document) {
        if self.document(&file.path).is_some() {
            // An id is never used twice, so this name is as good as free.
            file.path.insert_str(file.path.rfind('/').map_or(0, |slash| slash + 1), &format!("copy{}-", file.id));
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
