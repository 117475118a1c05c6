//! Where TFLint parts from Terraform. It only wants to know which blocks to show its rules, so it evaluates less.

use std::collections::BTreeSet;

use super::Site;
use super::repetition::{Expansion, InstanceKey, Judgement};
use crate::config::graph::{Graph, Part};
use crate::config::load::Repetition;
use crate::eval::{Recorder, Reference, Resolved};
use crate::problem::{Cause, Problem, code};
use crate::profile::{Rules, rules};
use crate::source::Span;
use crate::trace::{Asker, Check, Source, Step, StepKind};
use crate::value::{OriginKind, Origins, Type, Value};

fn is_always_seen(name: &Reference) -> bool {
    matches!(name.root, "var" | "path" | "terraform")
}

fn unread(ty: Type, name: &str, span: Span) -> Value {
    Value::unknown(ty).originating(|| Origins::new(OriginKind::Unread, name, span))
}

/// The value of a name that TFLint does not look up.
pub fn unseen(name: Reference, site: &Site, rules: &Rules) -> Option<Resolved> {
    if is_always_seen(&name) || !rules.has(&rules::LINTS_ONLY) {
        return None;
    }
    let expands = || rules.has(&rules::LINT_EXPANDS_BLOCKS);
    let (ty, source) = match (name.root, &site.key) {
        ("local", _) if rules.has(&rules::LINT_READS_LOCALS) => return None,
        ("count", InstanceKey::Index(_)) | ("each", InstanceKey::Each { .. }) if expands() => return None,
        ("count", _) if expands() => (Type::Number, Source::Repetition),
        ("count" | "each", _) => (Type::Dynamic, Source::Repetition),
        ("local", _) => (Type::Dynamic, Source::Local),
        _ => (Type::Dynamic, Source::Resource),
    };
    let path: Vec<&str> = [name.root].into_iter().chain((0..).map_while(|index| name.attribute(index))).collect();
    let (accesses, span) = (path.len() - 1, name.span_through(path.len() - 1));
    Some(Resolved { value: unread(ty, &path.join("."), span), accesses, source, definition: None })
}

/// The oldest release does not evaluate an expression at all if it mentions such a name.
pub fn give_up(names: &[Reference], span: Span, recorder: &mut Recorder, rules: &Rules) -> Option<Value> {
    let name = names.iter().find(|name| !is_always_seen(name))?;
    (rules.has(&rules::LINTS_ONLY) && !rules.has(&rules::LINT_TREATS_AS_UNKNOWN)).then(|| {
        let written = [name.root].into_iter().chain(name.attribute(0)).collect::<Vec<_>>().join(".");
        let value = unread(Type::Dynamic, &written, name.span_through(1));
        recorder.succeed(Step::new(span, StepKind::Check(Check::Unevaluable), []), value)
    })
}

/// The release that began to read locals never forgets one that it has finished with.
pub fn false_cycle(graph: &Graph, local: usize, rules: &Rules) -> Option<Problem> {
    if !rules.has(&rules::LINT_READS_LOCALS) {
        return None;
    }
    let (mut seen, mut waiting) = (BTreeSet::new(), vec![local]);
    while let Some(node) = waiting.pop() {
        if !seen.insert(node) {
            let detail = format!(
                "There is no cycle, but this local reaches {} twice, which this release takes for one.",
                code(graph.path(node))
            );
            return Some(Problem::error("circular reference found", detail).hint("TFLint 0.42.1 mends this."));
        }
        waiting.extend(
            graph.nodes[node].dependencies.iter().filter(|other| matches!(graph.nodes[**other].part, Part::Local(_))),
        );
    }
    None
}

pub fn expand(
    repetition: Repetition,
    span: Span,
    value: Value,
    recorder: &mut Recorder,
    rules: &Rules,
) -> (Value, Judgement) {
    let is_count = matches!(repetition, Repetition::Count(_));
    let copies = rules.has(&rules::LINT_EXPANDS_BLOCKS);
    let wanted =
        if is_count && value.ty() != Type::Number && converts_count(rules) { Type::Number } else { Type::Dynamic };
    let converted = recorder.convert(span, &value, &wanted, Asker::Setting("count".into()), |mismatch| {
        Problem::error("Incorrect value type", format!("`count` needs a number, but {mismatch}."))
    });
    let Some(value) = converted else { return (value, Ok(None)) };
    let name = if is_count { "count" } else { "for_each" };
    let invalid =
        |detail: String| Err(Problem::error(format!("Invalid {name} argument"), detail).cause(Cause::Invalid));
    let once =
        Ok(Some(Expansion::Inspected(InstanceKey::unknown(repetition, &Origins::new(OriginKind::Unread, name, span)))));
    let judged = match (value.as_number().map(|number| number.to_i64()), value.pairs()) {
        _ if !value.is_known() => Ok(Some(Expansion::Disabled)),
        _ if value.is_null() && copies => invalid(format!("`{name}` cannot be `null`.")),
        _ if value.is_null() => once,
        (None, _) if is_count => {
            let step = Step::new(span, StepKind::Convert(Asker::Setting(name.into())), [value.clone()]);
            recorder.fail(step, unconverted_count(&value), Type::Number);
            Ok(None)
        }
        (Some(None), _) if is_count => invalid(format!("`count` needs a whole number, and is {}.", value.code())),
        (Some(Some(0)), _) if is_count => Ok(Some(Expansion::Disabled)),
        (Some(Some(count)), _) if is_count && copies => match usize::try_from(count) {
            Ok(count) => Ok(Some(Expansion::Count(count))),
            Err(_) => invalid(format!("`count` cannot be negative, and is {}.", value.code())),
        },
        _ if is_count => once,
        (_, Some(pairs)) if !value.marks().sensitive => match copies || pairs.is_empty() {
            true => Ok(Some(Expansion::ForEach(pairs))),
            false => once,
        },
        _ => Err(Problem::error(
            "The `for_each` value is not iterable",
            format!("TFLint cannot loop over {}.", value.phrase()),
        )),
    };
    (value, judged)
}

fn converts_count(rules: &Rules) -> bool {
    !rules.has(&rules::LINT_FORGETS_COUNT_CONVERSION) || rules.has(&rules::LINT_CONVERTS_COUNT_AGAIN)
}

/// TFLint's whole message is the title.
fn unconverted_count(value: &Value) -> Problem {
    let detail = format!(
        "TFLint says no more than that, and stops before any rule runs. It was reading this `count`, which is {}, and it \
         leaves out the conversion to a number that Terraform makes.",
        value.phrase()
    );
    Problem::error("number value is required", detail)
        .hint("Use TFLint 0.40 or 0.42, or give the variable `type = number`.")
}
