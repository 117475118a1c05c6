use crate::profile::rule::declare_rules;

declare_rules! {
    NAMESPACED_FUNCTIONS [Terraform "1.8", OpenTofu "1.9"]:
        "a function name cannot contain `::`"
        => "`core::name` calls a built-in function and `provider::p::name` a provider's";
    UNCLOSED_BRACKET_TITLES [Terraform "1.3", OpenTofu "1.9"]:
        "a bracket that is never closed is reported as a missing separator, expression or argument"
        => "the error's title says that something was left unclosed";
}
