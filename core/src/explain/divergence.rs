//! Where two evaluations of one expression first part, and the rule responsible.

use knownafter_view::Difference;

use super::steps::is_quiet;
use super::versions::counterpart;
use crate::config::{Entry, EntryKind, Run};
use crate::problem::Problem;
use crate::profile::{Profile, Rule, rules};
use crate::trace::{Step, paired};
use crate::value::Value;

/// One of two things being compared.
#[derive(Clone, Copy)]
pub struct Side<'r> {
    pub profile: &'static Profile,
    pub run: &'r Run,
    /// Absent where the run never came to the expression.
    pub entry: Option<&'r Entry>,
}

pub struct Divergence<'r> {
    /// Each side, at the definition in which they part.
    pub sides: [Side<'r>; 2],
    pub steps: [Option<&'r Step>; 2],
    pub rule: Option<&'static Rule>,
}

impl<'r> Side<'r> {
    pub fn at(self, subject: &Entry) -> Side<'r> {
        Side { entry: counterpart(subject, self.run), ..self }
    }

    /// The entry at fault, if this one was not evaluated because of it.
    fn culprit(self) -> Option<&'r Entry> {
        self.run.entry(self.entry?.blocked_by.as_deref()?)
    }

    fn error(self) -> Option<&'r Problem> {
        match self.culprit().or(self.entry) {
            Some(entry) => entry.error().filter(|_| !entry.hypothetical),
            None => self.run.reports.iter().map(|report| &report.problem).find(|problem| problem.is_error()),
        }
    }
}

pub fn difference(a: Side, b: Side) -> Difference {
    let result = |side: Side| side.entry.map(|entry| (entry.kind, entry.value.clone()));
    match (a.error(), b.error(), result(a), result(b)) {
        (Some(x), Some(y), ..) if (&x.title, x.cause) == (&y.title, y.cause) => Difference::None,
        (Some(_), ..) | (_, Some(_), ..) => Difference::Error,
        (.., Some((x @ EntryKind::Repetition(_), _)), Some((y, _))) => {
            if x == y {
                Difference::None
            } else {
                Difference::Value
            }
        }
        (.., Some((_, Some(x))), Some((_, Some(y)))) => between_values(&x, &y),
        (.., x, y) => {
            if x == y {
                Difference::None
            } else {
                Difference::Value
            }
        }
    }
}

fn between_values(a: &Value, b: &Value) -> Difference {
    if a == b {
        Difference::None
    } else if a.deeply_unmarked() == b.deeply_unmarked() {
        Difference::Sensitivity
    } else if differ_in_knowledge(a, b) {
        Difference::Knowledge
    } else if a.ty() != b.ty() {
        Difference::Type
    } else {
        Difference::Value
    }
}

fn differ_in_knowledge(a: &Value, b: &Value) -> bool {
    match a.is_known() && b.is_known() {
        true => a.parts().zip(b.parts()).any(|(a, b)| differ_in_knowledge(a, b)),
        false => a.unmarked() != b.unmarked(),
    }
}

/// Follows names back to the definition in which the two first part.
pub fn diverge(mut sides: [Side; 2]) -> Divergence {
    // Each turn moves to an earlier entry, but two runs need not order theirs alike.
    for _ in 0..=sides[0].run.entries.len() + sides[1].run.entries.len() {
        let culprit = sides.iter().find_map(|side| side.culprit());
        let steps = first_parting(sides);
        let inner = steps.iter().zip(sides).find_map(|(step, side)| side.run.entry((*step)?.definition()?));
        let inner = inner.filter(|inner| {
            rule_at(steps, sides).is_none() && difference(sides[0].at(inner), sides[1].at(inner)) != Difference::None
        });
        match culprit.or(inner) {
            Some(next) => sides = sides.map(|side| side.at(next)),
            None => break,
        }
    }
    let steps = first_parting(sides);
    Divergence { sides, steps, rule: rule_at(steps, sides).or_else(|| rule_around(sides)) }
}

fn first_parting<'r>(sides: [Side<'r>; 2]) -> [Option<&'r Step>; 2] {
    let [Some(a), Some(b)] = sides.map(|side| side.entry) else { return [None, None] };
    let profiles = sides.map(|side| side.profile);
    let forwards = |differ| parting_steps(a, b, profiles, differ).map(|(mine, theirs)| [Some(mine), theirs]);
    let backwards = |differ| parting_steps(b, a, profiles, differ).map(|(theirs, mine)| [mine, Some(theirs)]);
    WAYS_TO_DIFFER.into_iter().find_map(|differ| forwards(differ).or_else(|| backwards(differ))).unwrap_or_default()
}

pub type Differ = fn(&Step, &Step) -> bool;

/// A difference in what is promised about an unknown counts only when there is no greater one.
pub const WAYS_TO_DIFFER: [Differ; 2] = [differ_plainly, |a, b| a.output != b.output];

/// The first of `mine`'s steps that the other did differently, or that a rule kept it from doing at all.
pub fn parting_steps<'a, 'b>(
    mine: &'a Entry,
    theirs: &'b Entry,
    profiles: [&Profile; 2],
    differ: Differ,
) -> Option<(&'a Step, Option<&'b Step>)> {
    let is_shown = |step: &Step| !is_quiet(step);
    paired(&mine.steps, &theirs.steps).into_iter().find(|(step, twin)| match twin {
        Some(twin) => {
            (is_shown(step) || is_shown(twin))
                && differ(step, twin)
                && !(step.output.stands_in() && step.problem.is_none())
        }
        None => is_shown(step) && deciding_rule(step.rules.iter(), profiles).is_some(),
    })
}

fn differ_plainly(a: &Step, b: &Step) -> bool {
    let title = |step: &Step| step.problem.as_ref().map(|problem| problem.title.clone());
    title(a) != title(b) || (a.problem.is_none() && unrefined(&a.output) != unrefined(&b.output))
}

fn unrefined(value: &Value) -> Value {
    match value.is_known() {
        _ if value.is_wholly_known() => value.clone(),
        true => value.map_parts(unrefined),
        false => Value::unknown(value.ty()).with_marks(value.marks()),
    }
}

pub fn deciding_rule<'a>(
    asked: impl Iterator<Item = &'a &'static Rule>,
    [a, b]: [&Profile; 2],
) -> Option<&'static Rule> {
    // Nearly every unknown asks whether it may be null, so any other rule says more.
    asked.copied().filter(|rule| a.has(rule) != b.has(rule)).min_by_key(|rule| *rule == &rules::REFINE_NOT_NULL)
}

fn rule_at(steps: [Option<&Step>; 2], sides: [Side; 2]) -> Option<&'static Rule> {
    deciding_rule(steps.iter().flatten().flat_map(|step| &step.rules), sides.map(|side| side.profile))
}

/// With no step to blame, the rule is one that the block asked, or failing that one from loading the configuration.
fn rule_around(sides: [Side; 2]) -> Option<&'static Rule> {
    let profiles = sides.map(|side| side.profile);
    let entries = || sides.iter().filter_map(|side| side.entry);
    let runs = || sides.iter().filter(|side| side.entry.is_none()).chain(&sides).flat_map(|side| &side.run.rules);
    let is_hinted = |rule: &&&Rule| {
        sides.iter().filter_map(|side| side.error()?.hint.as_ref()).any(|hint| *hint == rule.availability())
    };
    deciding_rule(runs().filter(is_hinted), profiles)
        .or_else(|| deciding_rule(entries().flat_map(|entry| &entry.rules), profiles))
        .or_else(|| deciding_rule(entries().flat_map(|entry| &entry.steps).flat_map(|step| &step.rules), profiles))
        .or_else(|| deciding_rule(runs(), profiles))
}
