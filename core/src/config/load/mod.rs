//! Reads the blocks of a configuration into declarations, and refuses what a release would before it evaluates anything.

mod bodies;
pub mod json;
mod module;
mod overrides;
mod resource;
mod shape;
mod variable;

use std::collections::BTreeMap;

pub use bodies::Bodies;
pub use module::{Condition, Module, ModuleCall, Output, Repetition};
pub use resource::{Contents, Mode, NestedBlock, Resource};
pub use variable::Variable;

use super::Project;
use super::project::join_path;
use super::reading::Parsed;
use crate::eval::Evaluator;
use crate::limits;
use crate::problem::{Problem, Severity, code};
use crate::profile::{Rules, rules};
use crate::source::Span;
use crate::syntax::{Attribute, Body, Expr};
use crate::value::{Type, Value};
use crate::work;
use crate::world::World;

pub struct Configuration<'a> {
    /// The root first, then a copy for each call, each after its caller.
    pub modules: Vec<Module<'a>>,
    /// From the variables files.
    pub settings: BTreeMap<&'a str, &'a Attribute>,
    pub warnings: Vec<Problem>,
}

struct Loader<'a, 'w> {
    project: &'a Project,
    parsed: &'a Bodies<'a>,
    world: &'w World<'w>,
    rules: &'w Rules,
    problems: Vec<Problem>,
    warnings: Vec<Problem>,
}

pub fn load<'a>(
    project: &'a Project,
    parsed: &'a Bodies<'a>,
    world: &World,
) -> Result<Configuration<'a>, Vec<Problem>> {
    let mut loader = Loader { project, parsed, world, rules: world.rules, problems: Vec::new(), warnings: Vec::new() };
    let mut modules = vec![loader.module(String::new(), None)];
    let mut next = 0;
    while next < modules.len() && loader.problems.is_empty() {
        for name in modules[next].calls.keys().copied().collect::<Vec<_>>() {
            let child = loader.callee(&modules, next, &modules[next].calls[name]);
            let index = child.is_some().then_some(modules.len());
            modules[next].calls.entry(name).and_modify(|call| call.module = index);
            modules.extend(child);
        }
        next += 1;
    }
    let bodies = loader.bodies(parsed.of_variables());
    bodies.iter().flat_map(|body| &body.blocks).for_each(|block| {
        let title = format!("Unexpected \"{}\" block", block.kind.text);
        loader.refuse(block.header(), &title, "A variables file holds only `name = value` lines.");
    });
    let settings: BTreeMap<_, _> =
        bodies.iter().flat_map(|body| &body.attributes).map(|line| (&*line.name.text, line)).collect();
    let undeclared =
        settings.iter().filter(|(name, _)| !modules[0].variables.contains_key(*name)).map(|(name, line)| {
            let detail = format!("The root module has no variable {}, so this value is ignored.", code(name));
            Problem::warning("Value for undeclared variable", detail).at(line.name.span)
        });
    if !loader.problems.is_empty() {
        return Err(loader.problems.into_iter().map(|problem| titled_for_syntax(problem, project)).collect());
    }
    let warnings = loader.warnings.into_iter().chain(undeclared).collect();
    Ok(Configuration { modules, settings, warnings })
}

/// JSON does not tell arguments from blocks, and has one title for both.
fn titled_for_syntax(problem: Problem, project: &Project) -> Problem {
    let is_json = problem.span.is_some_and(|span| project.sources.file(span.file).path.ends_with(".json"));
    match problem.title.as_str() {
        "Unsupported argument" | "Unsupported block type" if is_json => {
            Problem { title: "Extraneous JSON object property".into(), ..problem }
        }
        _ => problem,
    }
}

/// For a local module's `source`, as any release would meet it.
pub fn absent_module(title: &str, source: &str, is_outside: bool) -> Problem {
    match is_outside {
        true => Problem::error(title, format!("{} is outside the folder that was read.", code(source)))
            .hint("Copy the module into the folder, and change its `source` to match."),
        false => Problem::error(title, format!("There are no `.tf` files at {}.", code(source)))
            .hint("Add a file whose name starts with the module's folder."),
    }
}

impl<'a> Loader<'a, '_> {
    fn bodies(&mut self, parsed: &'a [Parsed]) -> Vec<&'a Body> {
        parsed
            .iter()
            .filter_map(|body| Result::as_ref(body).map_err(|problem| self.problems.push(problem.clone())).ok())
            .collect()
    }

    /// `None` for a module from a registry or repository, whose outputs are then inputs to supply.
    fn callee(&mut self, modules: &[Module<'a>], caller: usize, call: &ModuleCall<'a>) -> Option<Module<'a>> {
        let (source, span) =
            call.source.as_ref().filter(|(source, _)| source.starts_with("./") || source.starts_with("../"))?;
        let (folders, path) = (&self.project.folders, join_path(&modules[caller].directory, source));
        let Some(directory) = path.clone().filter(|path| !folders.module(path, self.rules).is_empty()) else {
            let problem = absent_module("Unreadable module directory", source, path.is_none()).at(*span);
            if self.project.scenario.forgiving {
                let detail = format!("{} Its outputs are values to fill in.", problem.detail);
                self.warnings.push(Problem { severity: Severity::Warning, detail, ..problem });
            } else {
                self.problems.push(problem);
            }
            return None;
        };
        let mut callers = std::iter::successors(Some(caller), |index| modules[*index].caller.map(|(parent, _)| parent));
        if callers.any(|index| modules[index].directory == directory) {
            self.refuse(
                *span,
                "Recursive module call",
                format!("The module at {} calls itself, without end.", code(source)),
            );
            return None;
        }
        if modules.len() >= limits::MODULES {
            self.problems
                .push(Problem::limit(format!("A configuration may have {} module calls.", limits::MODULES)).at(*span));
            return None;
        }
        work::spend(self.project.work_to_load(&directory, self.rules))
            .map_err(|limit| self.problems.push(limit.at(*span)))
            .ok()?;
        let module = self.module(directory, Some((caller, call.name)));
        let is_whole = self.problems.is_empty() && folders.faults(&module.directory, self.rules).is_empty();
        if is_whole && !self.rules.has(&rules::LINTS_ONLY) {
            self.check_arguments(call, &module);
        }
        Some(module)
    }

    fn check_arguments(&mut self, call: &ModuleCall, callee: &Module) {
        for (name, argument) in call.arguments.iter().filter(|(name, _)| !callee.variables.contains_key(*name)) {
            let problem = shape::unsupported_argument(argument, "This module", callee.variables.keys().copied());
            self.problems.push(Problem { detail: format!("The module has no variable {}.", code(name)), ..problem });
        }
        let is_missing =
            |variable: &&Variable| variable.default.is_none() && !call.arguments.contains_key(variable.name);
        for variable in callee.variables.values().filter(is_missing) {
            let detail =
                format!("The module's variable {} has no default, so it must be set here.", code(variable.name));
            self.refuse(call.span, "Missing required argument", detail);
        }
    }

    fn refuse(&mut self, span: Span, title: &str, detail: impl Into<String>) {
        self.problems.push(Problem::error(title, detail).at(span));
    }

    /// An argument that must be a literal of this type.
    fn constant(&mut self, expr: &Expr, ty: &Type) -> Option<Value> {
        let value = Evaluator::constant(self.world).evaluate(expr).into_result().and_then(|value| {
            let unsuitable = || {
                Problem::error(
                    "Unsuitable value type",
                    format!("This must be {}, and is {}.", ty.phrase(), value.phrase()),
                )
            };
            value.convert(ty, self.rules).ok().filter(|value| !value.is_null()).ok_or_else(unsuitable)
        });
        value.map_err(|problem| self.problems.push(problem.at(expr.span))).ok()
    }

    fn flag(&mut self, body: &Body, name: &str) -> Option<bool> {
        self.constant(body.attribute(name)?, &Type::Bool)?.as_bool()
    }
}
