//! Copies the blocks of one instance of a module into the root.

use std::collections::{BTreeMap, BTreeSet};

use knownafter_view::Phase;

use super::names::{Scope, slug};
use super::variables::Given;
use super::{Writer, closed, local};
use crate::problem::code;
use crate::snippet::block;
use crate::source::{FileId, Span};
use crate::syntax::{Block, ExprKind};
use crate::value::Key;

const DESTROY_CAVEAT: &str =
    "The destroy evaluates an output because it passes through a module. With no module, a `count` of 0 reads it.";

pub struct Module<'a> {
    /// What starts the addresses in it: `module.a[0].`, or nothing in the root.
    pub prefix: String,
    pub directory: String,
    /// Its variables, resources and calls, by the words that refer to them.
    pub blocks: BTreeMap<String, &'a Block>,
    pub locals: BTreeSet<&'a str>,
    pub outputs: Vec<&'a str>,
    files: Vec<FileId>,
    pub given: BTreeMap<Key, Given>,
}

impl<'a> Module<'a> {
    pub fn new(writer: &Writer<'a>, prefix: String, directory: String, given: BTreeMap<Key, Given>) -> Self {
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

impl<'a> Writer<'a> {
    pub(super) fn module(&mut self, module: &Module<'a>) -> String {
        let mut texts = Vec::new();
        for id in &module.files {
            let file = self.project.sources.file(*id);
            self.copied.insert(*id);
            let edits = match self.bodies.get(id).filter(|body| body.attributes.is_empty()) {
                Some(body) => body.blocks.iter().map(|it| (it.span, self.block(module, it).trim().into())).collect(),
                None => self.unreadable(*id),
            };
            texts.push(
                self.edited(Span::new(*id, 0, file.text.len()), edits).trim_start_matches('\u{feff}').trim().to_owned(),
            );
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
            ("output", _) => self.output(&scope, written).unwrap_or_else(|| self.copy(&scope, written, Vec::new())),
            ("provider" | "terraform" | "import" | "moved" | "removed" | "check" | "action", _) => {
                self.leave_out(written);
                String::new()
            }
            // 0.11 accepts other ways to write their labels.
            ("resource" | "data" | "module", None) if self.is_legacy() => String::new(),
            _ => self.copy(&scope, written, Vec::new()),
        }
    }

    pub(super) fn leave_out(&mut self, written: &Block) {
        self.caveats.insert(format!("Each {} block is left out.", code(&written.kind.text)));
    }

    /// A module's output becomes a local value.
    fn output(&mut self, scope: &Scope<'_, 'a>, written: &'a Block) -> Option<String> {
        let (module, address) = (scope.module, format!("output.{}", written.labels.first()?.text));
        let (name, value) = (module.name(&address), self.expression(scope, written.body.attribute("value")?));
        let is_sensitive = written.body.attribute("sensitive").is_some_and(|flag| flag.kind == ExprKind::Bool(true));
        let (text, reading) = match module.prefix.is_empty() {
            true => (self.copy(scope, written, Vec::new()) + "\n", closed(&value)),
            false => (local(&name, &self.marked(value, is_sensitive)), format!("local.{name}")),
        };
        let is_evaluated = self.run.entry(&format!("{}{address}", module.prefix)).is_some_and(|it| !it.hypothetical);
        if self.project.scenario.phase != Phase::Destroy || !is_evaluated || self.is_legacy() {
            return Some(text);
        }
        let count = format!("count = length([{reading}]) * 0");
        self.caveats.insert(DESTROY_CAVEAT.to_owned());
        Some(format!("{text}\n{}", block(&self.stand_in_header(&format!("reads_{name}")), &count)))
    }
}
