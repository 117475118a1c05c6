//! The command line's contract: the batch protocol, exit codes and refusals.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value as Json, json};

/// The exit code, standard output and standard error.
fn run(arguments: &[&str], input: &[u8]) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_knownafter"));
    let mut child =
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn batch(request: Json) -> Json {
    serde_json::from_str(&run(&["batch"], request.to_string().as_bytes()).1).unwrap()
}

fn summaries(reply: &Json) -> Vec<String> {
    let describe = |it: &Json| format!("{}: {}", it["severity"].as_str().unwrap(), it["summary"].as_str().unwrap());
    reply["diagnostics"].as_array().unwrap().iter().map(describe).collect()
}

fn configuration(text: &str, expression: &str, profile: &str, phase: &str) -> Json {
    batch(json!({ "files": { "main.tf": text }, "expression": expression, "profile": profile, "phase": phase }))
}

#[test]
fn a_batch_goes_on_after_a_line_that_it_cannot_read() {
    let (code, out, _) = run(&["batch"], b"{\n\xff\n{\"profile\": \"nope\"}\n{\"expression\": \"7 / 2\"}\n");
    let replies: Vec<Json> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((code, replies.len()), (0, 4));
    assert!(replies[..3].iter().all(|reply| summaries(reply) == ["error: Invalid request"]));
    assert_eq!(replies[3]["result"], json!({ "type": "number", "value": "3.5" }));
}

#[test]
fn eval_exits_by_outcome() {
    assert_eq!(run(&["eval", "-7 / 2", "--profile", "terraform-0.11"], b"").1.lines().next(), Some("\"-3\""));
    let (code, _, errors) = run(&["eval", "1 + \"a\""], b"");
    assert!(code == 1 && errors.contains("Error: Invalid operand\n  at <expression>:1:5"), "{errors}");
    let (code, _, errors) = run(&["eval", "--dir", "no-such-folder"], b"");
    assert!(code == 2 && errors.contains("cannot read no-such-folder"), "{errors}");
}

#[test]
fn source_text_cannot_steer_the_terminal() {
    let (_, out, errors) = run(&["eval", "--steps", "upper(\"\x1b[2J\")"], b"");
    assert!(out.contains("[2J") && !(out + &errors).contains('\x1b'));
}

#[test]
fn an_instance_stays_open_until_every_attribute_is_needed() {
    let text = r#"resource "a_b" "c" {
      for_each = toset(["k"])
      size     = 2
      dynamic "rule" {
        for_each = [80, 443]
        content { port = rule.value }
      }
    }"#;
    let result = |expression| configuration(text, expression, "terraform-1.15", "plan")["result"]["value"].clone();
    assert_eq!(
        result("[for it in (true ? values(a_b.c) : []) : [it.size, it.rule[*].port]]"),
        json!([["2", ["80", "443"]]])
    );
    assert_eq!(
        result("convert(a_b.c[\"k\"], object({ size = string, id = string }))"),
        json!({ "size": "2", "id": { "$unknown": {} } })
    );
    let counted = format!("{text}\nresource \"a_b\" \"d\" {{ count = length(keys(a_b.c[\"k\"])) }}");
    assert_eq!(summaries(&configuration(&counted, "", "terraform-1.15", "plan")), ["needs_input: count needs a value"]);
}

#[test]
fn assumptions_are_unknown_in_a_plan_and_used_in_apply() {
    let files = json!({ "main.tf": "resource \"a_b\" \"c\" { count = 2 }" });
    let ask = |expression: &str, phase: &str| {
        batch(json!({ "files": files, "assume": { "a_b.c[0].size": "3" }, "expression": expression, "phase": phase }))["result"].clone()
    };
    assert_eq!(ask("a_b.c[0].size", "plan"), json!({ "type": "number", "value": { "$unknown": {} } }));
    assert_eq!(ask("a_b.c[0].size", "apply")["value"], "3");
    assert_eq!(ask("a_b.c[0].id == a_b.c[1].id", "apply")["value"], false);
}

#[test]
fn a_cycle_is_reported_with_its_path() {
    let reply = configuration("locals {\n a = local.b\n b = true ? 1 : local.a\n}", "", "terraform-1.15", "plan");
    assert!(reply["diagnostics"][0]["detail"].as_str().unwrap().contains("`local.a` → `local.b` → `local.a`"));
}

#[test]
fn tflint_expands_blocks_as_its_source_says() {
    for (argument, expected) in [
        ("count = \"2\"", ["a_b.c", "error: number value is required", "a_b.c[0] a_b.c[1]"]),
        ("count = 0", ["", "", ""]),
        ("count = -1", ["a_b.c", "a_b.c", "error: Invalid count argument"]),
        ("count = null", ["a_b.c", "a_b.c", "error: Invalid count argument"]),
        ("count = a_b.d.size", ["", "", ""]),
        ("count = local.one", ["", "", "a_b.c[0]"]),
        ("count = true ? 1 : local.one", ["", "a_b.c", "a_b.c[0]"]),
        ("count = local.twice", ["", "", "error: circular reference found"]),
        ("for_each = [\"x\"]", ["a_b.c", "a_b.c", "a_b.c[0]"]),
    ] {
        let twice = if argument.contains("twice") { "twice = local.one + local.one" } else { "" };
        let text = format!("locals {{\n one = 1\n {twice}\n}}\nresource \"a_b\" \"c\" {{ {argument} }}");
        let outcomes = ["tflint-0.40", "tflint-0.41", "tflint-0.42"].map(|profile| {
            let reply = configuration(&text, "", profile, "plan");
            let instances = reply["instances"].as_array().unwrap().iter().map(|it| it.as_str().unwrap().to_owned());
            instances.chain(summaries(&reply)).collect::<Vec<_>>().join(" ")
        });
        assert_eq!(outcomes, expected, "{argument}");
    }
}

#[test]
fn runaway_input_meets_a_limit() {
    let doubling: String = (0..40).map(|n| format!("l{} = [local.l{n}, local.l{n}]\n", n + 1)).collect();
    for (text, expression) in [
        (format!("locals {{\nl0 = 1\n{doubling}}}"), ""),
        ("resource \"a_b\" \"c\" { count = 1e9 }".to_owned(), ""),
        (String::new(), "1e999999999"),
        (String::new(), "try(setproduct(range(999), range(999), range(999)), 1)"),
    ] {
        assert_eq!(
            summaries(&configuration(&text, expression, "terraform-1.15", "plan")),
            ["error: Beyond knownafter's limits"]
        );
    }
}

#[test]
fn long_chains_need_no_deep_stack() {
    let chain: String = (0..5000).map(|n| format!("l{n} = local.l{} + 1\n", n + 1)).collect();
    let reply = configuration(&format!("locals {{\n{chain}l5000 = 0\n}}"), "local.l0", "terraform-1.15", "plan");
    assert_eq!(reply["result"]["value"], "5000");
}
