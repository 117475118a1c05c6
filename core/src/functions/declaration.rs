//! Everything there is to say about a function, in one place.

use super::{Answer, Call};
use crate::diagnostic::Diagnostic;
use crate::profile::{Rule, Rules, rules};
use crate::value::Type;
use crate::wording::{code, counted};

pub struct Function {
    pub name: &'static str,
    /// What it does, to follow its name in a sentence: "puts every letter in upper case".
    pub summary: &'static str,
    /// A call that works on its own.
    pub example: &'static str,
    pub parameters: Vec<Parameter>,
    /// Takes any further arguments.
    pub rest: Option<Parameter>,
    pub(super) returns: Returns,
    /// An unknown result is promised not to be null, in releases that make such promises.
    pub(super) never_null: When,
    /// The rule that brought it, if 0.12 does not have it.
    pub since: Option<&'static Rule>,
    pub body: Body,
}

pub(super) enum Returns {
    Always(Type),
    /// Runs even when arguments are unknown, so its errors are found during plan.
    Computed(fn(&Call) -> Answer<Type>),
}

#[derive(Clone, Copy)]
pub enum Body {
    Code(fn(&Call) -> Answer),
    /// It needs its arguments unevaluated, so the evaluator carries it out.
    Form(Form),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Try,
    Can,
    Convert,
}

/// Unless it says otherwise, a null argument is an error, an unknown one makes the result unknown without running the
/// body, and marks are taken off the argument and put on the result.
#[derive(Clone)]
pub struct Parameter {
    pub name: &'static str,
    /// The argument is converted to this first.
    pub ty: Type,
    pub null: When,
    pub unknown: When,
    /// A null or unknown of no type. Otherwise one makes the result an untyped unknown. Only `any` can receive one.
    pub untyped: When,
    pub marked: When,
    /// The marks taken off this argument reach the result even if an unknown keeps the body from running.
    pub(super) marks_survive: When,
    pub(super) instances: Instances,
    pub(super) is_glanced_at: bool,
}

/// In which releases a parameter takes some kind of value.
#[derive(Clone, Copy)]
pub enum When {
    Never,
    Always,
    With(&'static Rule),
    Without(&'static Rule),
    If(fn(&Rules) -> bool),
}

/// How deeply a function looks into its argument, which decides whether it can work with a resource instance.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Instances {
    /// It needs every attribute of the argument itself, but passes elements through.
    InsideOnly,
    Anywhere,
    Nowhere,
}

impl When {
    pub fn holds(self, rules: &Rules) -> bool {
        match self {
            When::Never => false,
            When::Always => true,
            When::With(rule) => rules.has(rule),
            When::Without(rule) => !rules.has(rule),
            When::If(test) => test(rules),
        }
    }
}

impl Parameter {
    pub fn new(name: &'static str, ty: Type) -> Parameter {
        let never = When::Never;
        Parameter {
            name,
            ty,
            null: never,
            unknown: never,
            untyped: never,
            marked: never,
            marks_survive: When::With(&rules::MARKS_UNKNOWN_CALL),
            instances: Instances::InsideOnly,
            is_glanced_at: false,
        }
    }

    pub fn string(name: &'static str) -> Parameter {
        Parameter::new(name, Type::String)
    }

    pub fn number(name: &'static str) -> Parameter {
        Parameter::new(name, Type::Number)
    }

    pub fn any(name: &'static str) -> Parameter {
        Parameter::new(name, Type::Dynamic)
    }

    pub fn null(self, null: When) -> Parameter {
        Parameter { null, ..self }
    }

    pub fn unknown(self, unknown: When) -> Parameter {
        Parameter { unknown, ..self }
    }

    pub fn untyped(self, untyped: When) -> Parameter {
        Parameter { untyped, ..self }
    }

    pub fn marked(self, marked: When) -> Parameter {
        Parameter { marked, ..self }
    }

    pub fn marks_survive(self, marks_survive: When) -> Parameter {
        Parameter { marks_survive, ..self }
    }

    /// The body can deal with an argument that is itself a resource instance.
    pub fn takes_instance(self) -> Parameter {
        Parameter { instances: Instances::Anywhere, ..self }
    }

    /// The body takes no longer for a large collection than for a small one.
    pub fn glanced_at(self) -> Parameter {
        Parameter { is_glanced_at: true, ..self }
    }

    /// The result depends on every attribute at every depth, so an instance anywhere inside needs a value.
    pub fn read_deeply(self) -> Parameter {
        Parameter { instances: Instances::Nowhere, ..self }
    }
}

/// A [`Function`] that still lacks its body. Without the box, each step of each declaration would be code to copy it.
pub struct Declaration(Box<Function>);

impl Function {
    pub fn named(name: &'static str, summary: &'static str, example: &'static str) -> Declaration {
        Declaration(Box::new(Function {
            name,
            summary,
            example,
            parameters: Vec::new(),
            rest: None,
            returns: Returns::Always(Type::Dynamic),
            never_null: When::Always,
            since: None,
            body: Body::Form(Form::Try),
        }))
    }

    /// The index must have passed [`Function::check_arity`].
    pub fn parameter(&self, index: usize) -> &Parameter {
        self.parameters.get(index).or(self.rest.as_ref()).unwrap_or_else(|| &self.parameters[0])
    }

    /// The result's type, unless it depends on the arguments.
    pub fn result_type(&self) -> Option<&Type> {
        if let Returns::Always(ty) = &self.returns { Some(ty) } else { None }
    }

    /// `lookup(map, key, default…)`
    pub fn signature(&self) -> String {
        let rest = self.rest.iter().map(|rest| format!("{}…", rest.name));
        let names: Vec<String> =
            self.parameters.iter().map(|parameter| parameter.name.to_owned()).chain(rest).collect();
        format!("{}({})", self.name, names.join(", "))
    }

    pub fn check_arity(&self, count: usize) -> Result<(), Diagnostic> {
        let title = match self.parameters.len() {
            needed if count < needed => "Not enough function arguments",
            needed if count > needed && self.rest.is_none() => "Too many function arguments",
            _ => return Ok(()),
        };
        let (least, needed) =
            (if self.rest.is_some() { "at least " } else { "" }, counted(self.parameters.len(), "argument"));
        let detail = format!("{} takes {least}{needed}, and was given {count}.", code(self.signature()));
        Err(Diagnostic::error(title, detail).hint(format!("For example {}.", code(self.example))))
    }

    /// An "Invalid function argument" error. The complaint follows "The `text` argument of `upper`".
    pub fn refuse(&self, index: usize, complaint: impl std::fmt::Display) -> Diagnostic {
        let which = match self.parameters.get(index) {
            Some(parameter) => format!("The {} argument", code(parameter.name)),
            None => format!("Argument {}", index + 1),
        };
        Diagnostic::error("Invalid function argument", format!("{which} of {} {complaint}.", code(self.name)))
    }
}

impl Declaration {
    pub fn takes(mut self, parameters: impl IntoIterator<Item = Parameter>) -> Declaration {
        self.0.parameters.extend(parameters);
        self
    }

    pub fn rest(mut self, rest: Parameter) -> Declaration {
        self.0.rest = Some(rest);
        self
    }

    pub fn returns(mut self, ty: Type) -> Declaration {
        self.0.returns = Returns::Always(ty);
        self
    }

    /// The result type depends on the arguments, which may be unknown when this runs.
    pub fn returns_by(mut self, compute: fn(&Call) -> Answer<Type>) -> Declaration {
        self.0.returns = Returns::Computed(compute);
        self
    }

    /// An unknown result carries no promise that it is not null.
    pub fn may_be_null(self) -> Declaration {
        self.never_null(When::Never)
    }

    pub fn never_null(mut self, never_null: When) -> Declaration {
        self.0.never_null = never_null;
        self
    }

    pub fn since(mut self, rule: &'static Rule) -> Declaration {
        self.0.since = Some(rule);
        self
    }

    pub fn body(self, body: fn(&Call) -> Answer) -> Function {
        Function { body: Body::Code(body), ..*self.0 }
    }

    pub fn form(self, form: Form) -> Function {
        Function { body: Body::Form(form), ..*self.0 }
    }
}
