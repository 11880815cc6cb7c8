//! Tests on 64 bytes at once, which give one bit a byte.

use bytemuck::cast;
use wide::i8x16;

/// Buffers go on for this many bytes after their text, so that a whole [`Lanes`] can be read at any place in it.
pub const SLACK: usize = 64;

/// A byte to look for in a hot loop. V8 would build a constant vector anew at each use.
#[derive(Clone, Copy)]
pub struct Needle(i8x16);

impl Needle {
    pub fn new(byte: u8) -> Self {
        Needle(i8x16::splat(core::hint::black_box(byte) as i8))
    }
}

impl From<u8> for Needle {
    #[inline(always)]
    fn from(byte: u8) -> Self {
        Needle(i8x16::splat(byte as i8))
    }
}

#[derive(Clone, Copy)]
pub struct Lanes([i8x16; 4]);

impl Lanes {
    #[inline(always)]
    pub fn at(padded: &[u8], start: usize) -> Self {
        Self::new(padded[start..].first_chunk().unwrap_or(&[0; SLACK]))
    }

    #[inline(always)]
    pub fn new(bytes: &[u8; SLACK]) -> Self {
        Lanes(cast(*bytes))
    }

    #[inline(always)]
    fn bits(self, test: impl Fn(i8x16) -> i8x16) -> u64 {
        let [a, b, c, d] = self.0.map(|lanes| u64::from(test(lanes).to_bitmask()));
        a | b << 16 | c << 32 | d << 48
    }

    #[inline(always)]
    pub fn equal(self, byte: impl Into<Needle>) -> u64 {
        let Needle(needle) = byte.into();
        self.bits(|lanes| lanes.simd_eq(needle))
    }

    #[inline(always)]
    pub fn either(self, Needle(one): Needle, Needle(other): Needle) -> u64 {
        self.bits(|lanes| lanes.simd_eq(one) | lanes.simd_eq(other))
    }

    /// Quicker than [`Self::equal`].
    #[inline(always)]
    pub fn contains(self, Needle(needle): Needle) -> bool {
        let [a, b, c, d] = self.0.map(|lanes| lanes.simd_eq(needle));
        (a | b | c | d).any()
    }

    #[inline(always)]
    pub fn non_ascii(self) -> u64 {
        self.bits(|lanes| lanes)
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

pub fn is_ascii(text: &[u8]) -> bool {
    let (whole, rest) = text.as_chunks::<SLACK>();
    let all =
        whole.iter().map(Lanes::new).fold(i8x16::ZERO, |all, Lanes([a, b, c, d])| all | (a | b | c | d));
    all.to_bitmask() == 0 && rest.is_ascii()
}

pub fn count_characters(text: &[u8]) -> u64 {
    let (whole, rest) = text.as_chunks::<SLACK>();
    let in_whole: u64 = whole.iter().map(|bytes| u64::from(Lanes::new(bytes).leads().count_ones())).sum();
    in_whole + rest.iter().filter(|&byte| byte & 0xc0 != 0x80).count() as u64
}

/// The offsets of CR and LF from `start` to `end`, or at least `wanted` of them, written into `room`. Lines are so short
/// that memchr would spend its time on starting.
pub fn line_ends<'a>(
    padded: &[u8],
    start: usize,
    end: usize,
    wanted: usize,
    room: &'a mut Vec<u32>,
) -> &'a [u32] {
    room.resize(room.len().max(wanted.min(end - start) + SLACK), 0);
    let (cr, lf) = (Needle::new(b'\r'), Needle::new(b'\n'));
    let (mut at, mut count, room) = (start, 0, &mut room[..]);
    while at < end
        && count < wanted
        && let Some(offsets) = room[count..].first_chunk_mut()
    {
        let found = Lanes::at(padded, at).either(cr, lf) & u64::MAX >> SLACK.saturating_sub(end - at);
        write_offsets::<4, 4>(offsets, at as u32, found);
        count += found.count_ones() as usize;
        at += SLACK;
    }
    &room[..count]
}

/// Writes `at` plus the place of each bit. Writing several at a time, whether or not there are so many, spares branches
/// that could not be predicted.
#[inline(always)]
pub fn write_offsets<const FIRST: usize, const LATER: usize>(
    room: &mut [u32; SLACK],
    at: u32,
    mut bits: u64,
) {
    let mut write = |offsets: &mut [u32]| {
        for offset in offsets {
            *offset = at + bits.trailing_zeros();
            bits &= bits.wrapping_sub(1);
        }
        bits != 0
    };
    const { assert!((SLACK - FIRST).is_multiple_of(LATER)) };
    let (first, rest) = room.split_at_mut(FIRST);
    if write(first) {
        rest.as_chunks_mut::<LATER>().0.iter_mut().all(|later| write(later));
    }
}

/// A CRLF counts at its CR.
pub fn count_line_ends(text: &[u8], after_cr: bool) -> u64 {
    // The counts in a vector's bytes must not overflow.
    const RUN: usize = 31;
    let ends = |byte: u8, after_cr: bool| u64::from(byte == b'\r' || byte == b'\n' && !after_cr);
    let Some((&first, later)) = text.split_first() else { return 0 };
    let (Needle(cr), Needle(lf)) = (Needle::new(b'\r'), Needle::new(b'\n'));
    let (whole, rest) = later.as_chunks::<SLACK>();
    let mut total = ends(first, after_cr);
    for (run, run_before) in whole.chunks(RUN).zip(text.as_chunks().0.chunks(RUN)) {
        let mut counts = i8x16::ZERO;
        for (bytes, before) in run.iter().zip(run_before) {
            let (Lanes(bytes), Lanes(before)) = (Lanes::new(bytes), Lanes::new(before));
            for (bytes, before) in bytes.into_iter().zip(before) {
                counts -= bytes.simd_eq(cr) | bytes.simd_eq(lf) & !before.simd_eq(cr);
            }
        }
        total += counts.to_array().iter().map(|&count| count as u64).sum::<u64>();
    }
    let before_rest = &text[whole.len() * SLACK..];
    total + rest.iter().zip(before_rest).map(|(&byte, &before)| ends(byte, before == b'\r')).sum::<u64>()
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
