//! The syntax trees of each module, as 0.12 and later read them. A folder that nothing calls is never parsed.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use super::overrides;
use crate::inputs::{Folders, Parsed};
use crate::profile::Rules;
use crate::source::FileId;

pub struct Bodies<'p> {
    folders: &'p Folders,
    rules: &'p Rules,
    modules: BTreeMap<&'p str, OnceCell<Vec<Parsed>>>,
    variables: OnceCell<Vec<Parsed>>,
}

impl<'p> Bodies<'p> {
    pub fn new(folders: &'p Folders, rules: &'p Rules) -> Bodies<'p> {
        let modules = folders.directories().map(|directory| (directory, OnceCell::new())).collect();
        Bodies { folders, rules, modules, variables: OnceCell::new() }
    }

    /// With its override files merged in.
    pub fn of_module(&self, directory: &str) -> &[Parsed] {
        let parse = || {
            let files = self.folders.module(directory, self.rules);
            overrides::merged(self.parse(&files.primary), self.parse(&files.overrides), self.rules)
        };
        self.modules.get(directory).map_or(&[], |bodies| bodies.get_or_init(parse))
    }

    pub fn of_variables(&self) -> &[Parsed] {
        self.variables.get_or_init(|| self.parse(&self.folders.variables(self.rules)))
    }

    fn parse(&self, files: &[FileId]) -> Vec<Parsed> {
        files.iter().map(|file| self.folders.reading(*file).body(self.rules)).collect()
    }
}
