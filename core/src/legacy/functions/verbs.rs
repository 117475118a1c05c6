//! How one verb of `format` writes one value in 0.11.

use crate::legacy::convert::{float_text, split_exponent, with_exponent};
use crate::legacy::datum::{Datum, Form, Kind};

#[derive(Clone, Copy)]
pub struct Verb {
    pub letter: char,
    pub plus: bool,
    pub left: bool,
    pub sharp: bool,
    pub space: bool,
    pub zeros: bool,
    pub width: usize,
    pub precision: Option<usize>,
}

impl Default for Verb {
    /// `%v`
    fn default() -> Verb {
        Verb {
            letter: 'v',
            plus: false,
            left: false,
            sharp: false,
            space: false,
            zeros: false,
            width: 0,
            precision: None,
        }
    }
}

/// `None` if the verb is not for this kind of value.
pub fn write(verb: &Verb, datum: &Datum) -> Option<Vec<u8>> {
    let verb = &Verb { plus: verb.plus && verb.letter != 'v', ..*verb };
    match datum.form() {
        _ if verb.letter == 'T' => string(&Verb { letter: 's', ..*verb }, type_name(datum).as_bytes()),
        Form::Bool(truth) => matches!(verb.letter, 't' | 'v').then(|| verb.padded(truth.to_string().as_bytes())),
        Form::Int(number) => integer(verb, *number),
        Form::Float(number) => float(verb, *number),
        Form::String(bytes) => string(verb, bytes),
        _ if verb.letter == 'v' && verb.sharp => Some(as_source(datum).into()),
        _ => Some(collection(verb, datum)),
    }
}

/// `%!d(string=a)`
pub fn complaint(verb: &Verb, datum: &Datum) -> Vec<u8> {
    [format!("%!{}(", verb.letter).as_bytes(), &with_type(verb, datum), b")"].concat()
}

/// `string=a`
pub fn with_type(verb: &Verb, datum: &Datum) -> Vec<u8> {
    let written = match datum.form() {
        Form::Int(number) => integer(&Verb { letter: 'd', ..*verb }, *number),
        Form::Float(number) => float(&Verb { letter: 'g', ..*verb }, *number),
        _ => write(&Verb { letter: 'v', sharp: false, ..*verb }, datum),
    };
    [type_name(datum).as_bytes(), b"=", &written.unwrap_or_default()].concat()
}

fn type_name(datum: &Datum) -> &'static str {
    match datum.kind() {
        Kind::Float => "float64",
        Kind::List => "[]ast.Variable",
        Kind::Map => "map[string]ast.Variable",
        kind => kind.name(),
    }
}

impl Verb {
    fn padded(&self, text: &[u8]) -> Vec<u8> {
        let length: usize = text.utf8_chunks().map(|chunk| chunk.valid().chars().count() + chunk.invalid().len()).sum();
        let padding = vec![if self.pads_with_zeros() { b'0' } else { b' ' }; self.width.saturating_sub(length)];
        if self.left { [text, &padding].concat() } else { [&padding, text].concat() }
    }

    fn pads_with_zeros(&self) -> bool {
        self.zeros && !self.left
    }

    fn spaced(&self, text: &str) -> Vec<u8> {
        Verb { zeros: false, ..*self }.padded(text.as_bytes())
    }

    fn sign(&self, is_negative: bool) -> &'static str {
        [(is_negative, "-"), (self.plus, "+"), (self.space, " ")]
            .iter()
            .find(|(wanted, _)| *wanted)
            .map_or("", |it| it.1)
    }
}

fn zero_filled(digits: &str, length: usize) -> String {
    "0".repeat(length.saturating_sub(digits.len())) + digits
}

fn integer(verb: &Verb, number: i64) -> Option<Vec<u8>> {
    let character = u32::try_from(number).ok().and_then(char::from_u32);
    let (size, sign) = (number.unsigned_abs(), verb.sign(number < 0));
    let digits = match verb.letter {
        'd' | 'v' => size.to_string(),
        'b' => format!("{size:b}"),
        'o' => format!("{size:o}"),
        'x' => format!("{size:x}"),
        'X' => format!("{size:X}"),
        'c' => return Some(verb.padded(character.unwrap_or('\u{fffd}').to_string().as_bytes())),
        'q' => return Some(verb.padded(quoted(character?.to_string().as_bytes(), '\'', verb.plus).as_bytes())),
        'U' => {
            let shown = character.filter(|shown| verb.sharp && is_printable(*shown)).map(|shown| format!(" '{shown}'"));
            let digits = zero_filled(&format!("{number:X}"), verb.precision.unwrap_or(0).max(4));
            return Some(verb.spaced(&format!("U+{digits}{}", shown.unwrap_or_default())));
        }
        _ => return None,
    };
    let digits = match verb.precision {
        Some(0) if number == 0 => return Some(verb.spaced("")),
        Some(precision) => zero_filled(&digits, precision),
        None if verb.pads_with_zeros() => zero_filled(&digits, verb.width.saturating_sub(sign.len())),
        None => digits,
    };
    let prefix = match verb.letter {
        'o' if verb.sharp && !digits.starts_with('0') => "0",
        'x' if verb.sharp => "0x",
        'X' if verb.sharp => "0X",
        _ => "",
    };
    Some(verb.spaced(&format!("{sign}{prefix}{digits}")))
}

fn float(verb: &Verb, number: f64) -> Option<Vec<u8>> {
    /// No float has more digits than this, and Rust's formatting takes no unbounded precision.
    const MOST_DIGITS: usize = 1_100;
    let precision = verb.precision.map(|precision| precision.min(MOST_DIGITS));
    let (size, places) = (number.abs(), precision.unwrap_or(6));
    let digits = match verb.letter {
        'e' | 'E' | 'f' | 'F' | 'g' | 'G' | 'v' | 'b' if !number.is_finite() => {
            let sign = if number.is_nan() {
                verb.sign(false)
            } else {
                Verb { plus: verb.plus || !verb.space, ..*verb }.sign(number < 0.0)
            };
            return Some(verb.spaced(&format!("{sign}{}", if number.is_nan() { "NaN" } else { "Inf" })));
        }
        'e' | 'E' => {
            let scientific = format!("{size:.places$e}");
            let (mantissa, exponent) = split_exponent(&scientific);
            with_exponent(mantissa, exponent)
        }
        'f' | 'F' => format!("{size:.places$}"),
        'g' | 'G' | 'v' => float_text(size, precision),
        'b' => binary(size),
        _ => return None,
    };
    let digits = match verb.letter {
        'g' | 'G' if verb.sharp => with_point(&digits, places),
        'e' | 'E' | 'f' | 'F' if verb.sharp => with_point(&digits, 0),
        _ => digits,
    };
    let digits = if verb.letter.is_uppercase() { digits.to_uppercase() } else { digits };
    let sign = verb.sign(number.is_sign_negative());
    let length = if verb.pads_with_zeros() { verb.width.saturating_sub(sign.len()) } else { 0 };
    Some(verb.spaced(&format!("{sign}{}", zero_filled(&digits, length))))
}

/// The `#` flag keeps the point, and at least so many digits.
fn with_point(number: &str, digits: usize) -> String {
    let (mantissa, exponent) = number.split_at(number.find('e').unwrap_or(number.len()));
    let zeros = "0".repeat(digits.saturating_sub(mantissa.bytes().filter(u8::is_ascii_digit).count()));
    format!("{mantissa}{}{zeros}{exponent}", if mantissa.contains('.') { "" } else { "." })
}

/// The float's own whole mantissa, and its power of two.
fn binary(size: f64) -> String {
    let (exponent, fraction) = ((size.to_bits() >> 52) as i64, size.to_bits() & ((1 << 52) - 1));
    format!("{}p{:+}", fraction | u64::from(exponent > 0) << 52, exponent.max(1) - 1075)
}

fn string(verb: &Verb, bytes: &[u8]) -> Option<Vec<u8>> {
    let limit = verb.precision.unwrap_or(usize::MAX);
    let text = &bytes[..super::strings::characters(bytes).take(limit).map(<[u8]>::len).sum()];
    let can_be_raw = |text: &&str| !text.contains(|c: char| "`\u{7f}\u{feff}".contains(c) || (c < ' ' && c != '\t'));
    Some(match (verb.letter, str::from_utf8(text).ok().filter(can_be_raw)) {
        ('q', Some(raw)) if verb.sharp => verb.padded(format!("`{raw}`").as_bytes()),
        ('q', _) => verb.padded(quoted(text, '"', verb.plus).as_bytes()),
        ('v', _) if verb.sharp => verb.padded(quoted(text, '"', false).as_bytes()),
        ('s' | 'v', _) => verb.padded(text),
        ('x' | 'X', _) => {
            let pairs: Vec<String> = bytes.iter().take(limit).map(|byte| format!("{byte:02x}")).collect();
            let prefix = if verb.sharp && !pairs.is_empty() { "0x" } else { "" };
            let hex = prefix.to_owned() + &pairs.join(&if verb.space { format!(" {prefix}") } else { String::new() });
            verb.padded(if verb.letter == 'X' { hex.to_uppercase() } else { hex }.as_bytes())
        }
        _ => return None,
    })
}

fn is_printable(character: char) -> bool {
    use pest::unicode::{LETTER, MARK, NUMBER, PUNCTUATION, SYMBOL};
    character == ' ' || [LETTER, MARK, NUMBER, PUNCTUATION, SYMBOL].iter().any(|is| is(character))
}

fn quoted(bytes: &[u8], quote: char, only_ascii: bool) -> String {
    let escaped = |character: char| match (character, u32::from(character)) {
        _ if character == quote || character == '\\' => format!("\\{character}"),
        _ if is_printable(character) && (character.is_ascii() || !only_ascii) => character.to_string(),
        (_, number @ 7..=13) => format!("\\{}", &"abtnvfr"[number as usize - 7..][..1]),
        (_, number @ ..0x20) => format!("\\x{number:02x}"),
        (_, number @ ..0x1_0000) => format!("\\u{number:04x}"),
        (_, number) => format!("\\U{number:08x}"),
    };
    let chunk = |chunk: std::str::Utf8Chunk| -> String {
        chunk.valid().chars().map(escaped).chain(chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}"))).collect()
    };
    format!("{quote}{}{quote}", bytes.utf8_chunks().map(chunk).collect::<String>())
}

/// The name and number by which the release knows an element's kind.
fn inner_type(element: &Datum) -> (&'static str, i64) {
    match element.kind() {
        Kind::List => ("List", 64),
        Kind::Map => ("Map", 128),
        _ => ("String", 8),
    }
}

/// `%#v` spells a list or map in the language that the release is written in.
fn as_source(datum: &Datum) -> String {
    if !datum.kind().is_collection() {
        return quoted(datum.as_bytes(), '"', false);
    }
    let element = |element| format!("ast.Variable{{Value:{}, Type:{:#x}}}", as_source(element), inner_type(element).1);
    let entries = datum.entries().iter().map(|(key, entry)| quoted(key.as_bytes(), '"', false) + ":" + &element(entry));
    let parts: Vec<String> = datum.items().iter().map(element).chain(entries).collect();
    format!("{}{{{}}}", type_name(datum), parts.join(", "))
}

/// A list or map comes out as the release's own view of its insides.
fn collection(verb: &Verb, datum: &Datum) -> Vec<u8> {
    let written = |datum: &Datum| write(verb, datum).unwrap_or_else(|| complaint(verb, datum));
    let element = |element: &Datum| {
        let (name, tag) = inner_type(element);
        let tag = || {
            let digits = integer(&Verb { letter: 'd', ..*verb }, tag).unwrap_or_default();
            let refused = [format!("%!{}(ast.Type=", verb.letter).as_bytes(), &digits, b")"].concat();
            integer(verb, tag).unwrap_or(refused)
        };
        let inside = || write(&Verb::default(), element).unwrap_or_default();
        string(verb, b"").map_or_else(
            || [b"{", &written(element)[..], b" ", &tag(), b"}"].concat(),
            |_| written(&Datum::bytes(&[format!("{{Variable (Type{name}): ").as_bytes(), &inside(), b"}"].concat())),
        )
    };
    let entries =
        datum.entries().iter().map(|(key, entry)| [written(&Datum::from(&**key)), element(entry)].join(&b':'));
    let parts: Vec<Vec<u8>> = datum.items().iter().map(element).chain(entries).collect();
    [if datum.kind() == Kind::Map { "map[" } else { "[" }.as_bytes(), &parts.join(&b' '), b"]"].concat()
}
