//! A scenario's texts, and the work on them that profiles can share.

use std::cell::Cell;
use std::rc::Rc;

use knownafter_view::{EXPRESSION_FILE, Phase, Scenario};

use super::folders::Folders;
use super::{Entry, Run, phases};
use crate::limits;
use crate::profile::{Profile, Rule, Rules, Shared, rules};
use crate::source::{FileId, Sources};
use crate::work::{self, Budget};
use crate::world::{Pass, World};

pub struct Project {
    pub scenario: Scenario,
    pub sources: Sources,
    /// The expression box, unless it is blank.
    pub expression: Option<FileId>,
    pub folders: Folders,
    tracing: bool,
    switches: Rc<[&'static Rule]>,
    /// For each phase.
    runs: [Shared<Run>; 3],
    /// Operations, in all the runs so far.
    work_done: Cell<u64>,
}

impl Project {
    pub fn new(scenario: Scenario, tracing: bool) -> Project {
        let mut sources = Sources::default();
        for (path, text) in &scenario.files {
            sources.add(&join_path("", path).unwrap_or_else(|| path.clone()), text);
        }
        let folders = Folders::new(&sources, scenario.forgiving);
        let expression =
            (!scenario.expression.trim().is_empty()).then(|| sources.add(EXPRESSION_FILE, &scenario.expression));
        let switches =
            rules::switches().iter().copied().filter(|rule| scenario.what_if.contains(&rule.name())).collect();
        Project {
            scenario,
            sources,
            expression,
            folders,
            tracing,
            switches,
            runs: Default::default(),
            work_done: Cell::new(0),
        }
    }

    pub fn run(&self, profile: &'static Profile) -> Rc<Run> {
        self.run_in(profile, self.scenario.phase)
    }

    pub fn run_in(&self, profile: &'static Profile, phase: Phase) -> Rc<Run> {
        let (runs, rules) = (&self.runs[phase as usize], Rules::with_switches(profile, Rc::clone(&self.switches)));
        let (is_first, left) = (self.work_done() == 0, limits::COMPARING_WORK.saturating_sub(self.work_done()));
        if left == 0 {
            return runs.find(&rules).unwrap_or_else(|| Run::left_out().into());
        }
        runs.get(&rules, |rules| {
            let budget = Budget::open(if is_first { limits::WORK } else { left });
            let mut run = phases::run(self, phase, rules);
            if run.unloadable && self.tracing {
                run.entries.extend(self.expression_alone(phase, rules));
            }
            self.work_done.set(self.work_done() + budget.used().max(1));
            if work::is_spent() && !is_first { Run::left_out() } else { Run { rules: rules.asked(), ..run } }
        })
    }

    pub fn work_done(&self) -> u64 {
        self.work_done.get()
    }

    /// Whether a profile has been evaluated in full.
    pub fn has_run(&self, profile: &'static Profile) -> bool {
        let rules = Rules::with_switches(profile, Rc::clone(&self.switches));
        self.runs[self.scenario.phase as usize].find(&rules).is_some_and(|run| !run.is_left_out)
    }

    /// A module is loaded again for each call of it.
    pub fn work_to_load(&self, directory: &str, rules: &Rules) -> u64 {
        self.folders.module(directory, rules).all().map(|file| 8 + self.sources.file(file).text.len() as u64 / 4).sum()
    }

    /// An expression that needs nothing from the files has an answer even on a release that refuses them.
    fn expression_alone(&self, phase: Phase, rules: &Rules) -> Option<Entry> {
        let bare = Project {
            scenario: Scenario { now: self.scenario.now, seed: self.scenario.seed, ..Scenario::default() },
            sources: self.sources.clone(),
            expression: Some(self.expression?),
            folders: Folders::default(),
            tracing: true,
            switches: Rc::clone(&self.switches),
            runs: Default::default(),
            work_done: Cell::new(0),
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
