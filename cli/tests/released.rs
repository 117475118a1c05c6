//! The flags and exit codes of release 71ae4ae. Scripts depend on them, so these lines never change.

mod common;

use common::{Folder, batch};

const SWITCHES: &str = "zero-times-unknown coalesce-skips-unknowns coalescelist-may-be-empty none-passes-through \
                        destroy-errors-are-warnings unknown-count-is-deferred no-implicit-conversion";
const PROFILES: &str = "terraform-0.11 terraform-0.12 terraform-0.13 terraform-1.3 terraform-1.5 terraform-1.7 \
                        terraform-1.8 terraform-1.9 terraform-1.10 terraform-1.11 terraform-1.13 terraform-1.14 \
                        terraform-1.15 opentofu-1.9 opentofu-1.11 tflint-0.40 tflint-0.41 tflint-0.42";

fn folder() -> Folder {
    Folder::with(&[
        ("main.tf", "locals {\n  a = 7 / 2\n}\nresource \"a_b\" \"c\" {}\n"),
        ("fails/main.tf", "resource \"a_b\" \"c\" {}\nresource \"a_b\" \"d\" { count = length(a_b.c.id) * 0 }\n"),
        ("asks/main.tf", "variable \"n\" {}\nresource \"a_b\" \"c\" { count = var.n }\n"),
        ("broken/main.tf", "locals {\n"),
        ("empty/notes.txt", ""),
    ])
}

#[test]
fn each_command_line_exits_as_it_did() {
    let folder = folder();
    for (line, code) in [
        ("--help", 0),
        ("--version", 0),
        ("-V", 0),
        ("help eval", 0),
        ("", 2),
        ("plan", 2),
        ("eval", 0),
        ("eval -h", 0),
        ("eval 1+1", 0),
        ("eval -- -1", 0),
        ("eval 1+true", 1),
        ("eval 1+", 1),
        ("eval 1 2", 2),
        ("eval local.a", 1),
        ("eval local.a --dir .", 0),
        ("eval a_b.c.id --dir=.", 0),
        ("eval local.b --dir .", 1),
        ("eval 1 --dir fails", 1),
        ("eval --dir fails", 1),
        ("eval --dir fails --what-if zero-times-unknown --what-if unknown-count-is-deferred", 0),
        ("eval --dir asks", 1),
        ("eval --dir broken", 1),
        ("eval --dir empty", 2),
        ("eval 1 --dir empty", 2),
        ("eval --dir absent", 2),
        ("eval --dir main.tf", 2),
        ("eval --fragment aws_vpc.v.id", 0),
        ("eval --fragment var.zones", 1),
        ("eval --steps --phase plan --compare apply", 0),
        ("eval --phase apply --compare terraform-1.3", 0),
        ("eval --phase destroy", 0),
        ("eval --phase refresh", 2),
        ("eval --profile terraform-0.1", 2),
        ("eval --compare nothing", 2),
        ("eval --what-if nothing", 2),
        ("eval --functions", 0),
        ("eval --functions coalesce", 0),
        ("eval --functions nothing", 2),
        ("link .", 0),
        ("link fails --site https://example.com/ --expression -1 --profile terraform-1.9 --phase apply", 0),
        ("link broken", 0),
        ("link empty", 2),
        ("link absent", 2),
        ("link", 2),
        ("batch", 0),
        ("batch extra", 2),
    ] {
        let said = folder.run(&line.split_whitespace().collect::<Vec<_>>());
        assert_eq!(said.code, code, "knownafter {line}: {said:?}");
    }
    assert_eq!(Folder::with(&[("main.tf", "\0")]).eval(&[]).code, 2);
}

#[test]
fn each_profile_and_switch_keeps_its_name() {
    let folder = folder();
    for (flag, names) in [("--profile", PROFILES), ("--compare", PROFILES), ("--what-if", SWITCHES)] {
        names.split(' ').for_each(|name| assert_eq!(folder.eval(&["1", flag, name]).code, 0, "{flag} {name}"));
    }
}

#[test]
fn answers_and_problems_keep_their_streams() {
    let folder = folder();
    assert!(folder.eval(&["local.a", "--dir", "."]).out.starts_with("3.5\ntype: number\n"));
    assert_eq!(folder.eval(&["-7 / 2", "--profile", "terraform-0.11"]).first_line(), "\"-3\"");
    assert!(folder.eval(&["--dir", "fails"]).errors.contains("Error: Invalid count argument"));
    let link = folder.run(&["link", "fails"]).out;
    assert!(link.starts_with("http://localhost:8080/#v") && link.lines().count() == 1, "{link}");
    let replies = batch(b"{\"expression\": \"1 +\"}\n\nnonsense\n");
    assert_eq!((replies.code, replies.out.lines().count(), replies.errors.as_str()), (0, 2, ""));
}
