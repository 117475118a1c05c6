use knownafter_view::{Tidied, Timing};

use super::{reading, tidy};

/// Every result but that of broken code must be a configuration, which a second paste leaves alone.
#[track_caller]
fn check(paste: &str, text: &str) -> Tidied {
    let tidied = tidy(paste).unwrap_or_default();
    assert_eq!(tidied.text, text);
    assert!(!tidied.changes.is_empty() && reading::is_configuration(text));
    tidied
}

#[test]
fn a_configuration_is_left_alone_even_if_it_is_broken() {
    for text in [
        "",
        "# Error: none\n",
        "locals {\n  a = 1\n}",
        "\u{feff}locals {\r\n  a = 1\r\n}\r\n",
        "locals {\n  a = \n",
        "resourc \"a\" \"b\" {\n  count = 1\n}\n",
        "locals {\n  a = <<EOT\n```\n> 1\nError: x\n```\nEOT\n  b = ?\n}\n",
        "locals {\n  a = (1\n  > 2)\n  b = {\n    Error: 1\n  }\n  c = ?\n}\n",
        "Why does this not work?",
        "resource",
    ] {
        assert_eq!(tidy(text), None, "{text}");
    }
}

#[test]
fn loose_lines_get_the_block_that_they_came_from() {
    check("a = 1 # one\nb = a + 1", "locals {\n  a = 1 # one\n  b = local.a + 1\n}\n");
    check("    a = [\n      1,\n    ]\n", "locals {\n  a = [\n    1,\n  ]\n}\n");
    check("count = 2\nname = count.index", "resource \"pasted\" \"example\" {\n  count = 2\n  name = count.index\n}\n");
    check("a = 1\ntags {\n}", "resource \"pasted\" \"example\" {\n  a = 1\n  tags {\n  }\n}\n");
    check("type = string\ndefault = 1", "variable \"example\" {\n  type = string\n  default = 1\n}\n");
    check("variable \"v\" {}\na = var.v", "variable \"v\" {}\n\nlocals {\n  a = var.v\n}\n");
    check("a = 1,\nb = 2,", "locals {\n  result = {\n    a = 1,\n    b = 2,\n  }\n}\n");
}

#[test]
fn a_heredoc_keeps_its_value() {
    check("a = <<EOT\n x\n}\nEOT\nb = 1", "locals {\n  a = <<EOT\n x\n}\nEOT\n  b = 1\n}\n");
}

#[test]
fn broken_lines_get_a_block_and_keep_their_mistake() {
    assert_eq!(tidy("a = 1 +").unwrap_or_default().text, "locals {\n  a = 1 +\n}\n");
    assert_eq!(tidy("```hcl\nlocals {\n```").unwrap_or_default().text, "locals {\n");
}

#[test]
fn an_expression_goes_to_the_box_if_it_fits() {
    assert_eq!(check(" upper(var.a)\n", "").expression.as_deref(), Some("upper(var.a)"));
    assert_eq!(check("[\n  1,\n]", "locals {\n  result = [\n    1,\n  ]\n}\n").expression, None);
    assert_eq!(check("`7 / 2`", "").expression.as_deref(), Some("7 / 2"));
}

#[test]
fn markdown_gives_its_code_and_keeps_the_rest_as_comments() {
    check("I have:\n\n```hcl\nlocals {}\n```\nThanks", "# I have:\nlocals {}\n\n# Thanks\n");
    check("  ~~~\n  a = 1\n", "locals {\n  a = 1\n}\n");
    check(
        "```sh\n$ terraform plan\n```\noutput \"a\" {\n  value = 1\n}",
        "# $ terraform plan\noutput \"a\" {\n  value = 1\n}\n",
    );
    check("```\nlocals {\n  a = <<E\n```\nE\n}\n```", "locals {\n  a = <<E\n```\nE\n}\n");
    check("> locals {\n>   a = 1\n> }", "locals {\n  a = 1\n}\n");
}

#[test]
fn console_lines_become_locals_above_what_they_printed() {
    check(
        "$ terraform console\n> { a = 1 }\n{\n  \"a\" = 1\n}\n> [\n1]\n> exit",
        "# $ terraform console\nlocals {\n  result = { a = 1 }\n  # {\n  #   \"a\" = 1\n  # }\n}\n\n\
         locals {\n  result_2 = [\n  1]\n}\n",
    );
}

fn error(block: &str, lines: &str) -> String {
    let lines: String = lines.lines().map(|line| format!("│ {line}\n")).collect();
    format!("╷\n│ Error: Title\n│ \n│   with a_b.c,\n│   on a.tf line 7, in {block}:\n{lines}│ \n│ It failed.\n╵\n")
}

#[test]
fn an_error_gives_its_code_the_block_that_it_needs() {
    for (block, lines, written) in [
        ("resource \"a_b\" \"c\"", "7:   count = 1", "resource \"a_b\" \"c\" {\n  count = 1\n}\n"),
        ("module \"m\"", "7:   for_each = 1", "resource \"pasted\" \"m\" {\n  for_each = 1\n}\n"),
        ("module \"m\"", "7:   tags = local.tags", "locals {\n  tags_argument = local.tags\n}\n"),
        ("locals", "7:   a = f(\n8:     1,\n9:   )", "locals {\n  a = f(\n    1,\n  )\n}\n"),
        ("locals", "7:     var.a[0],", "locals {\n  result = var.a[0]\n}\n"),
        ("locals", "7:     for k in var.a : k => 1", "locals {\n  result = { for k in var.a : k => 1 }\n}\n"),
        ("locals", "7: echo ${var.a} $B", "locals {\n  result = <<EOT\necho ${var.a} $B\nEOT\n}\n"),
        ("locals", "7:   a = merge(\n8: \n9: ", "# a = merge(\n#\n"),
    ] {
        check(&error(block, lines), &format!("# Error: Title\n# on a.tf line 7\n{written}"));
    }
}

#[test]
fn code_that_is_there_already_is_not_repeated() {
    let (code, heading) = ("locals {\n  a = 1\n}\n", "# Error: Title\n# on a.tf line 7\n");
    check(&format!("{code}{}", error("locals", "7: a = 1")), &format!("{code}\n{heading}"));
    check(&error("locals", "7: a = 1").repeat(2), &format!("{heading}{code}\n{heading}"));
}

#[test]
fn an_error_gives_the_values_that_it_describes() {
    for (address, says, ty, value, timing) in [
        ("var.a", "is \"is ${x}\"", "", "\"is $${x}\"", Timing::Usual),
        ("count.index", "is 0", "", "0", Timing::Usual),
        ("each.value.on", "is false", "", "false", Timing::Usual),
        ("local.a[\"k\"]", "is null", "", "", Timing::Null),
        ("var.a", "is empty set of number", "set(number)", "[]", Timing::Usual),
        ("var.a", "is object with no attributes", "", "{}", Timing::Usual),
        ("var.a", "is list of number with 2 elements", "list(number)", "[1, 2]", Timing::Usual),
        ("var.a", "is map of string with 1 element", "map(string)", "{key-1 = \"item-1\"}", Timing::Usual),
        ("var.a", "is list of object with 2 elements", "list(any)", "", Timing::Usual),
        ("var.a", "is list of bool with 99999999999 elements", "list(bool)", "", Timing::Usual),
        ("a_b.c.id", "is a string, known only after apply", "string", "", Timing::AfterApply),
        ("module.m.a", "will be known only after apply", "", "", Timing::AfterApply),
    ] {
        let tidied = tidy(&error("locals", &format!("7: a = 1\n  ├──\n  │ {address} {says}"))).unwrap_or_default();
        let said = tidied.assumptions.get(address).map(|it| (&*it.ty, &*it.value, it.timing));
        assert_eq!(said, Some((ty, value, timing)), "{says}");
        let is_made_up = says.contains("element") && !value.is_empty();
        assert_eq!(tidied.changes.iter().any(|change| change.contains("made up")), is_made_up, "{says}");
    }
}

#[test]
fn no_beginning_or_end_of_a_paste_loses_its_code() {
    let paste =
        format!("Sée:\n```\n> f(\"😀\")\n1\n```\n{}b = <<É\nx\nÉ\n", error("locals", "7: a = g(1)\n│ var.a is 1"));
    for (at, _) in paste.char_indices() {
        for part in [&paste[..at], &paste[at..]] {
            let Some(Tidied { text, expression, .. }) = tidy(part) else { continue };
            let kept = text + &expression.unwrap_or_default();
            for code in ["f(\"😀\")", "g(1)", "<<É\nx"] {
                assert!(!part.contains(code) || kept.replace("# ", "").contains(code), "{part}\nbecame\n{kept}");
            }
        }
    }
}
