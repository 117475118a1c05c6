//! Which faulty references the forgiving reading takes for values to supply.

use super::repetition::InstanceKey;
use super::scope::ModuleScope;
use crate::config::Undeclared;
use crate::config::graph::Part;
use crate::config::load::{ModuleCall, Repetition, Resource};
use crate::eval::{Reference, Resolved};
use crate::problem::Problem;
use crate::syntax::{AccessKind, Expr, ExprKind};
use crate::trace::Source;
use crate::value::quoted;

impl ModuleScope<'_, '_> {
    /// Gives the `problem` back if the reference is at fault in some other way.
    pub(super) fn forgive(&self, reference: Reference, problem: Problem) -> Result<Resolved, Problem> {
        let Some((undeclared, named)) = self.undeclared(reference, &problem) else { return Err(problem) };
        let (value, taken) = undeclared.value(&self.module().directory, self.walk.assumptions, self.walk.world.pass)?;
        Ok(Resolved { value, accesses: named + taken, source: Source::Undeclared, definition: None })
    }

    /// With the number of accesses that are part of its name.
    pub(super) fn undeclared(&self, reference: Reference, problem: &Problem) -> Option<(Undeclared, usize)> {
        let (root, first, module) = (reference.root, reference.attribute(0)?, self.module());
        let (name, named) = match (root, first) {
            ("count", "index") | ("each", "key" | "value") if self.is_in_repeated_block() => return None,
            ("count", "index") | ("each", "key" | "value") | ("var" | "local", _) => (format!("{root}.{first}"), 1),
            ("module", _) if !module.calls.contains_key(first) => (format!("module.{first}"), 1),
            ("data" | "ephemeral", _) => (format!("{root}.{first}.{}", reference.attribute(1)?), 2),
            ("resource", _) => (format!("{first}.{}", reference.attribute(1)?), 2),
            _ if Undeclared::can_begin_with(root) => (format!("{root}.{first}"), 1),
            _ => return None,
        };
        let fragment = &self.walk.assumptions.fragment;
        if module.resources.contains_key(&name) || !fragment.forgives(&module.directory, &name) {
            return None;
        }
        let first = fragment.note_undeclared(&module.directory, &name, || problem.clone());
        let path = reference.accesses[named..].iter().map_while(|access| match &access.kind {
            AccessKind::Attribute(name) => Some(format!(".{name}")),
            AccessKind::Index(Expr { kind: ExprKind::Number(index), .. }) => Some(format!("[{index}]")),
            AccessKind::Index(Expr { kind: ExprKind::String(key), .. }) => Some(format!("[{}]", quoted(key))),
            _ => None,
        });
        Some((
            Undeclared {
                name,
                path: path.take(Undeclared::LONGEST_PATH).collect(),
                span: first.unwrap_or(reference.span),
            },
            named,
        ))
    }

    /// There the block is in view, so `each` with `count`, or `count.index` in `count` itself, is a real mistake.
    fn is_in_repeated_block(&self) -> bool {
        match self.walk.graph.nodes[self.walk.node].part {
            Part::Resource(Resource { repetition, .. }) | Part::Call(ModuleCall { repetition, .. }) => {
                !matches!(repetition, Repetition::Single)
            }
            _ => !matches!(self.site.key, InstanceKey::None),
        }
    }
}
