//! A verdict is what the release does, what it does if the named assumptions hold, or that we cannot tell.

use super::*;

fn verdict(ask: &Ask) -> (String, String) {
    let view = ask.view();
    (view.verdict.text.to_string(), view.assuming.unwrap_or_default().to_string())
}

#[test]
fn a_failure_names_only_the_assumptions_that_it_read() {
    let text = "resource \"a_b\" \"k\" {}\nlocals {\n used = a_b.k.arn\n other = a_b.k.size\n}\n\
                resource \"a_b\" \"c\" { count = length(local.used) }";
    let expected = "Assuming that nothing exists yet, and that a_b.k.arn is unknown until apply.";
    assert_eq!(verdict(&file(text)), ("The plan fails".into(), expected.into()));
    let exact = text.replace("a_b.k.arn", "null_resource.n.id") + "\nresource \"null_resource\" \"n\" {}";
    assert_eq!(verdict(&file(&exact)).1, "Assuming that nothing exists yet.");
    assert_eq!(verdict(&file(&text.replace("length(local.used)", "-1"))), ("The plan fails".into(), String::new()));
}

#[test]
fn a_failure_on_something_made_up_says_so() {
    let applied = file("resource \"a_b\" \"k\" {}\nlocals { n = cidrhost(a_b.k.id, 1) }");
    let applied = applied.with(|query| query.scenario.phase = Phase::Apply);
    assert_eq!(verdict(&applied).1, "Assuming that a_b.k.id has its made-up value.");
    assert!(verdict(&file("locals { n = split(\"/\", path.cwd)[3] }")).1.contains("made-up path /work"));
}

#[test]
fn a_success_names_all_that_was_assumed() {
    let text = "module \"far\" { source = \"a/b/c\" }\n\
                resource \"a_b\" \"c\" { name = \"${module.far.name}-${basename(path.cwd)}\" }\nlocals { id = a_b.c.id }";
    let (verdict, assuming) = verdict(&file(text));
    assert_eq!(verdict, "The plan creates at least 1 instance");
    for words in
        ["nothing exists yet", "providers accept", "module.far (not read", "module.far.name", "a_b.c.id", "/work"]
    {
        assert!(assuming.contains(words), "{words}: {assuming}");
    }
}

#[test]
fn what_turns_on_a_value_that_we_lack_cannot_be_told() {
    let check =
        "output \"o\" {\n value = 1\n precondition {\n  condition = data.a_b.d.n > 0\n  error_message = \"No.\"\n }\n}";
    for block in ["resource \"a_b\" \"c\" { count = data.a_b.d.n }", check] {
        let ask = file(&format!("data \"a_b\" \"d\" {{}}\n{block}"));
        assert_eq!(verdict(&ask).0, "Cannot tell without data.a_b.d.n");
        assert_eq!(ask.assuming("data.a_b.d.n", "1").view().verdict.status, Status::Known);
    }
}

#[test]
fn our_own_limit_is_no_failure() {
    for text in ["resource \"a_b\" \"c\" { count = 1e9 }", &format!("locals {{ a = {}1 }}", "-".repeat(500))] {
        let verdict = file(text).view().verdict;
        assert_eq!((verdict.status, verdict.text.to_string().starts_with("Cannot tell")), (Status::NeedsValue, true));
    }
}

#[test]
fn nothing_evaluated_is_no_success() {
    for ask in [file(""), file("# A note\n"), expression("1")] {
        assert_eq!(ask.view().verdict.status, Status::Skipped);
    }
}

#[test]
fn the_expression_box_has_no_part_in_the_verdict() {
    for profile in ["terraform-0.11", "terraform-1.9"] {
        for text in ["local.a +", "upper(", "upper(1, 2)", "local.no"] {
            let ask = file("locals {\n a = \"x\"\n}").strict().on(profile).asking(text);
            let view = ask.view();
            assert_eq!(
                (view.verdict.status, view.expression.unwrap().status),
                (Status::Known, Status::Error),
                "{text}"
            );
            assert!(!view.unreadable && ask.results().contains(&"local.a: \"x\"".into()), "{text}");
        }
    }
    let failing = file("variable \"n\" { default = -1 }\nresource \"a_b\" \"c\" { count = var.n }").asking("upper()");
    assert_eq!(failing.view().verdict.status, Status::Error);
}

#[test]
fn a_whole_folder_is_not_forgiven_its_undeclared_names() {
    let ask = file("resource \"a_b\" \"c\" { name = a_b.gone.id }");
    assert!(verdict(&ask).1.contains("a_b.gone is declared elsewhere"));
    assert_eq!(ask.with(|query| query.scenario.is_whole = true).view().verdict.status, Status::Error);
}

#[test]
fn blocks_that_share_a_name_break_no_promise() {
    let block =
        |each: &str, port: &str| format!("dynamic \"rule\" {{\n for_each = {each}\n content {{ port = {port} }}\n}}\n");
    let unknown = "slice([1], 0, length(a_b.k.id) * 0)";
    for blocks in [[block("[]", "1"), block("[1]", "2")], [block(unknown, "1"), block("[5, 6]", "rule.value")]] {
        let text = format!("resource \"a_b\" \"k\" {{}}\nresource \"a_b\" \"c\" {{\n{}}}", blocks.concat());
        assert_eq!(file(&text).with(|query| query.scenario.phase = Phase::Apply).titles(), [""; 0]);
    }
}

#[test]
fn an_error_in_a_block_that_may_have_no_instances_is_not_claimed() {
    let names = "variable \"none\" { default = null }\ndata \"a_b\" \"d\" {}\n";
    for block in [
        "resource \"a_b\" \"c\" {\n count = data.a_b.d.n\n name = var.none.name\n}",
        "resource \"a_b\" \"c\" {\n dynamic \"r\" {\n for_each = range(data.a_b.d.n)\n content { a = var.none.a }\n}\n}",
        "module \"m\" {\n source = \"./m\"\n count = data.a_b.d.n\n}",
    ] {
        let module = "variable \"none\" { default = null }\nlocals { a = var.none.a }";
        let ask = files(&[("main.tf", &format!("{names}{block}")), ("m/main.tf", module)]);
        let status = |count| ask.clone().assuming("data.a_b.d.n", count).view().verdict.status;
        assert_eq!(
            [status(""), status("0"), status("1")],
            [Status::NeedsValue, Status::Known, Status::Error],
            "{block}"
        );
    }
}
