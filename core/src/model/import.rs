//! `import` blocks.

use super::traversal::written_reference;
use super::{Loader, shapes};
use crate::addr::{Address, InstanceKey, Mode, ModulePath, Name, Segment};
use crate::eval::Reference;
use crate::profile::rules;
use crate::source::Span;
use crate::syntax::{AccessKind, Block, Expr};
use crate::value::Type;

pub struct Import<'a> {
    pub span: Span,
    pub to: Reference<'a>,
    /// The resource that `to` is an instance of.
    pub resource: Address,
    /// Its `id`, or else its `identity`.
    pub id: &'a Expr,
    pub has_identity: bool,
    pub for_each: Option<&'a Expr>,
}

impl<'a> Import<'a> {
    /// The instance keys in `to`.
    pub fn keys(&self) -> impl Iterator<Item = &'a Expr> + use<'a> {
        self.to.accesses.iter().filter_map(|access| match &access.kind {
            AccessKind::Index(key) => Some(key),
            _ => None,
        })
    }

    /// What `to` names, given a value for each of its keys.
    pub fn target(&self, keys: impl Iterator<Item = InstanceKey>) -> Option<Address> {
        target(self.to, keys)
    }
}

fn target(to: Reference, mut keys: impl Iterator<Item = InstanceKey>) -> Option<Address> {
    let accesses = to.accesses.iter().map(|access| match &access.kind {
        AccessKind::Attribute(name) => Some(Segment::Attribute(name.clone())),
        AccessKind::Index(_) => keys.next().map(Segment::Element),
        AccessKind::Splat(_) => None,
    });
    let segments: Option<Vec<_>> = [Some(Segment::Attribute(to.root.into()))].into_iter().chain(accesses).collect();
    Address::spelt(&ModulePath::default(), &segments?)
        .filter(|address| address.path().is_empty() && matches!(address.name(), Name::Resource(..)))
}

impl<'a> Loader<'_> {
    pub(super) fn import(&mut self, block: &'a Block) -> Option<Import<'a>> {
        let (body, span) = (&block.body, block.header());
        self.check_shape(body, &shapes::IMPORT, span);
        let (id, identity) = (body.attribute("id"), body.attribute("identity"));
        if id.is_some() == identity.is_some() && self.rules.has(&rules::IMPORT_IDENTITY) {
            self.refuse(span, "Invalid import block", "An import must set one of `id` and `identity`.");
        } else if id.is_none() && !self.rules.has(&rules::IMPORT_IDENTITY) {
            self.refuse(span, "Missing required argument", "An `import` block must set `id`.");
        }
        let written = body.attribute("to")?;
        if !self.rules.has(&rules::IMPORT_EXPRESSIONS) {
            self.constant(id?, &Type::String);
            self.traversal("to", written)?;
        }
        let detail = "`to` must be one instance of a `resource`, such as `aws_vpc.main` or `aws_subnet.private[0]`.";
        let Some(to) = written_reference(written) else {
            self.refuse(
                written.span,
                self.title("Invalid import address", "Invalid import address expression"),
                detail,
            );
            return None;
        };
        let Some(resource) = target(to, std::iter::repeat(InstanceKey::Index(0))).map(|it| it.without_keys()) else {
            self.refuse(written.span, "Invalid address", detail);
            return None;
        };
        if !matches!(resource.name(), Name::Resource(Mode::Managed, ..)) && self.rules.has(&rules::IMPORT_EXPRESSIONS) {
            let title = self.title("Invalid import address", "Configuration for import target does not exist");
            self.refuse(written.span, title, detail);
        }
        let for_each = body.attribute("for_each");
        Some(Import { span, to, resource, id: id.or(identity)?, has_identity: id.is_none(), for_each })
    }
}
