//! One pass over a configuration: each part in order, once for each instance of its module.

mod availability;
mod blocks;
mod conditions;
mod destroy;
mod lint;
mod outputs;
mod repetition;
mod resources;
mod schemas;
mod scope;
mod undeclared;
mod variables;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use repetition::{Expansion, InstanceKey};
use scope::ModuleScope;

use super::assumptions::Assumptions;
use super::graph::{Graph, Node, Part};
use super::load::{ModuleCall, Resource};
use super::{Entry, EntryKind, Run};
use crate::eval::{Evaluation, Evaluator, Recorder, references};
use crate::problem::{Problem, Severity};
use crate::profile::{Rules, rules};
use crate::source::Span;
use crate::syntax::Expr;
use crate::value::{Key, Type, Value};
use crate::work;
use crate::world::{Pass, World};

pub struct Walk<'c> {
    graph: &'c Graph<'c>,
    world: &'c World<'c>,
    rules: &'c Rules,
    assumptions: &'c Rc<Assumptions>,
    /// Resources that the user marked as existing or gone.
    exists: &'c BTreeMap<String, bool>,
    /// The root's first.
    instances: Vec<ModuleInstance>,
    /// Indexes into `instances`, for each module.
    instances_of: Vec<Vec<usize>>,
    /// By module instance and node.
    values: BTreeMap<(usize, usize), Value>,
    /// By calling instance and the call's node: how it expanded, and into which instances.
    expansions: BTreeMap<(usize, usize), (Expansion, Vec<usize>)>,
    /// The values of whole modules, good until another output is evaluated.
    module_values: RefCell<scope::ModuleValues>,
    /// For each node that failed or was blocked, the entry at fault.
    failures: BTreeMap<usize, Key>,
    /// The node being visited.
    node: usize,
    /// Nodes that the release leaves out of this pass.
    skipped: Vec<bool>,
    instance_count: usize,
    run: Run,
}

struct ModuleInstance {
    module: usize,
    /// `module.a[0].`, or empty for the root.
    prefix: String,
    /// The calling instance, and this one's key within the call.
    caller: Option<(usize, InstanceKey)>,
    /// It is a real instance, not the stand-in for some unknown number of them.
    is_settled: bool,
}

/// Where an expression stands.
#[derive(Clone, Default)]
struct Site {
    instance: usize,
    key: InstanceKey,
    /// `self`, in a postcondition.
    itself: Option<Value>,
    /// The iterators of `dynamic` blocks.
    iterators: Vec<(Key, Value)>,
}

impl Site {
    fn within(instance: usize) -> Site {
        Site { instance, ..Site::default() }
    }
}

impl<'c> Walk<'c> {
    pub fn run(
        graph: &'c Graph<'c>,
        world: &'c World<'c>,
        assumptions: &'c Rc<Assumptions>,
        exists: &'c BTreeMap<String, bool>,
    ) -> Run {
        let mut instances_of = vec![Vec::new(); graph.configuration.modules.len()];
        instances_of[0].push(0);
        let mut walk = Walk {
            graph,
            world,
            rules: world.rules,
            assumptions,
            exists,
            instances: vec![ModuleInstance { module: 0, prefix: String::new(), caller: None, is_settled: true }],
            instances_of,
            values: BTreeMap::new(),
            expansions: BTreeMap::new(),
            module_values: RefCell::default(),
            failures: BTreeMap::new(),
            node: 0,
            skipped: destroy::skipped(graph, world),
            instance_count: 0,
            run: Run::default(),
        };
        for index in graph.order.iter().take_while(|_| !work::is_spent()) {
            walk.node = *index;
            walk.visit(&graph.nodes[*index]);
        }
        walk.run
    }

    fn visit(&mut self, node: &Node<'c>) {
        if let Some(fault) = node.dependencies.iter().find_map(|dependency| self.failures.get(dependency)).cloned() {
            return self.block(node, fault);
        }
        for instance in self.instances_of[node.module].clone().into_iter().take_while(|_| work::spend(2).is_ok()) {
            if let Some(problem) = node.part.depends_on().and_then(|list| self.first_wrong_name(instance, list)) {
                self.refuse(
                    part_of(&self.name(instance), "depends_on"),
                    EntryKind::Argument,
                    problem.span.unwrap_or(node.part.span()),
                    problem,
                );
                continue;
            }
            let value = match node.part {
                Part::Variable(variable) => self.variable(instance, variable),
                Part::Local(local) => self.local(instance, &local.value),
                Part::Expression(expr) => {
                    let evaluation = self.evaluate(&Site::within(instance), expr, |_, value| value);
                    self.record(self.name(instance), EntryKind::Expression, expr.span, evaluation)
                }
                Part::Output(output) => self.output(instance, output),
                Part::Resource(resource) => self.resource(instance, resource),
                Part::Call(call) => self.call(instance, call),
                Part::Argument(call, argument) => self.unseen_argument(instance, call, argument),
            };
            self.values.insert((instance, self.node), value);
        }
    }

    fn first_wrong_name(&self, instance: usize, expr: &Expr) -> Option<Problem> {
        let scope = ModuleScope { walk: self, site: &Site::within(instance) };
        references(expr, &|| false).into_iter().find_map(|name| scope.check(name).err())
    }

    /// Lists what depends on a failure, without evaluating it.
    fn block(&mut self, node: &Node, fault: Key) {
        let listed = match node.part {
            Part::Local(local) => Some((None, EntryKind::Local, local.value.span)),
            Part::Output(output) => Some((None, EntryKind::Output, output.value.span)),
            Part::Expression(expr) => Some((None, EntryKind::Expression, expr.span)),
            Part::Variable(_) | Part::Argument(..) => None,
            Part::Resource(Resource { repetition, .. }) | Part::Call(ModuleCall { repetition, .. }) => {
                repetition.argument().map(|(name, expr)| (Some(name), EntryKind::Repetition(None), expr.span))
            }
        };
        if let Some((argument, kind, span)) = listed {
            let path = self.graph.path(self.node);
            let id = argument.map_or_else(|| path.clone(), |argument| part_of(&path, argument));
            self.run.push(Entry { blocked_by: Some(fault.clone()), ..Entry::unevaluated(id, kind, span) });
        }
        self.failures.insert(self.node, fault);
    }

    fn local(&mut self, instance: usize, expr: &Expr) -> Value {
        let evaluation = self.evaluate(&Site::within(instance), expr, |recorder, value| {
            lint::false_cycle(self.graph, self.node, self.rules)
                .into_iter()
                .for_each(|problem| recorder.report(problem.at(expr.span)));
            value
        });
        self.record(self.name(instance), EntryKind::Local, expr.span, evaluation)
    }

    fn call(&mut self, instance: usize, call: &ModuleCall) -> Value {
        let address = self.name(instance);
        let expansion = self.expand(instance, &address, call.repetition);
        let is_settled = self.instances[instance].is_settled && expansion.len().is_some();
        let mut made = Vec::new();
        for key in expansion.keys().into_iter().take_while(|_| work::spend(4 + address.len() as u64 / 16).is_ok()) {
            let Some(module) = call.module else { break };
            made.push(self.instances.len());
            self.instances_of[module].push(self.instances.len());
            let prefix = format!("{address}{}.", key.suffix());
            self.instances.push(ModuleInstance { module, prefix, caller: Some((instance, key)), is_settled });
        }
        self.expansions.insert((instance, self.node), (expansion, made));
        Value::null(Type::Dynamic)
    }

    /// The full name of the node being visited, in one instance of its module.
    fn name(&self, instance: usize) -> String {
        self.instances[instance].prefix.clone() + &self.graph.nodes[self.node].part.name()
    }

    /// Evaluates an expression and, if that works, lets `then` convert or judge the value in further steps.
    fn evaluate(&self, site: &Site, expr: &Expr, then: impl FnOnce(&mut Recorder, Value) -> Value) -> Evaluation {
        let scope = ModuleScope { walk: self, site };
        let mut evaluator = Evaluator::new(self.world, &scope).binding(site.iterators.clone());
        // Every name is looked up first, so a wrong one fails even inside `try` or in an arm that is not chosen.
        let mut names = references(expr, &|| self.rules.has(&rules::FUNCTIONS_1_15));
        names.retain(|name| site.iterators.iter().all(|(bound, _)| **bound != *name.root));
        let faults: Vec<Problem> = names.iter().filter_map(|name| scope.check(*name).err()).collect();
        let value = if !faults.is_empty() {
            faults.into_iter().for_each(|fault| evaluator.recorder.report(fault));
            Recorder::stand_in(expr.span, Type::Dynamic)
        } else if let Some(unknown) = lint::give_up(&names, expr.span, &mut evaluator.recorder, self.rules) {
            unknown
        } else {
            // Each name asks its rules again when it is reached.
            self.rules.take_recent();
            evaluator.eval(expr)
        };
        let value = if evaluator.recorder.failed() { value } else { then(&mut evaluator.recorder, value) };
        evaluator.recorder.finish(value)
    }

    fn record(&mut self, id: String, kind: EntryKind, span: Span, mut evaluation: Evaluation) -> Value {
        let may_be_forgiven = self.world.pass == Pass::Destroy
            && matches!(kind, EntryKind::Output | EntryKind::Local | EntryKind::Variable);
        if may_be_forgiven && evaluation.failed() && self.rules.has(&rules::DESTROY_ERRORS_ARE_WARNINGS) {
            evaluation.problems.iter_mut().for_each(|problem| problem.severity = Severity::Warning);
        }
        let value = evaluation.value.clone();
        let entry = Entry { hypothetical: self.skipped[self.node], ..Entry::new(id, kind, span, evaluation) };
        if entry.error().is_some() {
            self.failures.entry(self.node).or_insert_with(|| entry.id.clone());
        }
        self.run.push(entry);
        value
    }

    /// For a problem with a block as a whole, or one that needs no evaluation to find.
    fn refuse(&mut self, id: String, kind: EntryKind, span: Span, problem: Problem) -> Value {
        let (rules, mut recorder) = (self.rules.take_recent(), Recorder::new(self.world));
        recorder.report(problem.at(span));
        self.record(id, kind, span, Evaluation { rules, ..recorder.finish(Recorder::stand_in(span, Type::Dynamic)) })
    }

    fn ephemeral_title(&self, terraform: &'static str, opentofu: &'static str) -> &'static str {
        if self.rules.has(&rules::EPHEMERAL_TITLES) { opentofu } else { terraform }
    }

    fn has_failed(&self) -> bool {
        self.failures.contains_key(&self.node)
    }
}

/// The id of an entry inside a block: `aws_instance.web · count`.
pub fn part_of(address: &str, part: &str) -> String {
    [address, " · ", part].concat()
}
