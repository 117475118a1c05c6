//! What `knownafter eval` reads from a folder, and what it leaves alone.

mod common;

use common::Folder;

const ECHO: &str = "variable \"v\" {}\noutput \"o\" { value = var.v }\n";
const GIT: (&str, &str) = (".git/config", "url = https://me:hunter2@example.com\n");

fn call(source: &str) -> String {
    format!("module \"m\" {{ source = {source:?} }}\n")
}

#[test]
fn files_saved_on_windows_give_the_clean_result_and_a_note() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    for (path, bytes, note) in [
        ("terraform.tfvars", utf16("\u{feff}v = \"é😀\"\r\n"), "terraform.tfvars is saved as UTF-16"),
        ("a.auto.tfvars.json", "\u{feff}{\r\n\t\"v\": \"é😀\"\r\n}".into(), "which Terraform refuses in JSON"),
    ] {
        let folder = Folder::with(&[("main.tf", ECHO)]);
        folder.write(path, bytes);
        let said = folder.eval(&[]);
        assert!(said.code == 0 && said.has("output.o = \"é😀\"") && said.errors.contains(note), "{said:?}");
    }
}

#[test]
fn a_file_that_cannot_be_source_is_refused_by_name() {
    for (text, reason) in [("\0".to_owned(), "is not text"), (" ".repeat(4_000_001), "is larger than 4 MB")] {
        let said = Folder::with(&[("main.tf", &text)]).eval(&[]);
        assert!(said.code == 2 && said.has(&format!("cannot read main.tf: it {reason}")), "{said:?}");
    }
}

#[test]
fn a_source_may_go_up_with_or_without_a_work_tree() {
    for (root, source) in [("envs/prod", "../../modules/net"), ("modules/web", "../../modules/net")] {
        for marker in [GIT, ("README.md", "")] {
            let net = "output \"o\" { value = \"${path.module} ${file(\"${path.module}/a.txt\")}\" }";
            let main = (&*format!("{root}/main.tf"), &*call(source));
            let folder = Folder::with(&[marker, main, ("modules/net/main.tf", net), ("modules/net/a.txt", "A")]);
            let said = folder.eval(&["module.m.o", "--dir", root]);
            assert_eq!((said.code, said.first_line()), (0, "\"../../modules/net A\""), "{said:?}");
        }
    }
}

#[test]
fn a_path_is_printed_as_it_would_be_typed_in_the_root() {
    let files = [("envs/prod/main.tf", &*call("../../net")), ("net/main.tf", "locals {\n  a = 1 + true\n}\n")];
    let folder = Folder::with(&files);
    let said = folder.eval(&["--dir", "envs/prod"]);
    assert!(said.errors.contains("--> ../../net/main.tf:2:11"), "{said:?}");
    assert!(!said.has(folder.path("").file_name().unwrap().to_str().unwrap()), "{said:?}");
}

#[test]
fn an_installed_module_is_read_and_a_missing_one_is_named() {
    let folder = Folder::with(&[("main.tf", &call("acme/net/aws"))]);
    assert!(folder.eval(&["module.m.o", "--dir", "."]).has("terraform init"));
    let manifest =
        r#"{"Modules":[{"Key":"m","Source":"registry.terraform.io/acme/net/aws","Dir":".terraform/modules/m"}]}"#;
    folder.write(".terraform/modules/modules.json", manifest);
    folder.write(".terraform/modules/m/main.tf", "output \"o\" { value = 7 }");
    assert_eq!(folder.eval(&["module.m.o", "--dir", "."]).first_line(), "7");
}

#[test]
fn file_reads_within_the_work_tree_or_else_within_the_modules() {
    let folder = Folder::with(&[
        ("outside.txt", "hunter2"),
        ("repo/app/main.tf", &(call("../net") + &call("../data").replace("\"m\"", "\"n\""))),
        ("repo/net/main.tf", ""),
        ("repo/net/own.txt", "own"),
        ("repo/data/shared.txt", "shared"),
    ]);
    let read = |path: &str| folder.eval(&[&format!("try(file({path:?}), 0)"), "--dir", "repo/app", "--fragment"]);
    assert_eq!(read("../net/own.txt").first_line(), "\"own\"");
    let said = read("../data/shared.txt");
    assert!(said.code == 1 && !said.has("\"shared\"") && said.first_line() != "0", "{said:?}");

    folder.write("repo/.git", "gitdir: elsewhere");
    assert_eq!(read("../data/shared.txt").first_line(), "\"shared\"");
    for path in ["../../outside.txt", folder.path("outside.txt").to_str().unwrap()] {
        let said = read(path);
        assert!(said.code == 1 && !said.has("hunter2") && said.first_line() != "0", "{said:?}");
    }
}

#[test]
fn data_files_are_bytes_wherever_they_are_and_whatever_git_ignores() {
    let folder = Folder::with(&[
        GIT,
        (".gitignore", "*.tfvars\n*.zip\nsite/\n"),
        ("main.tf", ECHO),
        ("terraform.tfvars", "v = \"lambda.zip\""),
        ("site/.well-known/security.txt", ""),
        ("site/logo.png", "\0"),
    ]);
    folder.write("lambda.zip", vec![0; 5_000_000]);
    let value = |expression| folder.eval(&[expression, "--dir", "."]).first_line().to_owned();
    assert_eq!(value("filemd5(var.v)"), "\"8649ae5a732bc808f228677b27a1e9b6\"");
    assert_eq!(value("join(\" \", fileset(\"site\", \"**\"))"), "\".well-known/security.txt logo.png\"");
    assert_eq!(value("fileexists(\"${var.v}.sig\")"), "false");
}

#[test]
fn what_is_withheld_is_not_supplied_and_try_cannot_hide_that() {
    let folder = Folder::with(&[GIT, ("main.tf", ""), ("terraform.tfstate", "hunter2"), ("tfplan", "hunter2")]);
    std::fs::File::create(folder.path("big.zip")).unwrap().set_len(32_000_001).unwrap();
    for (path, reason) in
        [("terraform.tfstate", "is state"), ("tfplan", "saved plan"), (".git/config", "Git"), ("big.zip", "32 MB")]
    {
        let said = folder.eval(&[&format!("try(file({path:?}), 0)"), "--dir", ".", "--show-sensitive"]);
        assert!(said.code == 1 && said.has(reason) && !said.has("hunter2"), "{said:?}");
    }
}

#[test]
fn unrelated_files_meet_no_limit() {
    let folder = Folder::with(&[("main.tf", ""), ("a.txt", ""), ("unused/main.tf", "\0")]);
    (0..10_001).for_each(|number| folder.write(&format!("venv/lib/{number}.py"), ""));
    let said = folder.eval(&["one(fileset(\".\", \"*.txt\"))", "--dir", "."]);
    assert_eq!((said.code, said.first_line()), (0, "\"a.txt\""), "{said:?}");
}

#[test]
fn a_folder_that_is_no_module_offers_its_roots() {
    let folder = Folder::with(&[
        (".gitignore", "scratch/\n"),
        ("Main.TF", ""),
        ("envs/prod/main.tf", &call("../../modules/net")),
        ("envs/new one/main.tf", ""),
        ("envs/prod/.terraform/modules/m/main.tf", ""),
        ("modules/net/main.tf", ""),
        ("scratch/main.tf", ""),
    ]);
    let said = folder.eval(&[]);
    let mut commands: Vec<&str> = said.errors.lines().filter_map(|line| line.strip_prefix("  knownafter ")).collect();
    commands.sort();
    assert_eq!(commands, ["eval --dir 'envs/new one'", "eval --dir envs/prod"], "{said:?}");
    assert!(said.code == 2 && said.out.is_empty() && said.has("\"Main.TF\""), "{said:?}");
    assert!(folder.run(&["link", "envs"]).has("  knownafter link envs/prod\n"));
}

#[test]
fn a_file_that_is_not_read_says_why_and_many_are_summed_up() {
    let folder = Folder::with(&[("main.tf", ""), ("Outputs.TF", ""), ("sub/out.tf", ""), ("prod.tfvars", "")]);
    let said = folder.eval(&[]);
    assert!(["Outputs.TF", "sub", "prod.tfvars"].iter().all(|name| said.errors.contains(name)), "{said:?}");
    (0..20).for_each(|number| folder.write(&format!("examples/e{number}/main.tf"), ""));
    let said = folder.eval(&[]);
    assert!(said.has("21 folders are not read") && said.has("Outputs.TF") && said.errors.lines().count() < 10);
    assert!(folder.eval(&["--all"]).has("examples/e19"));
}

#[test]
fn a_fragment_is_forgiven_only_on_request() {
    let folder = Folder::with(&[("main.tf", "locals {\n  a = var.absent\n  b = 1 +\n  c = 2\n}\n")]);
    assert!(folder.eval(&["--fragment"]).has("local.c = 2"));
    assert!(!folder.eval(&[]).has("local.c = 2"));
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_only_while_it_stays_in_bounds() {
    let folder = Folder::with(&[
        ("other/main.tf", "output \"o\" { value = \"hunter2\" }\n"),
        ("root/main.tf", ""),
        ("root/data/own.txt", "mine"),
        ("root/terraform.tfstate", "hunter2"),
    ]);
    for (target, link) in [
        ("../other/main.tf", "linked.tf"),
        ("../other", "linked"),
        ("data", "alias"),
        ("terraform.tfstate", "state.txt"),
        (".", "data/loop"),
    ] {
        std::os::unix::fs::symlink(target, folder.path("root").join(link)).unwrap();
    }
    let eval = |expression: &str| folder.eval(&[expression, "--dir", "root"]);
    let said = folder.eval(&["--dir", "root"]);
    assert!(said.first_line().starts_with("Cannot tell") && said.has("linked.tf is not read"), "{said:?}");
    assert!(!said.has("hunter2"), "{said:?}");
    std::fs::rename(folder.path("root/linked.tf"), folder.path("root/linked.txt")).unwrap();
    assert_eq!(eval("file(\"alias/own.txt\")").first_line(), "\"mine\"");
    for expression in [
        "file(\"linked.txt\")",
        "file(\"linked/main.tf\")",
        "file(\"state.txt\")",
        "fileexists(\"linked/absent\")",
        "fileset(\"linked\", \"*\")",
        "fileset(\".\", \"linked/*\")",
        "fileset(\"data\", \"**\")",
    ] {
        let said = eval(expression);
        assert!(said.code == 1 && !said.has("hunter2"), "{expression}: {said:?}");
    }
    folder.write("root/main.tf", call("./linked"));
    let said = eval("module.m.o");
    assert!(said.code == 1 && said.has("linked is not read") && !said.has("hunter2"), "{said:?}");

    folder.write(GIT.0, GIT.1);
    assert_eq!(eval("module.m.o").first_line(), "\"hunter2\"");
}
