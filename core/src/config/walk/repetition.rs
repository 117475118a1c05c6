//! `count`, `for_each` and `enabled`: how many instances a block has, and their keys.

use super::{Site, Walk, lint, part_of};
use crate::config::load::Repetition;
use crate::config::{EntryKind, request_for_values};
use crate::eval::Recorder;
use crate::limits;
use crate::problem::{Cause, Problem, code, listed};
use crate::profile::{Rules, rules};
use crate::source::Span;
use crate::trace::Asker;
use crate::value::{OriginKind, Origins, Type, Value, quoted};
use crate::world::Pass;

#[derive(Clone, Default)]
pub enum InstanceKey {
    #[default]
    None,
    Index(Value),
    Each {
        key: Value,
        value: Value,
    },
}

#[derive(Clone)]
pub enum Expansion {
    Single,
    Disabled,
    Count(usize),
    ForEach(Vec<(Value, Value)>),
    /// TFLint looks at the block once, under a key that is unknown, however many instances it has.
    Inspected(InstanceKey),
    /// It waits for these. The block is checked once, under a key that is unknown.
    Unsettled(InstanceKey, Origins),
}

impl InstanceKey {
    pub fn unknown(repetition: Repetition, origins: &Origins) -> InstanceKey {
        let unknown = |ty| Value::unknown(ty).originating(|| origins.clone());
        match repetition {
            Repetition::Count(_) => InstanceKey::Index(unknown(Type::Number)),
            Repetition::ForEach(_) => InstanceKey::Each { key: unknown(Type::String), value: unknown(Type::Dynamic) },
            _ => InstanceKey::None,
        }
    }

    /// `[0]`, `["a"]`, or nothing.
    pub fn suffix(&self) -> String {
        match self {
            InstanceKey::Index(key) | InstanceKey::Each { key, .. } if key.is_known() => {
                format!("[{}]", key.as_str().map_or_else(|| key.brief(), quoted))
            }
            _ => String::new(),
        }
    }
}

impl Expansion {
    pub fn unsettled(repetition: Repetition, origins: Origins) -> Expansion {
        Expansion::Unsettled(InstanceKey::unknown(repetition, &origins), origins)
    }

    pub fn keys(&self) -> Vec<InstanceKey> {
        match self {
            Expansion::Single => vec![InstanceKey::None],
            Expansion::Disabled => Vec::new(),
            Expansion::Count(count) => (0..*count).map(|index| InstanceKey::Index(index.into())).collect(),
            Expansion::ForEach(pairs) => {
                pairs.iter().cloned().map(|(key, value)| InstanceKey::Each { key, value }).collect()
            }
            Expansion::Inspected(key) | Expansion::Unsettled(key, _) => vec![key.clone()],
        }
    }

    /// The block's value, from one value for each key.
    pub fn collect(&self, mut instances: Vec<Value>) -> Value {
        match self {
            Expansion::Single | Expansion::Disabled | Expansion::Inspected(_) => {
                instances.pop().unwrap_or(Value::null(Type::Dynamic))
            }
            Expansion::Count(_) => Value::tuple(instances),
            Expansion::ForEach(pairs) => Value::object(
                pairs.iter().map(|(key, _)| key.as_str().unwrap_or_default().into()).zip(instances).collect(),
            ),
            Expansion::Unsettled(_, origins) => Value::untyped_unknown().originating(|| origins.clone()),
        }
    }

    pub fn len(&self) -> Option<usize> {
        match self {
            Expansion::Single | Expansion::Inspected(_) => Some(1),
            Expansion::Disabled => Some(0),
            Expansion::Count(count) => Some(*count),
            Expansion::ForEach(pairs) => Some(pairs.len()),
            Expansion::Unsettled(..) => None,
        }
    }
}

impl Walk<'_> {
    pub(super) fn expand(&mut self, instance: usize, address: &str, repetition: Repetition) -> Expansion {
        let Some((name, expr)) = repetition.argument() else { return Expansion::Single };
        let mut settled = None;
        let evaluation = self.evaluate(&Site::within(instance), expr, |recorder, value| {
            let (value, judged) = match self.rules.has(&rules::LINTS_ONLY) {
                true => lint::expand(repetition, expr.span, value, recorder, self.rules),
                false => self.judge(repetition, expr.span, value, recorder),
            };
            let judged = judged.and_then(|expansion| match expansion.as_ref().and_then(Expansion::len) {
                Some(count) if count > limits::INSTANCES - self.instance_count => {
                    Err(Problem::limit(format!("A configuration may have at most {} instances.", limits::INSTANCES)))
                }
                _ => Ok(expansion),
            });
            match judged {
                Ok(expansion) => settled = expansion,
                Err(problem) => recorder.report(problem.at(expr.span)),
            }
            value
        });
        let settled = settled.filter(|_| self.world.pass != Pass::Validate);
        let count = settled.as_ref().and_then(Expansion::len);
        self.instance_count += count.unwrap_or_default();
        let value = self.record(part_of(address, name), EntryKind::Repetition(count), expr.span, evaluation);
        settled.unwrap_or_else(|| {
            let in_validate = self.world.pass == Pass::Validate;
            Expansion::unsettled(
                repetition,
                if in_validate { Origins::new(OriginKind::Validation, name, expr.span) } else { value.origins() },
            )
        })
    }

    /// The value as the argument takes it, and its instances if they are settled.
    fn judge(&self, repetition: Repetition, span: Span, value: Value, recorder: &mut Recorder) -> (Value, Judgement) {
        let (name, ty, title) = match repetition {
            Repetition::Count(_) => ("count", Type::Number, "Incorrect value type"),
            Repetition::Enabled(_) => ("enabled", Type::Bool, "Invalid enabled argument"),
            _ => ("for_each", Type::Dynamic, ""),
        };
        let converted = recorder.convert(span, &value, &ty, Asker::Setting(name.into()), |mismatch| {
            let problem = Problem::error(title, format!("`{name}` needs {}, but {mismatch}.", ty.phrase()));
            if value.ty() == Type::Bool { problem.hint("Write `condition ? 1 : 0`.") } else { problem }
        });
        let Some(value) = converted else { return (value, Ok(None)) };
        let judge = Judge { name, value: &value, lenient: self.world.pass == Pass::Validate, rules: self.rules };
        let judged = match repetition {
            Repetition::ForEach(_) => judge.for_each(),
            _ => judge.count(),
        };
        (value, judged)
    }
}

pub type Judgement = Result<Option<Expansion>, Problem>;

struct Judge<'a> {
    name: &'static str,
    value: &'a Value,
    /// An unknown value passes.
    lenient: bool,
    rules: &'a Rules,
}

impl Judge<'_> {
    fn refuse(&self, cause: Cause, detail: impl Into<String>) -> Problem {
        Problem::error(format!("Invalid {} argument", self.name), detail).cause(cause)
    }

    fn count(&self) -> Judgement {
        if self.value.marks().ephemeral && !self.rules.has(&rules::EPHEMERAL_COUNT) {
            return Err(self.ephemeral());
        }
        if !self.value.is_known() {
            return self.wait("the number of instances");
        }
        if let Some(enabled) = self.value.as_bool() {
            return Ok(Some(if enabled { Expansion::Single } else { Expansion::Disabled }));
        }
        match self.value.as_number().and_then(|number| number.to_i64()).filter(|count| *count >= 0) {
            Some(count) => Ok(Some(Expansion::Count(usize::try_from(count).unwrap_or(usize::MAX)))),
            None if self.value.is_null() => {
                Err(self.refuse(Cause::Invalid, format!("`{}` cannot be `null`.", self.name)))
            }
            None => Err(self.refuse(
                Cause::Invalid,
                format!("`count` needs a whole number of 0 or more, and is {}.", self.value.code()),
            )),
        }
    }

    fn for_each(&self) -> Judgement {
        let (value, ty) = (self.value, self.value.ty());
        if value.marks().sensitive {
            let detail =
                "The keys become part of instance addresses, which are never hidden, and this value is sensitive.";
            return Err(self
                .refuse(Cause::Sensitive, detail)
                .hint("If the keys are no secret, pass them through `nonsensitive`."));
        }
        if value.marks().ephemeral {
            return Err(self.ephemeral());
        }
        if value.is_null() {
            return Err(self
                .refuse(Cause::Invalid, "`for_each` cannot be `null`.")
                .hint("For no instances, use `{}`."));
        }
        let is_suitable = ty.is_dynamic() || ty.is_mapping() || ty.is_set() || ty == Type::Open;
        if !is_suitable && (value.is_known() || self.rules.has(&rules::FOR_EACH_CHECKS_UNKNOWN_TYPE)) {
            let problem = self.refuse(
                Cause::Invalid,
                format!("`for_each` needs a map or a set of strings, and this is {}.", ty.phrase()),
            );
            return Err(if ty.is_sequence() {
                problem.hint("Wrap it in `toset(…)`, or build a map with `for`.")
            } else {
                problem
            });
        }
        if value.as_instance().is_some() {
            return Judge { value: &value.without_schema(Type::Dynamic), ..*self }.wait("the keys of the instances");
        }
        let Some(pairs) = value.pairs().filter(|_| !ty.is_set() || value.is_wholly_known()) else {
            return self.wait("the keys of the instances");
        };
        let bad_set = |detail: String| match self.rules.has(&rules::FOR_EACH_EMPTY_SET_TYPE) {
            true => Err(self.refuse(Cause::Invalid, detail)),
            false => Err(Problem::error("Invalid for_each set argument", detail)),
        };
        let not_strings = || format!("A set must hold strings here, and this is {}.", ty.phrase());
        match ty.element().filter(|element| ty.is_set() && **element != Type::String) {
            Some(element) if !element.is_dynamic() && self.rules.has(&rules::FOR_EACH_EMPTY_SET_TYPE) => {
                bad_set(not_strings())
            }
            Some(_) if !pairs.is_empty() => bad_set(not_strings()),
            _ if pairs.iter().any(|(key, _)| key.is_null()) => {
                bad_set("This set holds `null`, which cannot be a key.".to_owned())
            }
            _ => Ok(Some(Expansion::ForEach(pairs))),
        }
    }

    fn ephemeral(&self) -> Problem {
        self.refuse(Cause::Invalid, "The instances are saved in the plan, so they cannot depend on an ephemeral value.")
    }

    fn wait(&self, what: &str) -> Judgement {
        let origins = self.value.origins();
        let names = || listed(origins.iter().map(|origin| code(&origin.name)));
        if self.lenient {
            Ok(None)
        } else if let Some(request) = request_for_values(self.name, what, &origins) {
            Err(request)
        } else if self.rules.has(&rules::UNKNOWN_COUNT_IS_DEFERRED) {
            Err(Problem::warning(
                "Put off to a later plan",
                format!("This plan leaves the block out, as it waits for {}.", names()),
            ))
        } else {
            let hint = match self.name {
                "for_each" => "Make the keys from known values. The values under them may stay unknown.",
                _ => {
                    "Decide it from known values, such as a variable, or create what it waits for first with `-target`."
                }
            };
            Err(self
                .refuse(Cause::Unknown, format!("The plan needs {what} now, and it waits for {}.", names()))
                .hint(hint))
        }
    }
}
