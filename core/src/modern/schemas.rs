//! The two resource types whose attributes we know exactly.

use crate::addr::{Address, Mode};
use crate::diagnostic::{Code, Diagnostic};
use crate::inputs::{Availability, Placeholder, Unset};
use crate::model::Resource;
use crate::profile::{Rules, rules};
use crate::source::Span;
use crate::value::{Entries, OriginKind, Origins, Type, Value};
use crate::wording::{code, listed};

#[derive(Clone, Copy, PartialEq)]
pub enum Schema {
    NullResource,
    TerraformData,
}

impl Schema {
    /// Also refuses what the schema has no place for.
    pub fn of(resource: &Resource, rules: &Rules) -> Result<Option<Schema>, Diagnostic> {
        let schema = match resource.kind {
            "null_resource" => Schema::NullResource,
            "terraform_data" => Schema::TerraformData,
            _ => return Ok(None),
        };
        if resource.mode != Mode::Managed {
            return Ok(None);
        }
        if schema == Schema::TerraformData && !rules.has(&rules::TERRAFORM_DATA) {
            let problem = Diagnostic::error("Invalid resource type", "This release has no `terraform_data`.");
            return Err(problem.for_lack_of(&rules::TERRAFORM_DATA));
        }
        let takes = || {
            format!(
                "{} takes only {}.",
                code(resource.kind),
                listed(schema.arguments().iter().map(|(name, _)| code(name)))
            )
        };
        if let Some(block) = resource.contents.blocks.first() {
            let problem = |detail| Diagnostic::error(Code::UnsupportedBlockType, detail).at(block.span);
            return Err(match schema.argument_type(block.name) {
                Some(_) => problem(format!(
                    "{} is an argument, not a block, so not even `dynamic` can make it.",
                    code(block.name)
                ))
                .hint("Write it with `=`, and build its value with `for` if it varies."),
                None => problem(takes()),
            });
        }
        match resource.contents.arguments.iter().find(|argument| schema.argument_type(&argument.name.text).is_none()) {
            Some(argument) => Err(Diagnostic::error(Code::UnsupportedArgument, takes()).at(argument.name.span)),
            None => Ok(Some(schema)),
        }
    }

    fn arguments(self) -> Vec<(&'static str, Type)> {
        match self {
            Schema::NullResource => vec![("triggers", Type::map(Type::String))],
            Schema::TerraformData => vec![("input", Type::Dynamic), ("triggers_replace", Type::Dynamic)],
        }
    }

    pub fn argument_type(self, name: &str) -> Option<Type> {
        self.arguments().into_iter().find(|(own, _)| *own == name).map(|(_, ty)| ty)
    }

    fn attributes(self) -> impl Iterator<Item = (&'static str, Type)> {
        let output = (self == Schema::TerraformData).then_some(("output", Type::Dynamic));
        [("id", Type::String)].into_iter().chain(self.arguments()).chain(output)
    }

    pub fn ty(self) -> Type {
        Type::object(self.attributes().map(|(name, ty)| (name.into(), ty)))
    }

    /// An attribute that is written straight after a resource's name is checked even if it is never evaluated.
    pub fn check_attribute(self, name: &str) -> Result<(), Diagnostic> {
        if self.attributes().any(|(own, _)| own == name) {
            return Ok(());
        }
        let has = listed(self.attributes().map(|(own, _)| code(own)));
        Err(Diagnostic::error("Unsupported attribute", format!("This resource has no {}. It has {has}.", code(name))))
    }

    pub fn id(self, address: &Address, span: Span, availability: Availability, rules: &Rules) -> Unset {
        let (placeholder, not_null) = match self {
            Schema::NullResource => (Placeholder::Digits, false),
            Schema::TerraformData => (Placeholder::Uuid, rules.has(&rules::REFINE_NOT_NULL)),
        };
        Unset { address: address.attribute("id"), span, ty: Type::String, availability, placeholder, not_null }
    }

    pub fn instance(
        self,
        id: Value,
        mut attributes: Entries,
        availability: Availability,
        address: &Address,
        span: Span,
    ) -> Value {
        for (name, ty) in self.arguments() {
            attributes.entry(name.into()).or_insert(Value::null(ty));
        }
        if let Some(triggers) = attributes.get_mut("triggers") {
            *triggers = as_stored(triggers);
        }
        if let Some(input) = attributes.get("input") {
            let output = match availability {
                Availability::AfterApply if !input.is_null() => Value::unknown(input.ty())
                    .originating(|| Origins::new(OriginKind::Computed, &address.attribute("output"), span)),
                _ => input.deeply_unmarked(),
            };
            attributes.insert("output".into(), output);
        }
        attributes.insert("id".into(), id);
        Value::object(attributes)
    }
}

/// The null provider's toolkit cannot hold a null in a map, and one unknown value makes all of it unknown.
fn as_stored(triggers: &Value) -> Value {
    if !triggers.is_wholly_known() {
        return Value::unknown(triggers.ty()).with_marks(triggers.marks()).originating(|| triggers.origins());
    }
    let Some(entries) = triggers.as_entries() else { return triggers.clone() };
    let kept = entries.iter().filter(|(_, value)| !value.is_null()).map(|(key, value)| (key.clone(), value.clone()));
    Value::map(Type::String, kept.collect()).with_marks(triggers.marks())
}
