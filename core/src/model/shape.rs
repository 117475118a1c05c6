//! Which arguments and blocks each kind of block may hold, and since when.

use super::Loader;
use crate::diagnostic::{Code, Diagnostic, title};
use crate::profile::{Rule, rules};
use crate::source::Span;
use crate::syntax::{Attribute, Block, Body};
use crate::wording::{code, counted, suggestion};

type Since = Option<&'static Rule>;

pub struct Shape {
    /// The subject of a sentence.
    what: &'static str,
    required: &'static [&'static str],
    optional: &'static [(&'static str, Since)],
    /// With the number of labels that each takes.
    blocks: &'static [(&'static str, usize, Since)],
}

pub static FILE: Shape = Shape {
    what: "The top level of a file",
    required: &[],
    optional: &[],
    blocks: &[
        ("terraform", 0, None),
        ("provider", 1, None),
        ("variable", 1, None),
        ("locals", 0, None),
        ("output", 1, None),
        ("module", 1, None),
        ("resource", 2, None),
        ("data", 2, None),
        ("moved", 0, Some(&rules::MOVED_BLOCKS)),
        ("import", 0, Some(&rules::IMPORT_AND_CHECK_BLOCKS)),
        ("check", 1, Some(&rules::IMPORT_AND_CHECK_BLOCKS)),
        ("removed", 0, Some(&rules::REMOVED_BLOCKS)),
        ("ephemeral", 2, Some(&rules::EPHEMERAL_VARIABLES)),
        ("action", 2, Some(&rules::ACTION_PREFIX)),
    ],
};

pub static VARIABLE: Shape = Shape {
    what: "A `variable` block",
    required: &[],
    optional: &[
        ("type", None),
        ("default", None),
        ("description", None),
        ("sensitive", Some(&rules::SENSITIVE_VARIABLES)),
        ("nullable", Some(&rules::OPTIONAL_AND_NULLABLE)),
        ("ephemeral", Some(&rules::EPHEMERAL_VARIABLES)),
        ("deprecated", Some(&rules::DEPRECATED_ARGUMENT)),
        ("const", Some(&rules::CONST_VARIABLES)),
    ],
    blocks: &[("validation", 0, None)],
};

pub static OUTPUT: Shape = Shape {
    what: "An `output` block",
    required: &["value"],
    optional: &[
        ("description", None),
        ("sensitive", None),
        ("depends_on", None),
        ("ephemeral", Some(&rules::EPHEMERAL_VARIABLES)),
        ("deprecated", Some(&rules::DEPRECATED_ARGUMENT)),
        ("type", Some(&rules::OUTPUT_TYPE)),
    ],
    blocks: &[("precondition", 0, Some(&rules::CUSTOM_CONDITIONS))],
};

pub static CONDITION: Shape =
    Shape { what: "This block", required: &["condition", "error_message"], optional: &[], blocks: &[] };

pub static LIFECYCLE: Shape = Shape {
    what: "A `lifecycle` block",
    required: &[],
    optional: &[
        ("create_before_destroy", None),
        ("prevent_destroy", None),
        ("ignore_changes", None),
        ("replace_triggered_by", Some(&rules::CUSTOM_CONDITIONS)),
        ("enabled", Some(&rules::LIFECYCLE_ENABLED)),
    ],
    blocks: &[
        ("precondition", 0, Some(&rules::CUSTOM_CONDITIONS)),
        ("postcondition", 0, Some(&rules::CUSTOM_CONDITIONS)),
        ("action_trigger", 0, Some(&rules::ACTION_PREFIX)),
    ],
};

impl<'a> Loader<'_> {
    /// Reports what does not belong in the body, and gives the blocks that do.
    pub(super) fn check_shape(&mut self, body: &'a Body, shape: &Shape, header: Span) -> Vec<&'a Block> {
        for name in shape.required.iter().filter(|name| body.attribute(name).is_none()) {
            self.refuse(header, "Missing required argument", format!("{} must set {}.", shape.what, code(name)));
        }
        for attribute in body.attributes.iter().filter(|attribute| !shape.required.contains(&&*attribute.name.text)) {
            let names = shape.required.iter().copied().chain(shape.optional.iter().map(|(name, _)| *name));
            let refusal = || unsupported_argument(attribute, shape.what, names);
            match shape.optional.iter().find(|(name, _)| **name == *attribute.name.text) {
                Some((_, since)) => drop(self.check_since(*since, refusal)),
                None => self.problems.push(refusal()),
            }
        }
        body.blocks.iter().filter(|block| self.check_block(block, shape)).collect()
    }

    fn check_block(&mut self, block: &Block, shape: &Shape) -> bool {
        let kind = &*block.kind.text;
        let refusal = || unsupported_block(block, shape.what, shape.blocks.iter().map(|(name, ..)| *name));
        let Some((_, labels, since)) = shape.blocks.iter().find(|(name, ..)| *name == kind) else {
            self.problems.push(refusal());
            return false;
        };
        let title = match block.labels.len() {
            given if given == *labels => return self.check_since(*since, refusal),
            given if given > *labels => title!("Extraneous label for {kind}"),
            0 if *labels == 2 => title!("Missing type for {kind}"),
            _ => title!("Missing name for {kind}"),
        };
        self.refuse(
            block.header(),
            title,
            format!("{} takes {} before its `{{`.", code(kind), counted(*labels, "label")),
        );
        false
    }

    fn check_since(&mut self, since: Since, refusal: impl FnOnce() -> Diagnostic) -> bool {
        let lacking = since.filter(|rule| !self.rules.has(rule));
        self.problems.extend(lacking.map(|rule| refusal().for_lack_of(rule)));
        lacking.is_none()
    }
}

pub fn unsupported_argument<'n>(attribute: &Attribute, what: &str, names: impl Iterator<Item = &'n str>) -> Diagnostic {
    let name = &attribute.name;
    let problem =
        Diagnostic::error(Code::UnsupportedArgument, format!("{what} takes no {} argument.", code(&name.text)))
            .at(name.span);
    let outside = || (what == FILE.what).then(|| "To name a value, put it in a `locals { … }` block.".to_owned());
    Diagnostic { hint: suggestion(&name.text, names).or_else(outside), ..problem }
}

pub fn unsupported_block<'n>(block: &Block, what: &str, names: impl Iterator<Item = &'n str>) -> Diagnostic {
    let problem =
        Diagnostic::error(Code::UnsupportedBlockType, format!("{what} takes no {} block.", code(&block.kind.text)));
    Diagnostic { hint: suggestion(&block.kind.text, names), ..problem.at(block.kind.span) }
}
