use crate::profile::rule::declare_rules;

declare_rules! {
    MARKS_UNKNOWN_CONDITION [Terraform "1.7" announced "1.6.1", OpenTofu "1.9"]:
        "an unknown condition gives a result that is not sensitive"
        => "an unknown condition gives a sensitive result if it or either arm is sensitive";
    MARKS_KNOWN_CONDITION [Terraform "1.10", OpenTofu "1.11" announced "1.10"]:
        "a conditional is sensitive only if the chosen arm is"
        => "a conditional is sensitive if its condition or either arm is";
    MARKS_UNKNOWN_TRAVERSAL [Terraform "1.10", OpenTofu "1.11" announced "1.10"]:
        "an unknown part of a sensitive value is not sensitive"
        => "an unknown part of a sensitive value is sensitive";
    MARKS_UNKNOWN_FOR [Terraform "1.10", OpenTofu "1.11" announced "1.10"]:
        "a `for` whose result is unknown is not sensitive"
        => "a `for` whose result is unknown is sensitive if its collection, filter or keys are";
    MARKS_UNKNOWN_CALL [Terraform "1.10", OpenTofu "1.11" announced "1.10"]:
        "arithmetic and calls lose sensitivity when an argument is unknown"
        => "arithmetic and most calls stay sensitive when an argument is unknown";
    MARKS_UNKNOWN_COMPARISON [Terraform "1.7", OpenTofu "1.9"]:
        "`<` and `>` lose sensitivity when a side is unknown"
        => "`<` and `>` stay sensitive when a side is unknown";
    MARKS_UNKNOWN_LOGIC [Terraform "1.13", OpenTofu "1.11" announced "1.10"]:
        "`&&` and `||` lose sensitivity when a side is unknown"
        => "`&&` and `||` stay sensitive when a side is unknown";
    MARKS_UNKNOWN_LOOKUP [Terraform "1.10"]:
        "`lookup`, `base64decode` and the `to…` functions lose the sensitivity of an unknown"
        => "`lookup`, `base64decode` and the `to…` functions keep the sensitivity of an unknown";
    MARKS_UNKNOWN_FORMAT [Terraform "1.7", OpenTofu "1.9"]:
        "`format`, `jsonencode`, `length` and splats lose the sensitivity of an unknown"
        => "`format`, `jsonencode`, `length` and splats keep the sensitivity of an unknown";
    MARKS_SPLAT [Terraform "1.10", OpenTofu "1.9"]:
        "a splat loses sensitivity when it has no known elements"
        => "a splat of a sensitive value is always sensitive";
    EPHEMERALASNULL_FORGETS [OpenTofu "1.11"]:
        "`ephemeralasnull` leaves unknowns that are not ephemeral alone"
        => "`ephemeralasnull` forgets what was known of every unknown";
    NONSENSITIVE_LENIENT [Terraform "1.7", OpenTofu "1.9"]:
        "`nonsensitive` refuses a value that is not sensitive"
        => "`nonsensitive` passes on a value that is not sensitive";
    ISSENSITIVE_UNMARKED_UNKNOWN [Terraform "1.10", OpenTofu "1.11"]:
        "`issensitive` of an unmarked unknown is false, although apply may prove that wrong"
        => "`issensitive` of an unmarked unknown is unknown";
    ISSENSITIVE_MARKED_UNKNOWN [OpenTofu "1.11"]:
        "`issensitive` of a sensitive unknown is true"
        => "`issensitive` of any unknown is an unknown that is not null";
}
