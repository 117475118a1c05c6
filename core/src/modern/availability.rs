//! When a resource's or data source's attributes become known.

use super::Walk;
use super::graph::{Node, Part};
use crate::addr::Mode;
use crate::inputs::Availability;
use crate::model::{Resource, Traversal};
use crate::profile::rules;
use crate::value::{Entries, Origins};

impl Walk<'_> {
    /// A data source is read during plan, unless it waits for an unknown argument or for a resource to be created.
    pub(super) fn availability(&self, instance: usize, resource: &Resource, arguments: &Entries) -> Availability {
        let has_unknown_argument = || {
            let origins = Origins::of(arguments.values());
            !origins.is_empty() && !origins.are_only_unsupplied()
        };
        match resource.mode {
            _ if !self.world.is_planning() => Availability::Applied,
            Mode::Managed => Availability::AfterApply,
            _ if has_unknown_argument() || self.is_held_back(instance, resource) => Availability::AfterApply,
            _ => Availability::DuringPlan,
        }
    }

    fn is_held_back(&self, instance: usize, source: &Resource) -> bool {
        let (graph, node) = (self.graph, &self.graph.nodes[self.node]);
        let above = |instance: &usize| self.instances[*instance].caller.as_ref().map(|(caller, _)| *caller);
        let mut calls = std::iter::successors(Some(instance), above)
            .filter_map(|inner| Some((above(&inner)?, graph.caller(self.instances[inner].module)?.1)));
        let has_conditions = source.lifecycle.conditions().next().is_some();
        let mut dependencies = node.dependencies.iter().copied();
        self.waits_for_list(instance, &source.depends_on, true)
            || calls.any(|(caller, call)| self.waits_for_list(caller, &call.depends_on, false))
            || ((node.follows_resource || !source.depends_on.is_empty()) && !self.rules.has(&rules::DATA_READ_EARLY))
            || (has_conditions && dependencies.clone().any(|other| self.follows_change[other]))
            || (dependencies.any(|other| self.changes(instance, other))
                && self.rules.has(&rules::DATA_WAITS_FOR_MENTIONS))
    }

    /// Whether a `depends_on` waits for something that the plan has yet to create. One that `is_own` may look no further
    /// than the resources that it names.
    fn waits_for_list(&self, instance: usize, list: &[Traversal], is_own: bool) -> bool {
        let waits_for = |node: usize| match self.graph.nodes[node].part {
            Part::Resource(_) if is_own => {
                self.changes(instance, node)
                    || (self.follows_change[node] && !self.rules.has(&rules::DATA_WAITS_FOR_NAMED))
            }
            _ => self.follows_change[node],
        };
        list.iter().map(Traversal::reference).any(|name| {
            let nodes = self.graph.nodes_behind(self.instances[instance].module, name, self.rules);
            // What a fragment leaves out is most likely new too.
            let is_left_out = nodes.is_empty() && !matches!(name.root, "data" | "var" | "local" | "path" | "terraform");
            is_left_out || nodes.into_iter().any(waits_for)
        })
    }

    /// Whether the node is a resource that the plan creates in this instance of its module.
    fn changes(&self, instance: usize, node: usize) -> bool {
        let has_instances = || self.expansions.get(&(instance, node)).is_some_and(|(made, _)| made.len() != Some(0));
        self.graph.nodes[node].part.is_managed() && has_instances()
    }

    /// Whether a node that has been visited, or anything behind it, creates something.
    pub(super) fn leads_to_change(&self, node: &Node) -> bool {
        // A module that we cannot see most likely does.
        matches!(node.part, Part::Call(call) if call.module.is_none())
            || self.instances_of[node.module].iter().any(|instance| self.changes(*instance, self.node))
            || node.dependencies.iter().any(|other| self.follows_change[*other])
    }
}
