//! Every numeric element type converts to `f64` exactly, so the other kernels need only that one.

use bytemuck::cast_slice;
use wide::{f64x2, i32x4};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Element {
    Float64,
    Float32,
    Int32,
    Uint32,
    Int16,
    Uint16,
    Int8,
    Uint8,
}

impl Element {
    /// In the order of the codes that JavaScript uses for them.
    pub const ALL: [Element; 8] = {
        use Element::*;
        [Float64, Float32, Int32, Uint32, Int16, Uint16, Int8, Uint8]
    };

    /// Reads the elements from `start` on as numbers, as many as `buffer` holds. They are packed into `memory`, which
    /// is a slice of `f64` only for its alignment. Those that need no widening stay where they are.
    pub(super) fn read<'a>(self, memory: &'a [f64], start: usize, buffer: &'a mut [f64]) -> &'a [f64] {
        match self {
            Element::Float64 => return &memory[start..][..buffer.len()],
            Element::Float32 => widen::<f32>(&cast_slice(memory)[start..], buffer),
            Element::Int32 => widen::<i32>(&cast_slice(memory)[start..], buffer),
            Element::Uint32 => widen::<u32>(&cast_slice(memory)[start..], buffer),
            Element::Int16 => widen::<i16>(&cast_slice(memory)[start..], buffer),
            Element::Uint16 => widen::<u16>(&cast_slice(memory)[start..], buffer),
            Element::Int8 => widen::<i8>(&cast_slice(memory)[start..], buffer),
            Element::Uint8 => widen::<u8>(&cast_slice(memory)[start..], buffer),
        }
        buffer
    }
}

/// An element type. The compiler does not find the SIMD conversions of integers by itself.
pub trait Narrow: Copy + Into<f64> {
    fn widen_pair(pair: [Self; 2]) -> f64x2;
}

impl Narrow for f32 {
    fn widen_pair(pair: [f32; 2]) -> f64x2 {
        pair.map(f64::from).into()
    }
}

impl Narrow for u32 {
    fn widen_pair(pair: [u32; 2]) -> f64x2 {
        // Flipping the top bit takes 2^31 away, which leaves a signed integer.
        let [first, second] = pair.map(u32::cast_signed);
        let lowered = i32x4::from_array([first, second, 0, 0]) ^ i32x4::splat(i32::MIN);
        f64x2::from_i32x4_lower2(lowered) - f64x2::splat(i32::MIN.into())
    }
}

macro_rules! narrow_through_i32 {
    ($($element:ty),*) => {$(
        impl Narrow for $element {
            fn widen_pair([first, second]: [Self; 2]) -> f64x2 {
                f64x2::from_i32x4_lower2(i32x4::from_array([first.into(), second.into(), 0, 0]))
            }
        }
    )*};
}

narrow_through_i32!(i32, i16, u16, i8, u8);

/// Converts as many values as `out` holds.
pub fn widen<T: Narrow>(values: &[T], out: &mut [f64]) {
    let (eights, rest) = values[..out.len()].as_chunks::<8>();
    let (out_eights, out_rest) = out.as_chunks_mut::<8>();
    for (wide, narrow) in out_eights.iter_mut().zip(eights) {
        for (wide, &narrow) in wide.as_chunks_mut().0.iter_mut().zip(narrow.as_chunks().0) {
            *wide = T::widen_pair(narrow).to_array();
        }
    }
    for (wide, &narrow) in out_rest.iter_mut().zip(rest) {
        *wide = narrow.into();
    }
}
