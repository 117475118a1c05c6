//! No input may panic, overflow the stack or take more than linear time.

use super::*;

/// What goes before and after a value to nest it one level deeper.
const LEVELS: [(&str, &str); 12] = [
    ("(", ")"),
    ("[", "]"),
    ("{a=", "}"),
    ("f(", ")"),
    ("a[", "]"),
    ("\"${", "}\""),
    ("<<E\n${", "}\nE\n"),
    ("[for a in b : ", "]"),
    ("-", ""),
    ("", "[*]"),
    ("a ? b : ", ""),
    ("(a ? ", " : b)"),
];

fn nested((before, after): (&str, &str), depth: usize) -> String {
    format!("{}x{}", before.repeat(depth), after.repeat(depth))
}

#[test]
fn deep_nesting_works_up_to_the_limit() {
    on_a_large_stack(check_nesting);
}

fn check_nesting() {
    let directives = |depth| format!("\"{}\"", nested(("%{if a}", "%{endif}"), depth));
    for level in LEVELS {
        assert!(expression(&nested(level, crate::limits::NESTING)).is_ok(), "{level:?}");
        assert!(expression(&nested(level, 5_000)).unwrap_err().is_fatal(), "{level:?}");
    }
    assert!(expression(&directives(100)).is_ok());
    assert!(expression(&directives(5_000)).unwrap_err().is_fatal());
    assert!(file(&("a {\n".repeat(100) + &"}\n".repeat(100))).is_ok());
    assert!(file(&"a {\n".repeat(5_000)).unwrap_err().is_fatal());
}

#[test]
fn unclosed_nesting_does_not_backtrack() {
    for opener in ["{a=f(", "[a ? ", "\"${[", "f(1,"] {
        assert!(!expression(&opener.repeat(60)).unwrap_err().is_fatal(), "{opener}");
    }
}

#[test]
fn long_input_works() {
    assert!(expression(&("1 + 2 * ".repeat(5_000) + "3")).is_ok());
    assert!(expression(&format!("a{}", ".b[0]".repeat(5_000))).is_ok());
    let lines: String = (0..5_000).map(|line| format!("a{line} = c ? \"x${{y}}\" : [1, 2] # note\n")).collect();
    assert_eq!(file(&lines).unwrap().attributes.len(), 5_000);
}

#[test]
fn mangled_text_never_panics() {
    const SAMPLE: &str = "a \"é\" {\n b = [for k, v in c.*.d : \"%{if k~}\\n${f(v...)}%{endif}\" if !k]\r\n \
                          e = {g = -1.5e3 > p::q() ? h[*].0 : <<-E\n  ${~ i} $${\n  E\n } /* j */ // k\n}\n";
    assert!(file(SAMPLE).is_ok());
    for text in mangled(SAMPLE) {
        let value = text.split_once('=').map_or("", |(_, value)| value);
        let old = parse_body(FileId(0), &text, &rules("terraform-0.12"));
        for (text, problem) in [(&*text, old.err()), (&text, template(&text).err()), (value, expression(value).err())] {
            assert!(tokens(text).into_iter().all(|token| text.get(token.range).is_some_and(|it| !it.is_empty())));
            if let Some(problem) = problem {
                assert!(text.get(problem.span.unwrap().range()).is_some(), "{text:?}: {problem:?}");
                assert_ne!(&*problem.title, "Invalid syntax", "{text:?}");
            }
        }
    }
}
