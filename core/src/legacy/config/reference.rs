//! What a dotted name refers to. 0.11 takes the name apart as text, since it has no attribute access.

use crate::addr::{Mode, Name};
use crate::diagnostic::Diagnostic;
use crate::profile::{Rules, rules};
use crate::source::Span;
use crate::syntax::legacy::Node;
use crate::wording::code;

#[derive(Clone, Copy)]
pub enum Reference<'a> {
    Variable(&'a str),
    Local(&'a str),
    Output {
        call: &'a str,
        name: &'a str,
    },
    Resource(Attribute<'a>),
    /// These hold what follows the first dot.
    Count(&'a str),

    Path(&'a str),
    Terraform(&'a str),
    Itself,
    /// It has no dot.
    Word(&'a str),
}

#[derive(Clone, Copy)]
pub struct Attribute<'a> {
    /// `a_b.c`, `data.a_b.c`
    pub resource: &'a str,
    pub instances: Instances,
    /// `id`, `tags.Name`
    pub path: &'a str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Instances {
    Sole,
    At(usize),
    All,
}

/// A reference, and where it is written.
#[derive(Clone, Copy)]
pub struct Mention<'a> {
    pub reference: Reference<'a>,
    pub span: Span,
}

/// Every name in a value. A string or a name that cannot be read is an error even where it is never evaluated.
pub fn mentions<'a>(node: &'a Node, rules: &Rules) -> Result<Vec<Mention<'a>>, Diagnostic> {
    let mut found = Vec::new();
    for template in node.templates() {
        for name in crate::eval::references(template.as_ref().map_err(|problem| *problem.clone())?, &|| false) {
            let reference = Reference::parse(name.root, rules).map_err(|problem| problem.at(name.span))?;
            found.push(Mention { reference, span: name.span });
        }
    }
    Ok(found)
}

/// Of `a_b.c` or `data.a_b.c`, which 0.11 writes as one word.
pub fn resource_name(written: &str) -> Option<Name> {
    let (mode, rest) = written.strip_prefix("data.").map_or((Mode::Managed, written), |rest| (Mode::Data, rest));
    rest.split_once('.').map(|(ty, name)| Name::Resource(mode, ty.into(), name.into()))
}

impl<'a> Reference<'a> {
    /// What it names in its own module.
    pub fn name(self) -> Option<Name> {
        match self {
            Reference::Variable(name) => Some(Name::Variable(name.into())),
            Reference::Local(name) => Some(Name::Local(name.into())),
            Reference::Output { call, .. } => Some(Name::Module(call.into())),
            Reference::Resource(attribute) => resource_name(attribute.resource),
            Reference::Count(name) => Some(Name::BuiltIn("count", name.into())),
            _ => None,
        }
    }

    pub fn parse(name: &'a str, rules: &Rules) -> Result<Reference<'a>, Diagnostic> {
        let Some((root, rest)) = name.split_once('.') else { return Ok(Reference::Word(name)) };
        match (root, rest.split_once('.')) {
            ("count", _) => Ok(Reference::Count(rest)),
            ("self", _) => Ok(Reference::Itself),
            ("path", _) => Ok(Reference::Path(rest)),
            ("terraform", _) => Ok(Reference::Terraform(rest)),
            ("var", None | Some((_, ""))) => Ok(Reference::Variable(rest.trim_end_matches('.'))),
            ("local", None) => Ok(Reference::Local(rest)),
            ("var" | "local", Some((value, key))) => {
                rules.cite(&rules::GENERAL_TRAVERSAL);
                let key = key.split('.').next().unwrap_or(key);
                let index = if key.parse::<usize>().is_ok() { key.to_owned() } else { format!("\"{key}\"") };
                let problem =
                    Diagnostic::error("Invalid dot index", "Terraform 0.11 cannot look inside a value with a dot.");
                Err(match key {
                    "*" => problem.hint("It can only splat a resource."),
                    _ => problem.hint(format!("Write {}.", code(format!("{root}.{value}[{index}]")))),
                })
            }
            ("module", Some((call, name))) => Ok(Reference::Output { call, name }),
            ("module", None) => Err(incomplete("Module variables must be three parts", name, "an output")),
            _ => Attribute::parse(name, if root == "data" { 3 } else { 2 }).map(Reference::Resource).ok_or_else(|| {
                if root == "each" {
                    return Diagnostic::error(
                        "Resource variables must be three parts",
                        "Terraform 0.11 has no `for_each`.",
                    )
                    .hint("Use `count`, and pick from a list with `count.index`.");
                }
                rules.cite(&rules::RESOURCE_IS_OBJECT);
                let title = if root == "data" {
                    "Data variables must be four parts"
                } else {
                    "Resource variables must be three parts"
                };
                incomplete(title, name, "an attribute")
            }),
        }
    }
}

fn incomplete(title: &'static str, name: &str, missing: &str) -> Diagnostic {
    Diagnostic::error(title, format!("{} is not a value in Terraform 0.11.", code(name)))
        .hint(format!("Put a dot and the name of {missing} after it."))
}

impl<'a> Attribute<'a> {
    fn parse(name: &'a str, words_in_address: usize) -> Option<Attribute<'a>> {
        let (dot, _) = name.match_indices('.').nth(words_in_address - 1)?;
        let (resource, rest) = (&name[..dot], &name[dot + 1..]);
        let (instances, path) = match rest.split_once('.') {
            Some(("*", path)) => (Instances::All, path),
            Some((index, path)) => index.parse().map_or((Instances::Sole, rest), |index| (Instances::At(index), path)),
            None => (Instances::Sole, rest),
        };
        Some(Attribute { resource, instances, path })
    }

    /// `a_b.c.count` is the number of instances.
    pub fn is_count(&self) -> bool {
        self.path == "count" && self.instances != Instances::All
    }
}
