//! Pastes what the real releases printed, and expects the page to fail in the same ways.

use std::collections::BTreeSet;
use std::fs;

use knownafter_core::{Playground, tidy};
use knownafter_tests::in_repository;
use knownafter_view::{Query, Scenario, Status, View};

fn pasted(text: &str, profile: &str) -> View {
    let tidied = tidy(text).unwrap();
    let scenario = Scenario {
        files: [("main.tf".to_owned(), tidied.text)].into(),
        expression: tidied.expression.unwrap_or_default(),
        assumptions: tidied.assumptions,
        forgiving: true,
        ..Scenario::default()
    };
    Playground::default().view(&Query { scenario, profile: profile.to_owned(), ..Query::default() })
}

fn errors(view: &View) -> BTreeSet<&str> {
    view.problems.iter().filter(|it| it.status == Status::Error).map(|problem| problem.title.as_str()).collect()
}

#[test]
fn real_error_text_fails_again_with_the_same_titles() {
    let colour = regex_lite::Regex::new("\x1b\\[[0-9;]*m").unwrap();
    for profile in
        ["terraform-0.12", "terraform-0.13", "terraform-1.3", "terraform-1.9", "terraform-1.15", "opentofu-1.11"]
    {
        let coloured = fs::read_to_string(in_repository(&format!("tests/fixtures/errors/{profile}.txt"))).unwrap();
        let plain = colour.replace_all(&coloured, "").into_owned();
        let titles = BTreeSet::from_iter(plain.lines().filter_map(|line| Some(line.split_once("Error: ")?.1)));
        assert_eq!(titles.len(), 4, "{profile}");
        let each_line = |start: &str| plain.lines().map(|line| format!("{start}{line}\n")).collect::<String>();
        let mut forms = vec![
            coloured.clone(),
            plain.clone(),
            plain.replace('\n', "\r\n"),
            format!("It says:\n\n```console\n$ terraform plan\n{plain}```\nWhy?"),
            plain.lines().map(|line| format!("{}\n", line.trim())).collect(),
            each_line("> "),
            each_line("    "),
        ];
        forms.extend(plain.contains("│ Error").then(|| each_line("2026-03-01T10:00:00.1Z ")));
        for form in forms {
            assert_eq!(errors(&pasted(&form, profile)), titles, "{profile}:\n{form}\n{:#?}", tidy(&form));
        }
    }
}

#[test]
fn a_value_that_is_known_only_after_apply_fails_the_plan() {
    let text = r#"
│ Error: Invalid for_each argument
│
│   on main.tf line 8, in resource "aws_route" "all":
│    8:   for_each = toset(var.ids)
│     ├────────────────
│     │ var.ids is a list of string, known only after apply
"#;
    assert_eq!(errors(&pasted(text, "")), ["Invalid for_each argument"].into());
    assert_eq!(pasted(&text.replace(", known only after apply", ""), "").verdict.status, Status::NeedsValue);
}

#[test]
fn a_resource_with_no_instances_has_none() {
    let text = r#"
Error: Error in function call

  on store/main.tf line 15, in output "table":
  15:   value = element(coalescelist(aws_db.a.*.id, aws_db.b.*.id), 0)
    |----------------
    | aws_db.a is empty tuple
    | aws_db.b is empty tuple
"#;
    assert_eq!(errors(&pasted(text, "terraform-0.12")), ["Error in function call"].into());
    assert_eq!(errors(&pasted(&text.replace("a is empty tuple", "a is tuple with 1 element"), "")), [].into());
}
