//! Gathers the selected rows.

use super::Mask;
use super::mask::set_bits;

/// Copies the selected values to the start of `out`, in order, and tells how many there are.
pub fn compact<T: Copy>(values: &[T], selected: &Mask, out: &mut [T]) -> usize {
    let mut length = 0;
    for (values, &word) in values.chunks(64).zip(selected.words()) {
        let kept = &mut out[length..][..word.count_ones() as usize];
        length += kept.len();
        if kept.len() == values.len() {
            kept.copy_from_slice(values);
        } else {
            for (place, bit) in kept.iter_mut().zip(set_bits(word)) {
                *place = values[bit];
            }
        }
    }
    length
}
