//! Turns numbers into masks.

use super::operand::zip_eights;
use super::{BLOCK, Mask, Operand};
use bytemuck::cast;
use wide::{f64x8, i16x8, i32x8};

#[derive(Clone, Copy, Debug)]
pub enum Comparison {
    Eq,
    Ne,
    Gt,
    Gte,
    Lt,
    Lte,
}

/// As with `===` and its kin, -0 equals 0, and only `Ne` holds for NaN.
pub fn compare(comparison: Comparison, left: Operand, right: Operand, rows: usize) -> Mask {
    match comparison {
        Comparison::Eq => rows_where(left, right, rows, |left, right| left.simd_eq(right)),
        Comparison::Ne => Mask::all(rows).without(compare(Comparison::Eq, left, right, rows)),
        Comparison::Gt => compare(Comparison::Lt, right, left, rows),
        Comparison::Gte => compare(Comparison::Lte, right, left, rows),
        Comparison::Lt => rows_where(left, right, rows, |left, right| left.simd_lt(right)),
        Comparison::Lte => rows_where(left, right, rows, |left, right| left.simd_le(right)),
    }
}

/// The rows that are neither zero nor NaN.
pub fn truthy(values: Operand, rows: usize) -> Mask {
    rows_where(values, Operand::Scalar(0.0), rows, |values, zero| values.abs().simd_gt(zero))
}

fn rows_where(left: Operand, right: Operand, rows: usize, test: impl Fn(f64x8, f64x8) -> f64x8) -> Mask {
    let mut bytes = [0; BLOCK / 8];
    if let Some(tail) = zip_eights(left, right, rows, &mut bytes, |left, right| bits_of(test(left, right))) {
        bytes[rows / 8] = tail & ((1 << (rows % 8)) - 1);
    }
    Mask::from_bytes(&bytes)
}

/// Narrowing the lanes first takes fewer instructions than a bitmask of each pair.
fn bits_of(lanes: f64x8) -> u8 {
    let halves = cast::<_, [i32x8; 2]>(lanes).map(i16x8::from_i32x8_saturate);
    i16x8::from_i32x8_saturate(cast(halves)).to_bitmask() as u8
}
