//! Functions of numbers. Unlike later releases, 0.11 lets them give NaN.

use super::{Answer, Call, Function};
use crate::functions::float;
use crate::legacy::datum::Datum;
use crate::legacy::datum::Kind::{Float, Int};

pub const FUNCTIONS: &[Function] =
    &[
        Function::new("abs", &[Float], Float, |call| Ok(call[0].as_float().abs().into())),
        Function::new("ceil", &[Float], Int, |call| Ok(float::to_integer(call[0].as_float().ceil()).into())),
        Function::new("floor", &[Float], Int, |call| Ok(float::to_integer(call[0].as_float().floor()).into())),
        Function::new("log", &[Float, Float], Float, |call| {
            Ok(float::logarithm(call[0].as_float(), call[1].as_float()).into())
        }),
        Function::new("max", &[Float], Float, |call| nearest_to(call, f64::INFINITY)).rest(Float),
        Function::new("min", &[Float], Float, |call| nearest_to(call, f64::NEG_INFINITY)).rest(Float),
        Function::new("pow", &[Float, Float], Float, |call| {
            Ok(float::power(call[0].as_float(), call[1].as_float()).into())
        }),
        Function::new("signum", &[Int], Int, |call| Ok(call[0].as_int().signum().into())),
    ];

/// NaN beats every argument but that infinity itself.
fn nearest_to(call: &Call, infinity: f64) -> Answer {
    let floats = || call.arguments.iter().map(Datum::as_float);
    if floats().any(f64::is_nan) && !floats().any(|float| float == infinity) {
        return Ok(f64::NAN.into());
    }
    let numbers = floats().filter(|float| !float.is_nan());
    let nearest = if infinity > 0.0 { numbers.max_by(f64::total_cmp) } else { numbers.min_by(f64::total_cmp) };
    Ok(nearest.unwrap_or(infinity).into())
}
