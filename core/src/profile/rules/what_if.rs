//! Invented rules, which no release has. The user switches them on, to see what would follow.

use crate::profile::rule::declare_rules;

declare_rules! {
    ZERO_TIMES_UNKNOWN []: "zero times an unknown is unknown" => "zero times an unknown is zero";
    COALESCE_SKIPS_UNKNOWNS []: "`coalesce` stops at an unknown" => "`coalesce` skips unknowns";
    COALESCELIST_MAY_BE_EMPTY []: "`coalescelist` of empty lists fails" => "`coalescelist` of empty lists is empty";
    NONE_PASSES_THROUGH []:
        "taking a part of null or of an empty list fails"
        => "null stands for “none”: `coalescelist` can give it, and indexes, attributes and `element` pass it on";
    DESTROY_ERRORS_ARE_WARNINGS []:
        "an error in an output stops a destroy" => "an error in an output during a destroy is only a warning";
    UNKNOWN_COUNT_IS_DEFERRED []:
        "an unknown `count` fails the plan" => "a block with an unknown `count` or `for_each` is put off to a later plan";
    NO_IMPLICIT_CONVERSION []:
        "strings, numbers and bools convert as needed" => "strings, numbers and bools never convert unless asked to";
}
