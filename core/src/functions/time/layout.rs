//! The formats of `formatdate`: runs of one letter stand for parts of the time, and quotes keep text as it is.

use super::moment::{Local, Moment};
use crate::functions::{Answer, Call};
use crate::profile::rules;
use crate::wording::code;

const MONTHS: &str = "January February March April May June July August September October November December";
const WEEKDAYS: &str = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday";

pub fn write(call: &Call, moment: &Moment) -> Answer<String> {
    let (mut rest, mut written, local) = (call.string(0), String::new(), moment.local());
    while let Some(first) = rest.chars().next() {
        let length = if rest.starts_with("''") {
            written.push('\'');
            2
        } else if first == '\'' {
            let (text, length) = quoted(call, rest)?;
            written += &text;
            length
        } else if first.is_ascii_alphabetic() {
            let run = &rest[..rest.len() - rest.trim_start_matches(first).len()];
            written += &field(run, moment, &local).ok_or_else(|| {
                call.bad_argument(0, format!("has {}, which stands for no part of a time", code(run))).hint(
                    "The parts are written as in `YYYY-MM-DD hh:mm:ss`. Put other letters in quotes, as in `'T'`.",
                )
            })?;
            run.len()
        } else {
            written.push(first);
            first.len_utf8()
        };
        rest = &rest[length..];
    }
    Ok(written)
}

/// What the quoted text at the start stands for, and how many bytes it takes up.
fn quoted(call: &Call, format: &str) -> Answer<(String, usize)> {
    let mut at = 1;
    while let Some(found) = format[at..].find('\'') {
        at += found + 1;
        match &format[at..] {
            "" if !call.has(&rules::FORMATDATE_FINAL_LITERAL) => return Ok((String::new(), at)),
            // A doubled quote at the very end passes for the closing one as well.
            "'" => return Ok((format[1..].replace("''", "'"), format.len())),
            after if after.starts_with('\'') => at += 1,
            _ => return Ok((format[1..at - 1].replace("''", "'"), at)),
        }
    }
    Err(call.bad_argument(0, "opens a quote and does not close it").hint("For a quote mark itself, write `''`."))
}

fn field(run: &str, moment: &Moment, local: &Local) -> Option<String> {
    let number = |number: i64| format!("{number:0width$}", width = run.len());
    let name = |names: &str, index: i64| {
        let name = names.split(' ').nth(index as usize).unwrap_or_default();
        name.chars().take(if run.len() == 3 { 3 } else { name.len() }).collect()
    };
    Some(match run {
        "YYYY" => number(local.year),
        "YY" => number(local.year % 100),
        "MMMM" | "MMM" => name(MONTHS, local.month - 1),
        "MM" | "M" => number(local.month),
        "DD" | "D" => number(local.day),
        "EEEE" | "EEE" => name(WEEKDAYS, local.weekday),
        "hh" | "h" => number(local.hour),
        "HH" | "H" => number((local.hour + 11) % 12 + 1),
        "AA" => if local.hour < 12 { "AM" } else { "PM" }.to_owned(),
        "aa" => if local.hour < 12 { "am" } else { "pm" }.to_owned(),
        "mm" | "m" => number(local.minute),
        "ss" | "s" => number(local.second),
        "Z" if moment.offset == 0 => "Z".to_owned(),
        "ZZZ" if moment.offset == 0 => "UTC".to_owned(),
        "Z" | "ZZZZZ" => moment.zone(":"),
        "ZZZ" | "ZZZZ" => moment.zone(""),
        _ => return None,
    })
}
