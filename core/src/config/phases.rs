//! The passes that make up each phase, and which of them decides the outcome.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use knownafter_view::Phase;

use super::assumptions::Assumptions;
use super::fragment::Fragment;
use super::graph::Graph;
use super::load::{Bodies, load};
use super::walk::Walk;
use super::{Entry, EntryKind, Project, Report, Run, promises};
use crate::legacy;
use crate::problem::{Problem, Severity};
use crate::profile::{Rules, rules};
use crate::source::Span;
use crate::syntax::parse_expression;
use crate::trace::{Check, Step, StepKind};
use crate::value::{Marks, Value};
use crate::work;
use crate::world::Pass;

pub fn run(project: &Project, phase: Phase, rules: &Rules) -> Run {
    let run = if rules.has(&rules::FIRST_CLASS_EXPRESSIONS) { try_run } else { try_legacy_run };
    let checked = project.folders.check(rules).map_err(|problem| vec![problem]);
    let run = checked.and_then(|()| run(project, phase, rules)).unwrap_or_else(|problems| {
        let mut refused = Run::refused(problems);
        Fragment::new(project, [""].into_iter(), rules).conclude(&mut refused);
        refused
    });
    if work::is_spent() { run.halted() } else { run }
}

fn try_legacy_run(project: &Project, phase: Phase, rules: &Rules) -> Result<Run, Vec<Problem>> {
    let files = legacy::Files::new(project, rules);
    let graph = legacy::Graph::new(&files, rules).map_err(|problem| vec![problem])?;
    let assumptions = Assumptions::new(project, Fragment::new(project, graph.directories(), rules));
    let walk = |pass| {
        assumptions.enter(pass);
        legacy::Walk::run(&graph, &project.world(rules, pass), &assumptions, &project.scenario.exists)
    };
    let mut run = passes(project, phase, rules, walk);
    assumptions.conclude(&mut run);
    Ok(run)
}

fn try_run(project: &Project, phase: Phase, rules: &Rules) -> Result<Run, Vec<Problem>> {
    let bodies = Bodies::new(&project.folders, rules);
    let configuration = load(project, &bodies, &project.world(rules, Pass::Validate))?;
    let expression = project.expression.map(|file| parse_expression(file, &project.sources.file(file).text, rules));
    let expression = expression.transpose().map_err(|problem| vec![problem])?;
    let graph = Graph::new(&configuration, expression.as_ref(), rules).map_err(|cycle| vec![cycle])?;
    let directories = configuration.modules.iter().map(|module| module.directory.as_str());
    let assumptions = Rc::new(Assumptions::new(project, Fragment::new(project, directories, rules)));
    let walk = |pass| {
        assumptions.enter(pass);
        Walk::run(&graph, &project.world(rules, pass), &assumptions, &project.scenario.exists)
    };
    let mut run = if rules.has(&rules::LINTS_ONLY) { walk(Pass::Plan) } else { passes(project, phase, rules, walk) };
    run.reports.extend(configuration.warnings.iter().cloned().map(Report::from));
    assumptions.conclude(&mut run);
    Ok(run)
}

fn passes(project: &Project, phase: Phase, rules: &Rules, walk: impl Fn(Pass) -> Run) -> Run {
    let validate = walk(Pass::Validate);
    if work::is_spent() {
        return validate;
    }
    let plan = walk(Pass::Plan);
    let mut run = match phase {
        _ if work::is_spent() => return plan,
        Phase::Plan => return validated(keep_sensitivity(plan, &validate), validate),
        Phase::Apply => walk(Pass::Apply),
        Phase::Destroy => walk(Pass::Destroy),
    };
    run.after_failed_plan = plan.failed() && !validate.failed();
    if phase == Phase::Apply && !plan.failed() && rules.has(&rules::APPLY_CHECKS_PROMISES) {
        promises::check(&plan, &mut run, &project.sources, rules);
        // Keeping them would hide a promise that a what-if switch broke.
        if project.switches().is_empty() {
            promises::keep_known_outputs(&plan, &mut run, rules);
        }
    }
    validated(run, validate)
}

/// Errors from the validate pass win. Its steps are shown only where the later pass does not fail alike.
fn validated(mut run: Run, validate: Run) -> Run {
    if !validate.failed() {
        return run;
    }
    let mut alike: BTreeMap<(Span, String), Report> = BTreeMap::new();
    for report in run.reports.iter().rev() {
        alike.extend(report.problem.span.map(|span| ((span, report.problem.title.clone()), report.clone())));
    }
    // Terraform asks for missing variables before it validates anything.
    run.reports.retain(|report| report.problem.severity == Severity::NeedsInput);
    let mut deciding = BTreeSet::new();
    for report in validate.reports {
        match report.problem.span.and_then(|span| alike.remove(&(span, report.problem.title.clone()))) {
            Some(later) => run.reports.push(later),
            None => {
                deciding.extend(report.entry.clone());
                run.reports.push(report);
            }
        }
    }
    run.entries.retain(|later| !deciding.contains(&later.id));
    let deciding = validate.entries.into_iter().filter(|entry| deciding.contains(&entry.id));
    run.entries.extend(deciding.map(|entry| Entry { from_validate: true, ..entry }));
    run
}

/// An output is refused if it is sensitive in either pass, so the expression counts as sensitive in the same cases.
fn keep_sensitivity(mut plan: Run, validate: &Run) -> Run {
    let is_sensitive = |entry: &Entry| entry.value.as_ref().is_some_and(|value| value.deep_marks().sensitive);
    let was_sensitive = validate.entry(Entry::EXPRESSION).is_some_and(is_sensitive);
    let expression = plan.entries.iter_mut().find(|entry| entry.kind == EntryKind::Expression);
    if let Some(entry) = expression.filter(|entry| was_sensitive && !is_sensitive(entry))
        && let Some(value) = entry.value.take()
    {
        let output = Value::with_marks(value.clone(), Marks::SENSITIVE);
        entry.steps.push(Step {
            output: output.clone(),
            ..Step::new(entry.span, StepKind::Check(Check::SensitiveInValidate), [value])
        });
        entry.value = Some(output);
    }
    plan
}
