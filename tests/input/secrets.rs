//! With secrets hidden, no text of an answer holds one.

use knownafter_view::Other;

use super::*;

const MAIN: &str = r#"
variable "word" {
  type      = string
  sensitive = true
}
variable "map" {
  sensitive = true
}
resource "a_b" "c" {}
"#;
const VALUES: &str = "word = \"hunter2\"\nmap = { hunter2 = [\"hunter2\"] }\n";

/// All that can be seen of the input, from each expression and beside other releases and phases.
fn all_shown(ask: &Ask) -> String {
    let labels = ask.view().items.into_iter().map(|item| item.id).chain(["var.word".into(), "var.map".into()]);
    let others =
        [Other::Profile("terraform-0.12".into()), Other::Profile("terraform-1.8".into()), Other::Phase(Phase::Apply)];
    let view = |label: &String, other: &Other| {
        let ask =
            ask.clone().with(|query| (query.focus, query.compare) = (Focus::Item(label.clone()), Some(other.clone())));
        format!("{:?}", ask.view())
    };
    labels
        .flat_map(|label| others.iter().map(|other| view(&label, other)).collect::<Vec<_>>())
        .collect::<String>()
        .to_lowercase()
}

fn assert_hidden(ask: Ask) {
    let what = format!("{:?}", ask.0.scenario);
    assert!(all_shown(&ask).contains("hunter2"), "nothing to hide in {what}");
    let shown = all_shown(&ask.with(|query| query.scenario.hides_secrets = true));
    if let Some(at) = shown.find("hunter2") {
        panic!("{what} shows {}", &shown[at.saturating_sub(600)..at + 7]);
    }
}

#[test]
fn no_value_step_error_or_comparison_shows_one() {
    for expression in [
        r#""x:${var.word}""#,
        r#""${var.word}${a_b.c.id}""#,
        "upper(var.word) == \"A\"",
        "tonumber(var.word)",
        "var.word + 1",
        "[1][var.word]",
        "{ a = 1 }[var.word]",
        "var.map.other",
        "var.map[*].other",
        "{ a = var.word, b = [var.map] }",
        "[for key, list in var.map : upper(key)]",
        "[for key, list in var.map : tonumber(key)]",
        "{ for n in [1, 2] : var.word => n }",
        r#""%{ for key, list in var.map }${key}%{ endfor }""#,
        "try(jsondecode(var.word), cidrhost(var.word, 1))",
        "true ? [var.word, 1] : [\"a\"]",
        "merge(var.map, { (var.word) = null })",
        r#"templatefile("t.tftpl", { map = var.map })"#,
        r#"[1][2] + upper(sensitive("hunter2"))"#,
        r#"sensitive(trimspace(file("key.txt")))"#,
    ] {
        let template = "%{ for key, list in map }${key}${key + 1}%{ endfor }";
        let others = [("terraform.tfvars", VALUES), ("key.txt", "hunter2\n"), ("t.tftpl", template)];
        assert_hidden(files(&[[("main.tf", MAIN)].as_slice(), &others].concat()).asking(expression));
    }
}

#[test]
fn nor_does_the_variable_that_is_given_one_of_the_wrong_type() {
    assert_hidden(files(&[("main.tf", &MAIN.replace("string", "number")), ("terraform.tfvars", VALUES)]));
    assert_hidden(file("variable \"n\" {\n type = number\n sensitive = true\n default = \"hunter2\"\n}"));
}

#[test]
fn nor_does_a_release_that_has_no_marks() {
    let output = "output \"o\" {\n value = \"${lower(\"HUNTER\")}2\"\n sensitive = true\n}\n";
    assert_hidden(file(output));
    assert_hidden(file(output).on("terraform-0.11"));
    assert_hidden(files(&[
        ("main.tf", "module \"m\" { source = \"./m\" }\nlocals { a = module.m.o }"),
        ("m/main.tf", output),
    ]));
}

#[test]
fn a_view_names_the_secrets_that_have_values() {
    assert_eq!(files(&[("main.tf", MAIN), ("terraform.tfvars", "word = 1")]).view().secrets, ["var.word"]);
}
