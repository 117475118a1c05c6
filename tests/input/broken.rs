//! A syntax error in one block.

use super::*;

const AFTER: &str = "output \"sound\" {\n  value = \"${1 + 1}\"\n}\n";

#[test]
fn the_blocks_around_it_have_results_on_every_release() {
    for broken in [
        "output \"o\" {\n  value = 1 +\n}\n",
        "output \"o\" {\n  value = upper(\"é😀\"\n}\n",
        "output \"o\" {\n  value = \"${var.\n}\n",
        "output \"o\" {\n  value = “a”\n}\n",
        "resource \"a_b\" \"c\" {\n  tags = {\n}\n",
        "resou\n",
        "}\n",
    ] {
        let ask = file(&format!("locals {{\n  first = \"1\"\n}}\n{broken}{AFTER}"));
        for profile in ["terraform-0.11", "terraform-0.12", "terraform-1.15"] {
            let (view, results) = (ask.clone().on(profile).view(), ask.clone().on(profile).results().join("\n"));
            assert!(results.contains("local.first: \"1\"") && results.contains("output.sound: "), "{broken}{results}");
            assert_eq!((view.problems.len(), &view.problems[0].title), (1, &view.syntax_errors[0].title), "{broken}");
            assert!((4..=6).contains(&view.problems[0].place.as_ref().unwrap().line), "{broken}");
            assert_eq!(view.verdict.text.to_string(), "The configuration is refused");
        }
        assert!(ask.strict().view().unreadable);
    }
}

#[test]
fn one_broken_local_spoils_only_what_reads_it() {
    let ask = file("locals {\n  a = 1\n  b = [1 2]\n  c = local.b\n  d = local.c\n  e = local.a + 1\n}\n");
    let results = [
        "local.b: Missing item separator",
        "local.a: 1",
        "local.c: Not evaluated",
        "local.d: Not evaluated",
        "local.e: 2",
    ];
    assert_eq!(ask.results(), results);
    assert_eq!((ask.titles(), ask.underlined()), (vec!["Missing item separator".to_owned()], "2".to_owned()));
    assert!(ask.rows().is_empty());
    let is_half_typed = |id: &str| ask.clone().with(|query| query.focus = Focus::Item(id.into())).view().half_typed;
    assert_eq!(["local.b", "local.d", "local.e"].map(is_half_typed), [true, true, false]);
}

#[test]
fn each_of_several_faults_is_reported_once() {
    let ask = file(&format!("locals {{\n  a = {{\n  b = c...d\n  e = local.a\n  f = local.b\n}}\n{AFTER}"));
    let lines: Vec<u32> = ask.view().problems.into_iter().map(|problem| problem.place.unwrap().line).collect();
    assert_eq!(lines, [2, 3]);
}

#[test]
fn a_broken_part_of_a_module_spoils_only_what_reads_it() {
    let root = "module \"m\" {\n  source = \"./m\"\n  v = 1\n}\nlocals {\n  a = module.m.sound\n  b = module.m.o\n}\n";
    let module = format!("variable \"v\" {{\n  type = list(\n}}\noutput \"o\" {{\n  value = \n}}\n{AFTER}");
    let ask = files(&[("main.tf", root), ("m/main.tf", &module), ("unused/main.tf", "locals {\n")]);
    assert!(ask.results().ends_with(&["local.a: 2".into(), "local.b: Not evaluated".into()]), "{:?}", ask.results());
    assert_eq!(ask.titles(), ["Invalid expression", "Invalid expression"]);
}

#[test]
fn with_nothing_else_to_show_the_input_is_unreadable() {
    let view = file("locals {\n  sum = 1 + 2 *\n}\n").view();
    assert!(view.unreadable && view.problems[0].title == "Invalid expression");
}

#[test]
fn a_release_still_refuses_syntax_that_another_reads() {
    let newer = file(&format!("locals {{\n  a = core::upper(\"a\")\n}}\n{AFTER}")).on("terraform-1.7");
    let older = file(&format!("locals {{\n  a = 1, b = 2\n}}\n{AFTER}"));
    for ask in [newer, older] {
        assert!(ask.results().iter().all(|result| result.ends_with("Not evaluated")), "{:?}", ask.results());
    }
}
