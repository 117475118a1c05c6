//! What the readers of each kind of block share.

use crate::diagnostic::{Diagnostic, Title};
use crate::eval::Evaluator;
use crate::inputs::Parsed;
use crate::profile::Rules;
use crate::source::Span;
use crate::syntax::{Body, Expr};
use crate::value::{Type, Value};
use crate::world::World;

pub struct Loader<'w> {
    pub world: &'w World<'w>,
    pub rules: &'w Rules,
    /// Otherwise it refuses only what it cannot make sense of.
    pub is_thorough: bool,
    pub problems: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
}

impl<'w> Loader<'w> {
    pub fn new(world: &'w World<'w>, is_thorough: bool) -> Loader<'w> {
        Loader { world, rules: world.rules, is_thorough, problems: Vec::new(), warnings: Vec::new() }
    }

    /// Those that could be parsed.
    pub fn bodies<'a>(&mut self, parsed: &'a [Parsed]) -> Vec<&'a Body> {
        let mut refuse = |problem: &Diagnostic| self.problems.push(problem.clone());
        parsed.iter().filter_map(|body| Result::as_ref(body).map_err(&mut refuse).ok()).collect()
    }

    pub fn refuse(&mut self, span: Span, title: impl Into<Title>, detail: impl Into<String>) {
        self.problems.push(Diagnostic::error(title, detail).at(span));
    }

    /// An argument that must be a literal of this type.
    pub fn constant(&mut self, expr: &Expr, ty: &Type) -> Option<Value> {
        let value = Evaluator::constant(self.world).evaluate(expr).into_result().and_then(|value| {
            let unsuitable = || {
                Diagnostic::error(
                    "Unsuitable value type",
                    format!("This must be {}, and is {}.", ty.phrase(), value.phrase()),
                )
            };
            value.convert(ty, self.rules).ok().filter(|value| !value.is_null()).ok_or_else(unsuitable)
        });
        value.map_err(|problem| self.problems.push(problem.at(expr.span))).ok()
    }

    pub fn flag(&mut self, body: &Body, name: &str) -> Option<bool> {
        self.constant(body.attribute(name)?, &Type::Bool)?.as_bool()
    }
}
