//! Records whole configurations: plan, apply and destroy, as far as each succeeds.
//!
//! Shareable configurations are renamed and laid side by side in one root module. Unlike wrapping each in a module,
//! that leaves their variables and outputs at the root, where the rules differ.

use std::collections::BTreeMap;
use std::fs;

use anyhow::Result;
use regex_lite::Captures;
use serde_json::Value as Json;

use super::errors::{blame, failure, tag, tagged_case};
use super::install::Installed;
use super::workdir::{Run, Workdir};
use super::{halves, plan_file};
use crate::case::{Files, OWN_PREFIX, Outcome, Phase, Phases, Typed};

/// Runs them all, dropping those that fail, until the rest get through.
pub fn record(installed: &Installed, mut left: BTreeMap<usize, &Files>) -> Result<BTreeMap<usize, Phases>> {
    let mut seen = BTreeMap::new();
    while !left.is_empty() {
        let (work, shared) = (Workdir::new(installed)?, left.len() > 1);
        for (&case, files) in &left {
            for (path, text) in *files {
                if shared {
                    work.write(&shared_path(case, path), &text.replace(OWN_PREFIX, &tag(case)))?;
                } else {
                    work.write(path, text)?;
                }
            }
        }
        let mut completed = Phases::new();
        let stopped = run_phases(&work, &mut completed)?;
        let completed_by = |case| if shared { share_of(case, &completed) } else { completed.clone() };
        let Some((phase, run)) = stopped else {
            seen.extend(left.keys().map(|&case| (case, completed_by(case))));
            break;
        };
        let mut blamed = match shared {
            true => blame(installed.release, &run.stderr),
            false => left.keys().map(|&case| (case, run.stderr.clone())).collect(),
        };
        blamed.retain(|case, _| left.contains_key(case));
        if blamed.is_empty() {
            for half in halves(left) {
                seen.extend(record(installed, half)?);
            }
            break;
        }
        for (case, log) in blamed {
            let alone = BTreeMap::from_iter(left.remove_entry(&case));
            if shared && phase == Phase::Destroy {
                // The neighbours may be the cause: 0.13 refreshes before a destroy only if some resource exists.
                seen.extend(record(installed, alone)?);
            } else {
                let mut phases = completed_by(case);
                phases.insert(phase, failure(installed.release, &log.replace(&tag(case), OWN_PREFIX)));
                seen.insert(case, phases);
            }
        }
    }
    Ok(seen)
}

fn shared_path(case: usize, path: &str) -> String {
    match path {
        "terraform.tfvars" => format!("{}.auto.tfvars", tag(case)),
        _ => format!("{}{}", tag(case), path.strip_prefix(OWN_PREFIX).unwrap_or(path)),
    }
}

/// One case's instances and outputs, under their own names again.
fn share_of(case: usize, completed: &Phases) -> Phases {
    let own = |name: &str| (tagged_case(name) == Some(case)).then(|| name.replace(&tag(case), OWN_PREFIX));
    let share = |outcome: &Outcome| match outcome {
        Outcome::Completed { instances, outputs } => Outcome::Completed {
            instances: instances.iter().filter_map(|address| own(address)).collect(),
            outputs: outputs.iter().filter_map(|(name, value)| Some((own(name)?, value.clone()))).collect(),
        },
        other => other.clone(),
    };
    completed.iter().map(|(&phase, outcome)| (phase, share(outcome))).collect()
}

/// Notes each phase that completes, and returns the one that does not.
fn run_phases(work: &Workdir, completed: &mut Phases) -> Result<Option<(Phase, Run)>> {
    for phase in Phase::ALL {
        let mut run = match phase {
            Phase::Plan => work.init()?,
            Phase::Apply => work.run("apply", &["plan"])?,
            Phase::Destroy => work.run("destroy", &["-auto-approve"])?,
        };
        match phase {
            Phase::Plan if run.succeeded => run = work.run("plan", &["-out=plan"])?,
            // Again, with the resources gone: the state that an interrupted destroy leaves.
            Phase::Destroy if run.succeeded => run = work.run("destroy", &["-auto-approve"])?,
            _ => {}
        }
        if !run.succeeded {
            return Ok(Some((phase, run)));
        }
        let (instances, outputs) = match phase {
            Phase::Plan if work.installed.release.is_legacy() => (planned_instances(&run.stdout), BTreeMap::new()),
            Phase::Plan => (planned_instances(&run.stdout), plan_file::outputs(&work.path("plan"))?),
            Phase::Apply => (Vec::new(), applied_outputs(work)?),
            Phase::Destroy => Default::default(),
        };
        completed.insert(phase, Outcome::Completed { instances, outputs });
    }
    Ok(None)
}

fn planned_instances(plan: &str) -> Vec<String> {
    let announced = pattern!(r"(?m)# (.+) will be created|^ *\+ (\S*null_resource\.\S+)$").captures_iter(plan);
    let mut instances = Vec::from_iter(announced.filter_map(|line| Some(line.get(1).or(line.get(2))?.as_str().into())));
    instances.sort();
    instances
}

/// The state's outputs, less those that hold a randomly chosen id.
fn applied_outputs(work: &Workdir) -> Result<BTreeMap<String, Typed>> {
    let path = work.path("terraform.tfstate");
    let text = if path.exists() { fs::read_to_string(path)? } else { "{}".into() };
    let ids = Vec::from_iter(pattern!(r#""id": ?"([0-9a-f-]{12,})""#).captures_iter(&text).map(|id| id[1].to_owned()));
    let state: Json = serde_json::from_str(&quote_numbers(&text))?;
    let legacy = work.installed.release.is_legacy();
    let outputs = if legacy { &state["modules"][0]["outputs"] } else { &state["outputs"] };
    let typed = |output: &Json| Typed { ty: (!legacy).then(|| output["type"].clone()), value: output["value"].clone() };
    let repeatable = |text: String| !ids.iter().any(|id| text.contains(id));
    let outputs = outputs.as_object().into_iter().flatten().filter(|(_, output)| repeatable(output.to_string()));
    Ok(outputs.map(|(name, output)| (name.clone(), typed(output))).collect())
}

/// Keeps every digit from the JSON parser, which would round to 64 bits.
fn quote_numbers(json: &str) -> String {
    let quote =
        |token: &Captures| if token[0].starts_with('"') { token[0].into() } else { format!("\"{}\"", &token[0]) };
    pattern!(r#""(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*"#).replace_all(json, quote).into()
}
