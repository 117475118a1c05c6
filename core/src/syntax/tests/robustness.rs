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
    // Unoptimised frames are large, so this takes a main thread's stack rather than a test's.
    std::thread::Builder::new().stack_size(8 << 20).spawn(check_nesting).unwrap().join().unwrap();
}

fn check_nesting() {
    let directives = |depth| format!("\"{}\"", nested(("%{if a}", "%{endif}"), depth));
    for level in LEVELS {
        assert!(expression(&nested(level, crate::limits::NESTING)).is_ok(), "{level:?}");
        assert!(expression(&nested(level, 5_000)).unwrap_err().fatal, "{level:?}");
    }
    assert!(expression(&directives(100)).is_ok());
    assert!(expression(&directives(5_000)).unwrap_err().fatal);
    assert!(file(&("a {\n".repeat(100) + &"}\n".repeat(100))).is_ok());
    assert!(file(&"a {\n".repeat(5_000)).unwrap_err().fatal);
}

#[test]
fn unclosed_nesting_does_not_backtrack() {
    for opener in ["{a=f(", "[a ? ", "\"${[", "f(1,"] {
        assert!(!expression(&opener.repeat(60)).unwrap_err().fatal, "{opener}");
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
    let alphabet: Vec<char> = SAMPLE.chars().chain("“\u{a0}\u{feff}😀#'".chars()).collect();
    let mut seed = 1_u64;
    let mut below = |bound: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as usize % bound
    };
    for _ in 0..1_500 {
        let mut characters: Vec<char> = SAMPLE.chars().collect();
        for _ in 0..=below(3) {
            let start = below(characters.len() + 1);
            let end = characters.len().min(start + [0, 1, 1, 4, 500][below(5)]);
            characters.splice(start..end, (below(2) == 0).then(|| alphabet[below(alphabet.len())]));
        }
        let text: String = characters.into_iter().collect();
        let value = text.split_once('=').map_or("", |(_, value)| value);
        let old = parse_body(FileId(0), &text, &rules("terraform-0.12"));
        for (text, problem) in [(&*text, old.err()), (&text, template(&text).err()), (value, expression(value).err())] {
            assert!(tokens(text).into_iter().all(|token| text.get(token.range).is_some_and(|it| !it.is_empty())));
            if let Some(problem) = problem {
                assert!(text.get(problem.span.unwrap().range()).is_some(), "{text:?}: {problem:?}");
                assert_ne!(problem.title, "Invalid syntax", "{text:?}");
            }
        }
    }
}
