//! When a resource's or data source's attributes become known.

use super::Walk;
use super::target::{Target, target};
use crate::addr::Mode;
use crate::eval::{Reference, references};
use crate::inputs::Availability;
use crate::model::{ModuleCall, Resource};
use crate::profile::rules;
use crate::syntax::Expr;
use crate::value::{Entries, Origins};

impl Walk<'_> {
    /// A data source is read during plan, unless it waits for an unknown argument or for a resource to be created.
    pub(super) fn availability(&self, resource: &Resource, arguments: &Entries) -> Availability {
        let has_unknown_argument = || {
            let origins = Origins::of(arguments.values());
            !origins.is_empty() && !origins.are_only_unsupplied()
        };
        match resource.mode {
            _ if !self.world.is_planning() => Availability::Applied,
            Mode::Managed => Availability::AfterApply,
            _ if has_unknown_argument() || self.is_held_back(resource) => Availability::AfterApply,
            _ => Availability::DuringPlan,
        }
    }

    fn is_held_back(&self, source: &Resource) -> bool {
        let (graph, node) = (self.graph, &self.graph.nodes[self.node]);
        let calls = std::iter::successors(graph.caller(node.module), |(parent, _)| graph.caller(*parent));
        let mut lists = calls.map(|(parent, call)| (parent, call.depends_on)).chain([(node.module, source.depends_on)]);
        let is_managed = |other: &usize| graph.nodes[*other].part.is_managed();
        lists.any(|(module, list)| list.is_some_and(|list| self.names_resource(module, list)))
            || ((node.follows_resource || source.depends_on.is_some()) && !self.rules.has(&rules::DATA_READ_EARLY))
            || (node.dependencies.iter().any(is_managed) && self.rules.has(&rules::DATA_WAITS_FOR_MENTIONS))
    }

    /// Whether a `depends_on` waits for something that the plan has yet to create.
    fn names_resource(&self, module: usize, list: &Expr) -> bool {
        let is_pending = |name: Reference| match target(name, &self.graph.configuration.modules[module], self.rules) {
            Ok((Target::Resource(resource), _)) => resource.mode == Mode::Managed,
            Ok((Target::Module(call, _), _)) => self.holds_resource(call),
            Ok(_) => false,
            Err(_) => !matches!(name.root, "data" | "var" | "local"),
        };
        references(list, &|| false).into_iter().any(is_pending)
    }

    /// A module that we cannot see most likely does.
    fn holds_resource(&self, call: &ModuleCall) -> bool {
        call.module.map(|callee| &self.graph.configuration.modules[callee]).is_none_or(|callee| {
            callee.resources.values().any(|resource| resource.mode == Mode::Managed)
                || callee.calls.values().any(|inner| self.holds_resource(inner))
        })
    }
}
