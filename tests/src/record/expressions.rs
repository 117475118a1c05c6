//! Records many expressions in one plan. Each becomes a local in a file of its own, with an output to carry it out.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use super::errors::{blame, failure, tag, tagged_case};
use super::install::Installed;
use super::workdir::{Run, Workdir};
use super::{halves, plan_file};
use crate::case::{APPLIED_ID, Fixture, Outcome, Phase, Phases, Typed};

type Texts<'a> = BTreeMap<usize, &'a str>;

/// The cases on which some release gave no answer. Such a case spoils a whole plan without being named, and finding
/// it takes many more. The next release is likely to do the same, so there it gets a plan to itself.
#[derive(Default)]
pub struct Spoilers(Mutex<BTreeSet<usize>>);

impl Spoilers {
    fn cases(&self) -> MutexGuard<'_, BTreeSet<usize>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Each expression's outcome during plan and, where it reads an unknown, after apply.
pub fn record(
    installed: &Installed,
    fixture: Fixture,
    texts: &Texts,
    spoilers: &Spoilers,
) -> Result<BTreeMap<usize, Phases>> {
    let work = Workdir::new(installed)?;
    work.write("fixture.tf", fixture.text())?;
    work.init()?.must_succeed()?;
    let planned = Probes { work: &work, sensitive: BTreeSet::new() }.outcomes(texts, spoilers)?;

    let mut pending = texts.clone();
    pending.retain(|case, text| matches!(planned[case], Outcome::Value { .. }) && changes_on_apply(text));
    let mut seen: BTreeMap<_, _> =
        planned.into_iter().map(|(case, plan)| (case, Phases::from([(Phase::Plan, plan)]))).collect();
    if pending.is_empty() {
        return Ok(seen);
    }
    apply_fixture(&work)?;
    // Outputs are also checked while resources are unknown, so a refusal would say nothing about the applied value.
    let mut probes = Probes { work: &work, sensitive: pending.keys().copied().collect() };
    for (case, mut outcome) in probes.outcomes(&pending, spoilers)? {
        if let Outcome::Value { sensitive, .. } = &mut outcome {
            *sensitive = false;
        }
        seen.entry(case).or_default().insert(Phase::Apply, outcome);
    }
    Ok(seen)
}

/// "After apply" is a second plan, in which the impure functions are still unknown.
fn changes_on_apply(text: &str) -> bool {
    pattern!(r"local\.(u|zero)|null_resource").is_match(text)
        && !pattern!(r"\b(timestamp|uuid|bcrypt)\(").is_match(text)
}

fn apply_fixture(work: &Workdir) -> Result<()> {
    work.run("apply", &["-auto-approve"])?.must_succeed()?;
    let state = fs::read_to_string(work.path("terraform.tfstate"))?;
    work.write(
        "terraform.tfstate",
        &pattern!(r#""id": ?"\d+""#).replace_all(&state, format!(r#""id": "{APPLIED_ID}""#)),
    )
}

struct Probes<'a> {
    work: &'a Workdir<'a>,
    /// The cases whose outputs are declared sensitive.
    sensitive: BTreeSet<usize>,
}

impl Probes<'_> {
    fn outcomes(&mut self, texts: &Texts, spoilers: &Spoilers) -> Result<BTreeMap<usize, Outcome>> {
        let (apart, together): (Texts, Texts) = texts.iter().partition(|(case, _)| spoilers.cases().contains(case));
        let mut outcomes = self.settle(together)?;
        for probe in apart {
            outcomes.extend(self.settle([probe].into())?);
        }
        spoilers.cases().extend(texts.keys().filter(|case| outcomes[case] == Outcome::NoAnswer));
        Ok(outcomes)
    }

    /// Plans them all, dropping those that fail, until a plan succeeds.
    fn settle(&mut self, mut left: Texts) -> Result<BTreeMap<usize, Outcome>> {
        let release = self.work.installed.release;
        let mut outcomes = BTreeMap::new();
        while !left.is_empty() {
            let run = self.plan(&left)?;
            if run.succeeded {
                let values = if release.is_legacy() { legacy_values(&run.stdout)? } else { self.values()? };
                ensure!(values.keys().eq(left.keys()), "the plan does not hold every probe:\n{}", run.stdout);
                let outcome =
                    |(case, value)| (case, Outcome::Value { value, sensitive: self.sensitive.contains(&case) });
                outcomes.extend(values.into_iter().map(outcome));
                break;
            }
            let mut blamed = blame(release, &run.stderr);
            blamed.retain(|case, _| left.contains_key(case));
            if blamed.is_empty() && left.len() > 1 {
                for half in halves(left) {
                    outcomes.extend(self.settle(half)?);
                }
                break;
            }
            if blamed.is_empty() {
                blamed.extend(left.keys().map(|&case| (case, run.stderr.clone())));
            }
            for (case, log) in blamed {
                let try_as_sensitive = log.contains("Output refers to sensitive values") && self.sensitive.insert(case);
                if !try_as_sensitive {
                    outcomes.insert(case, failure(release, &log));
                    left.remove(&case);
                }
            }
        }
        Ok(outcomes)
    }

    fn plan(&self, texts: &Texts) -> Result<Run> {
        let file = |case| format!("{}.tf", tag(case));
        texts.iter().try_for_each(|(&case, text)| self.work.write(&file(case), &self.probe(case, text)))?;
        let run = self.work.run("plan", &["-refresh=false", "-out=plan"])?;
        texts.keys().try_for_each(|&case| fs::remove_file(self.work.path(&file(case))))?;
        Ok(run)
    }

    /// The expression comes last, so that a syntax error in it cannot swallow the rest.
    fn probe(&self, case: usize, text: &str) -> String {
        let (name, sensitive) = (tag(case), self.sensitive.contains(&case));
        if self.work.installed.release.is_legacy() {
            // 0.11's plan shows no outputs, so the value travels through a resource argument.
            let triggers = format!("triggers = {{\n v = \"${{base64encode(jsonencode(local.{name}))}}\"\n }}");
            format!(
                "resource \"null_resource\" \"{name}\" {{\n {triggers}\n}}\nlocals {{\n {name} = \"${{{text}}}\"\n}}\n"
            )
        } else {
            // The tuple keeps a typed null from vanishing out of the plan.
            let output = format!("output \"{name}\" {{\n value = [local.{name}]\n sensitive = {sensitive}\n}}");
            format!("{output}\nlocals {{\n {name} = {text}\n}}\n")
        }
    }

    fn values(&self) -> Result<BTreeMap<usize, Typed>> {
        let unwrap = |(name, tuple): (String, Typed)| {
            let value = Typed { ty: tuple.ty.map(|ty| ty[1][0].clone()), value: tuple.value[0].clone() };
            Some((tagged_case(&name)?, value))
        };
        Ok(plan_file::outputs(&self.work.path("plan"))?.into_iter().filter_map(unwrap).collect())
    }
}

fn legacy_values(plan: &str) -> Result<BTreeMap<usize, Typed>> {
    let mut values = BTreeMap::new();
    for resource in pattern!(r"\+ null_resource\.(c\d+_)\n((?:.+\n)+)").captures_iter(plan) {
        let value = match pattern!(r#"triggers\.v: +"([A-Za-z0-9+/=]*)""#).captures(&resource[2]) {
            Some(known) => serde_json::from_slice(&BASE64_STANDARD.decode(&known[1])?)?,
            None => json!({ "$unknown": {} }),
        };
        values.insert(tagged_case(&resource[1]).context("a probe has no tag")?, Typed { ty: None, value });
    }
    Ok(values)
}
