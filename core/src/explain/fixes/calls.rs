//! Calls that fail for want of a fallback, or because the function is gone.

use super::site::Site;
use super::{Aim, Candidate};
use crate::syntax::{Expr, ExprKind};

pub fn propose(site: &Site) -> Vec<Candidate> {
    let ExprKind::Call(call) = &site.expr.kind else { return Vec::new() };
    let (written, arguments) = (site.text(site.expr.span), &call.arguments);
    let texts = || arguments.iter().map(|argument| site.text(argument.span)).collect::<Vec<_>>().join(", ");
    let key = |key: &Expr| match key.kind {
        ExprKind::String(_) => site.text(key.span).to_owned(),
        _ => format!("({})", site.text(key.span)),
    };
    let (summary, replacement) = match &*call.name.text {
        "coalesce" if site.fails() => ("Allow for no value at all", format!("try({written}, null)")),
        _ if call.expands => return Vec::new(),
        "coalescelist" if site.fails() => {
            ("End with a list that is never empty", format!("coalescelist({}, [\"\"])", texts()))
        }
        "list" => ("Write the list as a literal", format!("tolist([{}])", texts())),
        "map" if arguments.len() % 2 == 0 => {
            let pairs: Vec<String> =
                arguments.chunks(2).map(|pair| format!("{} = {}", key(&pair[0]), site.text(pair[1].span))).collect();
            ("Write the map as a literal", format!("tomap({{ {} }})", pairs.join(", ")))
        }
        _ => return Vec::new(),
    };
    vec![site.replace(summary, replacement, Aim::Mend)]
}
