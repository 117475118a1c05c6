//! What `knownafter eval` reads from a folder, and what it leaves alone.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const MAIN: &[u8] = b"variable \"v\" {}\noutput \"o\" { value = var.v }\n";

/// A fresh directory with these files in it.
fn folder(name: &str, files: &[(&str, &[u8])]) -> PathBuf {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("folders").join(name);
    if root.exists() {
        fs::remove_dir_all(&root).unwrap();
    }
    for (path, bytes) in files {
        fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
        fs::write(root.join(path), bytes).unwrap();
    }
    root
}

/// The exit code, and all that was printed.
fn eval(root: &Path, arguments: &[&str]) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_knownafter"));
    let output = command.arg("eval").arg("--dir").arg(root).args(arguments).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn files_saved_on_windows_give_the_clean_result_and_a_note() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    for (path, bytes, note) in [
        ("terraform.tfvars", utf16("\u{feff}v = \"é😀\"\r\n"), "terraform.tfvars is saved as UTF-16"),
        ("a.auto.tfvars.json", "\u{feff}{\r\n\t\"v\": \"é😀\"\r\n}".into(), "which Terraform refuses in JSON"),
    ] {
        let (code, out) = eval(&folder("windows", &[("main.tf", MAIN), (path, &bytes)]), &[]);
        assert!(code == 0 && out.starts_with("output.o = \"é😀\"") && out.contains(note), "{out}");
    }
}

#[test]
fn caches_and_state_are_not_read() {
    let files = [("main.tofu", &b""[..]), (".terraform/a.tf", b"{"), ("terraform.tfstate", b"{}"), ("a.png", b"\0")];
    let (_, out) =
        eval(&folder("caches", &files), &["tolist(fileset(\".\", \"**\"))[*]", "--profile", "opentofu-1.11"]);
    assert!(out.contains("main.tofu") && !out.contains("tfstate") && !out.contains(".terraform"), "{out}");
}

#[test]
fn a_file_that_cannot_be_source_is_refused_by_name() {
    for (bytes, reason) in [(vec![0], "is not text"), (vec![b' '; 4_000_001], "is larger than 4 MB")] {
        let (code, out) = eval(&folder("refused", &[("main.tf", &bytes)]), &[]);
        assert!(code == 2 && out.contains(&format!("main.tf: it {reason}")), "{out}");
    }
}

#[cfg(unix)]
#[test]
fn nothing_outside_the_folder_is_read() {
    let secret = b"output \"o\" { value = \"hunter2\" }\n";
    let outer = folder("outside", &[("other/main.tf", secret), ("root/main.tf", b""), ("root/own.txt", b"mine")]);
    let root = outer.join("root");
    for (target, link) in [("../other/main.tf", "linked.tf"), ("../other", "linked"), ("own.txt", "alias.txt")] {
        std::os::unix::fs::symlink(target, root.join(link)).unwrap();
    }
    let (_, out) = eval(&root, &["file(\"alias.txt\")"]);
    assert!(out.starts_with("\"mine\"") && out.contains("linked.tf is not read"), "{out}");
    for path in ["linked.tf", "linked/main.tf", "../other/main.tf", outer.join("other/main.tf").to_str().unwrap()] {
        let (code, out) = eval(&root, &[&format!("file({path:?})")]);
        assert!(code == 1 && !out.contains("hunter2"), "{out}");
    }
    for (source, words) in [("../other", "outside the folder"), ("./linked", "linked is not read")] {
        fs::write(root.join("main.tf"), format!("module \"m\" {{ source = {source:?} }}")).unwrap();
        let (code, out) = eval(&root, &["module.m.o"]);
        assert!(code == 1 && out.contains(words) && !out.contains("hunter2"), "{out}");
    }
}

#[cfg(unix)]
#[test]
fn names_and_text_cannot_steer_or_reorder_the_terminal() {
    let text = "locals {\n  a = \"\u{202e}\u{9b}\" + 1\n}\n";
    let (_, out) = eval(&folder("steering", &[("\x1b[2J.tf", text.as_bytes())]), &["--steps"]);
    assert!(out.contains("\\u001b[2J.tf") && out.contains("\\u202e"), "{out}");
    assert!(!out.contains(['\x1b', '\u{202e}', '\u{9b}']));
}

#[test]
fn a_fragment_is_forgiven_only_on_request() {
    let root = folder("fragment", &[("main.tf", b"locals {\n  a = var.absent\n  b = 1 +\n  c = 2\n}\n")]);
    assert!(eval(&root, &["--fragment"]).1.contains("local.c = 2"));
    assert!(!eval(&root, &[]).1.contains("local.c = 2"));
}
