//! A scenario's texts, and the work on them that profiles can share.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use knownafter_view::{EXPRESSION_FILE, Phase, Scenario};

use super::{Entry, Run, phases};
use crate::problem::Problem;
use crate::profile::{Profile, Rule, Rules, Shared, rules};
use crate::source::{FileId, Sources};
use crate::syntax::{Body, parse_body};
use crate::world::{Pass, World};

pub type Parsed = Rc<Result<Body, Problem>>;

type Parses = Shared<Result<Body, Problem>>;
type Remembered = (Rc<str>, Rc<Parses>);

/// An edit changes one file, and a batch asks about the same files many times, so each file's last text is remembered.
fn parses_of(file: FileId, text: &Rc<str>) -> Rc<Parses> {
    thread_local! {
        static LAST: RefCell<BTreeMap<FileId, Remembered>> = RefCell::default();
    }
    LAST.with_borrow_mut(|last| {
        let (known, parses) = last.entry(file).or_default();
        if known != text {
            (*known, *parses) = (Rc::clone(text), Rc::default());
        }
        Rc::clone(parses)
    })
}

pub struct Project {
    pub scenario: Scenario,
    pub sources: Sources,
    /// The expression box, unless it is blank.
    pub expression: Option<FileId>,
    tracing: bool,
    bodies: BTreeMap<FileId, Rc<Parses>>,
    switches: Rc<[&'static Rule]>,
    /// For each phase.
    runs: [Shared<Run>; 3],
}

impl Project {
    pub fn new(scenario: Scenario, tracing: bool) -> Project {
        let mut sources = Sources::default();
        for (path, text) in &scenario.files {
            sources.add(&join_path("", path).unwrap_or_else(|| path.clone()), text);
        }
        let is_hcl = |path: &str| path.ends_with(".tf") || path.ends_with(".tfvars");
        let bodies = sources
            .iter()
            .filter(|(_, file)| is_hcl(&file.path))
            .map(|(id, file)| (id, parses_of(id, &file.text)))
            .collect();
        let expression =
            (!scenario.expression.trim().is_empty()).then(|| sources.add(EXPRESSION_FILE, &scenario.expression));
        let switches =
            rules::switches().iter().copied().filter(|rule| scenario.what_if.contains(&rule.name())).collect();
        Project { scenario, sources, expression, tracing, bodies, switches, runs: Default::default() }
    }

    pub fn run(&self, profile: &'static Profile) -> Rc<Run> {
        self.run_in(profile, self.scenario.phase)
    }

    pub fn run_in(&self, profile: &'static Profile, phase: Phase) -> Rc<Run> {
        self.runs[phase as usize].get(&Rules::with_switches(profile, Rc::clone(&self.switches)), |rules| {
            let mut run = phases::run(self, phase, rules);
            if run.unloadable && self.tracing {
                run.entries.extend(self.expression_alone(phase, rules));
            }
            Run { rules: rules.asked(), ..run }
        })
    }

    /// An expression that needs nothing from the files has an answer even on a release that refuses them.
    fn expression_alone(&self, phase: Phase, rules: &Rules) -> Option<Entry> {
        let bare = Project {
            scenario: Scenario { now: self.scenario.now, seed: self.scenario.seed, ..Scenario::default() },
            sources: self.sources.clone(),
            expression: Some(self.expression?),
            tracing: true,
            bodies: BTreeMap::new(),
            switches: Rc::clone(&self.switches),
            runs: Default::default(),
        };
        phases::run(&bare, phase, rules).entries.pop().filter(|entry| entry.value.is_some())
    }

    /// The what-if rules that are on.
    pub fn switches(&self) -> &[&'static Rule] {
        &self.switches
    }

    pub fn world<'a>(&'a self, rules: &'a Rules, pass: Pass) -> World<'a> {
        World::new(rules, &self.sources, pass, self.scenario.now, self.scenario.seed, self.tracing)
    }

    /// Every configuration and variables file, as 0.12 and later read them.
    pub fn parse(&self, rules: &Rules) -> BTreeMap<FileId, Parsed> {
        let parse = |id: FileId, rules: &Rules| parse_body(id, &self.sources.file(id).text, rules);
        self.bodies.iter().map(|(id, shared)| (*id, shared.get(rules, |rules| parse(*id, rules)))).collect()
    }

    /// Every configuration and variables file.
    pub fn terraform_files(&self) -> impl Iterator<Item = FileId> {
        self.bodies.keys().copied()
    }

    /// The `.tf` files of a module, in order of name. The root module's directory is empty text.
    pub fn configuration_files(&self, directory: &str) -> Vec<FileId> {
        self.files_in(directory, |name| name.ends_with(".tf"))
    }

    /// The variables files that are read without being asked for. Later ones win.
    pub fn variable_files(&self) -> Vec<FileId> {
        [self.files_in("", |name| name == "terraform.tfvars"), self.files_in("", |name| name.ends_with(".auto.tfvars"))]
            .concat()
    }

    fn files_in(&self, directory: &str, wanted: impl Fn(&str) -> bool) -> Vec<FileId> {
        let matches = |path: &str| {
            let (parent, name) = path.rsplit_once('/').unwrap_or(("", path));
            parent == directory && !name.starts_with('.') && wanted(name)
        };
        self.sources
            .iter()
            .filter(|(id, file)| self.bodies.contains_key(id) && matches(&file.path))
            .map(|(id, _)| id)
            .collect()
    }
}

/// A path relative to the root, with no `.` or `..` in it. `None` if it leads out of the root.
pub fn join_path(directory: &str, relative: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in directory.split('/').chain(relative.split('/')) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
