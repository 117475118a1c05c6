//! Text as editors, web pages and generators leave it.

use super::*;

const CLEAN: &str = "locals {\n  größe = \"😀\"\n  名前 = \"${local.größe}名\"\n}\n";

#[test]
fn line_ends_tabs_and_a_byte_order_mark_change_nothing() {
    let results = ["local.größe: \"😀\"", "local.名前: \"😀名\""];
    for text in [CLEAN, &CLEAN.replace('\n', "\r\n"), &CLEAN.replace(' ', "\t"), CLEAN.trim_end()] {
        for profile in ["terraform-0.11", "terraform-1.15"] {
            assert_eq!(file(text).strict().on(profile).results(), results, "{text:?}");
        }
    }
    let marked = file(&format!("\u{feff}{CLEAN}"));
    assert_eq!(marked.results(), results);
    assert!(marked.on("terraform-0.11").problem().detail.to_string().contains("byte-order mark"));
}

#[test]
fn characters_from_a_web_page_are_named_in_every_syntax() {
    for (stray, name) in [("“", "curly quote"), ("\u{a0}", "non-breaking space")] {
        let native = file(&format!("locals {{\n  a = [\"😀名\",{stray}1]\n}}\n")).strict();
        let json = files(&[("main.tf.json", &format!("{{\"locals\": {{\"😀名\":{stray}1}}}}"))]);
        let variables = files(&[("main.tf", ""), ("terraform.tfvars", &format!("a ={stray}1\n"))]);
        for ask in [native, json, variables] {
            assert!(ask.problem().detail.to_string().contains(name), "{:?}", ask.problem());
            assert_eq!(ask.underlined(), stray);
        }
        assert!(expression(&format!("1 +{stray}1")).problem().detail.to_string().contains(name));
    }
}

#[test]
fn places_hold_after_emoji_cjk_and_json_escapes() {
    assert_eq!(file("# 😀\r\nlocals { a = [\"😀名前\", 1 + \"x\"] }\r\n").underlined(), "\"x\"");
    let far = file(&format!("{}locals {{ a = [{}1 + \"x\"] }}", "# 😀\n".repeat(100), "\"名😀\", ".repeat(100)));
    let place = far.problem().place.unwrap();
    assert_eq!((far.underlined().as_str(), place.line, place.column), ("\"x\"", 101, 619));
    let json = |value: &str| files(&[("main.tf.json", &format!("{{\"locals\": {{\"a\": \"{value}\"}}}}"))]);
    assert_eq!(json(r#"😀\ud83d\ude00\n${1 + \"x\"}"#).underlined(), r#"\"x\""#);
    assert_eq!(json(r"名\u540d${1 2}").underlined(), "2");
    assert_eq!(json(r"😀\ud83d\ude00\/").results(), ["local.a: \"😀😀/\""]);
}

#[test]
fn a_mistake_in_a_template_file_is_placed_in_that_file() {
    let ask = files(&[("main.tf", "locals { a = templatefile(\"a.tftpl\", {}) }"), ("a.tftpl", "😀\n${1 2}")]);
    assert_eq!((ask.problem().place.unwrap().file, ask.underlined()), ("a.tftpl".into(), "2".into()));
}

#[test]
fn json_has_dynamic_blocks_inside_others() {
    let text = r#"{"resource": {"a_b": {"c": {"outer": {"dynamic": {"rule": {
        "for_each": [80, 443], "iterator": "it", "content": {"port": "${it.value}"}}}}}}},
        "locals": {"ports": "${a_b.c.outer[0].rule[*].port}"}}"#;
    assert_eq!(files(&[("main.tf.json", text)]).strict().results(), ["local.ports: [80, 443]"]);
}

#[test]
fn a_variables_file_that_is_not_read_is_pointed_out() {
    let ask = files(&[("main.tf", "variable \"v\" { default = 1 }\nlocals { a = var.v }"), ("prod.tfvars", "v = 2")]);
    assert_eq!(ask.results(), ["local.a: 1"]);
    assert!(ask.view().unread[0].reason.to_string().contains("prod.tfvars is not chosen"));
}
