//! The instance in which the expression box is evaluated.

use super::Inputs;
use crate::addr::{Address, Name};
use crate::diagnostic::Diagnostic;
use crate::wording::{code, listed};

const TITLE: &str = "Invalid scope";

impl Inputs {
    /// `None` for the root module.
    pub fn scope(&self) -> Result<Option<Address>, Diagnostic> {
        let text = self.scenario.scope.trim();
        let is_instance = |address: &Address| {
            matches!(address.name(), Name::Module(_) | Name::Resource(..)) && address.path().is_empty()
        };
        let invalid = || {
            Diagnostic::error(TITLE, format!("{} is not an instance of a module or resource.", code(text)))
                .hint("Write its address, such as `module.net[\"eu\"]` or `aws_subnet.private[0]`.")
        };
        (!text.is_empty()).then(|| Address::parse(text).filter(is_instance).ok_or_else(invalid)).transpose()
    }
}

pub fn no_such_block(scope: &Address) -> Diagnostic {
    let detail = format!("There is no {}, or its files are not here.", code(scope.without_keys()));
    Diagnostic::error(TITLE, detail)
}

pub fn no_such_instance(scope: &Address, others: impl Iterator<Item = Address>) -> Diagnostic {
    let others = listed(others.map(code));
    let hint = if others.is_empty() { "It has none at all.".to_owned() } else { format!("Choose among {others}.") };
    Diagnostic::error(TITLE, format!("There is no instance {}.", code(scope))).hint(hint)
}
