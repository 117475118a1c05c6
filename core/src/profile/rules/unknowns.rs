use crate::profile::rule::declare_rules;

declare_rules! {
    SET_LENGTH_UNKNOWN [Terraform "1.3", OpenTofu "1.9"]:
        "each unknown member of a set is counted as different from the rest"
        => "a set with an unknown member has no known length or order, since members may turn out equal";
    SET_COMPARISON_UNKNOWN [Terraform "1.3", OpenTofu "1.9"]:
        "an unknown member of a set matches nothing, so a comparison is known and may be wrong"
        => "comparing sets that have unknown members gives an unknown";
    TRY_JUDGES_THE_RESULT [Terraform "1.7" announced "1.6", OpenTofu "1.9"]:
        "`try` and `can` are unknown if their argument mentions anything that holds an unknown"
        => "`try` and `can` are unknown only if their argument's result holds an unknown";
    REFINE_NOT_NULL [Terraform "1.7" announced "1.6", OpenTofu "1.9"]:
        "any unknown might turn out to be null"
        => "operators, templates and most functions promise that an unknown result is not null";
    REFINE_PREFIX [Terraform "1.7" announced "1.6", OpenTofu "1.9"]:
        "nothing is known of a string that has an unknown part"
        => "a string that has an unknown part keeps its known start";
    PREFIX_DECIDES [Terraform "1.7" announced "1.6", OpenTofu "1.9"]:
        "any test of an unknown string is unknown"
        => "the known start of an unknown string can settle a test";
    REFINE_NUMBER_RANGE [Terraform "1.7" announced "1.6", OpenTofu "1.9"]:
        "an unknown condition gives a number of which nothing is known"
        => "an unknown condition gives a number that lies between its arms";
    RANGE_DECIDES [Terraform "1.7" announced "1.6", OpenTofu "1.9"]:
        "any comparison with an unknown is unknown"
        => "what is known of an unknown, such as its bounds, can settle a comparison";
    REFINE_CONDITIONAL_LENGTH [Terraform "1.7" announced "1.6", OpenTofu "1.9"]:
        "an unknown condition gives a collection of any length"
        => "an unknown condition gives a collection whose length lies between those of its arms";
    REFINE_CONDITIONAL_NULL [Terraform "1.7", OpenTofu "1.9"]:
        "an unknown condition is unknown even if both arms are null"
        => "a conditional with two null arms is null";
    REFINE_LENGTH [Terraform "1.7" announced "1.6", OpenTofu "1.9"]:
        "nothing is known of an unknown length"
        => "an unknown length keeps whatever bounds are known, and is at least 0";
    LENGTH_SURVIVES [Terraform "1.7", OpenTofu "1.9"]:
        "`sort`, `setproduct`, splats and conversions forget the length of an unknown"
        => "`sort`, `setproduct`, splats and conversions keep what is known of an unknown's length";
    SPLAT_NOT_NULL_SINGLE [Terraform "1.7", OpenTofu "1.9"]:
        "a splat cannot tell that a single unknown is not null"
        => "a splat of a single unknown that cannot be null has one element";
}
