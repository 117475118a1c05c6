//! Reads outputs, with their exact types and unknowns, from a saved plan: MessagePack, in Protocol Buffers, in a ZIP.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use rmpv::Value as Packed;
use serde_json::{Map, Value as Json, json};

use crate::case::Typed;

// Field numbers in Terraform's planfile.proto.
const PLAN_OUTPUT_CHANGES: usize = 4;
const OUTPUT_NAME: usize = 1;
const OUTPUT_CHANGE: usize = 2;
const CHANGE_VALUES: usize = 2;
const VALUE_MSGPACK: usize = 1;

/// The MessagePack extension of an unknown that carries refinements.
const REFINED_UNKNOWN: i8 = 12;

/// Each planned output that is not an untyped null.
pub fn outputs(path: &Path) -> Result<BTreeMap<String, Typed>> {
    let plan = unzip(&fs::read(path)?, b"tfplan").context("the saved plan is not a ZIP that holds `tfplan`")?;
    let mut outputs = BTreeMap::new();
    for output in fields(&plan, PLAN_OUTPUT_CHANGES)? {
        let name = String::from_utf8(last_field(output, OUTPUT_NAME)?.to_vec())?;
        let after = last_field(last_field(output, OUTPUT_CHANGE)?, CHANGE_VALUES)?;
        let (ty, value) = match rmpv::decode::read_value(&mut last_field(after, VALUE_MSGPACK)?)? {
            Packed::Nil => continue,
            Packed::Ext(..) => (json!("dynamic"), json!({ "$unknown": {} })),
            pair => (serde_json::from_slice(pair[0].as_slice().context("an output has no type")?)?, value(&pair[1])?),
        };
        outputs.insert(name, Typed { ty: Some(ty), value });
    }
    Ok(outputs)
}

fn value(packed: &Packed) -> Result<Json> {
    let text = |packed: &Packed| String::from_utf8_lossy(packed.as_slice().unwrap_or_default()).into_owned();
    Ok(match packed {
        Packed::Nil => Json::Null,
        Packed::Boolean(truth) => json!(truth),
        Packed::Integer(whole) => json!(whole.to_string()),
        Packed::F32(float) => value(&Packed::F64(f64::from(*float)))?,
        Packed::F64(float) if float.is_infinite() => json!(if *float > 0.0 { "+Inf" } else { "-Inf" }),
        Packed::F64(float) => json!(float),
        Packed::String(_) | Packed::Binary(_) => json!(text(packed)),
        Packed::Array(items) => items.iter().map(value).collect::<Result<_>>()?,
        Packed::Map(entries) => {
            entries.iter().map(|(key, item)| Ok((text(key), value(item)?))).collect::<Result<_>>()?
        }
        Packed::Ext(REFINED_UNKNOWN, bytes) => json!({ "$unknown": refinements(bytes)? }),
        Packed::Ext(..) => json!({ "$unknown": {} }),
    })
}

fn refinements(mut bytes: &[u8]) -> Result<Map<String, Json>> {
    let mut named = Map::new();
    for (key, detail) in rmpv::decode::read_value(&mut bytes)?.as_map().context("refinements are not a map")? {
        let read = value(detail)?;
        let says_nothing = read == "" || read[0] == "+Inf" || read[0] == "-Inf";
        let (name, detail) = match key.as_u64() {
            _ if says_nothing => continue,
            Some(1) if read == false => ("not_null", json!(true)),
            Some(2) => ("prefix", read),
            Some(3) => ("min", read),
            Some(4) => ("max", read),
            Some(5) => ("min_length", json!(detail.as_u64())),
            Some(6) => ("max_length", json!(detail.as_u64())),
            _ => bail!("the plan holds a new kind of refinement: {key} = {detail}"),
        };
        named.insert(name.into(), detail);
    }
    Ok(named)
}

/// The length-delimited fields of a message that have this number. A plan's only other kind is the varint.
fn fields(mut message: &[u8], number: usize) -> Result<Vec<&[u8]>> {
    const LENGTH_DELIMITED: usize = 2;
    let mut found = Vec::new();
    while !message.is_empty() {
        let (tag, length) = (varint(&mut message)?, varint(&mut message)?);
        if tag & 7 == LENGTH_DELIMITED {
            let field = message.split_off(..length).context("the plan ends inside a field")?;
            found.extend((tag >> 3 == number).then_some(field));
        }
    }
    Ok(found)
}

fn last_field(message: &[u8], number: usize) -> Result<&[u8]> {
    fields(message, number)?.pop().with_context(|| format!("an output in the plan lacks field {number}"))
}

fn varint(bytes: &mut &[u8]) -> Result<usize> {
    let last = bytes.iter().position(|byte| byte & 0x80 == 0);
    let digits = last.and_then(|last| bytes.split_off(..=last)).context("the plan ends inside a number")?;
    Ok(digits.iter().rfold(0, |number, digit| number << 7 | usize::from(digit & 0x7f)))
}

/// A deflate stream marks its own end, so a member's local header is all that is needed to read it.
fn unzip(archive: &[u8], name: &[u8]) -> Option<Vec<u8>> {
    let mut headers = (0..archive.len()).map(|at| &archive[at..]).filter(|rest| rest.starts_with(b"PK\x03\x04"));
    headers.find_map(|header| {
        let length_at = |at: usize| Some(usize::from(u16::from_le_bytes([*header.get(at)?, *header.get(at + 1)?])));
        let (member, rest) = header.get(30..)?.split_at_checked(length_at(26)?)?;
        let deflated = rest.get(length_at(28)?..).filter(|_| member == name)?;
        miniz_oxide::inflate::decompress_to_vec(deflated).ok()
    })
}
