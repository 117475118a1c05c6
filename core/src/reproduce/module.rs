//! Copies the blocks of one instance of a module into the root.

use std::collections::{BTreeMap, BTreeSet};

use knownafter_view::Phase;

use super::names::{Edit, Scope, slug};
use super::{Writer, closed, local};
use crate::problem::code;
use crate::profile::rules;
use crate::snippet::block;
use crate::source::{FileId, Span};
use crate::syntax::{Block, Expr, ExprKind};

pub struct Module<'a> {
    /// What starts the addresses in it: `module.a[0].`, or nothing in the root.
    pub prefix: String,
    pub directory: String,
    /// Its variables, resources and calls, by the words that refer to them.
    pub blocks: BTreeMap<String, &'a Block>,
    pub locals: BTreeSet<&'a str>,
    pub outputs: Vec<&'a str>,
    files: Vec<FileId>,
    given: BTreeMap<&'a str, Given<'a>>,
}

/// The value for a variable, from the call or from a variables file.
pub struct Given<'a> {
    pub expr: &'a Expr,
    /// With its names changed to those in the root.
    pub text: String,
}

impl<'a> Module<'a> {
    pub fn new(writer: &Writer<'a>, prefix: String, directory: String, given: BTreeMap<&'a str, Given<'a>>) -> Self {
        let mut files = writer.project.folders.module(&directory, &writer.rules).primary;
        files.retain(|file| !writer.project.sources.file(*file).path.ends_with(".json"));
        let all = || files.iter().filter_map(|file| writer.bodies.get(file)).flat_map(|body| &body.blocks);
        let of = |kind: &'static str| all().filter(move |block| &*block.kind.text == kind);
        Module {
            blocks: all().filter_map(|block| Some((address(block)?, block))).collect(),
            locals: of("locals").flat_map(|block| &block.body.attributes).map(|line| &*line.name.text).collect(),
            outputs: of("output").filter_map(|block| Some(&*block.labels.first()?.text)).collect(),
            prefix,
            directory,
            files,
            given,
        }
    }

    /// The name that something of this module has in the root.
    pub fn name(&self, address: &str) -> String {
        slug(&format!("{}{address}", self.prefix))
    }
}

/// How a block is referred to.
pub fn address(block: &Block) -> Option<String> {
    match (&*block.kind.text, &block.labels[..]) {
        ("variable", [name]) => Some(format!("var.{}", name.text)),
        ("module", [name]) => Some(format!("module.{}", name.text)),
        ("resource", [kind, name]) => Some(format!("{}.{}", kind.text, name.text)),
        (mode @ ("data" | "ephemeral"), [kind, name]) => Some(format!("{mode}.{}.{}", kind.text, name.text)),
        _ => None,
    }
}

/// It can be a variable's default, on every release.
fn is_constant(expr: &Expr) -> bool {
    let is_computed =
        matches!(expr.kind, ExprKind::Name(_) | ExprKind::Call(_) | ExprKind::Wrapped(_) | ExprKind::Template(_));
    !is_computed && expr.children().into_iter().all(is_constant)
}

impl<'a> Writer<'a> {
    /// What the variables files set.
    pub(super) fn settings(&mut self) -> BTreeMap<&'a str, Given<'a>> {
        let mut settings = BTreeMap::new();
        for file in self.project.folders.variables(&self.rules) {
            let Some(body) = self.bodies.get(&file) else { continue };
            self.copied.insert(file);
            for line in &body.attributes {
                settings
                    .insert(&*line.name.text, Given { expr: &line.value, text: self.source(line.value.span).into() });
            }
        }
        settings
    }

    pub(super) fn module(&mut self, module: &Module<'a>) -> String {
        let mut texts = Vec::new();
        for id in &module.files {
            let file = self.project.sources.file(*id);
            self.copied.insert(*id);
            let blocks = self.bodies.get(id).filter(|body| body.attributes.is_empty()).map(|body| &body.blocks);
            if blocks.is_none() {
                let caveat = format!("{} is copied as it stands, with any provider or provisioner.", code(&file.path));
                self.caveats.insert(caveat);
            }
            let edits = blocks.into_iter().flatten().map(|block| (block.span, self.block(module, block).trim().into()));
            let edits = edits.collect();
            texts.push(self.edited(Span::new(*id, 0, file.text.len()), edits).trim().to_owned());
        }
        texts.join("\n\n")
    }

    fn block(&mut self, module: &Module<'a>, written: &'a Block) -> String {
        let (scope, is_root) = (Scope::new(module), module.prefix.is_empty());
        match (&*written.kind.text, address(written)) {
            ("variable", Some(address)) => self.variable(module, written, &address),
            ("module", Some(address)) => self.call(module, written, &address),
            (_, Some(address)) => self.resource(module, written, &address),
            ("locals", _) if !is_root => {
                let names = written.body.attributes.iter().map(|line| &line.name);
                let renamed = names.map(|name| (name.span, module.name(&format!("local.{}", name.text))));
                self.copy(&scope, written, renamed.collect())
            }
            ("output", _) if !is_root => self.inner_output(&scope, written).unwrap_or_default(),
            ("provider" | "terraform" | "import" | "moved" | "removed" | "check" | "action", _) => {
                self.leave_out(written);
                String::new()
            }
            _ => self.copy(&scope, written, Vec::new()),
        }
    }

    pub(super) fn leave_out(&mut self, written: &Block) {
        self.caveats.insert(format!("Each {} block is left out.", code(&written.kind.text)));
    }

    /// Whether a variable's value cannot be a default, so that a local value takes its place.
    pub(super) fn becomes_local(&self, module: &Module, variable: &Block, address: &str) -> bool {
        match module.given.get(&address["var.".len()..]) {
            Some(given) => !module.prefix.is_empty() && !is_constant(given.expr),
            None => variable.body.attribute("default").is_none() && self.is_late(address),
        }
    }

    fn variable(&mut self, module: &Module<'a>, written: &'a Block, address: &str) -> String {
        let (given, body) = (module.given.get(&address["var.".len()..]), &written.body);
        let says = |name, truth| body.attribute(name).is_some_and(|flag| flag.kind == ExprKind::Bool(truth));
        if self.becomes_local(module, written, address) {
            let mut value = given.map(|given| given.text.clone()).unwrap_or_else(|| self.lone_value(address));
            let ty = body.attribute("type").filter(|_| given.is_some()).map_or("", |ty| self.source(ty.span));
            let kind = ty.split('(').next().unwrap_or_default();
            if matches!(kind, "string" | "number" | "bool" | "list" | "set" | "map") {
                value = format!("to{kind}({})", closed(&value));
            }
            if ty.contains('(') || !body.blocks.is_empty() {
                let caveat = "A module's variable that is given a reference loses its validations and its inner types.";
                self.caveats.insert(caveat.to_owned());
            }
            return local(&module.name(address), &self.marked(value, says("sensitive", true)));
        }
        let mut edits: Vec<Edit> = Vec::new();
        if !module.prefix.is_empty() {
            edits.push((written.labels[0].span, format!("\"{}\"", module.name(address))));
        }
        let given = given.filter(|given| !(given.expr.kind == ExprKind::Null && says("nullable", false)));
        match (given.map(|given| given.text.clone()), body.attribute("default")) {
            (Some(value), Some(default)) => edits.push((default.span, value)),
            (value, None) => {
                edits.extend(value.or_else(|| self.default_for(address)).map(|it| self.default(written, &it)))
            }
            (None, Some(_)) => {}
        }
        self.copy(&Scope::new(module), written, edits.into_iter().chain(self.opened(written)).collect())
    }

    /// Adds a `default` before the closing brace.
    fn default(&self, variable: &Block, value: &str) -> Edit {
        let at = variable.span.end - 1;
        let start = if self.source(variable.span).contains('\n') { "" } else { "\n" };
        (Span { start: at, end: at, ..variable.span }, format!("{start}  default = {value}\n"))
    }

    /// A block on one line has room for only one argument.
    fn opened(&self, variable: &Block) -> Option<Edit> {
        let [only] = &variable.body.attributes[..] else { return None };
        let is_cramped = !self.source(variable.span).contains('\n') && &*only.name.text != "default";
        is_cramped.then(|| (Span { end: only.name.span.start, ..only.name.span }, "\n  ".to_owned()))
    }

    fn inner_output(&mut self, scope: &Scope<'_, 'a>, written: &'a Block) -> Option<String> {
        let name = scope.module.name(&format!("output.{}", written.labels.first()?.text));
        let value = self.expression(scope, written.body.attribute("value")?);
        let is_sensitive = written.body.attribute("sensitive").is_some_and(|flag| flag.kind == ExprKind::Bool(true));
        let mut text = local(&name, &self.marked(value, is_sensitive));
        // What these releases evaluate in a destroy depends on how many outputs lead to it.
        if self.project.scenario.phase == Phase::Destroy && !self.profile.has(&rules::DESTROY_SKIPS_VALUES) {
            let value = format!("value = {}", self.embedded(&format!("local.{name}")));
            text.extend(["\n", &block(&format!("output \"{name}\""), &value)]);
        }
        Some(text)
    }
}
