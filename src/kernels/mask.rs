//! A set of a block's rows: those that are selected, those that are not null, or those where a condition holds.

use super::BLOCK;
use core::ops::{BitAnd, BitOr};

/// One bit a row. The bits past a block's last row are always clear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mask {
    words: [u64; BLOCK / 64],
}

impl Mask {
    pub const NONE: Mask = Mask { words: [0; BLOCK / 64] };

    /// Every row of a block of this length.
    pub fn all(rows: usize) -> Mask {
        let mut mask = Mask::NONE;
        mask.words[..rows / 64].fill(u64::MAX);
        if let Some(partial) = mask.words.get_mut(rows / 64) {
            *partial = (1 << (rows % 64)) - 1;
        }
        mask
    }

    pub(super) fn from_bytes(bytes: &[u8; BLOCK / 8]) -> Mask {
        let words = bytes.as_chunks().0;
        Mask { words: core::array::from_fn(|index| u64::from_le_bytes(words[index])) }
    }

    pub(super) fn words(&self) -> &[u64] {
        &self.words
    }

    pub fn insert(&mut self, row: usize) {
        self.words[row / 64] |= 1 << (row % 64);
    }

    pub fn remove(&mut self, row: usize) {
        self.words[row / 64] &= !(1 << (row % 64));
    }

    pub fn from_fn(rows: usize, mut holds: impl FnMut(usize) -> bool) -> Mask {
        let mut mask = Mask::NONE;
        for (start, word) in (0..rows).step_by(64).zip(&mut mask.words) {
            *word =
                (start..rows.min(start + 64)).fold(0, |word, row| word | u64::from(holds(row)) << (row % 64));
        }
        mask
    }

    /// The first `count` rows of this set.
    pub fn first(self, count: usize) -> Mask {
        self.rows().nth(count).map_or(self, |row| self & Mask::all(row))
    }

    pub fn contains(&self, row: usize) -> bool {
        self.words[row / 64] >> (row % 64) & 1 == 1
    }

    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn without(self, other: Mask) -> Mask {
        self.combine(other, |kept, dropped| kept & !dropped)
    }

    /// In ascending order.
    pub fn rows(&self) -> impl Iterator<Item = usize> {
        self.words
            .iter()
            .enumerate()
            .flat_map(|(index, &word)| set_bits(word).map(move |bit| index * 64 + bit))
    }

    fn combine(self, other: Mask, operation: impl Fn(u64, u64) -> u64) -> Mask {
        Mask { words: core::array::from_fn(|index| operation(self.words[index], other.words[index])) }
    }
}

impl BitAnd for Mask {
    type Output = Mask;

    fn bitand(self, other: Mask) -> Mask {
        self.combine(other, u64::bitand)
    }
}

impl BitOr for Mask {
    type Output = Mask;

    fn bitor(self, other: Mask) -> Mask {
        self.combine(other, u64::bitor)
    }
}

/// A loop over these has one branch to mispredict for 64 rows, where testing each row has 64.
pub fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        (word != 0).then(|| {
            let bit = word.trailing_zeros() as usize;
            word &= word - 1;
            bit
        })
    })
}
