//! JavaScript's arithmetic on columns.

use super::Operand;
use super::operand::zip_eights;
use wide::f64x8;

#[derive(Clone, Copy, Debug)]
pub enum Arithmetic {
    Add,
    Sub,
    Mul,
    Div,
    Mod,
}

/// Computes as many rows as `out` has.
pub fn calculate(operation: Arithmetic, left: Operand, right: Operand, out: &mut [f64]) {
    match operation {
        Arithmetic::Add => each_row(left, right, out, |left, right| left + right),
        Arithmetic::Sub => each_row(left, right, out, |left, right| left - right),
        Arithmetic::Mul => each_row(left, right, out, |left, right| left * right),
        Arithmetic::Div => each_row(left, right, out, |left, right| left / right),
        Arithmetic::Mod => remainders(left, right, out),
    }
}

fn each_row(left: Operand, right: Operand, out: &mut [f64], operation: impl Fn(f64x8, f64x8) -> f64x8) {
    let rows = out.len();
    let (eights, rest) = out.as_chunks_mut();
    if let Some(tail) = zip_eights(left, right, rows, eights, |left, right| operation(left, right).to_array())
    {
        rest.copy_from_slice(&tail[..rest.len()]);
    }
}

/// With an integer divisor and both operands below this, every multiple of the divisor near the dividend is exact. The
/// quotient then never rounds up to the next integer, and `dividend - trunc(quotient) * divisor` is exact too.
const EXACT_BELOW: f64 = (1u64 << 52) as f64;

fn remainders(dividends: Operand, divisors: Operand, out: &mut [f64]) {
    let rows = out.len();
    // A NaN dividend gives NaN on either path, so it need not slow its block down.
    let is_large = |values: f64x8| values.abs().simd_ge(f64x8::splat(EXACT_BELOW));
    let is_awkward = |values: f64x8| is_large(values) | !values.trunc().simd_eq(values);
    if dividends.any(rows, is_large) || divisors.any(rows, is_awkward) {
        for (row, result) in out.iter_mut().enumerate() {
            *result = dividends.at(row) % divisors.at(row);
        }
    } else {
        each_row(dividends, divisors, out, |dividend, divisor| {
            // A remainder of zero has the dividend's sign too. Any other has it already.
            (dividend - (dividend / divisor).trunc() * divisor) | (dividend & f64x8::splat(-0.0))
        });
    }
}
