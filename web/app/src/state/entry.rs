//! What the user has entered in one row of the unknowns panel.

use knownafter_view::{Assumption, Timing};

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub said: Assumption,
    /// The row's type was `string` before anything was entered, as it is for an `id`.
    is_usually_string: bool,
}

#[derive(Clone)]
pub enum Change {
    Type(String),
    Value(String),
    Timing(Timing),
    Sensitive(bool),
}

impl Entry {
    pub fn new(usual_type: &str) -> Entry {
        Entry { said: Assumption::default(), is_usually_string: usual_type == "string" }
    }

    pub fn saying(said: Assumption) -> Entry {
        Entry { said, is_usually_string: false }
    }

    pub fn change(&mut self, change: Change) {
        match change {
            Change::Type(ty) => self.said.ty = ty,
            Change::Value(value) => self.said.value = value,
            Change::Timing(timing) => self.said.timing = timing,
            Change::Sensitive(sensitive) => self.said.sensitive = sensitive,
        }
    }

    pub fn is_blank(&self) -> bool {
        self.said == Assumption::default()
    }

    /// The engine takes unquoted text as a string only if it is told the type, which the row only shows as a hint.
    pub fn assumption(&self) -> Assumption {
        let implies_string = self.is_usually_string && self.said.ty.trim().is_empty();
        Assumption { ty: if implies_string { "string".to_owned() } else { self.said.ty.clone() }, ..self.said.clone() }
    }
}
