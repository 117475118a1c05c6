//! Runs a scenario on each profile, and shares the work among those that would do the same.

mod attempt;
mod passes;
mod promises;

use std::cell::Cell;
use std::ops::Deref;
use std::rc::Rc;

use knownafter_view::{Phase, Scenario};
pub use promises::holds;

use crate::inputs::Inputs;
use crate::limits;
use crate::profile::{Profile, Rules, Shared};
use crate::run::{Entry, Run};
use crate::work::{self, Budget};

/// A scenario, and its runs so far.
pub struct Project {
    inputs: Inputs,
    /// For each phase.
    runs: [Shared<Run>; 3],
    /// Operations, in all the runs so far.
    work_done: Cell<u64>,
}

impl Deref for Project {
    type Target = Inputs;

    fn deref(&self) -> &Inputs {
        &self.inputs
    }
}

impl Project {
    pub fn new(scenario: Scenario, is_traced: bool) -> Project {
        Project { inputs: Inputs::new(scenario, is_traced), runs: Default::default(), work_done: Cell::new(0) }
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
            let mut run = attempt::run(self, phase, rules);
            if run.unloadable && self.is_traced && run.expression().is_none() {
                self.expression_alone(phase, rules).into_iter().for_each(|entry| run.entries.put(entry));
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

    /// An expression that needs nothing from the files has an answer even on a release that refuses them.
    fn expression_alone(&self, phase: Phase, rules: &Rules) -> Option<Entry> {
        let run = attempt::run(&self.inputs.expression_alone()?, phase, rules);
        run.expression().filter(|entry| entry.value.is_some()).cloned()
    }
}
