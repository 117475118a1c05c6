//! Replays recorded cases on the engine.

pub mod engine;
pub mod known;
pub mod report;

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use crate::case::{APPLIED_ID, Case, Outcome, Phase, Source, Typed};
use crate::judge::{first_error, instances_in, judge};
use crate::release::Release;

/// One phase of one case on one release.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub case: &'a Case,
    pub release: Release,
    pub phase: Phase,
    pub wanted: &'a Outcome,
}

pub struct Disagreement<'a> {
    pub trial: Trial<'a>,
    pub fault: &'static str,
    /// The reply, in the notation of the cases.
    pub got: String,
}

/// Every trial on which the release gave an answer.
pub fn trials(cases: &[Case]) -> Vec<Trial<'_>> {
    let mut trials = Vec::new();
    for case in cases {
        for (&release, phases) in &case.recorded {
            trials.extend(phases.iter().map(|(&phase, wanted)| Trial { case, release, phase, wanted }));
        }
    }
    trials.retain(|trial| *trial.wanted != Outcome::NoAnswer);
    trials
}

/// About one trial in `every`. A plain stride would fall in step with the releases, and miss some altogether.
pub fn sample<'a>(trials: &[Trial<'a>], every: usize) -> Vec<Trial<'a>> {
    trials.chunks(every).enumerate().map(|(at, run)| run[at % run.len()]).collect()
}

impl<'a> Trial<'a> {
    pub fn request(&self) -> Json {
        let (profile, phase) = (self.release.id(), self.phase.name());
        match &self.case.source {
            Source::Configuration { files, .. } => json!({ "profile": profile, "phase": phase, "files": files }),
            Source::Expression { fixture, text } => json!({
                "profile": profile,
                "phase": phase,
                "files": { "fixture.tf": fixture.text() },
                "expression": text,
                "assume": { "null_resource.u.id": format!("\"{APPLIED_ID}\"") },
            }),
        }
    }

    pub fn disagreement(self, reply: &Json) -> Option<Disagreement<'a>> {
        judge(&self, reply).err().map(|fault| Disagreement { trial: self, fault, got: self.describe(reply) })
    }

    fn describe(&self, reply: &Json) -> String {
        let typed = |typed: &Json| Typed {
            ty: (!self.release.is_legacy()).then(|| typed["type"].clone()),
            value: typed["value"].clone(),
        };
        let outcome = match (first_error(reply), &self.case.source, &reply["result"]) {
            (Some(error), ..) => Outcome::Failed {
                titles: Vec::from_iter(error["summary"].as_str().map(String::from)),
                cause: error["cause"].as_str().map(String::from),
            },
            (None, Source::Expression { .. }, Json::Null) => Outcome::NoAnswer,
            (None, Source::Expression { .. }, result) => {
                Outcome::Value { value: typed(result), sensitive: result["sensitive"] == true }
            }
            (None, Source::Configuration { .. }, _) => {
                let outputs = reply["outputs"].as_object().into_iter().flatten();
                let outputs = BTreeMap::from_iter(outputs.map(|(name, value)| (name.clone(), typed(value))));
                let instances = if self.phase == Phase::Plan { instances_in(reply) } else { Vec::new() };
                Outcome::Completed { instances, outputs }
            }
        };
        outcome.to_string()
    }
}
