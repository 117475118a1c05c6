//! Reading JSON. `serde_json` would round long numbers, hide repeated keys and refuse half a surrogate pair.

use knownafter_view::compact::Gather;

use crate::diagnostic::Diagnostic;
use crate::functions::{Answer, Call};
use crate::limits;
use crate::profile::rules;
use crate::value::{Entries, Key, Number, ParseError, Type, Value, normalized};
use crate::wording::code;
use crate::work;

pub fn read(call: &Call) -> Answer {
    work::spend(call.string(0).len() as u64 / 8)?;
    let mut reader = Reader { call, rest: call.string(0) };
    let value = reader.value(0)?;
    // The releases stop looking at a stray closing bracket.
    let is_done = reader.skip("]") || reader.skip("}") || reader.rest.is_empty();
    if is_done { Ok(value) } else { Err(reader.expected("nothing more")) }
}

struct Reader<'a> {
    call: &'a Call<'a>,
    rest: &'a str,
}

impl Reader<'_> {
    fn expected(&self, wanted: &str) -> Diagnostic {
        let text = self.call.string(0);
        let before = &text[..text.len() - self.rest.len()];
        let column = before.chars().rev().take_while(|character| *character != '\n').count() + 1;
        let found = match self.rest.lines().next() {
            Some(line) if !line.is_empty() => code(line.chars().take(12).collect::<String>()),
            Some(_) => "a line break".to_owned(),
            None => "the end of the text".to_owned(),
        };
        let line = before.matches('\n').count() + 1;
        self.call.fail(format!("expected {wanted} at line {line}, column {column}, and found {found}"))
    }

    /// Passes any white space too.
    fn skip(&mut self, text: &str) -> bool {
        self.rest = self.rest.trim_start_matches([' ', '\t', '\r', '\n']);
        self.rest.strip_prefix(text).inspect(|after| self.rest = after).is_some()
    }

    fn value(&mut self, depth: usize) -> Answer {
        if depth > limits::NESTING {
            return Err(Diagnostic::limit(format!("JSON may be nested at most {} levels deep.", limits::NESTING)));
        }
        match () {
            _ if self.skip("null") => Ok(Value::null(Type::Dynamic)),
            _ if self.skip("true") => Ok(true.into()),
            _ if self.skip("false") => Ok(false.into()),
            _ if self.skip("\"") => self.string().map(Value::from),
            _ if self.skip("[") => self.until("]", |reader| reader.value(depth + 1)).map(Value::tuple),
            _ if self.skip("{") => self.until("}", |reader| reader.member(depth + 1)).and_then(|all| self.object(all)),
            _ => self.number(),
        }
    }

    fn until<T>(&mut self, close: &str, mut item: impl FnMut(&mut Self) -> Answer<T>) -> Answer<Vec<T>> {
        let mut items = Vec::new();
        while !self.skip(close) {
            if !items.is_empty() && !self.skip(",") {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
            work::spend(2)?;
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn member(&mut self, depth: usize) -> Answer<(Key, Value)> {
        let written =
            if self.skip("\"") { self.string()? } else { return Err(self.expected("a key in double quotes")) };
        let key = normalized(&written);
        if *key != written {
            return Err(self.call.fail(format!("cannot take the key {}, whose accents are not composed", code(key))));
        }
        if self.skip(":") { Ok((key, self.value(depth)?)) } else { Err(self.expected("`:`")) }
    }

    /// The last value of a repeated key is kept, but the earlier ones have to suit its type.
    fn object(&self, members: Vec<(Key, Value)>) -> Answer {
        let entries: Entries = members.iter().cloned().gather();
        for (key, value) in members.iter().filter(|_| entries.len() < members.len()) {
            let ty = entries[key].ty();
            if value.ty() != ty && (!self.suits(value, &ty) || self.call.has(&rules::JSONDECODE_DUPLICATE_KEYS)) {
                return Err(self
                    .call
                    .fail(format!("found the key {} twice, with values of different types", code(key))));
            }
        }
        Ok(Value::object(entries))
    }

    fn suits(&self, value: &Value, ty: &Type) -> bool {
        match (value.as_items(), value.as_entries(), ty) {
            _ if value.is_null() => true,
            (Some(items), _, Type::Tuple(types)) => {
                items.len() == types.len() && items.iter().zip(types.iter()).all(|(item, ty)| self.suits(item, ty))
            }
            (_, Some(entries), Type::Object(wanted)) => {
                entries.iter().all(|(key, part)| wanted.types.get(key).is_some_and(|ty| self.suits(part, ty)))
            }
            _ => ty.is_primitive() && value.convert(ty, self.call.rules).is_ok(),
        }
    }

    fn number(&mut self) -> Answer {
        let Some(after) = after_number(self.rest) else { return Err(self.expected("a value")) };
        let number = Number::parse(&self.rest[..self.rest.len() - after.len()]).map_err(|error| match error {
            ParseError::TooLong => Number::too_long(),
            ParseError::Malformed => self.expected("a smaller exponent"),
        })?;
        work::spend(number.digits().unsigned_abs() / 16)?;
        self.rest = after;
        Ok(number.into())
    }

    /// After the opening quote.
    fn string(&mut self) -> Answer<String> {
        // Escapes can split a character into two UTF-16 units.
        let mut units = Vec::new();
        loop {
            let mut characters = self.rest.chars();
            match characters.next() {
                Some('"') => break,
                Some('\\') => {
                    units.push(escape(&mut characters).ok_or_else(|| self.expected("one of JSON's escapes"))?)
                }
                Some(character @ ' '..) => units.extend(&*character.encode_utf16(&mut [0; 2])),
                _ => return Err(self.expected("a closing quote")),
            }
            self.rest = characters.as_str();
        }
        self.rest = &self.rest[1..];
        Ok(String::from_utf16_lossy(&units))
    }
}

fn escape(characters: &mut std::str::Chars) -> Option<u16> {
    Some(match characters.next()? {
        'u' => (0..4).try_fold(0, |unit, _| Some(unit * 16 + characters.next()?.to_digit(16)? as u16))?,
        'b' => 0x08,
        't' => 0x09,
        'n' => 0x0a,
        'f' => 0x0c,
        'r' => 0x0d,
        itself @ ('"' | '\\' | '/') => itself as u16,
        _ => return None,
    })
}

fn after_number(text: &str) -> Option<&str> {
    fn after_digits(text: &str) -> Option<&str> {
        Some(text.trim_start_matches(|c: char| c.is_ascii_digit())).filter(|after| after.len() < text.len())
    }
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let rest = unsigned.strip_prefix('0').or_else(|| after_digits(unsigned))?;
    let rest = rest.strip_prefix('.').map_or(Some(rest), after_digits)?;
    match rest.strip_prefix(['e', 'E']) {
        Some(exponent) => after_digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent)),
        None => Some(rest),
    }
}
