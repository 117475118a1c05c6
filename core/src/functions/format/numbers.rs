//! Numbers as the verbs of a format write them.

use super::verb::Verb;
use crate::diagnostic::Diagnostic;
use crate::profile::{Rules, rules};
use crate::value::Number;

/// Past this the releases write a complaint in place of the number.
const WIDEST: usize = 1_000_000;

pub fn check_size(verb: &Verb) -> Result<(), Diagnostic> {
    if verb.width.max(verb.precision.unwrap_or_default()) > WIDEST {
        return Err(Diagnostic::limit(format!("A number's width and precision may be at most {WIDEST}.")));
    }
    Ok(())
}

/// `None` if the verb is for whole numbers, and this is not one.
pub fn write(verb: &Verb, number: &Number, rules: &Rules) -> Option<String> {
    match verb.letter {
        'b' => integer(verb, number, 2, "0b"),
        'o' => integer(verb, number, 8, "0"),
        'd' => integer(verb, number, 10, ""),
        'x' | 'X' => integer(verb, number, 16, "0x"),
        _ => Some(fractional(verb, number, rules)),
    }
    .map(|text| if verb.letter.is_uppercase() && !number.is_infinite() { text.to_uppercase() } else { text })
}

/// As `%v` writes it: every digit that matters, with an exponent from a million up.
pub fn compact(number: &Number) -> String {
    match number.is_infinite() {
        true => number.to_string(),
        false => format!("{}{}", if has_minus(number) { "-" } else { "" }, general(number, None)),
    }
}

fn has_minus(number: &Number) -> bool {
    number.to_f64().is_sign_negative()
}

fn sign(verb: &Verb, negative: bool) -> &'static str {
    match () {
        _ if negative => "-",
        _ if verb.has('+') => "+",
        _ if verb.has(' ') => " ",
        _ => "",
    }
}

/// Zeros go between the sign and the digits, and spaces outside both.
fn pad(verb: &Verb, sign: &str, digits: &str, with_zeros: bool) -> String {
    let padding = if with_zeros { "0" } else { " " }.repeat(verb.width.saturating_sub(sign.len() + digits.len()));
    match () {
        _ if with_zeros => [sign, &padding, digits],
        _ if verb.has('-') => [sign, digits, &padding],
        _ => [&padding, sign, digits],
    }
    .concat()
}

fn integer(verb: &Verb, number: &Number, base: u32, prefix: &str) -> Option<String> {
    let digits = number.to_integer()?.magnitude().to_str_radix(base);
    if number.is_zero() && verb.precision == Some(0) {
        return Some(String::new());
    }
    let digits = "0".repeat(verb.precision.unwrap_or_default().saturating_sub(digits.len())) + &digits;
    let sign = [sign(verb, number.is_negative()), if verb.has('#') { prefix } else { "" }].concat();
    Some(pad(verb, &sign, &digits, verb.has('0') && !verb.has('-') && verb.precision.is_none()))
}

fn fractional(verb: &Verb, number: &Number, rules: &Rules) -> String {
    let sign = sign(verb, has_minus(number));
    if number.is_infinite() {
        return pad(
            verb,
            if number.is_negative() {
                "-"
            } else if verb.has(' ') {
                " "
            } else {
                "+"
            },
            "Inf",
            false,
        );
    }
    let (exact, places) = (Decimal::from(number.exact_digits()), verb.precision.unwrap_or(6) as i64);
    let digits = match verb.letter {
        'e' | 'E' => exact.rounded(1 + places).scientific(places),
        'f' => exact.rounded(exact.point + places).plain(places),
        _ => general(number, verb.precision),
    };
    let zeros_beat_minus = || rules::came_with_go_1_23(&rules::FORMAT_ZEROS_BEAT_MINUS, rules);
    pad(verb, sign, &digits, verb.has('0') && (!verb.has('-') || zeros_beat_minus()))
}

/// With an exponent only if the number is very large or small, and with no zeros at the end.
fn general(number: &Number, precision: Option<usize>) -> String {
    let significant = precision.map(|precision| precision.max(1) as i64);
    let decimal = match significant {
        Some(count) => Decimal::from(number.exact_digits()).rounded(count),
        None => Decimal::from(number.shortest_digits()),
    };
    let length = decimal.digits.len() as i64;
    match (-4..significant.unwrap_or(6)).contains(&(decimal.point - 1)) {
        true => decimal.plain(length - decimal.point),
        false => decimal.scientific(length - 1),
    }
}

/// Digits with no zeros at either end, and how many of them come before the point.
#[derive(Clone)]
struct Decimal {
    digits: Vec<u8>,
    point: i64,
}

impl From<(String, i64)> for Decimal {
    fn from((digits, point): (String, i64)) -> Decimal {
        Decimal { digits: digits.into_bytes(), point }
    }
}

impl Decimal {
    /// To this many digits. A tie goes to the even one.
    fn rounded(&self, count: i64) -> Decimal {
        let split = usize::try_from(count).ok().and_then(|count| self.digits.split_at_checked(count));
        let Some((kept, dropped)) = split else { return self.clone() };
        let up = if dropped == b"5" { kept.last().is_some_and(|digit| digit % 2 == 1) } else { dropped > &b"5"[..] };
        let end = kept.iter().rposition(|digit| *digit != if up { b'9' } else { b'0' });
        match end {
            Some(end) => Decimal { digits: [&kept[..end], &[kept[end] + u8::from(up)]].concat(), point: self.point },
            None if up => Decimal { digits: vec![b'1'], point: self.point + 1 },
            None => Decimal { digits: Vec::new(), point: 0 },
        }
    }

    fn plain(&self, places: i64) -> String {
        let digit = |at: i64| usize::try_from(at).ok().and_then(|at| self.digits.get(at)).map_or('0', |d| *d as char);
        let whole = ((self.point - 1).min(0)..self.point).map(digit);
        whole.chain((places > 0).then_some('.')).chain((self.point..self.point + places).map(digit)).collect()
    }

    fn scientific(&self, places: i64) -> String {
        let exponent = if self.digits.is_empty() { 0 } else { self.point - 1 };
        format!("{}e{exponent:+03}", Decimal { point: 1, ..self.clone() }.plain(places))
    }
}
