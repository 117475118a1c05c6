//! `provisioner` and `connection` blocks.

use super::traversal::written_reference;
use super::{Contents, Loader, shapes};
use crate::diagnostic::{Diagnostic, Title, title};
use crate::eval::{Reference, references};
use crate::profile::rules;
use crate::syntax::{Block, Body, ExprKind};
use crate::wording::code;

const VENDORS: [&str; 4] = ["chef", "habitat", "puppet", "salt-masterless"];

pub struct Provisioner<'a> {
    pub is_for_destroy: bool,
    pub contents: Contents<'a>,
    /// Its own `connection` arguments, and those of the resource that it does not replace.
    pub connection: Contents<'a>,
}

impl<'a> Loader<'_> {
    pub(super) fn provisioners(&mut self, resource: &'a Body) -> Vec<Provisioner<'a>> {
        let shared = self.sole_block(resource, "connection");
        resource.blocks_of("provisioner").filter_map(|block| self.provisioner(block, shared)).collect()
    }

    fn provisioner(&mut self, block: &'a Block, shared: Option<&'a Block>) -> Option<Provisioner<'a>> {
        let body = self.check_labels(block, 1).then_some(&block.body)?;
        self.check_reserved_blocks(body, "provisioner", &["lifecycle"]);
        let is_for_destroy = self.keyword(body, "when", ["create", "destroy"]) == Some("destroy");
        self.keyword(body, "on_failure", ["continue", "fail"]);
        let connections = Vec::from_iter(self.sole_block(body, "connection").into_iter().chain(shared));
        let mut connection = Contents::default();
        for argument in connections.iter().flat_map(|block| &block.body.attributes) {
            if connection.arguments.iter().all(|earlier| earlier.name.text != argument.name.text) {
                connection.arguments.push(argument);
            }
        }
        let contents = self.contents(body, &["when", "on_failure", "connection"]);
        if is_for_destroy {
            for (expr, iterators) in contents.expressions().into_iter().chain(connection.expressions()) {
                let names = references(expr, &|| false).into_iter().filter(|name| !iterators.contains(&name.root));
                names.for_each(|name| self.check_stands_alone(name));
            }
        }
        self.check_provisioner_arguments(block);
        if let Some(first) =
            connections.first().filter(|_| connections.iter().all(|it| it.body.attribute("host").is_none()))
        {
            self.refuse(first.header(), "Missing required argument", "A `connection` block must set `host`.");
        }
        Some(Provisioner { is_for_destroy, contents, connection })
    }

    fn keyword(&mut self, body: &Body, name: &str, words: [&'static str; 2]) -> Option<&'static str> {
        let expr = body.attribute(name)?;
        let written = match &expr.kind {
            ExprKind::String(word) => Some(&**word),
            _ => written_reference(expr).filter(|word| word.accesses.is_empty()).map(|word| word.root),
        };
        let found = words.into_iter().find(|word| written == Some(word));
        if found.is_none() {
            let detail = format!("`{name}` is one of the bare words `{}` and `{}`.", words[0], words[1]);
            self.refuse(expr.span, title!("Invalid \"{name}\" keyword"), detail);
        }
        found
    }

    fn check_stands_alone(&mut self, name: Reference) {
        let is_allowed = match (name.root, name.attribute(0)) {
            ("self" | "path" | "terraform", _) | ("count", Some("index")) | ("each", Some("key")) => true,
            (root, _) => root == "tofu" && self.rules.has(&rules::TOFU_OBJECT),
        };
        if !is_allowed && self.rules.has(&rules::DESTROY_PROVISIONERS_STAND_ALONE) {
            let detail = "A destroy provisioner and its connection can read only `self`, `count.index` and `each.key`, \
                          since anything else may be gone by then.";
            let problem = Diagnostic::error("Invalid reference from destroy provisioner", detail);
            let hint = "Keep the value in the resource, as in `triggers` or `input`, and read it through `self`.";
            self.problems.push(problem.hint(hint).at(name.span_through(1)));
        }
    }

    fn check_provisioner_arguments(&mut self, block: &'a Block) {
        let (kind, has) = (&*block.labels[0].text, |rule| self.rules.has(rule));
        let shape = match kind {
            "local-exec" => &shapes::LOCAL_EXEC,
            "remote-exec" => &shapes::REMOTE_EXEC,
            "file" => &shapes::FILE_PROVISIONER,
            _ => {
                let title: Title = match (VENDORS.contains(&kind), has(&rules::VENDOR_PROVISIONERS_REMOVED)) {
                    (true, false) => return,
                    (true, true) => title!("The \"{kind}\" provisioner has been removed"),
                    (false, true) => "Missing required provisioner plugin".into(),
                    (false, false) if has(&rules::PROVIDER_SOURCES) => "Could not load plugin".into(),
                    (false, false) => title!(
                        "Failed to instantiate provisioner \"{kind}\" to obtain schema: unknown provisioner \"{kind}\""
                    ),
                };
                let problem =
                    Diagnostic::error(title, format!("This release comes with no {} provisioner.", code(kind)));
                return self
                    .problems
                    .push(problem.hint("Use `local-exec`, `remote-exec` or `file`.").at(block.header()));
            }
        };
        self.check_shape(&block.body, shape, block.header());
    }
}
