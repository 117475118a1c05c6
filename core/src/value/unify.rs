//! Finding one type that several can all be converted to.

use std::cmp::Ordering;
use std::mem::discriminant;

use super::{Type, check_convertible};
use crate::profile::{Rules, rules};
use crate::work;

/// `None` if there is no such type, or no types were given.
pub fn unify(types: &[Type], rules: &Rules) -> Option<Type> {
    let mut distinct: Vec<Type> = Vec::new();
    for ty in types {
        if work::is_spent() {
            return None;
        }
        if !distinct.contains(ty) {
            distinct.push(ty.clone());
        }
    }
    if distinct.len() <= 1 {
        return distinct.pop();
    }
    let types = &distinct[..];
    let typed: Vec<&Type> = types.iter().filter(|ty| !ty.is_dynamic()).collect();
    if typed.contains(&&Type::Open) {
        // Without schemas we cannot tell whether an instance clashes with another object, so we let it pass.
        return typed.iter().all(|ty| ty.is_mapping() || **ty == Type::Open).then_some(Type::Open);
    }
    let (first, untyped) = (typed[0], typed.len() < types.len());
    if typed.iter().all(|ty| discriminant(*ty) == discriminant(first)) {
        let structural = match first {
            Type::Tuple(_) | Type::Object(_) => true,
            Type::Map(_) => !untyped || rules.has(&rules::UNIFY_NULL_WITH_STRUCTURE),
            Type::List(_) | Type::Set(_) => rules.has(&rules::UNIFY_NULL_WITH_LIST),
            _ => false,
        };
        if structural {
            return if untyped { Some(Type::Dynamic) } else { alike(types, rules) };
        }
    } else if let Some(collection) = with_literals(types, &typed, rules) {
        return Some(collection);
    }
    let any = |test: fn(&Type) -> bool| types.iter().any(test);
    if any(|ty| matches!(ty, Type::Tuple(_))) && any(|ty| matches!(ty, Type::Object(_))) {
        return None;
    }
    most_general_first(types).into_iter().find(|target| all_convert(types, target, rules)).cloned()
}

fn all_convert(types: &[Type], target: &Type, rules: &Rules) -> bool {
    types.iter().all(|ty| ty == target || (work::spend(1).is_ok() && check_convertible(ty, target, rules).is_ok()))
}

/// Types of one kind unify part by part. Tuples or objects of different shapes become a list or map.
fn alike(types: &[Type], rules: &Rules) -> Option<Type> {
    let first = &types[0];
    let same_shape = types.iter().all(|ty| match (ty, first) {
        (Type::Tuple(a), Type::Tuple(b)) => a.len() == b.len(),
        (Type::Object(a), Type::Object(b)) => a.types.keys().eq(b.types.keys()),
        _ => false,
    });
    if !same_shape {
        return as_collection(types, rules);
    }
    let rows: Vec<Vec<Type>> = types.iter().map(Type::parts).collect();
    let column = |index: usize| unify(&rows.iter().map(|row| row[index].clone()).collect::<Vec<_>>(), rules);
    let parts = (0..rows[0].len()).map(column).collect::<Option<Vec<Type>>>()?;
    let unified = match first {
        Type::Object(attributes) => Type::object(attributes.types.keys().cloned().zip(parts)),
        _ => Type::tuple(parts),
    };
    if all_convert(types, &unified, rules) { Some(unified) } else { as_collection(types, rules) }
}

fn as_collection(types: &[Type], rules: &Rules) -> Option<Type> {
    let element = unify(&types.iter().flat_map(Type::parts).collect::<Vec<_>>(), rules)?;
    let first = types.first()?;
    let collection = if first.is_mapping() { Type::map(element) } else { first.with_element(element) };
    all_convert(types, &collection, rules).then_some(collection)
}

/// Tuples beside lists, or objects beside maps: the literals become a collection first, which then meets the rest.
fn with_literals(types: &[Type], typed: &[&Type], rules: &Rules) -> Option<Type> {
    let lists = typed.iter().all(|ty| matches!(ty, Type::List(_) | Type::Tuple(_)));
    if !(lists || typed.iter().all(|ty| ty.is_mapping())) || !rules.has(&rules::UNIFY_TUPLE_WITH_LIST_DEEPLY) {
        return None;
    }
    let is_literal = |ty: &Type| matches!(ty, Type::Tuple(_) | Type::Object(_));
    let literals = as_collection(&types.iter().filter(|ty| is_literal(ty)).cloned().collect::<Vec<_>>(), rules)?;
    let collections: Vec<Type> = types.iter().map(|ty| if is_literal(ty) { &literals } else { ty }.clone()).collect();
    unify(&collections, rules).filter(|unified| !unified.is_dynamic())
}

/// Each type comes after all that are more general than it, and otherwise stays in order.
fn most_general_first(types: &[Type]) -> Vec<&Type> {
    let (mut waiting, mut ordered): (Vec<&Type>, Vec<&Type>) = (types.iter().collect(), Vec::new());
    loop {
        let is_free = |ty: &&Type| {
            waiting.iter().all(|other| work::spend(1).is_ok() && generality(other, ty) != Ordering::Greater)
        };
        let (free, rest): (Vec<&Type>, Vec<&Type>) = waiting.iter().copied().partition(is_free);
        if free.is_empty() {
            return ordered;
        }
        ordered.extend(free);
        waiting = rest;
    }
}

/// `Greater` if `a` can stand for more values than `b`, and `Equal` where neither can.
fn generality(a: &Type, b: &Type) -> Ordering {
    let part_by_part = || {
        let orders: Vec<Ordering> = a.parts().iter().zip(&b.parts()).map(|(a, b)| generality(a, b)).collect();
        orders.contains(&Ordering::Greater).cmp(&orders.contains(&Ordering::Less))
    };
    let sequence_rank = |ty: &Type| (ty.is_list(), ty.is_set());
    match (a, b) {
        (Type::Dynamic, _) | (_, Type::Dynamic) => b.is_dynamic().cmp(&a.is_dynamic()),
        _ if a.is_primitive() && b.is_primitive() => (*a == Type::String).cmp(&(*b == Type::String)),
        (Type::List(_), Type::List(_)) | (Type::Set(_), Type::Set(_)) | (Type::Map(_), Type::Map(_)) => part_by_part(),
        (Type::Tuple(x), Type::Tuple(y)) if x.len() == y.len() => part_by_part(),
        (Type::Object(x), Type::Object(y)) if x.types.keys().eq(y.types.keys()) => part_by_part(),
        _ if a.is_sequence() && b.is_sequence() => sequence_rank(a).cmp(&sequence_rank(b)),
        (Type::Map(_), Type::Object(_)) => Ordering::Greater,
        (Type::Object(_), Type::Map(_)) => Ordering::Less,
        _ => Ordering::Equal,
    }
}
