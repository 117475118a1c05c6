//! The values of names that a fragment does not declare, on any release.

use super::{Assumptions, Availability, Gap, Placeholder};
use crate::problem::{Problem, suggestion};
use crate::source::Span;
use crate::value::{Instance, OriginKind, Origins, Type, Value};
use crate::world::Pass;

const BUILT_IN: [&str; 8] = ["var", "local", "module", "data", "each", "count", "path", "terraform"];

/// A reference to something that is not declared.
pub struct Undeclared {
    /// `var.a`, `data.aws_ami.base`, `each.value`
    pub name: String,
    /// The accesses after it that need no evaluation: `[0]`, `.id`.
    pub path: Vec<String>,
    pub span: Span,
}

impl Undeclared {
    /// No assumption is looked for deeper than this.
    pub const LONGEST_PATH: usize = 16;

    /// Whether a word can begin the name of a resource or an iterator, and is not a slip for `var` or the like.
    pub fn can_begin_with(word: &str) -> bool {
        suggestion(word, BUILT_IN).is_none()
    }

    fn root(&self) -> &str {
        self.name.split('.').next().unwrap_or_default()
    }

    fn is_managed(&self) -> bool {
        self.root().contains('_')
    }

    fn address(&self, accesses: usize) -> String {
        self.name.clone() + &self.path[..accesses].concat()
    }

    /// A block is asked for an attribute at a time, and anything else whole. So are all of a block's instances.
    fn usual_accesses(&self) -> usize {
        let is_block = self.is_managed() || matches!(self.root(), "data" | "ephemeral" | "module");
        let attribute = self.path.iter().take(2).position(|access| access.starts_with('.'));
        attribute.filter(|_| is_block).map_or(0, |index| index + 1)
    }

    /// The value to use, and how many accesses of the path it has already taken.
    pub fn value(&self, directory: &str, assumptions: &Assumptions, pass: Pass) -> Result<(Value, usize), Problem> {
        if pass == Pass::Validate {
            let origins = || Origins::new(OriginKind::Validation, &self.name, self.span);
            return Ok((Value::untyped_unknown().originating(origins), 0));
        }
        if let Some(problem) = assumptions.fragment.fault(directory, &self.name) {
            return Err(problem.clone());
        }
        let usual = self.usual_accesses();
        let is_settled = |accesses: &usize| {
            let address = self.address(*accesses);
            assumptions.is_listed(&address) && (*accesses >= usual || assumptions.is_stated(&address))
        };
        let accesses = (0..=self.path.len()).rfind(is_settled).unwrap_or(usual);
        let attribute = self.path[..accesses].last().and_then(|last| last.strip_prefix('.')).filter(|_| usual > 0);
        let ty = match (self.address(accesses).as_str(), attribute) {
            ("count.index", _) => Type::Number,
            ("each.key", _) => Type::String,
            (_, Some(attribute)) if self.root() != "module" => Instance::assumed_type(attribute),
            _ => Type::Dynamic,
        };
        let (availability, placeholder) = match attribute {
            Some(_) if pass != Pass::Plan => (Availability::Applied, Placeholder::Named),
            Some(_) if self.is_managed() => (Availability::AfterApply, Placeholder::Named),
            _ => (Availability::DuringPlan, Placeholder::None),
        };
        let gap =
            Gap { address: self.address(accesses), span: self.span, ty, availability, placeholder, not_null: false };
        Ok((assumptions.fill(gap, true), accesses))
    }
}
