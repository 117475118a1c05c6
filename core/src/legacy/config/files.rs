//! A project's texts, as 0.11 reads them. A folder that nothing calls is never parsed.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use super::overrides;
use crate::config::Project;
use crate::problem::Problem;
use crate::profile::Rules;
use crate::source::FileId;
use crate::syntax::legacy::{Item, Node, parse_expression, parse_items};

type Parsed = OnceCell<Result<Vec<Item>, Problem>>;

pub struct Files<'p> {
    pub(super) project: &'p Project,
    pub(super) expression: Option<Result<Node, Problem>>,
    pub(super) rules: &'p Rules,
    modules: BTreeMap<&'p str, Parsed>,
    variables: Parsed,
}

impl<'p> Files<'p> {
    pub fn new(project: &'p Project, rules: &'p Rules) -> Files<'p> {
        Files {
            project,
            expression: project.expression.map(|file| parse_expression(file, &project.sources.file(file).text, rules)),
            rules,
            modules: project.folders.directories().map(|directory| (directory, Parsed::new())).collect(),
            variables: Parsed::new(),
        }
    }

    pub(super) fn has_module(&self, directory: &str) -> bool {
        !self.project.folders.module(directory, self.rules).is_empty()
    }

    /// With its override files merged in.
    pub(super) fn of_module(&self, directory: &str) -> Result<&[Item], Problem> {
        let parse = || {
            let files = self.project.folders.module(directory, self.rules);
            let mut items = self.parse(&files.primary)?;
            overrides::merge(&mut items, self.parse(&files.overrides)?);
            Ok(items)
        };
        self.modules.get(directory).map_or(Ok(&[]), |items| items.get_or_init(parse).as_deref().map_err(Problem::clone))
    }

    pub(super) fn of_variables(&self) -> Result<&[Item], Problem> {
        let parse = || self.parse(&self.project.folders.variables(self.rules));
        self.variables.get_or_init(parse).as_deref().map_err(Problem::clone)
    }

    fn parse(&self, files: &[FileId]) -> Result<Vec<Item>, Problem> {
        files.iter().try_fold(Vec::new(), |mut items, file| {
            items.extend(parse_items(*file, self.project.folders.reading(*file).text(), self.rules)?);
            Ok(items)
        })
    }
}
