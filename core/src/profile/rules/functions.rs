use crate::profile::rule::declare_rules;
use crate::profile::{Rule, Rules};

declare_rules! {
    ROUNDING_INFINITY [Terraform "0.13", OpenTofu "1.9"]:
        "`ceil` and `floor` turn infinity into the least 64-bit integer"
        => "`ceil` and `floor` leave infinity as it is";
    ROUNDING_PRECISION [Terraform "1.3" announced "1.0.2", OpenTofu "1.9"]:
        "`ceil` and `floor` work in 64 bits, so they lose digits and can overflow"
        => "`ceil` and `floor` are exact";
    SUM_EXACT [Terraform "1.3" announced "0.14.3", OpenTofu "1.9"]:
        "`sum` adds 64-bit floats, and refuses strings and unknown elements"
        => "`sum` is exact, converts strings and waits for unknown elements";
    SUBSTR_ZERO_LENGTH [Terraform "0.13", OpenTofu "1.9"]:
        "`substr` takes a length of 0 to mean the rest of the string"
        => "`substr` gives an empty string for a length of 0";
    CASE_UNICODE_13 [Terraform "1.3" announced "0.14.8", OpenTofu "1.9"]:
        "letters that came with Unicode 13 have no other case"
        => "letters that came with Unicode 13 change case";
    CASE_UNICODE_14 [Terraform "1.5", OpenTofu "1.9"]:
        "letters that came with Unicode 14 have no other case"
        => "letters that came with Unicode 14 change case";

    FORMATLIST_UNTYPED_UNKNOWN [Terraform "1.3" announced "1.0.5", OpenTofu "1.9"]:
        "`formatlist` counts an untyped unknown as one value, although it might be a list"
        => "`formatlist` is unknown if an argument is an untyped unknown";
    FORMAT_NULL_IS_UNKNOWN [Terraform "1.7", OpenTofu "1.9"]:
        "`format` and `formatlist` look at an untyped null, and `%v` writes it as `null`"
        => "an untyped null makes `format` and `formatlist` unknown, even after apply";
    FORMAT_ACCEPTS_UNTYPED [Terraform "1.13", OpenTofu "1.11" announced "1.10"]:
        "an untyped value can leave `format` and `formatlist` with a result of no known type"
        => "`format` and `formatlist` take untyped nulls and unknowns like any others";
    FORMAT_ZEROS_BEAT_MINUS [Terraform "1.9", OpenTofu "1.9"]:
        "`%-08f` pads with spaces on the right"
        => "`%-08f` pads with zeros on the left";

    REGEX_ANGLE_GROUPS [Terraform "1.5", OpenTofu "1.9"]:
        "a named group must be written `(?P<name>…)`"
        => "a named group can also be written `(?<name>…)`";
    REGEX_LONG_CLASSES [Terraform "1.13", OpenTofu "1.11"]:
        "`\\p{…}` takes only a short category such as `L`, or a script, spelt exactly"
        => "`\\p{…}` takes long names such as `Letter` in any case, but no script whose name has two words";

    JSONENCODE_NULL [Terraform "0.13", OpenTofu "1.9"]:
        "`jsonencode` refuses null"
        => "`jsonencode` writes null as `null`";
    JSON_SHORT_ESCAPES [Terraform "1.5", OpenTofu "1.9"]:
        "JSON has backspace and form feed as `\\u0008` and `\\u000c`"
        => "JSON has backspace and form feed as `\\b` and `\\f`";
    JSONDECODE_READS_PREFIX [Terraform "1.7", OpenTofu "1.9"]:
        "`jsondecode` of an unknown string has no known type"
        => "`jsondecode` tells the type, or a mistake, from the known start of an unknown string";
    JSONDECODE_DUPLICATE_KEYS [Terraform "1.13", OpenTofu "1.11" announced "1.10"]:
        "`jsondecode` gives a repeated key the type of its last value"
        => "`jsondecode` refuses a repeated key whose values differ in type";

    YAML_RADIX_NUMBERS [Terraform "0.13", OpenTofu "1.9"]:
        "`yamldecode` reads `0b101` and `1_0.5` as numbers, and `0x1F` and `0o17` as strings"
        => "`yamldecode` reads `0x1F` and `0o17` as numbers and `0b101` as a string, and fails on a lone `+`";
    YAML_STRICT_NUMBERS [Terraform "1.10", OpenTofu "1.9"]:
        "`yamldecode` reads `1_000` and `-0x1F` as numbers, and fails on a lone `+`"
        => "`yamldecode` reads `1_000`, `-0x1F` and a lone `+` as strings";
    YAML_EMPTY_DOCUMENT [Terraform "1.5" announced "1.4", OpenTofu "1.9"]:
        "`yamldecode` of an empty or null document is unknown, even after apply"
        => "`yamldecode` of an empty or null document is null";

    ENCODERS_NEED_KNOWN_VALUES [OpenTofu "1.9"]:
        "`encode_expr` and `encode_tfvars` wait for any unknown part"
        => "`encode_expr` and `encode_tfvars` fail on a value that is only partly unknown";
    ENCODE_TFVARS_OBJECTS_ONLY [OpenTofu "1.9"]:
        "`encode_tfvars` takes a map or an object"
        => "`encode_tfvars` takes only an object";

    FORMATDATE_FINAL_LITERAL [Terraform "1.3", OpenTofu "1.9"]:
        "`formatdate` drops quoted text that ends the format"
        => "`formatdate` writes quoted text that ends the format";
    TIMESTAMP_COMMA [Terraform "1.3", OpenTofu "1.9"]:
        "only a point can come before a fraction of a second"
        => "a comma can come before a fraction of a second";
    TIMESTAMP_LONG_FRACTION [Terraform "1.3", OpenTofu "1.9"]:
        "a fraction of a second can have at most nine digits"
        => "digits past the ninth in a fraction of a second are ignored";
    TIMESTAMP_OFFSET_DIGITS [Terraform "1.5", OpenTofu "1.9"]:
        "each part of a time zone offset can have a sign of its own"
        => "each part of a time zone offset must be two digits";
    TIMESTAMP_OFFSET_RANGE [Terraform "1.9", OpenTofu "1.9"]:
        "a time zone offset can be as large as `99:99`"
        => "a time zone offset can be at most `24:60`";
    TIMESTAMPS_STRICT [Terraform "1.7", OpenTofu "1.9"]:
        "`formatdate` and `timeadd` let a one-digit hour, a comma or an odd offset pass"
        => "`formatdate` and `timeadd` hold a timestamp strictly to RFC 3339";
    PLANTIMESTAMP_WAITS_FOR_PLAN [Terraform "1.10", OpenTofu "1.9"]:
        "in the validate pass `plantimestamp` is the first moment of the year 1"
        => "in the validate pass `plantimestamp` is unknown";

    CIDR_BIG_NUMBERS [Terraform "0.13" announced "0.13.1", OpenTofu "1.9"]:
        "`cidrsubnet` adds at most 32 bits, and host and subnet numbers must fit in 64"
        => "`cidrsubnet` and `cidrhost` take numbers of any size, and even a negative subnet number";
    CIDRNETMASK_IPV4_ONLY [Terraform "1.3" announced "1.2", OpenTofu "1.9"]:
        "`cidrnetmask` gives a mask for an IPv6 network too"
        => "`cidrnetmask` refuses an IPv6 network";

    RSADECRYPT_KEY_FORMATS [Terraform "0.13", OpenTofu "1.9"]:
        "`rsadecrypt` reads only PKCS #1 keys, and blames no one argument"
        => "`rsadecrypt` also reads PKCS #8 and OpenSSH keys, and says which argument it cannot read";
    BCRYPT_REFUSES_LONG [Terraform "1.3", OpenTofu "1.9"]:
        "`bcrypt` ignores all past the first 72 bytes"
        => "`bcrypt` refuses more than 72 bytes";
    BCRYPT_CUTS_AGAIN [Terraform "1.5", OpenTofu "1.9"]:
        "`bcrypt` refuses more than 72 bytes"
        => "`bcrypt` goes back to ignoring all past the first 72 bytes";
    BCRYPT_REFUSES_AGAIN [Terraform "1.7", OpenTofu "1.9"]:
        "`bcrypt` ignores all past the first 72 bytes"
        => "`bcrypt` refuses more than 72 bytes once more";

    MISSING_FILE_BLAMES_PATH [Terraform "0.13", OpenTofu "1.9"]:
        "a file that cannot be read is an error in the call"
        => "a file that cannot be read is an error in the path argument";
    FILESET_NEWER_PATTERNS [OpenTofu "1.9"]:
        "`fileset` has no `[!…]`, keeps `{…}` within one name, and sees a mistake only when a file reaches it"
        => "`fileset` has `[!…]`, lets `{…}` nest and hold slashes, and checks the whole pattern first";
    TEMPLATE_VARIABLE_NAMES [Terraform "0.13", OpenTofu "1.9"]:
        "a template's variables can have any names"
        => "a template's variables must have names that it could refer to";
    TEMPLATES_NEST [OpenTofu "1.9"]:
        "a template cannot call `templatefile` or `templatestring`"
        => "a template can call `templatefile` and `templatestring`";
    TEMPLATEFILE_SENSITIVE_PATH [Terraform "1.9", OpenTofu "1.9"]:
        "`templatefile` fails on a sensitive path"
        => "`templatefile` of a sensitive path gives a sensitive result";
    TEMPLATEFILE_NULL_ERROR [Terraform "1.11"]:
        "`templatefile` gives null for a template that is one null value"
        => "`templatefile` refuses a template that is one null value";
    TEMPLATESTRING_ANY_SOURCE [OpenTofu "1.9"]:
        "the template of `templatestring` must be a reference to a string"
        => "the template of `templatestring` can be any expression";
    TEMPLATESTRING_ANY_RESULT [OpenTofu "1.9"]:
        "`templatestring` gives a string, which is sensitive if any variable is"
        => "`templatestring` keeps a lone value's type, and is sensitive only through what it uses";
    TEMPLATESTRING_NULL_ERROR [Terraform "1.11"]:
        "`templatestring` crashes on a template that is one null value"
        => "`templatestring` refuses a template that is one null value";

    BUILT_WITH_LATER_GO [Terraform "1.5"]:
        "the recorded build uses a Go compiler older than 1.23"
        => "the recorded build uses Go 1.23, which is later than the release asks for";
    BUILT_WITH_EARLIER_GO [Terraform "1.7"]:
        "the recorded build uses Go 1.23"
        => "the recorded build is back on Go 1.22";
}

/// The recorded 1.5 was compiled with a later Go than 1.7 and 1.8, so it has some rules before their time.
pub fn came_with_go_1_23(rule: &'static Rule, rules: &Rules) -> bool {
    rules.has(rule) || (rules.has(&BUILT_WITH_LATER_GO) && !rules.has(&BUILT_WITH_EARLIER_GO))
}
