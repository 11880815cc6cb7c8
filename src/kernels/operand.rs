//! Feeds a kernel its two operands, eight rows at a time.

use core::iter::repeat;
use wide::f64x8;

#[derive(Clone, Copy, Debug)]
pub enum Operand<'a> {
    Column(&'a [f64]),
    /// The same number in every row.
    Scalar(f64),
}

impl Operand<'_> {
    pub fn at(self, row: usize) -> f64 {
        match self {
            Operand::Column(values) => values[row],
            Operand::Scalar(value) => value,
        }
    }

    pub(super) fn any(self, rows: usize, test: impl Fn(f64x8) -> f64x8) -> bool {
        let mut found = test(self.tail(rows));
        if let Operand::Column(values) = self {
            found = eights(&values[..rows]).fold(found, |found, lanes| found | test(lanes));
        }
        found.any()
    }

    /// The rows after the last full eight, padded with a number that takes no slow path.
    fn tail(self, rows: usize) -> f64x8 {
        match self {
            Operand::Column(values) => padded(&values[rows - rows % 8..rows], 1.0).into(),
            Operand::Scalar(value) => f64x8::splat(value),
        }
    }
}

pub(super) fn padded<const LENGTH: usize>(values: &[f64], padding: f64) -> [f64; LENGTH] {
    let mut lanes = [padding; LENGTH];
    lanes[..values.len()].copy_from_slice(values);
    lanes
}

fn eights(values: &[f64]) -> impl Iterator<Item = f64x8> {
    values.as_chunks::<8>().0.iter().map(|&lanes| lanes.into())
}

/// Fills `out` with the kernel's result for each full eight of rows, and returns its result for the rest, if any.
/// Each pairing of operands gets a loop of its own, so that a scalar stays in a register.
#[inline(always)]
pub(super) fn zip_eights<T>(
    left: Operand,
    right: Operand,
    rows: usize,
    out: &mut [T],
    kernel: impl Fn(f64x8, f64x8) -> T,
) -> Option<T> {
    let out = &mut out[..rows / 8];
    match (left, right) {
        (Operand::Column(left), Operand::Column(right)) => {
            fill(out, eights(&left[..rows]).zip(eights(&right[..rows])), |(left, right)| kernel(left, right));
        }
        (Operand::Column(left), Operand::Scalar(right)) => {
            fill(out, eights(&left[..rows]), |left| kernel(left, f64x8::splat(right)));
        }
        (Operand::Scalar(left), Operand::Column(right)) => {
            fill(out, eights(&right[..rows]), |right| kernel(f64x8::splat(left), right));
        }
        (Operand::Scalar(left), Operand::Scalar(right)) => {
            fill(out, repeat(f64x8::splat(right)), |right| kernel(f64x8::splat(left), right));
        }
    }
    (!rows.is_multiple_of(8)).then(|| kernel(left.tail(rows), right.tail(rows)))
}

#[inline(always)]
fn fill<I, T>(out: &mut [T], inputs: impl Iterator<Item = I>, kernel: impl Fn(I) -> T) {
    for (result, input) in out.iter_mut().zip(inputs) {
        *result = kernel(input);
    }
}
