//! `format` and `formatlist`.

mod numbers;
mod verb;

use unicode_segmentation::UnicodeSegmentation;

use self::verb::Verb;
use super::When::{Always, If, With};
use super::call::as_failed_call;
use super::{Answer, Call, Function, Parameter, json};
use crate::profile::rules;
use crate::value::{Data, Type, Value};
use crate::wording::{code, counted};
use crate::work;

pub fn functions() -> Vec<Function> {
    let untyped = If(|has| !has.has(&rules::FORMAT_NULL_IS_UNKNOWN) || has.has(&rules::FORMAT_ACCEPTS_UNTYPED));
    let values = || Parameter::any("values").null(Always).untyped(untyped).read_deeply();
    vec![
        Function::named("format", "puts values in place of the `%` verbs in a string", r#"format("web-%03d", 7)"#)
            .takes([Parameter::string("format")])
            .rest(values().unknown(With(&rules::REFINE_PREFIX)))
            .returns_by(|call| Ok(result_type(call, Type::String)))
            .body(format),
        Function::named("formatlist", "formats each element of a list", r#"formatlist("%s.local", ["a", "b"])"#)
            .takes([Parameter::string("format")])
            .rest(values().unknown(Always))
            .returns_by(|call| Ok(result_type(call, Type::list(Type::String))))
            .body(formatlist),
    ]
}

fn result_type(call: &Call, usual: Type) -> Type {
    let has_untyped = call.values.iter().any(|value| value.ty().is_dynamic());
    if has_untyped && !call.has(&rules::FORMAT_ACCEPTS_UNTYPED) { Type::Dynamic } else { usual }
}

fn format(call: &Call) -> Answer {
    if call.values.iter().all(Value::is_wholly_known) {
        return fill(call, &call.values[1..]).map(Value::from);
    }
    let start = call.string(0).split_once('%').map_or("", |(start, _)| start);
    Ok(if call.returns.is_dynamic() { call.unknown() } else { call.unknown_after(start) })
}

fn formatlist(call: &Call) -> Answer {
    let Some(rows) = row_count(call)? else { return Ok(call.unknown()) };
    let (mut texts, mut bytes) = (Vec::new(), 0);
    let column = |index: usize| call.value(index).as_items().unwrap_or(&call.values[index..=index]).iter().cycle();
    let mut columns: Vec<_> = (1..call.values.len()).map(column).collect();
    for _ in 0..rows {
        work::spend((call.values.len() + call.string(0).len()) as u64 / 16)?;
        // A row ends at its first unknown, so the lists after it fall a row behind until apply.
        let cells = columns.iter_mut().map(|column| column.next().filter(|cell| cell.is_wholly_known()).cloned());
        if let Some(cells) = cells.collect::<Option<Vec<Value>>>() {
            let text = fill(call, &cells).map_err(as_failed_call)?;
            bytes += text.len();
            call.check_length(bytes)?;
            texts.push(text.into());
        } else {
            texts.push(Value::unknown(Type::String).never_null(call.rules));
        }
    }
    Ok(Value::list(Type::String, texts))
}

/// The length that all the lists share, or `None` if one of them cannot be gone through yet.
fn row_count(call: &Call) -> Answer<Option<usize>> {
    let (mut rows, mut waits) = (None, false);
    for (index, value) in call.values.iter().enumerate().filter(|(_, value)| !value.is_null()) {
        let length = match value.ty() {
            Type::Tuple(elements) => Some(elements.len()),
            Type::List(_) | Type::Set(_) if value.has_known_length(call.rules) => Some(call.items(index).len()),
            Type::List(_) | Type::Set(_) => None,
            Type::Dynamic if call.has(&rules::FORMATLIST_UNTYPED_UNKNOWN) => None,
            _ => continue,
        };
        waits |= length.is_none() || !value.is_known();
        if let Some((rows, length)) = rows.zip(length).filter(|(rows, length)| rows != length) {
            let complaint = format!("has {}, and an earlier list has {rows}", counted(length, "element"));
            return Err(call
                .bad_argument(index, complaint)
                .hint("To pair every element with every other, use `setproduct`."));
        }
        rows = rows.or(length);
    }
    Ok((!waits).then_some(rows.unwrap_or(1)))
}

fn fill(call: &Call, values: &[Value]) -> Answer<String> {
    let (mut rest, mut filled) = (call.string(0), String::new());
    let (mut position, mut highest) = (0, 0);
    while let Some(at) = rest.find('%') {
        filled += &rest[..at];
        if let Some(after) = rest[at..].strip_prefix("%%") {
            filled.push('%');
            rest = after;
            continue;
        }
        let verb = Verb::read(&rest[at..]).map_err(|written| {
            call.fail(format!("cannot read {} as a verb", code(written))).hint("For a percent sign, write `%%`.")
        })?;
        position = verb.position.unwrap_or(position + 1);
        highest = highest.max(position);
        let value = values.get(position - 1).ok_or_else(|| {
            let given = counted(values.len(), "value");
            call.fail(format!("needs value number {position} for {}, and was given {given}", code(verb.written)))
        })?;
        call.check_length(verb.width)?;
        work::spend(1 + value.as_number().map_or(0, |number| number.digits().unsigned_abs() / 4))?;
        filled += &write(call, &verb, value)?;
        call.check_length(filled.len())?;
        rest = &rest[at + verb.written.len()..];
    }
    if highest < values.len() {
        let complaint = format!("is left over: the format has a place for {}", counted(highest, "value"));
        return Err(call.bad_argument(highest + 1, complaint).hint("Add a verb such as `%s`, or drop the argument."));
    }
    Ok(filled + rest)
}

fn write(call: &Call, verb: &Verb, value: &Value) -> Answer<String> {
    let refuse = |why: &str| call.fail(format!("cannot write {} with {}{why}", value.phrase(), code(verb.written)));
    let wanted = match verb.letter {
        'v' => return write_any(call, verb, value).map(|text| verb.pad(&text)),
        't' => Type::Bool,
        's' | 'q' => Type::String,
        'b' | 'd' | 'o' | 'x' | 'X' | 'e' | 'E' | 'f' | 'g' | 'G' => Type::Number,
        _ => {
            let problem = call.fail(format!("has no verb {}", code(verb.written)));
            return Err(
                problem.hint("`%s` writes a string, `%d` a whole number, `%v` anything and `%%` a percent sign.")
            );
        }
    };
    let mismatch = || refuse(&format!(", which needs {}", wanted.phrase())).hint("`%v` can write any value.");
    match value.convert(&wanted, call.rules).map_err(|_| mismatch())?.data() {
        Data::Bool(truth) => Ok(truth.to_string()),
        Data::String(text) => {
            let most = verb.precision.filter(|most| *most > 0).unwrap_or(usize::MAX);
            let text: String = text.graphemes(true).take(most).collect();
            Ok(verb.pad(&if verb.letter == 'q' { json::quote(&text, call.rules) } else { text }))
        }
        Data::Number(number) => {
            numbers::check_size(verb)?;
            numbers::write(verb, number, call.rules)
                .ok_or_else(|| refuse(", which needs a whole number").hint("Round it first, or write it with `%.0f`."))
        }
        _ => Err(mismatch()),
    }
}

fn write_any(call: &Call, verb: &Verb, value: &Value) -> Answer<String> {
    match value.data() {
        Data::String(text) if !verb.has('#') => Ok(text.to_string()),
        Data::Number(number) if !verb.has('#') => Ok(numbers::compact(number)),
        _ => json::encode(call, value),
    }
}
