use crate::profile::rule::declare_rules;

declare_rules! {
    NAMESPACED_FUNCTIONS [Terraform "1.8", OpenTofu "1.9"]:
        "a function name cannot contain `::`"
        => "`core::name` calls a built-in function and `provider::p::name` a provider's";
}
