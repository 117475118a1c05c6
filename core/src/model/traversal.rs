//! Arguments that name things without evaluating them, as `depends_on` and `provider` do.

use std::rc::Rc;

use super::Loader;
use crate::eval::Reference;
use crate::profile::rules;
use crate::source::Span;
use crate::syntax::{Access, AccessKind, Expr, ExprKind, parse_expression};
use crate::wording::code;

const INVALID: &str = "Invalid expression";

/// A name, and accesses that need no evaluation.
pub struct Traversal {
    root: Rc<str>,
    accesses: Vec<Access>,
    pub span: Span,
}

impl Traversal {
    pub fn of(expr: &Expr) -> Option<Traversal> {
        let Reference { root, accesses, .. } = written_reference(expr)?;
        let is_literal = |access: &Access| match &access.kind {
            AccessKind::Attribute(_) => true,
            AccessKind::Index(key) => key.children().is_empty() && !matches!(key.kind, ExprKind::Name(_)),
            AccessKind::Splat(_) => false,
        };
        let traversal = || Traversal { root: root.into(), accesses: accesses.to_vec(), span: expr.span };
        accesses.iter().all(is_literal).then(traversal)
    }

    pub fn reference(&self) -> Reference<'_> {
        Reference { root: &self.root, span: self.span, accesses: &self.accesses }
    }
}

/// The whole expression as a name and its accesses. A keyword is a name here, as the `null` provider's is.
pub fn written_reference(expr: &Expr) -> Option<Reference<'_>> {
    let (base, accesses) = match &expr.kind {
        ExprKind::Traversal(base, accesses) => (&**base, &accesses[..]),
        _ => (expr, &[][..]),
    };
    let root = match &base.kind {
        ExprKind::Name(name) => name,
        ExprKind::Null => "null",
        ExprKind::Bool(true) => "true",
        ExprKind::Bool(false) => "false",
        _ => return None,
    };
    Some(Reference { root, span: base.span, accesses })
}

impl Loader<'_> {
    /// The items of an argument that must be written between brackets.
    pub(super) fn list<'e>(&mut self, name: &str, expr: &'e Expr) -> &'e [Expr] {
        match &self.unwrapped(expr).kind {
            ExprKind::Tuple(items) => items,
            _ => {
                let detail =
                    format!("{} is read before anything is evaluated, so it must be a list in `[ ]`.", code(name));
                self.refuse(expr.span, INVALID, detail);
                &[]
            }
        }
    }

    fn unwrapped<'e>(&self, expr: &'e Expr) -> &'e Expr {
        match &expr.kind {
            ExprKind::Parens(inner) if !self.rules.has(&rules::STRICT_REFERENCE_LISTS) => self.unwrapped(inner),
            _ => expr,
        }
    }

    pub(super) fn traversal(&mut self, name: &str, expr: &Expr) -> Option<Traversal> {
        let found = Traversal::of(self.unwrapped(expr));
        if found.is_none() {
            let detail =
                format!("{} takes plain references, with no calls, splats, templates or computed keys.", code(name));
            self.refuse(expr.span, INVALID, detail);
        }
        found
    }

    /// Also takes one in quotes, as 0.11 wrote them.
    pub(super) fn quotable_traversal(&mut self, name: &str, expr: &Expr) -> Option<Traversal> {
        let ExprKind::String(text) = &expr.kind else { return self.traversal(name, expr) };
        let lacks_name = |rest: &str| !rest.starts_with(|first: char| first.is_alphabetic() || first == '_');
        let lacks_name = text.split('"').step_by(2).flat_map(|part| part.split('.').skip(1)).any(lacks_name);
        let parsed = parse_expression(expr.span.file, text, self.rules).ok().filter(|_| !lacks_name);
        let Some(mut found) = parsed.as_ref().and_then(Traversal::of) else {
            let title = match &**text {
                "" => INVALID,
                _ if lacks_name => "Attribute name required",
                _ => "Invalid character",
            };
            self.refuse(expr.span, title, format!("{} takes references, and this string holds none.", code(name)));
            return None;
        };
        found.span = expr.span;
        found.accesses.iter_mut().for_each(|access| access.span = expr.span);
        Some(found)
    }

    pub(super) fn depends_on(&mut self, list: Option<&Expr>) -> Vec<Traversal> {
        self.thoroughly(|loader| {
            let items = list.map(|list| loader.list("depends_on", list)).unwrap_or_default();
            items.iter().filter_map(|item| loader.quotable_traversal("depends_on", item)).collect()
        })
    }
}
