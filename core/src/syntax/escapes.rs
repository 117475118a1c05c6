//! Decodes the escapes in literal text.

use std::ops::Range;

use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::wording::code;

/// Text in a heredoc or a template file, where a backslash is only a backslash.
pub fn raw(text: &str) -> String {
    text.replace("$${", "${").replace("%%{", "%{")
}

/// Text between quotes. `locate` says where a range of it is written.
pub fn quoted(text: &str, locate: impl Fn(Range<usize>) -> Span) -> Result<String, Diagnostic> {
    let mut decoded = String::new();
    let mut rest = text;
    while let Some(backslash) = rest.find('\\') {
        decoded += &raw(&rest[..backslash]);
        rest = &rest[backslash..];
        let escape = first_escape(rest);
        let start = text.len() - rest.len();
        decoded.push(meaning(escape).ok_or_else(|| invalid(escape).at(locate(start..start + escape.len())))?);
        rest = &rest[escape.len()..];
    }
    Ok(decoded + &raw(rest))
}

/// The backslash, the character after it, and such digits as that calls for.
fn first_escape(text: &str) -> &str {
    let Some(letter) = text[1..].chars().next() else { return text };
    let head = 1 + letter.len_utf8();
    let digits = text[head..].bytes().take(digits_after(letter)).take_while(u8::is_ascii_hexdigit).count();
    &text[..head + digits]
}

fn digits_after(letter: char) -> usize {
    match letter {
        'u' => 4,
        'U' => 8,
        _ => 0,
    }
}

fn meaning(escape: &str) -> Option<char> {
    match escape.chars().nth(1)? {
        'n' => Some('\n'),
        'r' => Some('\r'),
        't' => Some('\t'),
        itself @ ('"' | '\\') => Some(itself),
        letter @ ('u' | 'U') if escape.len() == 2 + digits_after(letter) => {
            char::from_u32(u32::from_str_radix(&escape[2..], 16).ok()?)
        }
        _ => None,
    }
}

fn invalid(escape: &str) -> Diagnostic {
    let (fault, hint) = match escape.chars().nth(1) {
        Some(letter @ ('u' | 'U')) if escape.len() == 2 + digits_after(letter) => (
            "is not a Unicode character",
            "Write a character above `\\uffff` as `\\U` and eight digits, not as a pair.",
        ),
        Some('u' | 'U') => ("is too short", "`\\u` takes four hexadecimal digits, and `\\U` takes eight."),
        Some('$' | '%') => ("is not an escape", "For a literal `${` or `%{`, write `$${` or `%%{`."),
        _ => ("is not an escape", "For a backslash, as in a regular expression or a Windows path, write `\\\\`."),
    };
    Diagnostic::error("Invalid escape sequence", format!("{} {fault}.", code(escape))).hint(hint)
}
