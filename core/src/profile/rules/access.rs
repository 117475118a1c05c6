use crate::profile::rule::declare_rules;

declare_rules! {
    EXPAND_UNTYPED_UNKNOWN [Terraform "0.13", OpenTofu "1.9"]:
        "`...` after an untyped unknown is an error"
        => "`...` after an untyped unknown makes the call unknown";
    FOR_CHECKS_FILTER_EARLY [Terraform "1.10", OpenTofu "1.11" announced "1.10"]:
        "the `if` of a `for` is not looked at while the collection is unknown"
        => "the `if` of a `for` is checked even while the collection is unknown";
    SPLAT_UNTYPED_NULL [Terraform "1.3", OpenTofu "1.9"]:
        "a splat of an untyped null is unknown, even after apply"
        => "a splat of an untyped null is `[]`";
    SPLAT_UNKNOWN_SINGLE [Terraform "1.3" announced "1.1", OpenTofu "1.9"]:
        "a splat of a single unknown promises one element, although the value might be null"
        => "a splat of a single unknown is unknown, because null would give no elements";
    SPLAT_UNEVEN_NESTING [Terraform "1.13", OpenTofu "1.11" announced "1.10"]:
        "nested splats that give different types crash the program"
        => "nested splats that give different types are an error";
    INDEX_UNKNOWN_OBJECT [Terraform "1.13"]:
        "indexing an unknown object gives an untyped unknown, whatever the key"
        => "indexing an unknown object uses its type, so a wrong key fails during plan";
    PROVIDER_FUNCTION_TITLES [OpenTofu "1.9"]:
        "a missing provider and a missing provider function are reported alike"
        => "a missing provider and a missing provider function each have their own error";
}
