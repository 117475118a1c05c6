//! `import` blocks: which instances exist already, and under which ids.

use super::repetition::{Expansion, RepetitionData};
use super::{Site, Walk};
use crate::addr::Address;
use crate::diagnostic::{Cause, Code, Diagnostic, MetaArgument, title};
use crate::eval::Recorder;
use crate::inputs::request_for_values;
use crate::model::Import;
use crate::profile::rules;
use crate::run::EntryKind;
use crate::source::Span;
use crate::syntax::Expr;
use crate::trace::ConvertedFor;
use crate::value::{Type, Value};
use crate::wording::{code, listed};
use crate::work;
use crate::world::Pass;

const NO_TARGET: &str = "Configuration for import target does not exist";

#[derive(Clone)]
pub struct Imported {
    /// Unknown where it is found by its `identity`.
    pub id: Value,
    pub span: Span,
}

/// What a real plan would not know of it, if anything.
fn waits_for(value: &Value) -> Option<String> {
    let origins = value.origins();
    (!origins.is_empty() && !origins.are_only_unsupplied()).then(|| listed(origins.iter().map(|it| code(&it.name))))
}

impl Walk<'_> {
    pub(super) fn import(&mut self, import: &Import) {
        if import.for_each.is_some() && self.has_block(0, &import.resource) == Some(false) {
            let title =
                if self.rules.has(&rules::IMPORT_CHECKS_KEY) { "Resource has no configuration" } else { NO_TARGET };
            let problem =
                Diagnostic::error(title, format!("The configuration has no {} to import to.", code(&import.resource)));
            self.refuse(import.resource.part("import"), EntryKind::Argument, import.span, problem);
            return;
        }
        let expansion = import.for_each.map_or(Expansion::Single, |expr| self.expand_import(import, expr));
        for key in expansion.keys() {
            if self.has_failed() || work::is_spent() {
                return;
            }
            let site = Site { key, ..Site::within(0) };
            let target = self.import_target(&site, import);
            let item = target.as_ref().unwrap_or(&import.resource).part("import");
            let evaluation = self.evaluate(&site, import.id, |recorder, id| self.import_id(import, id, recorder));
            let id = self.record(item.clone(), EntryKind::Argument, import.id.span, evaluation);
            let Some(target) = target.filter(|_| !self.has_failed() && id.as_str() != Some("")) else { continue };
            let id = if import.has_identity { Value::unknown(Type::String) } else { id.unmarked() };
            if self.imports.insert(target.clone(), Imported { id, span: import.span }).is_some() {
                let title = title!("Duplicate import configuration for \"{target}\"");
                let problem = Diagnostic::error(title, "An instance can be imported from only one id.");
                self.refuse(item, EntryKind::Argument, import.span, problem);
            }
        }
    }

    /// Unlike a resource's, this `for_each` takes a tuple.
    fn expand_import(&mut self, import: &Import, expr: &Expr) -> Expansion {
        let refusal = |cause, detail: String| Diagnostic::error(Code::Repetition(MetaArgument::ForEach, cause), detail);
        let evaluation = self.evaluate(&Site::within(0), expr, |recorder, value| {
            let (has, ty) = (|rule| self.rules.has(rule), value.ty());
            let is_refused_list = matches!(ty, Type::List(_))
                && has(&rules::IMPORT_REPEATS_LIKE_RESOURCES)
                && (value.is_known() || has(&rules::FOR_EACH_CHECKS_UNKNOWN_TYPE));
            let problem = match waits_for(&value) {
                _ if value.is_null() || ty.is_primitive() || is_refused_list => {
                    let detail = format!("`for_each` needs a map, a set or a tuple, and this is {}.", value.phrase());
                    Some(refusal(Cause::Invalid, detail))
                }
                _ if self.world.pass == Pass::Validate => None,
                Some(_) if value.is_known() && !ty.is_set() && has(&rules::IMPORT_REPEATS_LIKE_RESOURCES) => None,
                Some(names) => {
                    Some(refusal(Cause::Unknown, format!("The plan needs it now, and it waits for {names}.")))
                }
                None if value.is_known() => None,
                None => request_for_values("for_each", "what is imported", &value.origins()),
            };
            problem.into_iter().for_each(|problem| recorder.report(problem.at(expr.span)));
            value
        });
        let value = self.record(import.resource.part("import for_each"), EntryKind::Argument, expr.span, evaluation);
        match value.pairs().filter(|_| self.world.pass != Pass::Validate) {
            Some(pairs) => Expansion::ForEach(pairs),
            None => {
                let key = RepetitionData::Each { key: Value::untyped_unknown(), value: Value::untyped_unknown() };
                Expansion::Unsettled(key, value.origins())
            }
        }
    }

    /// `None` if one of its keys is not known.
    fn import_target(&mut self, site: &Site, import: &Import) -> Option<Address> {
        let mut keys = Vec::new();
        for expr in import.keys() {
            let evaluation = self.evaluate(site, expr, |recorder, key| {
                let is_late = self.world.pass != Pass::Validate && waits_for(&key).is_some();
                if is_late || (key.is_known() && key.as_instance_key().is_none()) {
                    let title = self.title("Invalid address", "Import block 'to' address contains an invalid key");
                    let detail = "A key in `to` must be a string or a whole number that the plan knows.";
                    recorder.report(Diagnostic::error(title, detail).at(expr.span));
                }
                key
            });
            if evaluation.failed() {
                self.record(import.resource.part("import to"), EntryKind::Argument, expr.span, evaluation);
                return None;
            }
            keys.push(evaluation.value.as_instance_key()?);
        }
        import.target(keys.into_iter())
    }

    fn import_id(&self, import: &Import, id: Value, recorder: &mut Recorder) -> Value {
        let (span, ty) = (import.id.span, if import.has_identity { Type::Dynamic } else { Type::String });
        let converted = recorder.convert(span, &id, &ty, ConvertedFor::Setting("id".into()), |mismatch| {
            Diagnostic::error("Incorrect value type", format!("`id` needs a string, but {mismatch}."))
        });
        let Some(id) = converted.clone().filter(|_| self.world.pass == Pass::Plan) else {
            return converted.unwrap_or(id);
        };
        let in_the_open = || self.rules.has(&rules::IMPORT_ID_IN_THE_OPEN);
        let detail = match waits_for(&id) {
            Some(names) => format!("An import happens during the plan, and this waits for {names}."),
            // Only its own target is not evaluated before it.
            None if !id.is_known() && id.origins().is_empty() => {
                "It cannot come from the resource that it imports.".to_owned()
            }
            None if id.is_null() => "It cannot be `null`.".to_owned(),
            None if id.marks().any() && in_the_open() => {
                "It is shown in the plan, so it cannot be sensitive or ephemeral.".to_owned()
            }
            None if id.as_str() == Some("") && self.rules.has(&rules::IMPORT_EXPRESSIONS) && !in_the_open() => {
                "It cannot be empty.".to_owned()
            }
            None => return id,
        };
        let title = if import.has_identity { "Invalid import identity argument" } else { "Invalid import id argument" };
        recorder.report(Diagnostic::error(title, detail).at(span));
        id
    }

    /// After a plan, each import must have met its instance.
    pub(super) fn check_import_targets(&mut self) {
        let unmet = self.imports.iter().filter(|(target, _)| self.is_declared(0, target, true) == Some(false));
        let problems = Vec::from_iter(unmet.filter_map(|(target, imported)| {
            let has = |rule| self.rules.has(rule);
            let has_block = self.is_declared(0, target, false) == Some(true);
            let lacks_key = has_block && target.key().is_none();
            let title = match has(&rules::IMPORT_EXPRESSIONS) {
                true if lacks_key && has(&rules::IMPORT_CHECKS_KEY) => "Invalid import 'to' expression",
                true => NO_TARGET,
                false if lacks_key => return None,
                false if has_block => "Cannot import to non-existent resource address",
                false => "Import block target does not exist",
            };
            let problem = Diagnostic::error(title, format!("The configuration has no {} to import to.", code(target)));
            let hint =
                if has_block { "Give it a key that the resource has." } else { "Add a `resource` block for it." };
            Some((target.part("import"), problem.hint(hint).at(imported.span)))
        }));
        problems.into_iter().for_each(|(id, problem)| self.run.report(&id, problem));
    }
}
