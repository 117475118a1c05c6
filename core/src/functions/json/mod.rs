//! Values to and from JSON.

mod reader;

use super::When::{Always, With};
use super::{Answer, Call, Function, Parameter};
use crate::profile::{Rules, rules};
use crate::value::{Data, Type, Value};
use crate::wording::code;
use crate::work;

pub fn functions() -> Vec<Function> {
    let value = Parameter::any("value").null(With(&rules::JSONENCODE_NULL)).unknown(With(&rules::REFINE_PREFIX));
    vec![
        Function::named("jsondecode", "reads a value from JSON", r#"jsondecode("{\"ports\": [80, 443]}")"#)
            .takes([Parameter::string("text")])
            .returns_by(decoded_type)
            .may_be_null()
            .body(reader::read),
        Function::named("jsonencode", "writes a value as JSON", "jsonencode({ ports = [80, 443] })")
            .takes([value.untyped(Always).read_deeply()])
            .returns(Type::String)
            .body(jsonencode),
    ]
}

fn decoded_type(call: &Call) -> Answer<Type> {
    let start = if call.value(0).is_known() { String::new() } else { call.value(0).refinements().prefix };
    match start.trim_start().chars().next().filter(|_| call.has(&rules::JSONDECODE_READS_PREFIX)) {
        None | Some('{' | '[' | 'n') => Ok(Type::Dynamic),
        Some('"') => Ok(Type::String),
        Some('t' | 'f') => Ok(Type::Bool),
        Some('-' | '.' | '0'..='9') => Ok(Type::Number),
        Some(first) => Err(call.bad_argument(0, format!("starts with {}, which no JSON does", code(first)))),
    }
}

fn jsonencode(call: &Call) -> Answer {
    let value = call.value(0);
    if value.is_wholly_known() {
        return encode(call, value).map(Value::from);
    }
    Ok(call.unknown_after(opening(value)))
}

/// How a value is sure to start, in JSON and in the language's own syntax alike.
pub fn opening(value: &Value) -> &'static str {
    match value.ty() {
        // It might yet be `null`.
        _ if !value.refinements().not_null => "",
        Type::String => "\"",
        ty if ty.is_sequence() => "[",
        ty if ty.is_mapping() => "{",
        _ => "",
    }
}

/// The value must be wholly known.
pub fn encode(call: &Call, value: &Value) -> Answer<String> {
    work::spend(value.size() / 2)?;
    let mut json = String::new();
    write(call, value, &mut json).map(|()| json)
}

fn write(call: &Call, value: &Value, json: &mut String) -> Answer<()> {
    match value.data() {
        Data::Number(number) if number.is_infinite() => return Err(call.fail("cannot write infinity in JSON")),
        Data::Number(number) => *json += &number.to_string(),
        Data::Bool(truth) => *json += &truth.to_string(),
        Data::String(text) => *json += &quote(text, call.rules),
        Data::Sequence(_) | Data::Mapping(_) => {
            let (open, close) = if value.ty().is_mapping() { ('{', '}') } else { ('[', ']') };
            let mut keys = value.as_entries().into_iter().flat_map(|entries| entries.keys());
            json.push(open);
            for (index, part) in value.parts().enumerate() {
                json.extend((index > 0).then_some(','));
                json.extend(keys.next().map(|key| quote(key, call.rules) + ":"));
                write(call, part, json)?;
            }
            json.push(close);
        }
        _ => *json += "null",
    }
    call.check_length(json.len())
}

/// A JSON string that is also safe inside HTML and JavaScript.
pub fn quote(text: &str, rules: &Rules) -> String {
    let mut json = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => json.extend(['\\', character]),
            '\n' => json += "\\n",
            '\r' => json += "\\r",
            '\t' => json += "\\t",
            '\x08' if rules.has(&rules::JSON_SHORT_ESCAPES) => json += "\\b",
            '\x0c' if rules.has(&rules::JSON_SHORT_ESCAPES) => json += "\\f",
            ..' ' | '<' | '>' | '&' | '\u{2028}' | '\u{2029}' => json += &format!("\\u{:04x}", u32::from(character)),
            _ => json.push(character),
        }
    }
    json + "\""
}
