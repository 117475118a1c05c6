//! Functions that see a string as bytes, which need not be UTF-8.

use super::{Answer, Call, Function};
use crate::functions::crypto::{hex, md5, sha1, sha256, sha512};
use crate::functions::encoding::{BASE64_TEXT, from_base64, to_base64, urlencode};
use crate::functions::json;
use crate::legacy::datum::Kind::{self, Any, Int, List};
use crate::legacy::datum::{Datum, Form};
use crate::limits;
use crate::profile::{Rules, rules};
use crate::value::Value;
use crate::wording::counted;

const fn recode(name: &'static str, body: fn(&Call) -> Answer) -> Function {
    Function::new(name, &[Kind::String], Kind::String, body)
}

pub const FUNCTIONS: &[Function] = &[
    recode("base64decode", base64decode),
    recode("base64encode", |call| Ok(to_base64(call[0].as_bytes()).into())),
    recode("base64sha256", |call| Ok(to_base64(&sha256(call[0].as_bytes())).into())),
    recode("base64sha512", |call| Ok(to_base64(&sha512(call[0].as_bytes())).into())),
    Function::new("join", &[Kind::String], Kind::String, join).rest(List),
    Function::new("jsonencode", &[Any], Kind::String, jsonencode),
    recode("md5", |call| Ok(hex(&md5(call[0].as_bytes())).into())),
    recode("sha1", |call| Ok(hex(&sha1(call[0].as_bytes())).into())),
    recode("sha256", |call| Ok(hex(&sha256(call[0].as_bytes())).into())),
    recode("sha512", |call| Ok(hex(&sha512(call[0].as_bytes())).into())),
    Function::new("split", &[Kind::String, Kind::String], List, split),
    Function::new("substr", &[Kind::String, Int, Int], Kind::String, substr),
    recode("urlencode", |call| Ok(urlencode(call[0].as_bytes()).into())),
];

/// Each code point's bytes. A byte that is part of none counts as one.
pub fn characters(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes
        .utf8_chunks()
        .flat_map(|chunk| chunk.valid().split_inclusive(|_| true).map(str::as_bytes).chain(chunk.invalid().chunks(1)))
}

fn base64decode(call: &Call) -> Answer {
    let refuse = || call.fail(format!("needs {BASE64_TEXT}, and was given {}", call[0].shown().code()));
    let bytes = from_base64(call[0].as_str()).ok_or_else(refuse)?;
    if str::from_utf8(&bytes).is_err() {
        call.cite(&rules::BASE64DECODE_UTF8);
    }
    Ok(Datum::bytes(&bytes))
}

fn join(call: &Call) -> Answer {
    call.takes(2..=usize::MAX)?;
    let mut pieces = Vec::new();
    for list in &call.arguments[1..] {
        pieces.extend(call.flat(list.items())?.iter().map(Datum::as_bytes));
    }
    Datum::joined(&pieces, call[0].as_bytes())
}

fn jsonencode(call: &Call) -> Answer {
    if call[0].kind() != Kind::String && !call[0].kind().is_collection() {
        call.cite(&rules::JSONENCODE_KEEPS_TYPES);
        return Err(call.fail(format!("takes a string, a list or a map, and was given {}", call[0].phrase())));
    }
    Ok(to_json(&call[0], call.world.rules).into())
}

fn to_json(datum: &Datum, rules: &Rules) -> String {
    match datum.form() {
        Form::List(items) => {
            format!("[{}]", items.iter().map(|item| to_json(item, rules)).collect::<Vec<_>>().join(","))
        }
        Form::Map(entries) => {
            let entries =
                entries.iter().map(|(key, entry)| format!("{}:{}", json::quote(key, rules), to_json(entry, rules)));
            format!("{{{}}}", entries.collect::<Vec<_>>().join(","))
        }
        _ => {
            let chunks = datum.as_bytes().utf8_chunks().map(|chunk| {
                let quoted = json::quote(chunk.valid(), rules);
                quoted[1..quoted.len() - 1].to_owned() + &"\\ufffd".repeat(chunk.invalid().len())
            });
            format!("\"{}\"", chunks.collect::<String>())
        }
    }
}

fn split(call: &Call) -> Answer {
    let (separator, text) = (call[0].as_str(), call[1].as_str());
    if text.matches(separator).count() as u64 > limits::VALUE_SIZE {
        return Err(Value::too_large());
    }
    Ok(match separator {
        "" => Datum::list(characters(call[1].as_bytes()).map(Datum::bytes)),
        _ => Datum::list(text.split(separator).map(Datum::from)),
    })
}

/// A negative offset counts from the end, and a length of -1 means the rest.
fn substr(call: &Call) -> Answer {
    let (bytes, offset, length) = (call[0].as_bytes(), call[1].as_int(), call[2].as_int());
    if !bytes.is_ascii() {
        call.cite(&rules::STRINGS_COUNT_CHARACTERS);
    }
    let past_the_end = || {
        call.cite(&rules::SUBSTR_CLAMPS);
        call.fail(format!("cannot take {length} from offset {offset} of {}", counted(bytes.len(), "byte")))
    };
    let start = usize::try_from(if offset < 0 { offset + bytes.len() as i64 } else { offset }).ok();
    let rest = start.and_then(|start| bytes.get(start..)).ok_or_else(past_the_end)?;
    match length {
        -1 => Ok(Datum::bytes(rest)),
        ..0 => Err(call.fail("takes no negative length but -1")),
        _ => usize::try_from(length)
            .ok()
            .and_then(|length| rest.get(..length))
            .map(Datum::bytes)
            .ok_or_else(past_the_end),
    }
}
