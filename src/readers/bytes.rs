//! Tests on 64 bytes at once, which give one bit a byte.

use bytemuck::cast;
use wide::i8x16;

/// Buffers go on for this many bytes after their text, so that a whole [`Lanes`] can be read at any place in it.
pub const SLACK: usize = 64;

#[derive(Clone, Copy)]
pub struct Lanes([i8x16; 4]);

impl Lanes {
    #[inline(always)]
    pub fn at(padded: &[u8], start: usize) -> Self {
        Lanes(cast(*padded[start..].first_chunk::<SLACK>().unwrap_or(&[0; SLACK])))
    }

    #[inline(always)]
    fn bits(self, test: impl Fn(i8x16) -> i8x16) -> u64 {
        let [a, b, c, d] = self.0.map(|lanes| u64::from(test(lanes).to_bitmask()));
        a | b << 16 | c << 32 | d << 48
    }

    #[inline(always)]
    pub fn equal(self, byte: u8) -> u64 {
        self.bits(|lanes| lanes.simd_eq(i8x16::splat(byte as i8)))
    }

    #[inline(always)]
    pub fn line_ends(self) -> u64 {
        self.bits(|lanes| lanes.simd_eq(i8x16::splat(b'\n' as i8)) | lanes.simd_eq(i8x16::splat(b'\r' as i8)))
    }

    /// The first bytes of UTF-8 characters.
    #[inline(always)]
    pub fn leads(self) -> u64 {
        self.bits(|lanes| lanes.simd_gt(i8x16::splat(0xbf_u8 as i8)))
    }

    /// The first bytes of the characters that take two UTF-16 units.
    #[inline(always)]
    pub fn astral_leads(self) -> u64 {
        self.bits(|lanes| (lanes & i8x16::splat(0xf0_u8 as i8)).simd_eq(i8x16::splat(0xf0_u8 as i8)))
    }
}

/// The bits of the first `count` bytes, from 0 to 64.
#[inline(always)]
pub fn first_bits(count: usize) -> u64 {
    u64::MAX.checked_shr((SLACK - count) as u32).unwrap_or(0)
}

/// Each bit becomes the parity of those up to and including it. Applied to quotes, that marks what is inside them.
#[inline(always)]
pub fn parity(bits: u64) -> u64 {
    [1, 2, 4, 8, 16, 32].into_iter().fold(bits, |bits, shift| bits ^ bits << shift)
}
