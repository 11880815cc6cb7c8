//! Statistics of the selected rows. Each goes on from the result for the blocks before. Counting is [`Mask::count`].

use super::Mask;
use super::mask::set_bits;
use super::operand::padded;
use wide::f64x4;

/// Start from 0. Rounding depends on the order of additions, so they are made one at a time.
pub fn sum(mut total: f64, values: &[f64], selected: &Mask) -> f64 {
    for_each_word(values, selected, |values, word| {
        total = match word {
            u64::MAX => values.iter().fold(total, |total, value| total + value),
            _ => set_bits(word).fold(total, |total, bit| total + values[bit]),
        };
    });
    total
}

/// As `Math.min`. Start from infinity.
pub fn min(least: f64, values: &[f64], selected: &Mask) -> f64 {
    least_of(least, values, selected, |lanes| lanes)
}

/// As `Math.max`. Start from minus infinity.
pub fn max(greatest: f64, values: &[f64], selected: &Mask) -> f64 {
    -least_of(-greatest, values, selected, |lanes| -lanes)
}

/// For each four bits of a mask, lanes of all ones where the bit is set.
static LANE_MASKS: [f64x4; 16] = {
    let mut masks = [f64x4::splat(0.0); 16];
    let mut index = 0;
    while index < 16 * 4 {
        let (bits, lane) = (index / 4, index % 4);
        if bits >> lane & 1 == 1 {
            masks[bits].as_mut_array()[lane] = f64::from_bits(u64::MAX);
        }
        index += 1;
    }
    masks
};

/// The processor's quick minimum is unreliable about NaN and the sign of zero, so both are tracked beside it.
fn least_of(start: f64, values: &[f64], selected: &Mask, orient: impl Fn(f64x4) -> f64x4) -> f64 {
    let mut least = f64x4::splat(start);
    let mut signs = least;
    let mut nans = least.is_nan();
    for_each_word(values, selected, |values, mut word| {
        for &lanes in values.as_chunks::<4>().0 {
            let candidates = LANE_MASKS[word as usize % 16].bitselect(orient(lanes.into()), f64x4::INFINITY);
            least = least.fast_min(candidates);
            signs |= candidates;
            nans |= candidates.is_nan();
            word >>= 4;
        }
    });
    if nans.any() {
        return f64::NAN;
    }
    // The least is negative, or -0, exactly if any value is.
    let sign = if signs.to_array().iter().any(|lane| lane.is_sign_negative()) { -1.0 } else { 1.0 };
    least.to_array().into_iter().fold(f64::INFINITY, f64::min).copysign(sign)
}

/// Visits each 64 rows of which any is selected. Their fixed length spares the visitor its bounds checks.
#[inline(always)]
fn for_each_word(values: &[f64], selected: &Mask, mut visit: impl FnMut(&[f64; 64], u64)) {
    for (values, &word) in values.chunks(64).zip(selected.words()).filter(|(_, word)| **word != 0) {
        let tail;
        let values = match values.try_into() {
            Ok(full) => full,
            Err(_) => {
                tail = padded(values, 0.0);
                &tail
            }
        };
        visit(values, word);
    }
}
