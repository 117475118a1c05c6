//! Type constraints, with values that mostly fit them. A grammar cannot say that two pieces of text must match.

use regex_lite::Captures;

use super::grammar::Writer;

const MISFIT_PERCENT: usize = 2;
const NULL_PERCENT: usize = 7;
const UNKNOWN_PERCENT: usize = 12;

/// Fills `$TYPE` with one constraint, and each `$LITERAL` and `$VALUE` with a value for it. Only a `$VALUE` may hold
/// references.
pub fn fill(writer: &mut Writer, text: &str) -> String {
    let constraint = Constraint::random(writer, 3);
    let filled = pattern!(r"\$(TYPE|LITERAL|VALUE)").replace_all(text, |hole: &Captures| match &hole[1] {
        "TYPE" => constraint.text(),
        kind => constraint.value(writer, kind == "VALUE"),
    });
    filled.into()
}

enum Constraint {
    Primitive(&'static str),
    Collection(&'static str, Box<Constraint>),
    Tuple(Vec<Constraint>),
    Object(Vec<Attribute>),
}

struct Attribute {
    name: &'static str,
    constraint: Constraint,
    optional: bool,
    default: Option<String>,
}

impl Constraint {
    fn random(writer: &mut Writer, depth: usize) -> Constraint {
        let size = 1 + writer.random.below(3);
        match writer.random.below(10) {
            _ if writer.random.below(depth * depth + 1) == 0 => {
                Constraint::Primitive(writer.random.pick::<&str>(&["string", "string", "number", "bool", "any"]))
            }
            0..5 => {
                let kind = writer.random.pick(&["list", "set", "map"]);
                Constraint::Collection(kind, Box::new(Constraint::random(writer, depth - 1)))
            }
            5 => Constraint::Tuple((0..size).map(|_| Constraint::random(writer, depth - 1)).collect()),
            _ => {
                let names = ["name", "size", "tags"].into_iter().take(size);
                Constraint::Object(names.map(|name| Attribute::random(writer, name, depth - 1)).collect())
            }
        }
    }

    fn text(&self) -> String {
        match self {
            Constraint::Primitive(name) => (*name).into(),
            Constraint::Collection(kind, element) => format!("{kind}({})", element.text()),
            Constraint::Tuple(elements) => format!("tuple({})", brackets(elements.iter().map(Constraint::text))),
            Constraint::Object(attributes) => format!("object({})", braces(attributes.iter().map(Attribute::text))),
        }
    }

    fn value(&self, writer: &mut Writer, references: bool) -> String {
        if writer.random.chance(MISFIT_PERCENT) {
            return writer.write(if references { "any" } else { "literal_any" }, 0);
        }
        if writer.random.chance(NULL_PERCENT) {
            return "null".into();
        }
        if references && writer.random.chance(UNKNOWN_PERCENT) {
            return writer.write("hidden", 0).replace("$IT", &self.value(writer, false));
        }
        let size = writer.random.below(4);
        match self {
            Constraint::Primitive(name) if references && writer.random.chance(40) => writer.write(name, 0),
            Constraint::Primitive(name) => writer.write(&format!("literal_{name}"), 0),
            Constraint::Collection("map", element) => {
                let keys = ["a", "b", "c"].into_iter().take(size);
                braces(keys.map(|key| format!("{key} = {}", element.value(writer, references))))
            }
            Constraint::Collection(_, element) => brackets((0..size).map(|_| element.value(writer, references))),
            Constraint::Tuple(elements) => brackets(elements.iter().map(|element| element.value(writer, references))),
            Constraint::Object(attributes) => {
                let extra = writer.random.chance(10).then(|| "extra = 1".into());
                braces(attributes.iter().filter_map(|attribute| attribute.entry(writer, references)).chain(extra))
            }
        }
    }
}

impl Attribute {
    fn random(writer: &mut Writer, name: &'static str, depth: usize) -> Attribute {
        let (constraint, optional) = (Constraint::random(writer, depth), writer.random.chance(40));
        let default = (optional && writer.random.chance(60)).then(|| constraint.value(writer, false));
        Attribute { name, constraint, optional, default }
    }

    fn text(&self) -> String {
        let (name, constraint) = (self.name, self.constraint.text());
        match &self.default {
            Some(default) => format!("{name} = optional({constraint}, {default})"),
            None if self.optional => format!("{name} = optional({constraint})"),
            None => format!("{name} = {constraint}"),
        }
    }

    fn entry(&self, writer: &mut Writer, references: bool) -> Option<String> {
        let left_out = writer.random.chance(if self.optional { 50 } else { MISFIT_PERCENT });
        (!left_out).then(|| format!("{} = {}", self.name, self.constraint.value(writer, references)))
    }
}

fn brackets(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(items).join(", "))
}

fn braces(entries: impl Iterator<Item = String>) -> String {
    format!("{{ {} }}", Vec::from_iter(entries).join(", ")).replace("{  }", "{}")
}
