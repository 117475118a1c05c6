//! These come from reading TFLint's source. None was seen on a running program.

use crate::profile::rule::declare_rules;

declare_rules! {
    LINTS_ONLY [TfLint "0.40"]:
        "resources and modules are looked up, and an unknown `count` is an error"
        => "there is no plan: resources and modules are never looked up, and a block whose `count` is unknown is skipped";
    LINT_TREATS_AS_UNKNOWN [TfLint "0.41"]:
        "an expression is not evaluated if it mentions anything but `var`, `path` and `terraform`"
        => "a name that TFLint does not look up is unknown, and the rest is evaluated";
    LINT_FORGETS_COUNT_CONVERSION [TfLint "0.41"]:
        "`count` is converted to a number" => "`count` is not converted, so a string stops the whole run";
    LINT_CONVERTS_COUNT_AGAIN [TfLint "0.42"]:
        "`count` is not converted, so a string stops the whole run" => "`count` is converted to a number";
    LINT_READS_LOCALS [TfLint "0.42"]: "a local is unknown" => "locals are evaluated";
    LINT_EXPANDS_BLOCKS [TfLint "0.42"]:
        "a repeated block is inspected once, or skipped" => "a repeated block is copied for each instance";
}
