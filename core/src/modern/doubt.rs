//! Errors in an instance that may not exist.
//!
//! A block whose `count` or `for_each` waits for a value that we were not told is looked at once, in case it has
//! instances. Terraform may find that it has none, and never meet an error that is in it.

use super::repetition::RepetitionData;
use super::{Site, Walk};
use crate::diagnostic::Severity;
use crate::eval::Evaluation;
use crate::value::{OriginKind, Origins};
use crate::wording::{code, listed};
use crate::world::Pass;

impl Walk<'_> {
    /// Turns such errors into requests for the value that would settle them.
    pub(super) fn tempered(&self, site: &Site, mut evaluation: Evaluation) -> Evaluation {
        if !evaluation.failed() || self.world.pass == Pass::Validate {
            return evaluation;
        }
        let origins = self.awaited_by_keys(site);
        let wanted = listed(origins.iter().filter(|it| it.kind == OriginKind::NotSupplied).map(|it| code(&it.name)));
        let errors = evaluation.problems.iter_mut().filter(|problem| problem.is_error() && !problem.is_fatal());
        for problem in errors.filter(|_| !wanted.is_empty()) {
            problem.severity = Severity::NeedsInput;
            problem.detail += &format!(" That is an error only if the block has instances, which turns on {wanted}.");
        }
        evaluation
    }

    /// What the keys of the instances around a site wait for.
    fn awaited_by_keys(&self, site: &Site) -> Origins {
        let caller = |instance: usize| self.instances[instance].caller.as_ref();
        let calls = std::iter::successors(caller(site.instance), |(outer, _)| caller(*outer));
        let keys = calls.map(|(_, key)| key).chain([&site.key]).filter_map(|key| match key {
            RepetitionData::Index(key) | RepetitionData::Each { key, .. } => Some(key),
            RepetitionData::None => None,
        });
        Origins::of(keys.chain(site.iterators.iter().filter_map(|(_, element)| element.as_entries()?.get("key"))))
    }
}
