//! Names that a fragment uses and does not declare.

use super::*;

const EVERY_KIND: &str = "[var.a, local.b.c, module.m.out, each.key, each.value.port, count.index, data.aws_ami.d.id, \
                          aws_vpc.v.id, aws_subnet.s[0].id, aws_eip.e[*].id, ingress.value]";

#[test]
fn each_kind_of_name_becomes_a_row_with_one_notice_and_no_error() {
    for ask in [expression(EVERY_KIND), file(&format!("locals {{\n  all = {EVERY_KIND}\n}}\n"))] {
        let rows = "aws_eip.e aws_subnet.s[0].id aws_vpc.v.id ingress.value data.aws_ami.d.id local.b module.m.out var.a \
                    count.index each.key each.value";
        assert_eq!(ask.rows().join(" "), rows);
        let view = ask.view();
        assert_eq!(view.problems, []);
        assert!(matches!(&view.notices[..], [only] if only.to_string().starts_with("Terraform would want")));
    }
}

#[test]
fn the_strict_reading_refuses_them() {
    assert_eq!(expression("var.a").strict().titles(), ["Reference to undeclared input variable"]);
}

#[test]
fn supplied_values_give_one_result_on_every_release() {
    let ask =
        expression(r#"format("%s %s %s %s %s", var.a, local.b, count.index, module.m.out, join("+", aws_eip.e.*.id))"#);
    assert_eq!(ask.view().expression.unwrap().status, Status::NeedsValue);
    assert_eq!(ask.clone().on("terraform-0.11").view().expression.unwrap().status, Status::NeedsValue);
    let given = [("var.a", "1"), ("local.b", "\"b\""), ("count.index", "2"), ("module.m.out", "3")];
    let ask = given.iter().fold(ask, |ask, (address, value)| ask.assuming(address, value));
    let view = ask.assuming("aws_eip.e", r#"[{ id = "x" }, { id = "y" }]"#).view();
    let first = &view.focused.unwrap().versions[0];
    assert_eq!(
        (first.outcome.text.to_string().as_str(), view.expression.unwrap().status),
        ("\"1 b 2 3 x+y\"", Status::Known)
    );
    assert_eq!(first.label, knownafter_tests::every_release());
}

#[test]
fn a_value_can_be_given_for_a_part_or_for_the_whole() {
    assert_eq!(expression("var.a.b[0]").assuming("var.a.b[0]", "1").results(), ["expression: 1"]);
    assert_eq!(expression("var.a[0]").assuming("var.a", "[2]").results(), ["expression: 2"]);
    for profile in ["terraform-0.11", "terraform-1.15"] {
        let ask = expression("aws_eip.e.1.id").on(profile).assuming("aws_eip.e", r#"[{ id = "x" }, { id = "y" }]"#);
        assert_eq!(ask.results(), ["expression: \"y\""]);
    }
}

#[test]
fn a_resource_is_unknown_until_apply_and_anything_else_can_be() {
    let counted = |count: &str| file(&format!("resource \"a_b\" \"c\" {{\n  count = {count}\n}}\n"));
    assert_eq!(counted("length(aws_vpc.v.id)").titles(), ["Invalid count argument"]);
    assert_eq!(counted("length(aws_subnet.s)").titles(), ["count needs a value"]);
    let later = Assumption { value: "2".into(), timing: Timing::AfterApply, ..Assumption::default() };
    let ask = counted("local.n").with(|query| drop(query.scenario.assumptions.insert("local.n".into(), later)));
    assert_eq!(ask.titles(), ["Invalid count argument"]);
    assert!(
        ask.view().focused.unwrap().reasons[0].chains[0][0].note.to_string().starts_with("is assumed to be unknown")
    );
    assert_eq!(ask.with(|query| query.scenario.phase = Phase::Apply).results(), ["a_b.c · count: 2 instances"]);
}

#[test]
fn real_mistakes_are_still_shown() {
    assert_eq!(expression("locals.a").titles(), ["Reference to undeclared resource"]);
    assert_eq!(expression("each.name").titles(), ["Invalid \"each\" attribute"]);
    let mixed = file("resource \"a_b\" \"c\" {\n  count = 1\n  name = each.key\n}\n");
    assert_eq!(mixed.titles(), ["Reference to \"each\" in context without for_each"]);
    let in_module = files(&[("main.tf", "module \"m\" { source = \"./m\" }"), ("m/a.tf", "locals { a = var.b }")]);
    assert_eq!(in_module.titles(), ["Reference to undeclared input variable"]);

    let slip = file("variable \"region\" { default = 1 }\nlocals { a = var.regoin }\n").problem();
    assert_eq!((slip.status, slip.hint.unwrap().to_string()), (Status::Warning, "Did you mean region?".into()));
}

#[test]
fn a_module_that_is_not_here_has_outputs_to_supply() {
    for source in ["terraform-aws-modules/vpc/aws", "git::https://example.com/vpc.git", "./absent", "../outside"] {
        let text = format!(
            "module \"m\" {{\n  source = \"{source}\"\n}}\noutput \"o\" {{\n  value = \"${{module.m.id}}\"\n}}\n"
        );
        for profile in ["terraform-0.11", "terraform-1.15"] {
            assert_eq!(file(&text).on(profile).rows(), ["module.m.id"]);
            assert_eq!(file(&text).on(profile).assuming("module.m.id", "\"x\"").results(), ["output.o: \"x\""]);
        }
    }
}

#[test]
fn the_arguments_of_a_module_that_is_not_here_are_evaluated() {
    let ask = file("module \"m\" {\n  source = \"a/b/c\"\n  count = 2\n  name = var.names[count.index]\n}\n");
    assert_eq!(ask.rows(), ["var.names"]);
    assert_eq!(ask.assuming("var.names", "[\"a\"]").results()[0], "module.m[1] · name: Invalid index");
    let call = |name, other| format!("module \"{name}\" {{\n  source = \"a/b/c\"\n  x = module.{other}.out\n}}\n");
    assert!(file(&(call("a", "b") + &call("b", "a"))).strict().titles().is_empty());
}

#[test]
fn a_name_is_asked_for_once_however_often_it_is_used() {
    let problem = file("resource \"a_b\" \"c\" {\n  count = var.n * var.n\n}\n").problem();
    assert!(problem.detail.to_string().starts_with("Terraform would know var.n. "), "{}", problem.detail);
}

#[test]
fn depends_on_asks_for_no_value() {
    let ask = file("resource \"a_b\" \"c\" {\n  depends_on = [aws_vpc.v]\n}\n");
    assert!(ask.rows().is_empty() && ask.titles().is_empty());
    assert!(ask.view().notices[0].to_string().contains("aws_vpc.v"));
}

#[test]
fn among_hundreds_of_names_the_one_that_is_waited_for_has_a_row() {
    let locals: String = (0..300).map(|index| format!("  a{index} = var.v{index}\n")).collect();
    let ask = file(&format!("locals {{\n{locals}}}\n")).with(|query| query.focus = Focus::Item("local.a99".into()));
    assert!(ask.rows().len() < 300 && ask.rows().contains(&"var.v99".into()));
    assert!(ask.assuming("var.v99", "1").rows().contains(&"var.v99".into()));
}
