//! Upper and lower case. Each character maps to exactly one, whatever stands beside it, so `ß` stays as it is.

use super::{Function, Parameter};
use crate::profile::{Rules, rules};
use crate::value::Type;

pub fn functions() -> Vec<Function> {
    let change = |name, summary, example| {
        Function::named(name, summary, example).takes([Parameter::string("text")]).returns(Type::String)
    };
    vec![
        change("lower", "puts every letter in lower case", r#"lower("Hello")"#)
            .body(|call| Ok(call.string(0).chars().map(|c| lower(c, call.rules)).collect::<String>().into())),
        change("title", "gives each word a capital", r#"title("hello world")"#)
            .body(|call| Ok(title(call.string(0), call.rules).into())),
        change("upper", "puts every letter in upper case", r#"upper("Hello")"#)
            .body(|call| Ok(call.string(0).chars().map(|c| upper(c, call.rules)).collect::<String>().into())),
    ]
}

fn lower(letter: char, rules: &Rules) -> char {
    letter.to_lowercase().next().filter(|small| *small != letter && is_paired(letter, rules)).unwrap_or(letter)
}

fn upper(letter: char, rules: &Rules) -> char {
    let shifted = |by| char::from_u32(u32::from(letter) + by);
    let capital = match letter {
        // Greek letters with an iota beneath, whose full upper case is two letters.
        '\u{1F80}'..='\u{1F87}' | '\u{1F90}'..='\u{1F97}' | '\u{1FA0}'..='\u{1FA7}' => shifted(8),
        '\u{1FB3}' | '\u{1FC3}' | '\u{1FF3}' => shifted(9),
        _ if letter.to_uppercase().len() > 1 => None,
        _ => letter.to_uppercase().next(),
    };
    capital.filter(|capital| *capital != letter && is_paired(*capital, rules)).unwrap_or(letter)
}

fn title(text: &str, rules: &Rules) -> String {
    let ends_word = |c: char| if c.is_ascii() { !c.is_ascii_alphanumeric() && c != '_' } else { c.is_whitespace() };
    let initial = |letter| match letter {
        'Ǆ'..='ǆ' => 'ǅ',
        'Ǉ'..='ǉ' => 'ǈ',
        'Ǌ'..='ǌ' => 'ǋ',
        'Ǳ'..='ǳ' => 'ǲ',
        // Georgian has capitals, but does not start words with them.
        'ა'..='ჿ' => letter,
        _ => upper(letter, rules),
    };
    let before = std::iter::once(' ').chain(text.chars());
    text.chars().zip(before).map(|(letter, before)| if ends_word(before) { initial(letter) } else { letter }).collect()
}

/// Whether the release's edition of Unicode has this capital.
fn is_paired(capital: char, rules: &Rules) -> bool {
    match u32::from(capital) {
        0xA7C7 | 0xA7C9 | 0xA7F5 => rules.has(&rules::CASE_UNICODE_13),
        0x2C2F | 0xA7C0 | 0xA7D0 | 0xA7D6 | 0xA7D8 | 0x10570..=0x10595 => rules.has(&rules::CASE_UNICODE_14),
        0x1C89 | 0xA7CB..=0xA7DC | 0x10D50..=0x10D65 | 0x16EA0..=0x16EB8 => false,
        _ => true,
    }
}
