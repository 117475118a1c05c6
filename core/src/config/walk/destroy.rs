//! Which parts a release evaluates in a destroy that finds the resources gone.

use std::collections::BTreeSet;

use crate::config::graph::{Graph, Part};
use crate::profile::rules;
use crate::world::{Pass, World};

/// For each node, whether the release leaves it out of this pass. We still evaluate it, to show what it would be.
pub fn skipped(graph: &Graph, world: &World) -> Vec<bool> {
    let count = graph.nodes.len();
    if world.pass != Pass::Destroy {
        return vec![false; count];
    }
    let skips_values = world.rules.has(&rules::DESTROY_SKIPS_VALUES);
    let (mut is_needed, mut deletions) = (vec![false; count], vec![0; count]);
    let mut skipped = vec![true; count];
    for index in graph.order.iter().rev().copied() {
        let node = &graph.nodes[index];
        // The job of deleting an output mentions the output and all that it reads. One such mention is not enough to
        // keep a value in the pass, but two are, as when a root output reads a module's.
        let is_output = matches!(node.part, Part::Output(_));
        skipped[index] = !match node.part {
            Part::Expression(_) => true,
            Part::Variable(_) if node.module == 0 => true,
            _ if skips_values => is_needed[index],
            Part::Resource(_) => true,
            _ => is_needed[index] || deletions[index] + usize::from(is_output) > 1,
        };
        let reads: BTreeSet<usize> = match node.part {
            Part::Resource(resource) => {
                graph.expansion_dependencies(index, resource, world.rules).into_iter().collect()
            }
            _ => node.dependencies.iter().copied().collect(),
        };
        for read in reads {
            is_needed[read] |= !skipped[index];
            deletions[read] += usize::from(is_output);
        }
    }
    skipped
}
