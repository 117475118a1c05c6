//! The passes that make up each phase, and which of them decides the outcome.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use knownafter_view::Phase;

use super::promises;
use crate::addr::ItemId;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::inputs::{Assumptions, Fragment, Inputs};
use crate::model::{Bodies, load};
use crate::profile::{Rules, rules};
use crate::run::{Entry, Report, Run, Walker};
use crate::source::Span;
use crate::syntax::parse_expression;
use crate::trace::{Check, Step, StepKind};
use crate::value::{Marks, Value};
use crate::work;
use crate::world::Pass;
use crate::{legacy, modern};

pub fn run(inputs: &Inputs, phase: Phase, rules: &Rules) -> Run {
    let is_legacy = !rules.has(&rules::FIRST_CLASS_EXPRESSIONS);
    let walker = if is_legacy { Walker::Legacy } else { modern::policy(rules).walker() };
    let run = if is_legacy { try_legacy_run } else { try_run };
    let checked = inputs.folders.check(rules).map_err(|problem| vec![problem]);
    let run = checked.and_then(|()| run(inputs, phase, rules)).unwrap_or_else(|problems| {
        let mut refused = Run::refused(problems);
        Fragment::new(inputs, [""].into_iter(), rules).conclude(&mut refused);
        refused
    });
    Run { walker, ..if work::is_spent() { run.halted() } else { run } }
}

fn try_legacy_run(inputs: &Inputs, phase: Phase, rules: &Rules) -> Result<Run, Vec<Diagnostic>> {
    let files = legacy::Files::new(inputs, rules);
    let graph = legacy::Graph::new(&files, rules).map_err(|problem| vec![problem])?;
    let assumptions = Assumptions::new(inputs, Fragment::new(inputs, graph.directories(), rules));
    let walk = |pass| {
        assumptions.enter(pass);
        legacy::Walk::run(&graph, &inputs.world(rules, pass), &assumptions)
    };
    let mut run = passes(inputs, phase, rules, walk);
    assumptions.conclude(&mut run);
    Ok(run)
}

fn try_run(inputs: &Inputs, phase: Phase, rules: &Rules) -> Result<Run, Vec<Diagnostic>> {
    let (bodies, policy) = (Bodies::new(&inputs.folders, rules), modern::policy(rules));
    let configuration = load(inputs, &bodies, &inputs.world(rules, Pass::Validate), policy.checks_blocks())?;
    let expression = inputs.expression.map(|file| parse_expression(file, &inputs.sources.file(file).text, rules));
    let expression = expression.transpose().map_err(|problem| vec![problem])?;
    let graph = modern::Graph::new(&configuration, expression.as_ref(), policy, rules).map_err(|cycle| vec![cycle])?;
    let directories = configuration.modules.iter().map(|module| module.directory.as_str());
    let assumptions = Rc::new(Assumptions::new(inputs, Fragment::new(inputs, directories, rules)));
    let walk = |pass| {
        assumptions.enter(pass);
        modern::Walk::run(&graph, &inputs.world(rules, pass), &assumptions)
    };
    let mut run = if policy.walker() == Walker::Lint { walk(Pass::Plan) } else { passes(inputs, phase, rules, walk) };
    run.reports.extend(configuration.warnings.iter().cloned().map(Report::from));
    assumptions.conclude(&mut run);
    Ok(run)
}

fn passes(inputs: &Inputs, phase: Phase, rules: &Rules, walk: impl Fn(Pass) -> Run) -> Run {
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
        promises::check(&plan, &mut run, &inputs.sources, rules);
        // Keeping them would hide a promise that a what-if switch broke.
        if inputs.switches.is_empty() {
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
    let mut alike: BTreeMap<(Span, Code), Report> = BTreeMap::new();
    for report in run.reports.iter().rev() {
        alike.extend(report.problem.span.map(|span| ((span, report.problem.code), report.clone())));
    }
    // Terraform asks for missing variables before it validates anything.
    run.reports.retain(|report| report.problem.severity == Severity::NeedsInput);
    let mut deciding = BTreeSet::new();
    for report in validate.reports {
        match report.problem.span.and_then(|span| alike.remove(&(span, report.problem.code))) {
            Some(later) => run.reports.push(later),
            None => {
                deciding.extend(report.entry.clone());
                run.reports.push(report);
            }
        }
    }
    for entry in validate.entries.iter().filter(|entry| deciding.contains(&entry.id)) {
        run.entries.put(Entry { from_validate: true, ..entry.clone() });
    }
    run
}

/// An output is refused if it is sensitive in either pass, so the expression counts as sensitive in the same cases.
fn keep_sensitivity(mut plan: Run, validate: &Run) -> Run {
    let is_sensitive = |entry: &Entry| entry.value.as_ref().is_some_and(|value| value.deep_marks().sensitive);
    let was_sensitive = validate.expression().is_some_and(is_sensitive);
    let expression = plan.entries.get_mut(&ItemId::expression());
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
