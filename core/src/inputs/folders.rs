//! Which files each release reads, and in what order.

use std::collections::BTreeMap;
use std::rc::Rc;

use knownafter_view::files::{is_configuration, is_terraform};

use super::reading::Reading;
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::profile::{Rules, rules};
use crate::source::{FileId, Sources};
use crate::syntax::Fault;
use crate::wording::code;

/// The configuration and variables files.
#[derive(Default)]
pub struct Folders {
    /// By directory and then by name. The root module's directory is empty text.
    names: BTreeMap<String, BTreeMap<String, FileId>>,
    readings: BTreeMap<FileId, Rc<Reading>>,
    /// Then no file is read.
    is_too_large: bool,
}

pub struct ModuleFiles {
    pub primary: Vec<FileId>,
    /// `override.tf` and `*_override.tf`, which change the blocks of the others.
    pub overrides: Vec<FileId>,
}

impl ModuleFiles {
    pub fn all(&self) -> impl Iterator<Item = FileId> {
        self.primary.iter().chain(&self.overrides).copied()
    }

    pub fn is_empty(&self) -> bool {
        self.all().next().is_none()
    }
}

impl Folders {
    pub fn new(sources: &Sources, is_forgiving: bool) -> Folders {
        let files = || sources.iter().filter(|(_, file)| is_terraform(&file.path));
        let is_too_large = files().map(|(_, file)| symbols(&file.text)).sum::<usize>() > limits::SYMBOLS;
        let mut folders = Folders { is_too_large, ..Folders::default() };
        for (id, file) in files().filter(|_| !is_too_large) {
            let (directory, name) = file.path.rsplit_once('/').unwrap_or(("", &file.path));
            folders.names.entry(directory.to_owned()).or_default().insert(name.to_owned(), id);
            folders.readings.insert(id, Reading::of(id, file, is_forgiving));
        }
        folders
    }

    pub fn reading(&self, file: FileId) -> &Reading {
        &self.readings[&file]
    }

    pub fn all(&self) -> impl Iterator<Item = FileId> {
        self.readings.keys().copied()
    }

    pub fn directories(&self) -> impl Iterator<Item = &str> {
        self.names.keys().map(String::as_str)
    }

    fn files(&self, directory: &str) -> impl Iterator<Item = (&str, FileId)> {
        self.names.get(directory).into_iter().flatten().map(|(name, id)| (name.as_str(), *id))
    }

    pub fn module(&self, directory: &str, rules: &Rules) -> ModuleFiles {
        let mut files = ModuleFiles { primary: Vec::new(), overrides: Vec::new() };
        for (name, id) in self.files(directory).filter(|(name, _)| is_configuration(name) && !name.starts_with('.')) {
            let (native, json) = name.strip_suffix(".json").map_or((name, ""), |native| (native, ".json"));
            let (stem, extension) = native.rsplit_once('.').unwrap_or_default();
            let is_read = match extension {
                "tofu" => rules.has(&rules::TOFU_FILES),
                _ => {
                    !(self.names[directory].contains_key(&format!("{stem}.tofu{json}"))
                        && rules.has(&rules::TOFU_FILES))
                }
            };
            let is_override = stem == "override" || stem.ends_with("_override");
            if is_override { &mut files.overrides } else { &mut files.primary }.extend(is_read.then_some(id));
        }
        files
    }

    /// The blocks of a module that the forgiving reading leaves out.
    pub fn faults(&self, directory: &str, rules: &Rules) -> Vec<Fault> {
        self.module(directory, rules).all().flat_map(|file| self.reading(file).faults()).cloned().collect()
    }

    /// Refuses too much source, and a root module whose only files are those that this release does not read.
    pub fn check(&self, rules: &Rules) -> Result<(), Diagnostic> {
        if self.is_too_large {
            let detail = format!("A configuration may hold at most {} words and punctuation marks.", limits::SYMBOLS);
            return Err(Diagnostic::limit(detail).hint("Leave out the modules that the question is not about."));
        }
        let is_tofu = |name: &str| name.ends_with(".tofu") || name.ends_with(".tofu.json");
        if self.files("").any(|(name, _)| is_tofu(name)) && self.module("", rules).is_empty() {
            let problem = Diagnostic::error("No configuration files", "Only OpenTofu reads `.tofu` files.");
            return Err(problem.hint("Choose an OpenTofu version, or rename them to `.tf`."));
        }
        Ok(())
    }

    /// The variables files that are read without being asked for. Later ones win.
    pub fn variables(&self, rules: &Rules) -> Vec<FileId> {
        let is_read = |name: &str| !name.starts_with('.') || rules.has(&rules::HIDDEN_VARIABLES_FILES);
        let mut files: Vec<_> = self.files("").filter(|(name, _)| is_automatic(name) && is_read(name)).collect();
        files.sort_by_key(|(name, _)| name.contains(".auto.tfvars"));
        files.into_iter().map(|(_, id)| id).collect()
    }

    /// The root's variables files that only `-var-file` would read.
    pub fn optional_variables(&self) -> impl Iterator<Item = &str> {
        self.files("").map(|(name, _)| name).filter(|name| !is_configuration(name) && !is_automatic(name))
    }
}

fn is_automatic(name: &str) -> bool {
    let native = name.strip_suffix(".json").unwrap_or(name);
    native == "terraform.tfvars" || native.ends_with(".auto.tfvars")
}

/// Words and punctuation marks, which bound the time and memory that parsing takes far better than bytes do.
fn symbols(text: &str) -> usize {
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii();
    let runs = text.as_bytes().chunk_by(|a, b| is_in_word(a) && is_in_word(b));
    runs.filter(|run| !run[0].is_ascii_whitespace()).count()
}

/// For a local module's `source`, as any release would meet it.
pub fn absent_module(title: &'static str, source: &str, is_outside: bool) -> Diagnostic {
    match is_outside {
        true => Diagnostic::error(title, format!("{} is outside the folder that was read.", code(source)))
            .hint("Copy the module into the folder, and change its `source` to match."),
        false => Diagnostic::error(title, format!("There are no `.tf` files at {}.", code(source)))
            .hint("Add a file whose name starts with the module's folder."),
    }
}
