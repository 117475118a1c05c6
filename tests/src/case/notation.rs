//! Values and types as text: `["a", ?(not_null)] : list(string)`.
//!
//! The type is left out where the value spells it: brackets are a tuple, braces an object, and a bare `null` or `?`
//! is dynamic.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result, bail, ensure};
use serde_json::{Map, Value as Json, json};

use super::{Typed, refinements};

const NO_TYPE: &str = "untyped";

impl fmt::Display for Typed {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let text = value_text(&self.value, self.ty.as_ref().unwrap_or(&Json::Null));
        match &self.ty {
            None => write!(out, "{text} : {NO_TYPE}"),
            Some(ty) if Reader(&text).value().is_ok_and(|(_, spelt)| spelt == *ty) => write!(out, "{text}"),
            Some(ty) => write!(out, "{text} : {}", type_text(ty)),
        }
    }
}

impl FromStr for Typed {
    type Err = Error;

    fn from_str(text: &str) -> Result<Typed> {
        let mut reader = Reader(text);
        let (value, spelt) = reader.value()?;
        let ty = match reader.eat(":") {
            false => Some(spelt),
            true if reader.eat(NO_TYPE) => None,
            true => Some(reader.ty()?),
        };
        ensure!(reader.0.trim().is_empty(), "unexpected `{}` after the value", reader.0);
        Ok(Typed { ty, value })
    }
}

fn value_text(value: &Json, ty: &Json) -> String {
    if let Some(refinements) = refinements(value) {
        let listed = commas(refinements.iter().map(|(name, detail)| refinement_text(name, detail)));
        return if listed.is_empty() { "?".into() } else { format!("?({listed})") };
    }
    let structural = ty[0] == "tuple" || ty[0] == "object";
    match value {
        Json::String(digits) if ty == "number" => digits.clone(),
        Json::Number(float) => format!("float({float})"),
        Json::Array(items) => {
            let item = |(at, item)| value_text(item, if structural { &ty[1][at] } else { &ty[1] });
            format!("[{}]", commas(items.iter().enumerate().map(item)))
        }
        Json::Object(entries) => {
            braces(entries, |key, item| value_text(item, if structural { &ty[1][key] } else { &ty[1] }))
        }
        _ => value.to_string(),
    }
}

fn refinement_text(name: &str, detail: &Json) -> String {
    let bound = |sign| {
        let or_equal = if detail[1] == true { "=" } else { "" };
        format!("{sign}{or_equal} {}", value_text(&detail[0], &json!("number")))
    };
    match name {
        "not_null" => name.into(),
        "min" => bound(">"),
        "max" => bound("<"),
        _ => format!("{name} {detail}"),
    }
}

fn type_text(ty: &Json) -> String {
    match (ty[0].as_str(), &ty[1]) {
        (Some("tuple"), Json::Array(types)) => format!("[{}]", commas(types.iter().map(type_text))),
        (Some("object"), Json::Object(types)) => braces(types, |_, ty| type_text(ty)),
        (Some(collection), element) => format!("{collection}({})", type_text(element)),
        (None, _) => ty.as_str().map_or_else(|| ty.to_string(), String::from),
    }
}

fn braces(entries: &Map<String, Json>, text: impl Fn(&str, &Json) -> String) -> String {
    let entry = |(key, item): (&String, _)| {
        let bare = !key.is_empty() && key.chars().all(is_word_character);
        format!("{} = {}", if bare { key.clone() } else { json!(key).to_string() }, text(key, item))
    };
    format!("{{{}}}", commas(entries.iter().map(entry)))
}

fn commas(items: impl Iterator<Item = String>) -> String {
    Vec::from_iter(items).join(", ")
}

fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || "_+-.".contains(character)
}

/// The text that is still to be read.
struct Reader<'a>(&'a str);

impl<'a> Reader<'a> {
    /// A value, and the type that it spells.
    fn value(&mut self) -> Result<(Json, Json)> {
        if self.eat("?") {
            let refinements = if self.eat("(") { self.list(")", Self::refinement)? } else { Vec::new() };
            return Ok((json!({ "$unknown": Map::from_iter(refinements) }), json!("dynamic")));
        }
        if self.eat("[") {
            let (items, types): (Vec<_>, Vec<_>) = self.list("]", Self::value)?.into_iter().unzip();
            return Ok((json!(items), json!(["tuple", types])));
        }
        if self.eat("{") {
            let entries = self.list("}", |reader| Ok((reader.key()?, reader.value()?)))?.into_iter();
            let (items, types): (Map<_, _>, Map<_, _>) =
                entries.map(|(key, (item, ty))| ((key.clone(), item), (key, ty))).unzip();
            return Ok((json!(items), json!(["object", types])));
        }
        if self.sees("\"") {
            return Ok((json!(self.string()?), json!("string")));
        }
        if self.eat("float(") {
            let float: f64 = self.word()?.parse()?;
            self.expect(")")?;
            return Ok((json!(float), json!("number")));
        }
        Ok(match self.word()? {
            "null" => (Json::Null, json!("dynamic")),
            word @ ("true" | "false") => (json!(word == "true"), json!("bool")),
            digits if digits.parse::<f64>().is_ok() => (json!(digits), json!("number")),
            word => bail!("`{word}` is not a value"),
        })
    }

    fn refinement(&mut self) -> Result<(String, Json)> {
        for (sign, name) in [(">", "min"), ("<", "max")] {
            if self.eat(sign) {
                let inclusive = self.eat("=");
                return Ok((name.into(), json!([self.value()?.0, inclusive])));
            }
        }
        let name = self.word()?;
        let detail = match name {
            "not_null" => json!(true),
            "prefix" => json!(self.string()?),
            "min_length" | "max_length" => json!(self.word()?.parse::<u64>()?),
            _ => bail!("`{name}` is not a refinement"),
        };
        Ok((name.into(), detail))
    }

    fn ty(&mut self) -> Result<Json> {
        if self.eat("[") {
            return Ok(json!(["tuple", self.list("]", Self::ty)?]));
        }
        if self.eat("{") {
            let attributes = self.list("}", |reader| Ok((reader.key()?, reader.ty()?)))?;
            return Ok(json!(["object", Map::from_iter(attributes)]));
        }
        match self.word()? {
            name @ ("string" | "number" | "bool" | "dynamic") => Ok(json!(name)),
            name @ ("list" | "set" | "map") => {
                self.expect("(")?;
                let element = self.ty()?;
                self.expect(")")?;
                Ok(json!([name, element]))
            }
            name => bail!("`{name}` is not a type"),
        }
    }

    fn list<T>(&mut self, close: &str, item: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            if !items.is_empty() {
                self.expect(",")?;
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn key(&mut self) -> Result<String> {
        let key = if self.sees("\"") { self.string()? } else { self.word()?.into() };
        self.expect("=")?;
        Ok(key)
    }

    fn string(&mut self) -> Result<String> {
        let mut strings = serde_json::Deserializer::from_str(self.0).into_iter();
        let string = strings.next().context("expected a string")??;
        self.0 = &self.0[strings.byte_offset()..];
        Ok(string)
    }

    fn word(&mut self) -> Result<&'a str> {
        let text = self.0.trim_start();
        let (word, rest) = text.split_at(text.find(|next| !is_word_character(next)).unwrap_or(text.len()));
        ensure!(!word.is_empty(), "expected a word at `{text}`");
        self.0 = rest;
        Ok(word)
    }

    fn sees(&self, token: &str) -> bool {
        self.0.trim_start().starts_with(token)
    }

    fn eat(&mut self, token: &str) -> bool {
        self.0.trim_start().strip_prefix(token).map(|rest| self.0 = rest).is_some()
    }

    fn expect(&mut self, token: &str) -> Result<()> {
        ensure!(self.eat(token), "expected `{token}` at `{}`", self.0);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_and_json_say_the_same() {
        let bounded = json!({ "$unknown": { "max": [2.5, false], "min": ["0", true], "not_null": true } });
        let prefixed = json!({ "$unknown": { "prefix": "a, b)" } });
        for (text, ty, value) in [
            (r#"["3", 3, null]"#, json!(["tuple", ["string", "number", "dynamic"]]), json!(["3", "3", null])),
            ("[-Inf, float(0.1)] : set(number)", json!(["set", "number"]), json!(["-Inf", 0.1])),
            (r#"{"a b" = true}"#, json!(["object", { "a b": "bool" }]), json!({ "a b": true })),
            ("{a = null} : {a = [bool]}", json!(["object", { "a": ["tuple", ["bool"]] }]), json!({ "a": null })),
            ("?(< float(2.5), >= 0, not_null) : number", json!("number"), bounded),
            (r#"{k = ?(prefix "a, b)")} : map(string)"#, json!(["map", "string"]), json!({ "k": prefixed })),
            (r#"["1\n"] : untyped"#, Json::Null, json!(["1\n"])),
        ] {
            let typed = Typed { ty: Some(ty).filter(|ty| !ty.is_null()), value };
            assert_eq!(typed.to_string(), text);
            assert_eq!(text.parse::<Typed>().unwrap(), typed);
        }
    }

    #[test]
    fn slips_are_refused() {
        for text in ["", "[1 2]", "[1", "1 2", "nul", "?(odd)", "1 : integer", "\"open"] {
            assert!(text.parse::<Typed>().is_err(), "{text}");
        }
    }
}
