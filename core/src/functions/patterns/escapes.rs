//! What can follow a backslash in a pattern.

use regex_syntax::hir::{Hir, Look};

use super::parser::{Parsed, Parser, invalid};
use crate::wording::code;

impl Parser<'_> {
    /// Outside brackets.
    pub fn escape(&mut self) -> Parsed<Hir> {
        let looks = [("A", Look::Start), ("z", Look::End), ("b", Look::WordAscii), ("B", Look::WordAsciiNegate)];
        if let Some((_, look)) = looks.into_iter().find(|(letter, _)| self.skip(letter)) {
            return Ok(Hir::look(look));
        }
        match self.escaped_class()? {
            Some(class) => self.class(class),
            None => self.escaped_character().map(|point| self.literal(point)),
        }
    }

    /// A code point, which may be half of a surrogate pair and so match nothing.
    pub fn escaped_character(&mut self) -> Parsed<u32> {
        let Some(first) = self.next() else { return invalid("it ends with a lone `\\`") };
        let octal_digits = self.rest.bytes().take(2).take_while(|digit| (b'0'..=b'7').contains(digit)).count();
        let point = match first {
            '1'..='9' if octal_digits == 0 || first > '7' => {
                return invalid(format!(
                    "no release can refer back to a group, as {} does",
                    code(format!("\\{first}"))
                ));
            }
            '0'..='7' => (0..octal_digits)
                .filter_map(|_| self.next())
                .fold(first.to_digit(8), |point, digit| Some(point? * 8 + digit.to_digit(8)?)),
            'x' => self.hexadecimal(),
            'a' => Some(0x07),
            't' => Some(0x09),
            'n' => Some(0x0a),
            'v' => Some(0x0b),
            'f' => Some(0x0c),
            'r' => Some(0x0d),
            _ => (first.is_ascii() && !first.is_ascii_alphanumeric()).then_some(first.into()),
        };
        point.map_or_else(
            || invalid(format!("{} is not an escape that it can have there", code(format!("\\{first}")))),
            Ok,
        )
    }

    /// Two digits, or any number in braces.
    fn hexadecimal(&mut self) -> Option<u32> {
        let (digits, after) = if self.skip("{") { self.rest.split_once('}') } else { self.rest.split_at_checked(2) }?;
        self.rest = after;
        u32::from_str_radix(digits, 16).ok().filter(|point| *point <= char::MAX.into() && !digits.starts_with('+'))
    }
}
