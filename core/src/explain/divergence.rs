//! Where two evaluations of one expression first part, and the rule responsible.

use knownafter_view::Difference;

use super::steps::is_quiet;
use super::versions::counterpart;
use crate::diagnostic::{Code, Diagnostic};
use crate::profile::{Profile, Rule, rules};
use crate::run::{Entry, EntryKind, Run};
use crate::trace::{Step, StepKind, paired};
use crate::value::Value;
use crate::work;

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

    /// It was refused for its number, which is no rule's doing.
    pub fn is_excluded(self) -> bool {
        self.error().is_some_and(|error| error.code == Code::ExcludedVersion)
    }

    /// The entry at fault, if this one was not evaluated because of it.
    fn culprit(self) -> Option<&'r Entry> {
        self.run.entry(self.entry?.blocked_by.as_ref()?)
    }

    fn error(self) -> Option<&'r Diagnostic> {
        match self.culprit().or(self.entry) {
            Some(entry) => entry.error().filter(|_| !entry.hypothetical),
            None => self.run.reports.iter().map(|report| &report.problem).find(|problem| problem.is_error()),
        }
    }
}

pub fn difference(a: Side, b: Side) -> Difference {
    let result = |side: Side| side.entry.map(|entry| (entry.kind, entry.value.clone()));
    match (a.error(), b.error(), result(a), result(b)) {
        (Some(x), Some(y), ..) if x.is_like(y) => Difference::None,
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
    } else if a.ty() != b.ty() && (alike_in_substance(a, b) || a.ty().is_primitive() != b.ty().is_primitive()) {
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

/// The weightiest kind of parting that has a rule or a definition behind it, or failing that the weightiest of all.
fn first_parting<'r>(sides: [Side<'r>; 2]) -> [Option<&'r Step>; 2] {
    let [Some(a), Some(b)] = sides.map(|side| side.entry) else { return [None, None] };
    let profiles = sides.map(|side| side.profile);
    let forwards = |differ| parting_steps(a, b, profiles, differ).next().map(|(mine, theirs)| [Some(mine), theirs]);
    let backwards = |differ| parting_steps(b, a, profiles, differ).next().map(|(theirs, mine)| [mine, Some(theirs)]);
    let found: Vec<_> =
        WAYS_TO_DIFFER.into_iter().flat_map(|differ| [forwards(differ), backwards(differ)]).flatten().collect();
    let is_explained = |steps: &&[Option<&Step>; 2]| {
        rule_at(**steps, sides).is_some() || steps.iter().flatten().any(|step| step.definition().is_some())
    };
    found.iter().find(is_explained).or(found.first()).copied().unwrap_or_default()
}

pub type Differ = fn(&Step, &Step) -> bool;

/// In substance, then in type too, then even in what is promised about an unknown.
pub const WAYS_TO_DIFFER: [Differ; 3] = [
    |a, b| a.problem.is_some() != b.problem.is_some() || !alike_in_substance(&a.output, &b.output),
    |a, b| code(a) != code(b) || (a.problem.is_none() && unrefined(&a.output) != unrefined(&b.output)),
    |a, b| a.problem.is_none() && a.output != b.output,
];

/// Those of `mine`'s steps that the other did differently, or at which a rule made one of the two fail.
pub fn parting_steps<'a, 'b>(
    mine: &'a Entry,
    theirs: &'b Entry,
    profiles: [&Profile; 2],
    differ: Differ,
) -> impl Iterator<Item = (&'a Step, Option<&'b Step>)> {
    let failures = (mine.error().is_some(), theirs.error().is_some());
    paired(&mine.steps, &theirs.steps).into_iter().filter(move |(step, twin)| {
        if work::spend(step.output.size()).is_err() {
            return false;
        }
        let rule = deciding_rule(step.rules.iter(), profiles).filter(|rule| !rules::is_background(rule));
        let is_sound = |step: &Step| step.problem.is_some() || !step.output.stands_in();
        let is_shown = !is_quiet(step) || twin.is_some_and(|twin| !is_quiet(twin));
        match (twin, failures) {
            (_, (true, false)) if step.problem.is_some() && rule.is_some() => true,
            (Some(twin), _) => is_shown && is_sound(step) && is_sound(twin) && differ(step, twin),
            (None, (false, true)) => is_shown && rule.is_some(),
            (None, _) => is_shown && rule.is_some() && matches!(step.kind, StepKind::Check(_)),
        }
    })
}

fn code(step: &Step) -> Option<Code> {
    step.problem.as_ref().map(|problem| problem.code)
}

/// Whether two values would read the same: `3` and `"3"` do, as do a tuple and a list, and any two unknowns.
fn alike_in_substance(a: &Value, b: &Value) -> bool {
    let text = |value: &Value| value.as_str().map_or_else(|| value.unmarked().pretty(), str::to_owned);
    let keys = |value: &Value| value.as_entries().map(|entries| entries.keys().cloned().collect::<Vec<_>>());
    a.marks() == b.marks()
        && match (a.is_known(), b.is_known()) {
            (true, true) if a.ty().is_primitive() || a.is_null() || b.ty().is_primitive() || b.is_null() => {
                text(a) == text(b)
            }
            (true, true) => {
                keys(a) == keys(b)
                    && a.parts().count() == b.parts().count()
                    && a.parts().zip(b.parts()).all(|(a, b)| alike_in_substance(a, b))
            }
            (mine, theirs) => mine == theirs,
        }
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
    asked.copied().filter(|rule| a.has(rule) != b.has(rule)).min_by_key(|rule| rules::is_background(rule))
}

fn rule_at(steps: [Option<&Step>; 2], sides: [Side; 2]) -> Option<&'static Rule> {
    deciding_rule(steps.iter().flatten().flat_map(|step| &step.rules), sides.map(|side| side.profile))
}

/// With no step to blame, the rule is one that refused the configuration, or that the block around the expression asked.
fn rule_around(sides: [Side; 2]) -> Option<&'static Rule> {
    if sides.iter().any(|side| side.is_excluded()) {
        return None;
    }
    let profiles = sides.map(|side| side.profile);
    let entries = || sides.iter().filter_map(|side| side.entry);
    let is_outside = |side: &&Side| side.entry.is_none_or(|entry| entry.from_validate || entry.hypothetical);
    let outside = || sides.iter().filter(is_outside).flat_map(|side| &side.run.rules);
    let is_missing =
        |rule: &&&Rule| sides.iter().any(|side| side.error().is_some_and(|it| it.missing_rule == Some(rule)));
    let is_destroy_rule = |rule: &&&Rule| **rule == &rules::DESTROY_SKIPS_VALUES;
    let languages = [&rules::FIRST_CLASS_EXPRESSIONS];
    deciding_rule(outside().filter(is_missing).chain(outside().filter(is_destroy_rule)), profiles)
        .or_else(|| deciding_rule(outside().filter(|_| entries().count() < 2), profiles))
        .or_else(|| deciding_rule(entries().flat_map(|entry| &entry.rules), profiles))
        .or_else(|| {
            deciding_rule(entries().flat_map(|entry| entry.steps.iter().rev()).flat_map(|step| &step.rules), profiles)
        })
        .or_else(|| deciding_rule(languages.iter().chain(outside()), profiles))
}
