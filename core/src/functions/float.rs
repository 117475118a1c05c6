//! Logarithms and powers of 64-bit floats, wrong in the last digit exactly where the releases are on x86-64.
//!
//! The order of every operation here shows in the result, which is why the platform's own routines will not do.

use std::f64::consts::{FRAC_1_SQRT_2, LOG2_E};

use num_traits::Float;

pub fn logarithm(number: f64, base: f64) -> f64 {
    ln(number) / ln(base)
}

/// The whole part of the exponent is done by repeated squaring, and only the fraction through a logarithm.
pub fn power(base: f64, exponent: f64) -> f64 {
    let is_ordinary = |float: f64| float.is_finite() && float != 0.0;
    let has_no_root = base < 0.0 && exponent.fract() != 0.0;
    if !is_ordinary(base) || !is_ordinary(exponent) || has_no_root || exponent.abs() >= 2f64.powi(63) {
        return base.powf(exponent);
    }
    if exponent.abs() == 0.5 {
        return if exponent > 0.0 { base.sqrt() } else { 1.0 / base.sqrt() };
    }
    let mut whole = exponent.abs() as u64 + u64::from(exponent.abs().fract() > 0.5);
    let fraction = exponent.abs() - whole as f64;
    // Powers of two are counted apart, so that nothing overflows on the way.
    let (mut product, mut twos) = (if fraction == 0.0 { 1.0 } else { exp(fraction * ln(base)) }, 0);
    let (mut square, mut square_twos) = split(base);
    while whole > 0 {
        if square_twos.abs() > 1 << 12 {
            twos += square_twos;
            break;
        }
        if whole % 2 == 1 {
            (product, twos) = (product * square, twos + square_twos);
        }
        let (next, carry) = split(square * square);
        (square, square_twos, whole) = (next, 2 * square_twos + carry, whole / 2);
    }
    if exponent < 0.0 { scale(1.0 / product, -twos) } else { scale(product, twos) }
}

/// Drops the fraction. What does not fit becomes the least integer, whatever its sign.
pub fn to_integer(float: f64) -> i64 {
    if float.abs() < 2f64.powi(63) { float as i64 } else { i64::MIN }
}

/// A fraction of size at least a half and below one, and the power of two that it is multiplied by.
fn split(float: f64) -> (f64, i32) {
    let (mantissa, exponent, sign) = float.integer_decode();
    let bits = mantissa.ilog2() as i32 + 1;
    (f64::from(sign) * mantissa as f64 / 2f64.powi(bits), i32::from(exponent) + bits)
}

/// In two halves, since the power of two may be out of range where the product is not.
fn scale(float: f64, twos: i32) -> f64 {
    let twos = twos.clamp(-2040, 2040);
    float * 2f64.powi(twos / 2) * 2f64.powi(twos - twos / 2)
}

fn ln(float: f64) -> f64 {
    const LN_2: [f64; 2] = [0.693_147_180_369_123_8, 1.908_214_929_270_587_7e-10];
    const ODD: [f64; 4] =
        [0.147_981_986_051_165_86, 0.181_835_721_616_180_5, 0.285_714_287_436_623_9, 0.666_666_666_666_673_5];
    const EVEN: [f64; 3] = [0.153_138_376_992_093_73, 0.222_221_984_321_497_84, 0.399_999_999_994_094_2];
    if float <= 0.0 || !float.is_finite() {
        return float.ln();
    }
    let (offset, twos) = match split(float) {
        (fraction, twos) if fraction < FRAC_1_SQRT_2 => (2.0 * fraction - 1.0, f64::from(twos - 1)),
        (fraction, twos) => (fraction - 1.0, f64::from(twos)),
    };
    let ratio = offset / (2.0 + offset);
    let (second, fourth) = (ratio * ratio, (ratio * ratio) * (ratio * ratio));
    let series = |terms: &[f64]| terms.iter().fold(0.0, |sum, term| term + fourth * sum);
    let (rest, half_square) = (second * series(&ODD) + fourth * series(&EVEN), 0.5 * offset * offset);
    twos * LN_2[0] - ((half_square - (ratio * (half_square + rest) + twos * LN_2[1])) - offset)
}

/// Taylor's series on a sixteenth of what is left after the powers of two, then squared four times.
fn exp(float: f64) -> f64 {
    const LN_2: [f64; 2] = [0.693_147_180_559_663, 2.823_529_056_303_157_7e-13];
    const FACTORIALS: [f64; 8] = [40320.0, 5040.0, 720.0, 120.0, 24.0, 6.0, 2.0, 1.0];
    let twos = (float * LOG2_E).round_ties_even();
    let small = LN_2.iter().fold(float, |left, part| (-twos).mul_add(*part, left)) / 16.0;
    let less_one = small * FACTORIALS.iter().fold(0.0, |sum, factorial| small.mul_add(sum, 1.0 / factorial));
    let less_one = (0..3).fold(less_one, |less_one, _| less_one * (less_one + 2.0));
    scale(less_one.mul_add(less_one + 2.0, 1.0), twos as i32)
}
