//! Set algebra.

use super::When::{Always, With};
use super::{Answer, Call, Function, Parameter};
use crate::limits;
use crate::profile::rules;
use crate::value::{Refinements, Type, Value, unify};
use crate::work;

const UNLIKE_SETS: &str = "needs sets whose members can share one type";

pub fn functions() -> Vec<Function> {
    let set = |name| Parameter::new(name, Type::set(Type::Dynamic)).read_deeply();
    vec![
        Function::named(
            "setintersection",
            "keeps the members that all the sets have",
            r#"setintersection(["a", "b"], ["b", "c"])"#,
        )
        .takes([set("first")])
        .rest(set("others"))
        .returns_by(shared_set_type)
        .body(|call| filter_first(call, true)),
        Function::named(
            "setsubtract",
            "keeps the members of one set that another lacks",
            r#"setsubtract(["a", "b"], ["b"])"#,
        )
        .takes([set("first"), set("unwanted")])
        .returns_by(shared_set_type)
        .body(|call| filter_first(call, false)),
        Function::named("setunion", "gathers the members of all the sets", r#"setunion(["a", "b"], ["b", "c"])"#)
            .takes([set("first")])
            .rest(set("others"))
            .returns_by(shared_set_type)
            .body(|call| Ok(set_of(call, converted_sets(call)?.iter().flat_map(Value::parts).cloned().collect()))),
        Function::named(
            "setproduct",
            "lists every way to pick one element from each argument",
            r#"setproduct(["a", "b"], [1, 2])"#,
        )
        .rest(Parameter::any("collections").marked(Always).unknown(With(&rules::LENGTH_SURVIVES)))
        .returns_by(product_type)
        .body(product),
    ]
}

fn shared_set_type(call: &Call) -> Answer<Type> {
    let says_nothing = |set: &&Value| set.as_items() == Some(&[]) && set.ty() == Type::set(Type::Dynamic);
    let telling = call.values.iter().filter(|set| !(says_nothing(set) && call.has(&rules::EMPTY_KEEPS_ELEMENT_TYPE)));
    let elements: Vec<Type> = telling.flat_map(|set| set.ty().parts()).collect();
    match unify(&elements, call.rules) {
        Some(element) => Ok(Type::set(element)),
        None if elements.is_empty() => Ok(Type::set(Type::Dynamic)),
        None => Err(call.fail(UNLIKE_SETS)),
    }
}

fn converted_sets(call: &Call) -> Answer<Vec<Value>> {
    let sets = (0..call.values.len()).map(|index| call.converted(index, &call.returns)).collect::<Answer<Vec<_>>>()?;
    // Members of no type leave the result's type open, and then each set keeps its own.
    if sets.iter().any(|set| set.ty() != sets[0].ty()) && sets.iter().all(Value::is_wholly_known) {
        return Err(call.fail(UNLIKE_SETS));
    }
    Ok(sets)
}

fn set_of(call: &Call, members: Vec<Value>) -> Value {
    Value::set(call.returns.element().cloned().unwrap_or(Type::Dynamic), members, call.rules)
}

/// Keeps the members of the first set that each of the others has, or that each lacks.
fn filter_first(call: &Call, wanted: bool) -> Answer {
    let sets = converted_sets(call)?;
    if !sets.iter().all(Value::is_wholly_known) && call.has(&rules::SET_COMPARISON_UNKNOWN) {
        return Ok(call.unknown());
    }
    let stays = |member: &&Value| sets[1..].iter().all(|other| other.has_member(member, call.rules) == wanted);
    Ok(set_of(call, sets[0].parts().filter(stays).cloned().collect()))
}

fn product_type(call: &Call) -> Answer<Type> {
    if call.values.len() < 2 {
        return Err(call.fail("needs at least two collections"));
    }
    let element = |(index, value): (usize, &Value)| match value.ty() {
        Type::Tuple(types) if types.is_empty() => Ok(Type::Dynamic),
        ty if ty.is_sequence() => {
            unify(&ty.parts(), call.rules).ok_or_else(|| call.bad_argument(index, "has elements that share no type"))
        }
        _ => Err(call.must_be("a list, set or tuple", index)),
    };
    let row = Type::tuple(call.values.iter().enumerate().map(element).collect::<Answer<Vec<_>>>()?);
    Ok(if call.values.iter().any(|value| value.ty().is_set()) { Type::set(row) } else { Type::list(row) })
}

fn product(call: &Call) -> Answer {
    if !call.values.iter().all(|value| value.has_known_length(call.rules)) {
        return Ok(unknown_product(call).with_marks(call.outer_marks()));
    }
    let count = call
        .values
        .iter()
        .fold(call.values.len() as u64, |count, value| count.saturating_mul(value.parts().count() as u64));
    if count > limits::VALUE_SIZE {
        return Err(Value::too_large());
    }
    work::spend(count)?;
    let types = call.returns.element().map(Type::parts).unwrap_or_default();
    let mut rows: Vec<Vec<Value>> = if count == 0 { Vec::new() } else { vec![Vec::new()] };
    for (index, (collection, ty)) in call.values.iter().zip(&types).enumerate().filter(|_| count > 0) {
        let choices = collection.parts().map(|choice| choice.convert(ty, call.rules)).collect::<Result<Vec<_>, _>>();
        let choices =
            choices.map_err(|why| call.bad_argument(index, format!("has an element that does not fit: {why}")))?;
        rows = rows
            .iter()
            .flat_map(|row| choices.iter().map(|choice| [&row[..], std::slice::from_ref(choice)].concat()))
            .collect();
    }
    let rows: Vec<Value> = rows.into_iter().map(Value::tuple).collect();
    let row = if rows.is_empty() { Some(Type::tuple(types)) } else { Value::shared_type(&rows) };
    let row = row.ok_or_else(|| call.fail("gives combinations that share no type"))?;
    Ok(if call.returns.is_set() { Value::set(row, rows, call.rules) } else { Value::list(row, rows) }
        .with_marks(call.outer_marks()))
}

/// The length is bounded only while the factors are small.
fn unknown_product(call: &Call) -> Value {
    let longest = |value: &Value| match value.ty() {
        Type::Tuple(types) => Some(types.len()),
        _ => value.refinements().max_length,
    };
    let times = |total: usize, value| {
        longest(value).filter(|length| *length <= 1024).map(|length| total * length).filter(|total| *total <= 2048)
    };
    match call.values.iter().try_fold(1, times) {
        Some(most) if call.has(&rules::LENGTH_SURVIVES) => {
            Value::refined(call.returns.clone(), Refinements::default().length(most.min(1), Some(most)))
        }
        _ => call.unknown(),
    }
}
