//! What a run is given: the scenario, its files, and the values that the user assumed.

mod assumptions;
mod folders;
mod fragment;
mod reading;
mod undeclared;

use std::rc::Rc;

pub use assumptions::{Assumptions, Availability, Placeholder, Unset, request_for_values};
pub use folders::{Folders, absent_module};
pub use fragment::Fragment;
use knownafter_view::files::join_path;
use knownafter_view::{EXPRESSION_FILE, Scenario};
pub use reading::Parsed;
pub use undeclared::Undeclared;

use crate::profile::{Rule, Rules, rules};
use crate::source::{FileId, Sources};
use crate::world::{Pass, World};

pub struct Inputs {
    pub scenario: Scenario,
    pub sources: Sources,
    /// The expression box, unless it is blank.
    pub expression: Option<FileId>,
    pub folders: Folders,
    /// The what-if rules that are on.
    pub switches: Rc<[&'static Rule]>,
    /// Steps are recorded.
    pub is_traced: bool,
}

impl Inputs {
    pub fn new(scenario: Scenario, is_traced: bool) -> Inputs {
        let mut sources = Sources::default();
        for (path, text) in &scenario.files {
            sources.add(&join_path("", path).unwrap_or_else(|| path.clone()), text);
        }
        let folders = Folders::new(&sources, scenario.forgiving);
        let expression =
            (!scenario.expression.trim().is_empty()).then(|| sources.add(EXPRESSION_FILE, &scenario.expression));
        let switches =
            rules::switches().iter().copied().filter(|rule| scenario.what_if.contains(&rule.name())).collect();
        Inputs { scenario, sources, expression, folders, switches, is_traced }
    }

    /// With the expression box and no configuration, if the box is not blank.
    pub fn expression_alone(&self) -> Option<Inputs> {
        Some(Inputs {
            scenario: Scenario { now: self.scenario.now, seed: self.scenario.seed, ..Scenario::default() },
            sources: self.sources.clone(),
            expression: Some(self.expression?),
            folders: Folders::default(),
            switches: Rc::clone(&self.switches),
            is_traced: self.is_traced,
        })
    }

    /// A module is loaded again for each call of it.
    pub fn work_to_load(&self, directory: &str, rules: &Rules) -> u64 {
        self.folders.module(directory, rules).all().map(|file| 8 + self.sources.file(file).text.len() as u64 / 4).sum()
    }

    pub fn world<'a>(&'a self, rules: &'a Rules, pass: Pass) -> World<'a> {
        World::new(rules, &self.sources, pass, self.scenario.now, self.scenario.seed, self.is_traced)
    }
}
