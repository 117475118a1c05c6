//! Resources and data sources, and the values of their instances.

use std::rc::Rc;

use super::conditions::Titles;
use super::repetition::Expansion;
use super::schemas::Schema;
use super::{Site, Walk};
use crate::addr::{Address, Mode};
use crate::inputs::{Availability, Unset};
use crate::model::{Repetition, Resource};
use crate::profile::rules;
use crate::run::EntryKind;
use crate::source::Span;
use crate::value::{Entries, Instance, Marks, OriginKind, Origins, Type, Value};
use crate::work;
use crate::world::Pass;

impl Walk<'_> {
    pub(super) fn resource(&mut self, instance: usize, resource: &Resource) -> Value {
        let address = self.address(instance);
        let schema = match if self.policy.checks_blocks() { Schema::of(resource, self.rules) } else { Ok(None) } {
            Ok(schema) => schema,
            Err(problem) => return self.refuse(address.into(), EntryKind::Argument, resource.span, problem),
        };
        let expansion = match resource.mode != Mode::Managed && !self.policy.looks_up_blocks() {
            true => {
                Expansion::unsettled(resource.repetition, Origins::new(OriginKind::Unread, &address, resource.span))
            }
            false => self.expand(instance, &address, resource.repetition),
        };
        if self.graph.scope.is_some() {
            self.expansions.insert((instance, self.node), (expansion.clone(), Vec::new()));
        }
        if self.has_failed() {
            return Value::untyped_unknown();
        }
        if resource.mode == Mode::Managed && !self.world.is_planning() {
            let exists = self.assumptions.exists(&address);
            self.run.resources.extend((expansion.len() != Some(0)).then(|| (address.clone(), exists)));
            if !exists {
                return gone(resource, &address);
            }
        }
        self.run.has_open_objects |= schema.is_none() && expansion.len() != Some(0);
        let mut instances = Vec::new();
        for key in expansion.keys() {
            let instance_address = address.instance(key.key());
            instances.push(self.instance(&Site { key, ..Site::within(instance) }, &instance_address, resource, schema));
            if self.has_failed() || work::is_spent() {
                return Value::untyped_unknown();
            }
            if resource.mode == Mode::Managed && expansion.len().is_some() && self.instances[instance].is_settled {
                self.run.instances.push(instance_address);
            }
        }
        let marks = Marks { ephemeral: resource.mode == Mode::Ephemeral, ..Marks::NONE };
        match self.world.pass {
            Pass::Validate => self.unvalidated(self.validated_type(resource, schema), &address, resource.span),
            _ => expansion.collect(instances),
        }
        .with_marks(marks)
    }

    fn validated_type(&self, resource: &Resource, schema: Option<Schema>) -> Type {
        match (schema, resource.repetition) {
            (Some(schema), Repetition::Single) if self.rules.has(&rules::VALIDATE_TYPES_RESOURCES) => schema.ty(),
            _ => Type::Dynamic,
        }
    }

    fn instance(&mut self, site: &Site, address: &Address, resource: &Resource, schema: Option<Schema>) -> Value {
        self.check_conditions(site, address, &resource.preconditions, &Titles::RESOURCE_PRECONDITION);
        if self.has_failed() {
            return Value::untyped_unknown();
        }
        let arguments = self.contents(site, address, &resource.contents, schema, resource.mode);
        let availability = self.availability(resource, &arguments);
        let value = match schema {
            _ if self.world.pass == Pass::Validate => self.unvalidated(Type::Dynamic, address, resource.span),
            Some(schema) => {
                let is_read = self.graph.nodes[self.node].is_read || !resource.postconditions.is_empty();
                let id = self.assumptions.fill(schema.id(address, resource.span, availability, self.rules), is_read);
                schema.instance(id, arguments, availability, address, resource.span)
            }
            None => self.open_object(address, resource.span, arguments, availability, true),
        };
        if !self.has_failed() {
            let site = Site { itself: Some(value.clone()), ..site.clone() };
            self.check_conditions(&site, address, &resource.postconditions, &Titles::RESOURCE_POSTCONDITION);
        }
        value
    }

    /// `has_identity` is false for a nested block, which may well hold nothing but what is written in it.
    pub(super) fn open_object(
        &self,
        address: &Address,
        span: Span,
        arguments: Entries,
        availability: Availability,
        has_identity: bool,
    ) -> Value {
        let (assumptions, instance) = (Rc::clone(self.assumptions), address.clone());
        let assume = move |name: &str| assumptions.fill(Unset::attribute(&instance, name, span, availability), true);
        let awaits = match has_identity && availability == Availability::AfterApply {
            true => Origins::new(OriginKind::Computed, address, span),
            false => Origins::default(),
        };
        Instance::new(address.clone(), span, arguments, awaits, assume).into()
    }
}

/// A resource with no instances is an empty collection. If it takes no key, there is nothing to say about it.
fn gone(resource: &Resource, address: &Address) -> Value {
    match resource.repetition {
        Repetition::Count(_) => Value::tuple(Vec::new()),
        Repetition::ForEach(_) => Value::object(Entries::new()),
        _ => Value::untyped_unknown().originating(|| Origins::new(OriginKind::Gone, address, resource.span)),
    }
}
