//! How much each syntax takes, and what is said past that.

use knownafter_core::{Request, evaluate};
use serde_json::{Value as Json, json};

/// Each syntax: a file's name, a release, and a file in which `@` is an interpolated expression.
const SYNTAXES: [(&str, &str, &str); 4] = [
    ("main.tf", "terraform-1.15", "output \"o\" {\n  value = \"${@}\"\n}\n"),
    ("main.tf", "terraform-0.11", "output \"o\" {\n  value = \"${@}\"\n}\n"),
    ("main.tf.json", "terraform-1.15", r#"{"output": {"o": {"value": "${@}"}}}"#),
    ("main.tf.json", "terraform-0.11", r#"{"output": {"o": {"value": "${@}"}}}"#),
];

/// The output's value, or else the first problem's detail.
fn answer(path: &str, profile: &str, text: String) -> Json {
    let request: Request = serde_json::from_value(json!({ "files": { path: text }, "profile": profile })).unwrap();
    // Unoptimised frames are large, so this takes a main thread's stack rather than a test's.
    let thread = std::thread::Builder::new().stack_size(8 << 20).spawn(move || json!(evaluate(&request)));
    let reply = thread.unwrap().join().unwrap();
    reply["diagnostics"].get(0).map_or(&reply["outputs"]["o"]["value"], |problem| &problem["detail"]).clone()
}

#[test]
fn two_megabytes_are_read_and_more_than_four_refused() {
    for (path, profile, text) in SYNTAXES {
        let padded = |bytes: usize| answer(path, profile, text.replace('@', "1") + &"       \n".repeat(bytes / 8));
        assert_eq!(padded(2_100_000), "1", "{path} on {profile}");
        assert_eq!(padded(4_000_000), "One file may hold at most 4 MB of source.", "{path} on {profile}");
    }
}

#[test]
fn dense_source_is_refused_before_it_is_parsed() {
    for (path, profile, text) in SYNTAXES {
        let refusal = answer(path, profile, text.replace('@', &("1+".repeat(1_500_000) + "1")));
        assert_eq!(refusal, "A configuration may hold at most 2000000 words and punctuation marks.", "{path}");
    }
}

#[test]
fn a_hundred_levels_are_read_and_thousands_refused() {
    const REFUSAL: &str = "This is nested more than 128 levels deep.";
    for (path, profile, text) in SYNTAXES {
        let nested =
            |depth, (open, inner, close): (&str, &str, &str)| open.repeat(depth) + inner + &close.repeat(depth);
        let calls = |depth| answer(path, profile, text.replace('@', &nested(depth, ("abs(", "1", ")"))));
        assert_eq!([calls(100), calls(50_000)], ["1", REFUSAL], "{path} on {profile}");
        let lists = |depth| answer(path, profile, text.replace("\"${@}\"", &nested(depth, ("[", "\"1\"", "]"))));
        assert!(lists(100).is_array(), "{path} on {profile}");
        assert_eq!(lists(50_000), REFUSAL, "{path} on {profile}");
    }
}

#[test]
fn a_chain_of_five_thousand_operators_is_read() {
    for (path, profile, text) in SYNTAXES {
        assert_eq!(answer(path, profile, text.replace('@', &("1 * 1 + ".repeat(2_500) + "1"))), "2501", "{path}");
    }
}
