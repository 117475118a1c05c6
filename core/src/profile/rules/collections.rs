use crate::profile::rule::declare_rules;

declare_rules! {
    CHUNKLIST_CHECKS_SIZE_FIRST [Terraform "1.3", OpenTofu "1.9"]:
        "`chunklist` of an empty list takes any size" => "`chunklist` checks its size even for an empty list";
    COALESCE_NEEDS_A_VALUE [Terraform "0.12", OpenTofu "1.9"]:
        "`coalesce` and `coalescelist` give an empty result when every argument is empty"
        => "`coalesce` and `coalescelist` fail when every argument is empty";
    COALESCELIST_NULL_LIST [Terraform "1.3" announced "0.14.3", OpenTofu "1.9"]:
        "`coalescelist` fails on a null list"
        => "`coalescelist` skips a null list";
    CONTAINS_UNKNOWN_MEMBER [Terraform "0.13", OpenTofu "1.9"]:
        "`contains` takes an unknown element for a match"
        => "`contains` is unknown if only an unknown element could match";
    ELEMENT_CHECKS_SIGN [Terraform "1.3", OpenTofu "1.9"]:
        "`element` meets a negative index only when it comes to use it"
        => "`element` looks at the sign of its index first, even if the list is unknown";
    ELEMENT_NEGATIVE_LIST [Terraform "1.10", OpenTofu "1.11" announced "1.10"]:
        "`element` refuses a negative index"
        => "`element` counts a negative index from the end of a list";
    ELEMENT_NEGATIVE_TUPLE [Terraform "1.13", OpenTofu "1.11" announced "1.10"]:
        "`element` refuses a negative index into a tuple"
        => "`element` counts a negative index from the end of a tuple";
    FLATTEN_UNTYPED_UNKNOWN [Terraform "1.3", OpenTofu "1.9"]:
        "`flatten` counts an untyped unknown as one element, although it might be a list"
        => "`flatten` is unknown if an element is an untyped unknown";
    FLATTEN_NULL_LIST [Terraform "1.3" announced "1.2.8", OpenTofu "1.9"]:
        "`flatten` fails on a null list"
        => "`flatten` keeps a null list as an element";
    LIST_AND_MAP_REMOVED [Terraform "1.3" announced "0.15", OpenTofu "1.9"]:
        "`list(…)` and `map(…)` build collections"
        => "`list(…)` and `map(…)` always fail";
    LOOKUP_PARTLY_UNKNOWN [Terraform "1.3" announced "0.14", OpenTofu "1.9"]:
        "`lookup` is unknown if any value in the map is"
        => "`lookup` depends only on the value that it picks";
    MAP_CONVERTS_KEYS [Terraform "0.13", OpenTofu "1.9"]:
        "`map(…)` takes only strings as keys" => "`map(…)` converts its keys to strings";
    MERGE_PARTLY_UNKNOWN [Terraform "0.13", OpenTofu "1.9"]:
        "one unknown value makes all of `merge` unknown"
        => "`merge` keeps known keys beside unknown values";
    MERGE_KEEPS_MAP_TYPE [Terraform "0.13", OpenTofu "1.9"]:
        "`merge` always gives an object"
        => "`merge` of maps of one type gives a map";
    MERGE_SKIPS_NULL [Terraform "0.13", OpenTofu "1.9"]:
        "`merge` refuses a null argument"
        => "`merge` skips a null argument";
    MERGE_OF_NOTHING [Terraform "1.3", OpenTofu "1.9"]:
        "`merge` with nothing to merge is null"
        => "`merge` with nothing to merge is empty";
    TRANSPOSE_NULL_ERROR [OpenTofu "1.11" announced "1.10"]:
        "`transpose` meets a null with an internal error"
        => "`transpose` reports a null as a bad argument";
}
