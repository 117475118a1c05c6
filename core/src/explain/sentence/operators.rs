//! Operators and conditionals.

use super::{Telling, bare, equation, telling};
use crate::syntax::{BinaryOp, UnaryOp};
use crate::trace::Step;
use crate::value::{Type, Value};
use crate::wording::code;

pub fn unary(step: &Step, op: UnaryOp) -> Telling {
    let written = format!("{}{}", op.symbol(), bare(&step.inputs[0]));
    match step.output.is_known() {
        true => telling(&written, equation(written.clone(), &step.output)),
        false => telling("the unknown spreads", format!("{} of an unknown is unknown too.", code(op.symbol()))),
    }
}

pub fn binary(step: &Step, op: BinaryOp) -> Telling {
    let (a, b, result) = (&step.inputs[0], &step.inputs[1], &step.output);
    let (symbol, unknown) = (code(op.symbol()), [a, b].into_iter().find(|side| !side.is_wholly_known()));
    let written = format!("{} {} {}", bare(a), op.symbol(), bare(b));
    match (op, unknown) {
        (BinaryOp::And | BinaryOp::Or, Some(_)) => logic(op == BinaryOp::Or, a, b, result, &symbol),
        (BinaryOp::Equal | BinaryOp::NotEqual, _) if result.is_known() && differ_in_type(a, b) => telling(
            "different types",
            format!(
                "{symbol} never converts, and {} is never equal to {}, so this is {}.",
                code(a.ty()),
                code(b.ty()),
                result.code()
            ),
        ),
        (_, Some(unknown)) if result.is_known() => telling(
            "decided by what is known",
            format!("What is known of {} is enough to make this {}.", code(bare(unknown)), result.code()),
        ),
        (BinaryOp::Multiply, Some(_))
            if [a, b]
                .iter()
                .any(|side| side.as_str() == Some("0") || side.as_number().is_some_and(|n| n.is_zero())) =>
        {
            telling(
                "zero times unknown",
                "Arithmetic on an unknown is always unknown, even when the other factor is `0`.",
            )
        }
        _ if !result.is_known() && result.ty() == Type::Bool => telling(
            "comparing an unknown",
            format!("{symbol} could go either way until both sides are known, so the answer is unknown."),
        ),
        _ if !result.is_known() => telling(
            "the unknown spreads",
            format!("{symbol} needs both sides, so with an unknown its result is unknown."),
        ),
        _ => {
            let note = if written.len() <= 24 { written.clone() } else { format!("applies {}", op.symbol()) };
            telling(note, equation(written, result))
        }
    }
}

fn differ_in_type(a: &Value, b: &Value) -> bool {
    a.ty() != b.ty() && !a.is_null() && !b.is_null() && a.as_instance().is_none() && b.as_instance().is_none()
}

fn logic(decisive: bool, a: &Value, b: &Value, result: &Value, symbol: &str) -> Telling {
    let sides = [("left", "right", a, b), ("right", "left", b, a)];
    match sides.into_iter().find(|(_, _, side, _)| side.as_bool() == Some(decisive)) {
        Some((known, other, _, rest)) if result.is_known() => {
            let rest = if rest.stands_in() {
                format!("the error on the {other} does not count")
            } else {
                format!("the unknown on the {other} does not matter")
            };
            telling(
                format!("the {known} side decides"),
                format!("The {known} side is `{decisive}`, which decides {symbol}, so {rest}."),
            )
        }
        Some((known, other, ..)) => telling(
            "needs both sides",
            format!(
                "In this version {symbol} needs both sides, so an unknown {other} side makes the result unknown even though the {known} is `{decisive}`."
            ),
        ),
        None if a.stands_in() || b.stands_in() => telling(
            "the error waits",
            format!("The unknown side might yet decide {symbol}, so the error on the other is put off until apply."),
        ),
        None => telling(
            "the unknown spreads",
            format!("The result of {symbol} depends on the unknown side, so it is unknown."),
        ),
    }
}

pub fn conditional(step: &Step) -> Telling {
    let (test, result) = (&step.inputs[0], step.output.unmarked().code());
    match test.as_bool() {
        Some(truth) if step.output.is_known() || !step.inputs[if truth { 1 } else { 2 }].is_known() => {
            let arm = if truth { "first" } else { "second" };
            telling(
                format!("picks the {arm} arm"),
                format!("The condition is `{truth}`, so the result is the {arm} arm, {result}."),
            )
        }
        Some(_) => telling(
            "the other arm is unknown",
            "In this version an unknown in either arm makes the result unknown, whichever is chosen.",
        ),
        None if step.output.is_known() => {
            telling("the arms agree", format!("The condition is unknown, but both arms agree this far: {result}."))
        }
        None => telling(
            "unknown condition: either arm",
            format!("The condition is unknown, so the result could be either arm, and is {result}."),
        ),
    }
}
