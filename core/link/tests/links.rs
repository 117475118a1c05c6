use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use knownafter_link::{Assumed, Fault, Snapshot, Stop, cautions, decode, encode, select_files};
use miniz_oxide::deflate::compress_to_vec_zlib;

fn holding(text: &str) -> Snapshot {
    Snapshot { files: vec![("main.tf".to_owned(), text.to_owned())], ..Snapshot::default() }
}

fn packed(json: &[u8]) -> String {
    format!("v1.{}.end", URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(json, 1)))
}

/// Each frozen link is followed by the JSON that it must give.
#[test]
fn every_released_link_still_opens_whole() {
    let lines: Vec<&str> =
        include_str!("frozen.txt").lines().filter(|line| !line.is_empty() && !line.starts_with("//")).collect();
    assert!(lines.len() >= 6);
    for pair in lines.chunks(2) {
        assert_eq!(decode(pair[0]).unwrap().to_json(), pair[1]);
    }
}

#[test]
fn any_text_survives_the_round_trip() {
    let snapshot = holding("locals {\r\n\ta = \"😀 日本 \u{0} </script> #.end\"\n}");
    assert_eq!(decode(&format!("https://example.com/a.end/#{}", encode(&snapshot).unwrap())), Ok(snapshot));
}

#[test]
fn a_link_cut_anywhere_says_so_or_is_whole() {
    let snapshot = holding("locals {\n  a = 1\n}\n");
    let link = encode(&snapshot).unwrap();
    for length in "v1".len()..link.len() {
        let expected = if length >= link.len() - ".end".len() { Ok(snapshot.clone()) } else { Err(Fault::Truncated) };
        assert_eq!(decode(&link[..length]), expected, "cut to {length}");
    }
    assert_eq!(decode(&format!("{link}).")), Ok(snapshot));
}

#[test]
fn a_link_changed_anywhere_never_opens_as_something_else() {
    let snapshot = holding("locals {\n  a = 1\n}\n");
    let link = encode(&snapshot).unwrap();
    for at in "v1.".len()..link.len() - ".end".len() {
        for replacement in ["A", "%", ""] {
            let decoded = decode(&[&link[..at], replacement, &link[at + 1..]].concat());
            assert!(decoded == Err(Fault::Damaged) || decoded.as_ref() == Ok(&snapshot), "at {at}: {decoded:?}");
        }
    }
}

#[test]
fn other_faults_are_told_apart() {
    assert_eq!(decode("#v2.anything"), Err(Fault::Newer(2)));
    assert_eq!(decode("#variables"), Err(Fault::NotALink));
    assert_eq!(decode(&packed(br#"{"files":[]}"#)), Err(Fault::Damaged));
    assert_eq!(decode(&packed(&[b'['; 100_000])), Err(Fault::Damaged));
    assert_eq!(decode(&packed(&vec![b' '; 16_000_001])), Err(Fault::Oversized));
    assert_eq!(encode(&holding(&" ".repeat(16_000_000))), Err(Fault::Oversized));
    let winding = Snapshot { trail: vec![Stop::default(); 1_001], ..Snapshot::default() };
    assert_eq!(decode(&packed(winding.to_json().as_bytes())), Err(Fault::Oversized));
}

#[test]
fn secrets_and_length_are_pointed_out() {
    for secret in ["sensitive = true", "a = sensitive(\"x\")", "{\"sensitive\": true}", "ephemeral=true"] {
        assert!(cautions(&holding(secret), "")[0].contains("sensitive"), "{secret}");
    }
    for harmless in ["sensitive = false", "nonsensitive(a)", "case_sensitive = true", "# not sensitive"] {
        assert_eq!(cautions(&holding(harmless), ""), [""; 0], "{harmless}");
    }
    let mut assuming = holding("");
    assuming.assumptions.insert("a.b.c".into(), Assumed { value: "x".into(), sensitive: true, ..Assumed::default() });
    assert_eq!(cautions(&assuming, "").len(), 1);
    assert!(cautions(&holding(""), &"x".repeat(2_001))[0].contains("2001 characters"));
}

#[test]
fn only_files_that_the_configuration_may_read_are_taken() {
    let main = r#"locals { a = file("${path.module}/a.txt"), b = fileset("policies", "*"), c = fileset(".", "*.yml"), source = "./store" }"#;
    let others = [".env", "README.md", "a.txt", "b.yml", "data.tf", "policies/x.json", "store/id_rsa", "store/main.tf"];
    let files: BTreeMap<_, _> = (others.map(|path| (path, "")).into_iter().chain([("main.tf", main)]))
        .map(|(path, text)| (path.to_owned(), text.to_owned()))
        .collect();
    let paths: Vec<String> = select_files(files).into_iter().map(|(path, _)| path).collect();
    assert_eq!(paths, ["main.tf", "data.tf", "a.txt", "b.yml", "store/main.tf", "policies/x.json"]);
}
