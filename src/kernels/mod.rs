//! SIMD over blocks of numbers, with results that equal JavaScript's to the bit.
//!
//! The plain kernels know only slices and [`Mask`]s. An [`Evaluator`] computes an expression with them, on the columns
//! that a source gives it. A [`Pipeline`] is a whole chain over a typed array.

mod arithmetic;
mod compact;
mod compare;
mod evaluate;
mod fold;
mod mask;
mod operand;
mod payoff;
mod pipeline;
mod runner;
mod widen;

pub use arithmetic::{Arithmetic, calculate};
pub use compact::compact;
pub use compare::{Comparison, compare, truthy};
pub use evaluate::{Evaluator, Leaves, Numbers, Truth, Values, is_condition, is_numeric};
pub use fold::{max, min, sum};
pub use mask::{Mask, set_bits};
pub use operand::Operand;
pub use pipeline::Pipeline;
pub use runner::Runner;
pub use widen::{Element, Narrow, widen};

/// The most rows that a kernel takes at once. The few columns that an expression keeps alive then fit the first cache.
pub const BLOCK: usize = 1024;
