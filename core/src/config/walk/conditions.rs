//! Validations, preconditions and postconditions. One whose test is unknown waits for a later pass.

use super::{Site, Walk, part_of};
use crate::config::EntryKind;
use crate::config::load::{Condition, Variable};
use crate::problem::{Problem, code};
use crate::trace::Asker;
use crate::value::{Type, Value, quoted};
use crate::world::Pass;

pub struct Titles {
    /// For the entry's id.
    pub block: &'static str,
    pub failed: &'static str,
    /// The test gave neither true nor false.
    pub invalid: &'static str,
}

const INVALID_RESULT: &str = "Invalid condition result";

impl Titles {
    pub const RESOURCE_PRECONDITION: Titles =
        Titles { block: "precondition", failed: "Resource precondition failed", invalid: INVALID_RESULT };
    pub const RESOURCE_POSTCONDITION: Titles =
        Titles { block: "postcondition", failed: "Resource postcondition failed", invalid: INVALID_RESULT };
    pub const OUTPUT_PRECONDITION: Titles =
        Titles { block: "precondition", failed: "Module output value precondition failed", invalid: INVALID_RESULT };
    const VALIDATION: Titles = Titles {
        block: "validation",
        failed: "Invalid value for variable",
        invalid: "Invalid variable validation result",
    };
}

impl Walk<'_> {
    pub(super) fn validate_variable(&mut self, instance: usize, name: &str, variable: &Variable) {
        self.check_conditions(&Site::within(instance), name, &variable.validations, &Titles::VALIDATION);
    }

    pub(super) fn check_conditions(&mut self, site: &Site, owner: &str, conditions: &[Condition], titles: &Titles) {
        for (index, Condition { test, message }) in conditions.iter().enumerate() {
            let message = self.evaluate(site, message, |_, text| text);
            let mut evaluation = self.evaluate(site, test, |recorder, value| {
                let invalid = || {
                    Problem::error(
                        titles.invalid,
                        format!("A condition must be true or false, and this one is {}.", value.phrase()),
                    )
                };
                if value.is_null() {
                    recorder.report(invalid().at(test.span));
                }
                let converted = value
                    .is_known()
                    .then(|| recorder.convert(test.span, &value, &Type::Bool, Asker::Condition, |_| invalid()));
                let value = converted.flatten().unwrap_or(value);
                // The validate pass looks for errors in any condition, but holds only variables to theirs.
                let is_binding = self.world.pass != Pass::Validate || titles.block == Titles::VALIDATION.block;
                if value.as_bool() == Some(false) && is_binding {
                    let detail =
                        format!("The {} of {} is false. {}", titles.block, code(owner), author_says(&message.value));
                    recorder.report(Problem::error(titles.failed, detail).at(test.span));
                }
                value
            });
            evaluation.problems.splice(0..0, message.problems);
            let number = if conditions.len() > 1 { format!(" {}", index + 1) } else { String::new() };
            self.record(
                part_of(owner, &format!("{}{number}", titles.block)),
                EntryKind::Condition,
                test.span,
                evaluation,
            );
        }
    }
}

fn author_says(message: &Value) -> String {
    match message.as_str() {
        _ if message.marks().any() => "Its message holds a sensitive value, so it is not shown.".to_owned(),
        Some(text) => format!("Its message is {}.", code(quoted(text.trim()))),
        None => "Its message is not known yet.".to_owned(),
    }
}
