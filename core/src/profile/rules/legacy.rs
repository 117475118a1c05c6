//! What changed when 0.12 replaced the language. Only 0.11's evaluator runs on the earlier side, so it cites these
//! rules without asking.

use crate::profile::rule::declare_rules;

/// Declares rules that all came with 0.12.
macro_rules! with_0_12 {
    ($($name:ident: $before:literal => $after:literal;)*) => {
        declare_rules! { $($name [Terraform "0.12", OpenTofu "1.9"]: $before => $after;)* }
    };
}

with_0_12! {
    // Syntax
    FIRST_CLASS_EXPRESSIONS:
        "expressions exist only inside `\"${ }\"`, in a smaller language of their own"
        => "any argument can be an expression, with no quotes around it";
    COLLECTION_LITERALS:
        "`[ ]` and `{ }` cannot be written inside an expression" => "`[ ]` builds a tuple and `{ }` an object";
    NULL_LITERAL: "there is no `null`" => "`null` is a value";
    EXPONENT_LITERAL: "a number in an expression cannot have an exponent" => "`1e3` is 1000";
    FOR_EXPRESSIONS: "there are no `for` expressions" => "`for` builds a tuple or an object";
    GENERAL_SPLAT: "only a resource can be splatted, and only with `.*`" => "`[*]` and `.*` work on any value";
    GENERAL_TRAVERSAL:
        "only a plain name can be indexed, once, and never with a dot"
        => "attributes and indexes can follow any expression";
    ARGUMENT_EXPANSION: "there is no `...` after an argument" => "`f(list...)` spreads a list into arguments";
    TEMPLATE_DIRECTIVES:
        "`%{ }` is ordinary text, and there are no `~` markers" => "`%{ }` is a directive, and `~` strips space";
    DOLLAR_ESCAPE: "`$$` stands for `$` wherever it is" => "`$$` is an escape only before `{`";
    NESTED_STRING_ESCAPES:
        "a string inside `${ }` has no `\\t`, `\\r` or `\\u`" => "every string has the same escapes";

    // Numbers and operators
    TYPED_RESULTS: "a number or bool that leaves `${ }` becomes a string" => "numbers and bools keep their types";
    EXACT_DIVISION: "`/` drops the fraction when both sides are integers" => "`/` keeps the fraction";
    BIG_INTEGERS: "integers wrap around at 64 bits" => "integers do not wrap around";
    BIG_FRACTIONS: "fractions are 64-bit floats, with about 16 digits" => "fractions have about 155 digits";
    PLAIN_NUMBER_TEXT:
        "a float from a million up, or below 0.0001, is written with an exponent" => "numbers are written out in full";
    FRACTION_STRING_OPERAND:
        "a string counts as an integer unless the other side is a float" => "a string can hold any number";
    DECIMAL_STRINGS_ONLY:
        "a string that starts with `0` is read as octal, and with `0x` as hexadecimal"
        => "a string is always read as decimal";
    FRACTIONAL_MODULO: "`%` takes only integers" => "`%` takes fractions too";
    ZERO_DIVISOR: "dividing an integer by zero is an error" => "`1 / 0` is infinity and `5 % 0` is 5";
    STRICT_EQUALITY:
        "`==` first converts its right side to the type of its left"
        => "`==` never converts, and values of different types are unequal";
    COLLECTION_EQUALITY: "`==` cannot compare lists or maps" => "`==` compares collections element by element";
    STRICT_BOOL_STRINGS:
        "`\"TRUE\"`, `\"True\"` and `\"t\"` all convert to a bool" => "only lower-case words, `\"1\"` and `\"0\"` do";

    // Conditionals and unknowns
    CONDITIONAL_IGNORES_OTHER_ARM:
        "both arms are evaluated, and an error in either fails the conditional"
        => "an error in the arm that is not chosen does not count";
    CONDITIONAL_COLLECTIONS: "a conditional cannot give a list or a map" => "a conditional can give any type";
    CONDITIONAL_UNIFIES_TO_STRING:
        "a string arm takes the other arm's type, and otherwise the second takes the first's"
        => "a number or bool beside a string becomes a string, and numbers are left alone";
    CONDITIONAL_IGNORES_UNKNOWN_ARM:
        "an unknown in either arm makes the conditional unknown" => "a known condition gives the arm that it chooses";
    PARTLY_UNKNOWN_COLLECTIONS:
        "one unknown element makes a whole list or map unknown" => "the other elements, and the length, stay known";
    CALLS_SEE_UNKNOWNS:
        "any unknown argument makes a call unknown" => "some functions, such as `coalesce`, can answer without an unknown argument";

    // Functions
    FUNCTIONS_0_12:
        "there is no `try`, `jsondecode`, `range`, `toset` or their like"
        => "there are `try`, `jsondecode`, `range`, `toset` and 29 more functions";
    STRINGS_COUNT_CHARACTERS: "`length` and `substr` count bytes" => "`length` and `substr` count characters";
    SUBSTR_CLAMPS: "`substr` fails if it would go past the end" => "`substr` stops at the end";
    JSONENCODE_KEEPS_TYPES:
        "`jsonencode` takes only strings, lists and maps" => "`jsonencode` writes numbers and bools as they are";
    FORMAT_CONVERTS:
        "`format` writes a complaint such as `%!d(string=3)` for an argument of the wrong type"
        => "`format` converts each argument to suit its verb";
    FORMAT_CHECKS_ARGUMENTS:
        "`format` writes a complaint into its result if it has too few or too many arguments"
        => "too few or too many arguments for `format` are an error";
    FORMATLIST_SCALARS: "`formatlist` needs at least one list" => "`formatlist` of single values gives a list of one";
    NESTED_COLLECTION_FUNCTIONS:
        "`element`, `lookup`, `values` and `distinct` work only on strings" => "they work on nested lists and maps too";
    STRICT_MEMBERSHIP:
        "`contains` and `index` look for the value as a string" => "`contains` and `index` do not convert";
    IMPURE_WAITS_FOR_APPLY:
        "`timestamp`, `uuid` and `bcrypt` have values during plan, and others at apply"
        => "`timestamp`, `uuid` and `bcrypt` are unknown until apply";
    BASE64DECODE_UTF8: "`base64decode` can give any bytes" => "`base64decode` must give UTF-8 text";

    // Configuration
    BOOL_VARIABLE: "`true` outside `${ }` is the string `\"1\"`, and `false` is `\"0\"`" => "`true` and `false` are bools, which `count` does not take";
    COUNT_ONE_IS_A_LIST:
        "a resource with `count = 1` needs no index" => "any resource with `count` needs an index";
    MAP_VARIABLE_REPLACED:
        "a map in a variables file is merged into the default" => "a map in a variables file replaces the default";
    RESOURCE_IS_OBJECT:
        "a resource is not a value, but has `.count`, and `.0` even without `count`"
        => "a resource is an object, or a list of them if it has `count`";
    APPLY_CHECKS_PROMISES:
        "an argument may come out otherwise at apply than it was planned"
        => "apply fails if an argument is not what was planned";
    NO_TERRAFORM_ENV: "`terraform.env` is the workspace's name" => "only `terraform.workspace` is";
    NESTED_LISTS_KEPT: "a list written inside `[ ]` is spliced into it" => "a list inside `[ ]` is one element";
}
