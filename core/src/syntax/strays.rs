//! Characters that mean nothing in HCL, and what someone who typed one probably wanted.

use crate::diagnostic::Diagnostic;
use crate::wording::code;

/// The problem with the start of `rest`, if it is such a character.
pub fn explain(rest: &str) -> Option<Diagnostic> {
    let stray = rest.chars().next()?;
    if let '&' | '|' | '^' | '~' = stray {
        return operator(stray, rest);
    }
    let (detail, hint) = character(stray, rest)?;
    Some(Diagnostic::error("Invalid character", detail).hint(hint))
}

fn operator(stray: char, rest: &str) -> Option<Diagnostic> {
    let hint = match stray {
        _ if ["&&", "||", "~}"].iter().any(|valid| rest.starts_with(valid)) => return None,
        '&' => "For “and”, write `&&`.",
        '|' => "For “or”, write `||`.",
        '^' => "For a power, call `pow`.",
        _ => "For “not”, write `!`. To strip space in a template, the `~` must touch its brace: `${~ x ~}`.",
    };
    Some(Diagnostic::error("Unsupported operator", format!("There is no {} operator.", code(stray))).hint(hint))
}

/// What is wrong with a character, and the way out.
pub fn character(stray: char, rest: &str) -> Option<(String, &'static str)> {
    let (shown, number) = (code(stray), format!("U+{:04X}", u32::from(stray)));
    Some(match stray {
        '\n' | ' ' | '\t' => return None,
        '\r' if rest.starts_with("\r\n") => return None,
        '\r' => (
            "This line ends in a carriage return with no line feed after it.".into(),
            "Save the file with Unix or Windows line endings.",
        ),
        '\u{feff}' => {
            ("There is a byte-order mark here (U+FEFF).".into(), "Delete it, or save the file as plain UTF-8.")
        }
        '“' | '”' | '„' | '‘' | '’' | '«' | '»' => (
            format!("{shown} is a curly quote, as word processors and chat programs make."),
            "Replace it with a straight double quote, `\"`.",
        ),
        '\'' => ("Single quotes do not make a string.".into(), "Use double quotes."),
        '`' => ("Backticks do not make a string.".into(), "Use double quotes, or a heredoc for several lines."),
        ';' => (
            "Semicolons do not end or separate anything.".into(),
            "Put each argument on its own line, and commas between elements.",
        ),
        '$' if rest.starts_with("${") => (
            "`${ }` works only inside a quoted string or a heredoc.".into(),
            "Write the expression by itself, without `${` and `}`.",
        ),
        '\\' => (
            "A backslash means nothing outside a string.".into(),
            "Quotes inside `${ }` need no escaping. To go on to another line, put the expression in parentheses.",
        ),
        '–' | '—' | '−' => (format!("{shown} is a dash ({number}), not a minus sign."), "Replace it with `-`."),
        '\u{a0}' | '\u{202f}' => (
            format!("This is a non-breaking space ({number}), which often comes with text copied from a web page."),
            "Replace it with an ordinary space.",
        ),
        _ if stray.is_whitespace() || stray.is_control() || pest::unicode::FORMAT(stray) => {
            (format!("There is an invisible character here ({number})."), "Delete it.")
        }
        '$' | '@' => (format!("{shown} means nothing outside a string."), "A variable is read as `var.name`."),
        _ if stray.is_ascii() || pest::unicode::XID_START(stray) => return None,
        _ => (format!("{shown} ({number}) means nothing outside a string."), "Delete it, or put it in double quotes."),
    })
}
