//! What has to be said where we read a configuration otherwise than Terraform would.

use crate::run::{Entry, Run};
use crate::wording::{code, listed};

pub fn notices(run: &Run) -> [Option<String>; 2] {
    let names = |names: Vec<String>| Some(listed(names)).filter(|names| !names.is_empty());
    let undeclared = names(run.undeclared.iter().map(code).collect());
    [
        undeclared.map(|names| {
            format!("Terraform would want {names} declared. Here, what is not declared is a value to fill in.")
        }),
        (!run.syntax_errors.is_empty()).then(|| {
            "Terraform would stop at the syntax error. What does not depend on it is shown anyway.".to_owned()
        }),
    ]
}

/// Whether a syntax error keeps an entry from having a result, or from being in the run at all.
pub fn is_broken(run: &Run, entry: Option<&Entry>) -> bool {
    if run.syntax_errors.is_empty() {
        return false;
    }
    // The entry, what failed to read a broken block, and that block.
    let at_fault = std::iter::successors(entry, |entry| run.entry(entry.blocked_by.as_ref()?)).take(3).last();
    at_fault.is_none_or(|entry| entry.problems.iter().any(|problem| run.syntax_errors.contains(problem)))
}

/// Whether syntax errors have left nothing to show.
pub fn is_all_broken(run: &Run) -> bool {
    !run.syntax_errors.is_empty() && run.entries.iter().all(|entry| is_broken(run, Some(entry)))
}
