//! One file's syntax trees, shared among profiles and kept from one scenario to the next.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use knownafter_view::files::is_configuration;

use crate::diagnostic::Diagnostic;
use crate::profile::{Profile, Rules, Shared};
use crate::source::{File, FileId};
use crate::syntax::{Body, Fault, Mended, json, mend, parse_body};

pub type Parsed = Rc<Result<Body, Diagnostic>>;

type Parses = Shared<Result<Body, Diagnostic>>;

pub struct Reading {
    id: FileId,
    file: File,
    /// A broken block is left out.
    is_forgiving: bool,
    parses: Parses,
    symbols: OnceCell<usize>,
    mended: OnceCell<Option<(Mended, Parses)>>,
}

impl Reading {
    /// An edit changes one file, and a batch asks about the same files many times, so each file's last text is remembered.
    pub fn of(id: FileId, file: &File, is_forgiving: bool) -> Rc<Reading> {
        thread_local! {
            static LAST: RefCell<BTreeMap<FileId, Rc<Reading>>> = RefCell::default();
        }
        let is_same = |last: &&Rc<Reading>| {
            (&last.file.path, &last.file.text, last.is_forgiving) == (&file.path, &file.text, is_forgiving)
        };
        LAST.with_borrow_mut(|last| {
            last.get(&id).filter(is_same).cloned().unwrap_or_else(|| {
                let (file, parses, mended) = (file.clone(), Parses::default(), OnceCell::new());
                let fresh = Rc::new(Reading { id, file, is_forgiving, parses, symbols: OnceCell::new(), mended });
                last.insert(id, Rc::clone(&fresh));
                fresh
            })
        })
    }

    /// Words and punctuation marks, which bound the time and memory that parsing takes far better than bytes do.
    pub fn symbols(&self) -> usize {
        let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii();
        let runs = self.file.text.as_bytes().chunk_by(|a, b| is_in_word(a) && is_in_word(b));
        *self.symbols.get_or_init(|| runs.filter(|run| !run[0].is_ascii_whitespace()).count())
    }

    /// As 0.12 and later read it.
    pub fn body(&self, rules: &Rules) -> Parsed {
        match self.mended() {
            Some((mended, parses)) => parses.get(rules, |rules| parse_body(self.id, &mended.text, rules)),
            None => self.as_written(rules),
        }
    }

    /// As much of it as any release can make out.
    pub fn legible(&self) -> Parsed {
        let rules = Rules::new(Profile::newest());
        let body = self.body(&rules);
        let mended = body.is_err().then(|| mend(self.id, &self.file.text)).flatten();
        mended.map_or(body, |mended| parse_body(self.id, &mended.text, &rules).into())
    }

    /// Without the blocks that are left out.
    pub fn text(&self) -> &str {
        self.mended().map_or(&self.file.text, |(mended, _)| &mended.text)
    }

    pub fn faults(&self) -> &[Fault] {
        self.mended().map_or(&[], |(mended, _)| &mended.faults)
    }

    fn as_written(&self, rules: &Rules) -> Parsed {
        let File { path, text, .. } = &self.file;
        let parse = match path {
            _ if !path.ends_with(".json") => parse_body,
            _ if is_configuration(path) => json::configuration,
            _ => json::variables,
        };
        self.parses.get(rules, |rules| parse(self.id, text, rules))
    }

    fn mended(&self) -> Option<&(Mended, Parses)> {
        let attempt = || {
            let has_blocks = self.file.path.ends_with(".tf") || self.file.path.ends_with(".tofu");
            let is_wanted = self.is_forgiving && has_blocks && self.as_written(&Rules::new(Profile::newest())).is_err();
            is_wanted.then(|| mend(self.id, &self.file.text)).flatten().map(|mended| (mended, Parses::default()))
        };
        self.mended.get_or_init(attempt).as_ref()
    }
}
