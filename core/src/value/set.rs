//! Sets: which members count as the same, and the order in which they come out.

use std::cmp::Ordering;
use std::fmt::Write;

use super::{Data, Key, Marks, Number, Type, Value};
use crate::profile::Rules;
use crate::work;

impl Value {
    /// The members must have the element type already. Their marks move to the set as a whole.
    pub fn set(element: Type, members: Vec<Value>, rules: &Rules) -> Value {
        let marks: Marks = members.iter().map(Value::deep_marks).collect();
        let affordable = members.iter().take_while(|_| work::spend(4).is_ok());
        let mut ranked: Vec<_> = affordable.map(|member| (Rank::of(member), member.deeply_unmarked())).collect();
        ranked.sort_by(|a, b| a.0.cmp(&b.0));
        let mut kept: Vec<Value> = Vec::new();
        for alike in ranked.chunk_by(|a, b| a.0.may_equal(&b.0)) {
            let first = kept.len();
            for (_, member) in alike {
                let same = |earlier: &Value| earlier.equals(member, rules) == Some(true);
                if !member.is_wholly_known() || !kept[first..].iter().any(same) {
                    kept.push(member.clone());
                }
            }
        }
        Value::sequence(Type::set(element), kept).with_marks(marks)
    }

    /// Whether a known set is known to have this member.
    pub fn has_member(&self, member: &Value, rules: &Rules) -> bool {
        let (members, rank) = (self.as_items().unwrap_or_default(), Rank::of(member));
        let start =
            members.partition_point(|m| Rank::of(m).cmp(&rank) == Ordering::Less && !Rank::of(m).may_equal(&rank));
        let mut alike = members[start..].iter().take_while(|m| Rank::of(m).may_equal(&rank));
        alike.any(|m| m.equals(member, rules) == Some(true))
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Number(Number),
    Text(Key),
    Unknown,
    Null,
}

impl Rank {
    fn of(value: &Value) -> Rank {
        match value.data() {
            Data::Null(_) => Rank::Null,
            Data::Unknown(_) => Rank::Unknown,
            Data::Number(number) => Rank::Number(number.clone()),
            Data::String(text) => {
                work::note_text(text.len());
                Rank::Text(text.clone())
            }
            _ => {
                let mut text = String::new();
                spell(value, &mut text);
                work::note_reading(text.len());
                Rank::Text(text.into())
            }
        }
    }

    /// Numbers of different precision can be equal without being identical.
    fn may_equal(&self, other: &Rank) -> bool {
        match (self, other) {
            (Rank::Number(a), Rank::Number(b)) => a.to_f64() == b.to_f64(),
            _ => self == other,
        }
    }
}

/// Structures sort as this spelling of them does, which is why `[10]` comes out before `[9]`.
fn spell(value: &Value, out: &mut String) {
    let _ = match value.data() {
        _ if work::spend(1).is_err() => return,
        Data::Null(_) => write!(out, "~"),
        Data::Unknown(_) => write!(out, "?"),
        Data::Bool(truth) => write!(out, "{}", if *truth { 'T' } else { 'F' }),
        Data::Number(number) => write!(out, "{}", ten_digits(number)),
        Data::String(text) => write!(out, "{text:?}"),
        Data::Instance(instance) => write!(out, "<{}>", instance.address()),
        Data::Sequence(_) | Data::Mapping(_) => {
            let (open, close) = match value.ty() {
                Type::Map(_) => ('{', '}'),
                Type::List(_) | Type::Set(_) => ('[', ']'),
                _ => ('<', '>'),
            };
            out.push(open);
            let mut keys = value.as_entries().filter(|_| open == '{').into_iter().flat_map(|entries| entries.keys());
            for part in value.parts() {
                out.extend(keys.next().map(|key| format!("{key:?}:")));
                spell(part, out);
                out.push(';');
            }
            write!(out, "{close}")
        }
    };
}

/// Ten significant digits, with an exponent where the number is very large or small.
fn ten_digits(number: &Number) -> String {
    let scientific = format!("{:.9e}", number.to_f64());
    let Some((digits, exponent)) = scientific.split_once('e') else { return number.to_string() };
    match exponent.parse::<i32>().unwrap_or_default() {
        -4..10 => scientific.parse::<f64>().unwrap_or_default().to_string(),
        exponent => format!("{}e{exponent:+03}", digits.trim_end_matches('0').trim_end_matches('.')),
    }
}
