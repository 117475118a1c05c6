//! Calls that fail for want of a fallback, or because the function is gone.

use super::scene::Scene;
use super::{Aim, Candidate};
use crate::syntax::{Expr, ExprKind};

pub fn propose(scene: &Scene) -> Vec<Candidate> {
    let ExprKind::Call(call) = &scene.expr.kind else { return Vec::new() };
    let (written, arguments) = (scene.text(scene.expr.span), &call.arguments);
    let texts = || arguments.iter().map(|argument| scene.text(argument.span)).collect::<Vec<_>>().join(", ");
    let key = |key: &Expr| match key.kind {
        ExprKind::String(_) => scene.text(key.span).to_owned(),
        _ => format!("({})", scene.text(key.span)),
    };
    let (summary, replacement) = match &*call.name.text {
        "coalesce" if scene.fails() => ("Allow for no value at all", format!("try({written}, null)")),
        _ if call.expands => return Vec::new(),
        "coalescelist" if scene.fails() => {
            ("End with a list that is never empty", format!("coalescelist({}, [\"\"])", texts()))
        }
        "list" => ("Write the list as a literal", format!("tolist([{}])", texts())),
        "map" if arguments.len() % 2 == 0 => {
            let pairs: Vec<String> =
                arguments.chunks(2).map(|pair| format!("{} = {}", key(&pair[0]), scene.text(pair[1].span))).collect();
            ("Write the map as a literal", format!("tomap({{ {} }})", pairs.join(", ")))
        }
        _ => return Vec::new(),
    };
    vec![scene.replace(summary, replacement, Aim::Mend)]
}
