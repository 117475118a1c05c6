use crate::profile::rule::declare_rules;

declare_rules! {
    LOGIC_KNOWN_SIDE_WINS [Terraform "1.13" announced "1.12", OpenTofu "1.11" announced "1.10"]:
        "`&&` and `||` need both sides, so one unknown side makes the result unknown"
        => "a false side decides `&&` and a true side decides `||`, even if the other is unknown";
    LOGIC_HIDES_ERRORS [Terraform "1.13" announced "1.12", OpenTofu "1.11" announced "1.10"]:
        "`&&` and `||` evaluate both sides, so one side cannot guard the other"
        => "a side that decides `&&` or `||` hides errors on the other side";
    LOGIC_UNKNOWN_DEFERS_ERRORS [Terraform "1.13" announced "1.12", OpenTofu "1.11" announced "1.10"]:
        "an error on the right of `&&` or `||` counts even when the left is unknown"
        => "an unknown left side puts off an error on the right of `&&` or `||` until apply";
    LOGIC_NULL_OPERAND [Terraform "1.13", OpenTofu "1.11" announced "1.10"]:
        "null on either side of `&&` or `||` is an error"
        => "null counts as false in `&&` and `||`, except that `false || null` still fails";
    MULTIPLY_PRECISION [Terraform "1.3", OpenTofu "1.9"]:
        "a product is rounded to the precision of its factors, which is 64 bits after `parseint`"
        => "a product keeps every digit, up to 512 bits";
    MODULO_PRECISION [Terraform "1.3", OpenTofu "1.9"]:
        "`%` works at 64 bits, which is too few for large numbers and for most fractions"
        => "`%` works at the precision of its left side";
    EQUALITY_BY_DECIMAL_TEXT [Terraform "1.3" announced "1.0.11", OpenTofu "1.9"]:
        "numbers are equal only if every bit is"
        => "numbers are equal if they print alike";
    EQUALITY_OF_WHOLE_NUMBERS [Terraform "1.8", OpenTofu "1.9"]:
        "a large whole number is compared by its shortest text, not its exact digits"
        => "whole numbers are compared exactly";
    EQUALITY_OF_UNTYPED_PARTS [Terraform "0.13", OpenTofu "1.9"]:
        "comparing a structure that holds an untyped null gives an unknown, even after apply"
        => "a structure that holds an untyped null compares like any other";
}
