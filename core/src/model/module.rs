//! One module's declarations.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use std::rc::Rc;

use super::{Loader, Resource, Variable, shape};
use crate::addr::{self, Mode};
use crate::diagnostic::{Diagnostic, MetaArgument, Title, title};
use crate::eval::{Constraint, constraint, references};
use crate::inputs::Folder;
use crate::profile::rules;
use crate::source::Span;
use crate::syntax::{Attribute, Block, Body, Expr, Name, is_identifier};
use crate::value::Type;
use crate::wording::code;
use crate::world::World;

#[derive(Default)]
pub struct Module<'a> {
    pub folder: Rc<Folder>,
    /// The index of the calling module, and the name of the call.
    pub caller: Option<(usize, &'a str)>,
    pub variables: BTreeMap<&'a str, Variable<'a>>,
    pub locals: BTreeMap<&'a str, &'a Attribute>,
    pub outputs: BTreeMap<&'a str, Output<'a>>,
    pub resources: BTreeMap<addr::Name, Resource<'a>>,
    pub calls: BTreeMap<&'a str, ModuleCall<'a>>,
    pub required_providers: Vec<&'a str>,
}

pub struct Output<'a> {
    pub name: &'a str,
    pub span: Span,
    pub value: &'a Expr,
    pub constraint: Option<Constraint>,
    pub sensitive: bool,
    pub ephemeral: bool,
    pub depends_on: Option<&'a Expr>,
    pub preconditions: Vec<Condition<'a>>,
}

pub struct ModuleCall<'a> {
    pub block: &'a Block,
    pub name: &'a str,
    pub span: Span,
    pub source: Option<(String, Span)>,
    /// The index of the called module, if we have its files.
    pub module: Option<usize>,
    pub repetition: Repetition<'a>,
    pub depends_on: Option<&'a Expr>,
    pub arguments: BTreeMap<&'a str, &'a Attribute>,
}

#[derive(Clone, Copy)]
pub enum Repetition<'a> {
    Single,
    Count(&'a Expr),
    ForEach(&'a Expr),
    /// `enabled`, in a `lifecycle` block.
    Enabled(&'a Expr),
}

#[derive(Clone, Copy)]
pub struct Condition<'a> {
    pub test: &'a Expr,
    pub message: &'a Expr,
}

impl<'a> Module<'a> {
    /// All that can be made out in these files, whatever is wrong with them.
    pub fn of(bodies: impl IntoIterator<Item = &'a Body>, world: &World) -> Module<'a> {
        Loader::new(world, false).module(bodies)
    }

    /// All that an expression in it can refer to.
    pub fn names(&self) -> impl Iterator<Item = addr::Name> {
        (self.variables.keys().map(|name| addr::Name::Variable((*name).into())))
            .chain(self.locals.keys().map(|name| addr::Name::Local((*name).into())))
            .chain(self.calls.keys().map(|name| addr::Name::Module((*name).into())))
            .chain(self.resources.keys().cloned())
    }

    /// The block of a variable, call or resource.
    pub fn block(&self, name: &addr::Name) -> Option<&'a Block> {
        match name {
            addr::Name::Variable(name) => self.variables.get(&**name).map(|variable| variable.block),
            addr::Name::Module(name) => self.calls.get(&**name).map(|call| call.block),
            _ => self.resources.get(name).map(|resource| resource.block),
        }
    }

    pub fn declares(&self, name: &addr::Name) -> bool {
        self.block(name).is_some() || matches!(name, addr::Name::Local(name) if self.locals.contains_key(&**name))
    }
}

impl<'a> Repetition<'a> {
    /// The argument's name and value.
    pub fn argument(self) -> Option<(MetaArgument, &'a Expr)> {
        match self {
            Repetition::Single => None,
            Repetition::Count(expr) => Some((MetaArgument::Count, expr)),
            Repetition::ForEach(expr) => Some((MetaArgument::ForEach, expr)),
            Repetition::Enabled(expr) => Some((MetaArgument::Enabled, expr)),
        }
    }
}

impl<'a> Loader<'_> {
    pub(super) fn module(&mut self, bodies: impl IntoIterator<Item = &'a Body>) -> Module<'a> {
        let mut module = Module::default();
        for body in bodies {
            for block in self.check_shape(body, &shape::FILE, Span::default()) {
                self.declare(&mut module, block);
            }
        }
        module
    }

    fn declare(&mut self, module: &mut Module<'a>, block: &'a Block) {
        let name = block.labels.last().unwrap_or(&block.kind);
        match &*block.kind.text {
            "terraform" => {
                let lists = block.body.blocks_of("required_providers");
                module
                    .required_providers
                    .extend(lists.flat_map(|list| &list.body.attributes).map(|entry| &*entry.name.text));
            }
            "locals" => self.locals(module, &block.body),
            "variable" => {
                let variable = self.variable(block, name);
                self.insert(module.variables.entry(&name.text), variable, name, "Duplicate variable declaration");
            }
            "output" => {
                self.check_name(name, "Invalid output name");
                if let Some(output) = self.output(block, name) {
                    self.insert(module.outputs.entry(&name.text), output, name, "Duplicate output definition");
                }
            }
            "module" => {
                self.check_name(name, "Invalid module instance name");
                let call = self.call(block, name);
                self.insert(module.calls.entry(&name.text), call, name, "Duplicate module call");
            }
            kind => {
                let Some(mode) = Mode::of_block(kind) else { return };
                let resource = self.resource(block, mode);
                let title = title!("Duplicate {kind} \"{}\" configuration", resource.kind);
                self.insert(module.resources.entry(resource.name.clone()), resource, name, title);
            }
        }
    }

    fn insert<K: Ord, V>(&mut self, slot: Entry<K, V>, declaration: V, name: &Name, title: impl Into<Title>) {
        match slot {
            Entry::Vacant(slot) => drop(slot.insert(declaration)),
            Entry::Occupied(_) => {
                self.refuse(name.span, title, format!("This module already has one called {}.", code(&name.text)))
            }
        }
    }

    pub(super) fn check_name(&mut self, name: &Name, title: impl Into<Title>) {
        if !is_identifier(&name.text) {
            self.refuse(
                name.span,
                title,
                "A name starts with a letter or `_`, and goes on with letters, digits, `_` and `-`.",
            );
        }
    }

    fn locals(&mut self, module: &mut Module<'a>, body: &'a Body) {
        for block in &body.blocks {
            let problem = Diagnostic::error(
                title!("Unexpected \"{}\" block", block.kind.text),
                "`locals` holds only `name = value` lines.",
            );
            self.problems.push(problem.hint("For an object, put `=` before the `{`.").at(block.header()));
        }
        for local in &body.attributes {
            self.insert(module.locals.entry(&local.name.text), local, &local.name, "Duplicate local value definition");
        }
    }

    fn output(&mut self, block: &'a Block, name: &'a Name) -> Option<Output<'a>> {
        let (body, span) = (&block.body, block.header());
        let blocks = self.check_shape(body, &shape::OUTPUT, span);
        let written = body.attribute("type").map(|ty| constraint(ty, self.world));
        Some(Output {
            name: &name.text,
            span,
            value: body.attribute("value")?,
            constraint: written.and_then(|written| written.map_err(|problem| self.problems.push(problem)).ok()),
            sensitive: self.flag(body, "sensitive").unwrap_or_default(),
            ephemeral: self.flag(body, "ephemeral").unwrap_or_default(),
            depends_on: body.attribute("depends_on"),
            preconditions: self.conditions(blocks),
        })
    }

    pub(super) fn conditions(&mut self, blocks: impl IntoIterator<Item = &'a Block>) -> Vec<Condition<'a>> {
        let read = |block: &'a Block| {
            self.check_shape(&block.body, &shape::CONDITION, block.header());
            let (kind, test) = (&*block.kind.text, block.body.attribute("condition")?);
            if references(test, &|| false).is_empty()
                && (kind != "validation" || self.rules.has(&rules::VALIDATION_ANY_MESSAGE))
            {
                let detail = "The condition mentions nothing in the configuration, so it could never change.";
                self.refuse(test.span, title!("Invalid {kind} expression"), detail);
            }
            Some(Condition { test, message: block.body.attribute("error_message")? })
        };
        blocks.into_iter().filter_map(read).collect()
    }

    fn call(&mut self, block: &'a Block, name: &'a Name) -> ModuleCall<'a> {
        const LATER: [&str; 3] = ["count", "for_each", "depends_on"];
        let (body, span) = (&block.body, block.header());
        for argument in body.attributes.iter().filter(|argument| LATER.contains(&&*argument.name.text)) {
            if !self.rules.has(&rules::MODULE_COUNT) {
                let detail = format!("In this release a module cannot have {}.", code(&argument.name.text));
                let problem =
                    Diagnostic::error("Reserved argument name in module block", detail).at(argument.name.span);
                self.problems.push(problem.for_lack_of(&rules::MODULE_COUNT));
            }
        }
        for inner in &body.blocks {
            if &*inner.kind.text != "lifecycle" {
                self.problems.push(shape::unsupported_block(inner, "A `module` block", [].into_iter()));
            } else if !self.rules.has(&rules::LIFECYCLE_ENABLED) {
                self.refuse(
                    inner.header(),
                    "Reserved block type name in module block",
                    "In this release a module has no `lifecycle`.",
                );
            }
        }
        if body.attribute("source").is_none() {
            self.refuse(
                span,
                "Missing required argument",
                "A `module` block must set `source`, such as `\"./network\"`.",
            );
        }
        let source = body
            .attribute("source")
            .and_then(|expr| Some((self.constant(expr, &Type::String)?.as_str()?.to_owned(), expr.span)));
        let is_own = |name: &str| LATER.contains(&name) || matches!(name, "source" | "version" | "providers");
        let arguments =
            body.attributes.iter().map(|argument| (&*argument.name.text, argument)).filter(|(name, _)| !is_own(name));
        ModuleCall {
            block,
            name: &name.text,
            span,
            source,
            module: None,
            repetition: self.repetition(body),
            depends_on: body.attribute("depends_on"),
            arguments: arguments.collect(),
        }
    }

    pub(super) fn repetition(&mut self, body: &'a Body) -> Repetition<'a> {
        let enabled = body.blocks_of("lifecycle").find_map(|lifecycle| lifecycle.body.attribute("enabled"));
        let given = [
            body.attribute("count").map(Repetition::Count),
            body.attribute("for_each").map(Repetition::ForEach),
            enabled.map(Repetition::Enabled),
        ];
        let mut given = given.into_iter().flatten();
        let first = given.next().unwrap_or(Repetition::Single);
        if let Some(((one, _), (other, expr))) = first.argument().zip(given.next().and_then(Repetition::argument))
            && self.is_thorough
        {
            let title = title!("Invalid combination of \"{one}\" and \"{other}\"");
            self.refuse(expr.span, title, format!("A block can have `{one}` or `{other}`, but not both."));
        }
        first
    }
}
