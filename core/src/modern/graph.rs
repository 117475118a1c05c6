//! The parts of a configuration, and the order in which they can be evaluated.
//!
//! A part depends on everything that it mentions, whether or not that is reached. Each part appears once, however many
//! instances its module has.

use std::collections::BTreeMap;

use super::expression;
use super::policy::Policy;
use super::target::{Target, target};
use crate::addr::{Address, Mode, Name};
use crate::diagnostic::{Diagnostic, title};
use crate::eval::{Reference, references};
use crate::inputs::Inputs;
use crate::model::{Condition, Configuration, Module, ModuleCall, Output, Resource, Variable};
use crate::order::dependencies_first;
use crate::profile::{Rules, rules};
use crate::source::Span;
use crate::syntax::{Attribute, Expr};
use crate::wording::code;
use crate::work;

#[derive(Clone, Copy)]
pub enum Part<'c> {
    Variable(&'c Variable<'c>),
    Local(&'c Attribute),
    Resource(&'c Resource<'c>),
    /// Decides how many instances a module has. Everything in the module depends on it.
    Call(&'c ModuleCall<'c>),
    /// What a call gives to a module whose files we do not have, and so to no variable that we could see.
    Argument(&'c ModuleCall<'c>, &'c Attribute),
    Output(&'c Output<'c>),
    Expression(&'c Expr),
}

pub struct Node<'c> {
    pub module: usize,
    pub part: Part<'c>,
    pub name: Name,
    pub dependencies: Vec<usize>,
    pub is_read: bool,
    /// It is a managed resource, or depends on one at any remove.
    pub follows_resource: bool,
}

pub struct Graph<'c> {
    pub inputs: &'c Inputs,
    /// Where the expression box is evaluated, unless that is the root module.
    pub scope: Option<Address>,
    pub configuration: &'c Configuration<'c>,
    pub(super) policy: &'static dyn Policy,
    pub nodes: Vec<Node<'c>>,
    /// Indexes of the nodes, dependencies first.
    pub order: Vec<usize>,
    /// By module, and where the part is declared.
    indexes: BTreeMap<(usize, Span), usize>,
}

impl<'c> Part<'c> {
    pub fn span(self) -> Span {
        match self {
            Part::Variable(variable) => variable.span,
            Part::Local(attribute) | Part::Argument(_, attribute) => attribute.name.span,
            Part::Resource(resource) => resource.span,
            Part::Call(call) => call.span,
            Part::Output(output) => output.span,
            Part::Expression(expr) => expr.span,
        }
    }

    pub fn is_managed(self) -> bool {
        matches!(self, Part::Resource(resource) if resource.mode == Mode::Managed)
    }

    pub fn depends_on(self) -> Option<&'c Expr> {
        match self {
            Part::Resource(resource) => resource.depends_on,
            Part::Call(call) => call.depends_on,
            Part::Output(output) => output.depends_on,
            _ => None,
        }
    }

    fn name(self) -> Name {
        match self {
            Part::Variable(variable) => Name::Variable(variable.name.into()),
            Part::Local(local) => Name::Local(local.name.text.clone()),
            Part::Resource(resource) => resource.name.clone(),
            Part::Call(call) | Part::Argument(call, _) => Name::Module(call.name.into()),
            Part::Output(output) => Name::Output(output.name.into()),
            Part::Expression(_) => Name::Expression,
        }
    }
}

fn parts<'c>(module: &'c Module<'c>) -> Vec<Part<'c>> {
    let unseen = module.calls.values().filter(|call| call.module.is_none());
    let mut parts: Vec<Part> = (module.variables.values().map(Part::Variable))
        .chain(module.locals.values().map(|local| Part::Local(local)))
        .chain(module.resources.values().map(Part::Resource))
        .chain(module.calls.values().map(Part::Call))
        .chain(unseen.flat_map(|call| call.arguments.values().map(move |argument| Part::Argument(call, argument))))
        .chain(module.outputs.values().map(Part::Output))
        .collect();
    parts.sort_by_key(|part| part.span());
    parts
}

impl<'c> Graph<'c> {
    pub fn new(
        inputs: &'c Inputs,
        configuration: &'c Configuration<'c>,
        expression: Option<&'c Expr>,
        policy: &'static dyn Policy,
        rules: &Rules,
    ) -> Result<Graph<'c>, Diagnostic> {
        let modules = configuration.modules.iter().enumerate();
        let all = modules.flat_map(|(index, module)| parts(module).into_iter().map(move |part| (index, part)));
        let scope = expression.and(inputs.scope().ok().flatten());
        let module = expression::module_of(scope.as_ref(), configuration);
        let module = module.map_err(|problem| Diagnostic { span: expression.map(|expr| expr.span), ..problem })?;
        // It comes last, and nothing reads it, so it is evaluated after the block that it is scoped to.
        let all = all.chain(expression.map(|expr| (module, Part::Expression(expr))));
        let nodes: Vec<Node> = all
            .map(|(module, part)| Node {
                module,
                part,
                name: part.name(),
                dependencies: Vec::new(),
                is_read: false,
                follows_resource: false,
            })
            .collect();
        let indexes = nodes.iter().enumerate().map(|(index, node)| ((node.module, node.part.span()), index)).collect();
        let mut graph = Graph { inputs, scope, configuration, policy, nodes, order: Vec::new(), indexes };
        let dependencies: Vec<Vec<usize>> =
            (0..graph.nodes.len()).map(|index| graph.find_dependencies(index, rules)).collect();
        graph.order = dependencies_first(&dependencies).map_err(|cycle| graph.describe_cycle(&cycle, rules))?;
        dependencies.iter().flatten().for_each(|index| graph.nodes[*index].is_read = true);
        graph.nodes.iter_mut().zip(dependencies).for_each(|(node, dependencies)| node.dependencies = dependencies);
        for index in graph.order.iter().copied() {
            let node = &graph.nodes[index];
            graph.nodes[index].follows_resource =
                node.part.is_managed() || node.dependencies.iter().any(|other| graph.nodes[*other].follows_resource);
        }
        Ok(graph)
    }

    /// The node of the part that is declared at this span.
    pub fn node(&self, module: usize, declared: Span) -> usize {
        self.indexes[&(module, declared)]
    }

    /// The calling module and the call, for any module but the root.
    pub fn caller(&self, module: usize) -> Option<(usize, &'c ModuleCall<'c>)> {
        let modules = &self.configuration.modules;
        modules[module].caller.map(|(parent, name)| (parent, &modules[parent].calls[name]))
    }

    /// What has to be known to say how many instances a resource has.
    pub fn expansion_dependencies(&self, index: usize, resource: &Resource<'c>, rules: &Rules) -> Vec<usize> {
        self.mentioned(self.nodes[index].module, resource.repetition.argument().map(|(_, expr)| expr), &[], rules)
    }

    fn mentioned(
        &self,
        module: usize,
        exprs: impl IntoIterator<Item = &'c Expr>,
        bound: &[&str],
        rules: &Rules,
    ) -> Vec<usize> {
        let names = exprs.into_iter().flat_map(|expr| references(expr, &|| rules.has(&rules::FUNCTIONS_1_15)));
        names
            .filter(|name| !bound.contains(&name.root) && !work::is_spent())
            .flat_map(|name| self.nodes_behind(module, name, rules))
            .inspect(|_| work::note_reading(2))
            .collect()
    }

    /// With a dependency listed once for each mention of it.
    fn find_dependencies(&self, index: usize, rules: &Rules) -> Vec<usize> {
        let Node { module, part, .. } = self.nodes[index];
        let conditions = |conditions: &'c [Condition<'c>]| {
            conditions.iter().flat_map(|condition| [condition.test, condition.message])
        };
        let own = |exprs: &mut dyn Iterator<Item = &'c Expr>| self.mentioned(module, exprs, &[], rules);
        let mut found = match part {
            Part::Local(Attribute { value: expr, .. }) | Part::Expression(expr) => own(&mut [expr].into_iter()),
            Part::Output(output) => own(&mut [output.value].into_iter().chain(conditions(&output.preconditions))),
            Part::Call(call) => own(&mut call.repetition.argument().map(|(_, expr)| expr).into_iter()),
            Part::Argument(call, argument) => {
                [own(&mut [&argument.value].into_iter()), vec![self.node(module, call.span)]].concat()
            }
            Part::Variable(variable) => {
                let argument =
                    self.caller(module).and_then(|(parent, call)| Some((parent, call.arguments.get(variable.name)?)));
                let given = argument
                    .into_iter()
                    .flat_map(|(parent, argument)| self.mentioned(parent, [&argument.value], &[], rules));
                given
                    .chain(own(&mut conditions(&variable.validations)).into_iter().filter(|other| *other != index))
                    .collect()
            }
            Part::Resource(resource) => {
                let settings = resource.repetition.argument().map(|(_, expr)| expr).into_iter();
                let checks = conditions(&resource.preconditions).chain(conditions(&resource.postconditions));
                let contents = resource.contents.expressions().into_iter();
                let contents = contents.flat_map(|(expr, iterators)| self.mentioned(module, [expr], &iterators, rules));
                own(&mut settings.chain(checks)).into_iter().chain(contents).collect()
            }
        };
        found.extend(self.mentioned(module, part.depends_on(), &[], rules));
        found.extend(self.caller(module).map(|(parent, call)| self.node(parent, call.span)));
        found
    }

    /// A faulty reference has none. It is reported when its expression is evaluated.
    fn nodes_behind(&self, module: usize, reference: Reference, rules: &Rules) -> Vec<usize> {
        let modules = &self.configuration.modules;
        match target(reference, &modules[module], rules).map(|(target, _)| target) {
            Ok(Target::Variable(variable)) => vec![self.node(module, variable.span)],
            Ok(Target::Local(local)) => vec![self.node(module, local.name.span)],
            Ok(Target::Resource(_) | Target::Module(..)) if !self.policy.looks_up_blocks() => Vec::new(),
            Ok(Target::Resource(resource)) => vec![self.node(module, resource.span)],
            Ok(Target::Module(call, wanted)) => {
                let outputs = call.module.into_iter().flat_map(|callee| {
                    let all = &modules[callee].outputs;
                    let is_needed = move |output: &&Output| {
                        wanted.is_none_or(|name| name == output.name || !all.contains_key(name))
                    };
                    all.values().filter(is_needed).map(move |output| self.node(callee, output.span))
                });
                outputs.chain([self.node(module, call.span)]).collect()
            }
            _ => Vec::new(),
        }
    }

    /// With no instance keys.
    pub fn address(&self, index: usize) -> Address {
        let Node { module, name, .. } = &self.nodes[index];
        self.configuration.modules[*module].folder.calls.address(name.clone())
    }

    fn describe_cycle(&self, cycle: &[usize], rules: &Rules) -> Diagnostic {
        let (first, paths) =
            (self.nodes[cycle[0]].part, cycle.iter().map(|index| self.address(*index)).collect::<Vec<_>>());
        let title = match (first, cycle.len()) {
            (Part::Local(_), 1) => "Self-referencing local value".into(),
            (Part::Resource(_), 1) => "Self-referential block".into(),
            _ => {
                let suffix = |index: &usize| match self.nodes[*index].part {
                    Part::Resource(_) => "",
                    _ if rules.has(&rules::MODULE_COUNT) => " (expand)",
                    _ => "",
                };
                let members: Vec<String> =
                    cycle.iter().zip(&paths).take(20).map(|(index, path)| format!("{path}{}", suffix(index))).collect();
                title!("Cycle: {}", members.join(", "))
            }
        };
        let round: Vec<String> = paths.iter().chain(paths.first()).map(code).collect();
        Diagnostic::error(
            self.policy.cycle_title(title),
            format!("Each of these needs the next one first: {}.", round.join(" → ")),
        )
        .hint("A mention counts even where it is never evaluated, as in the other arm of a conditional.")
        .at(first.span())
    }
}
