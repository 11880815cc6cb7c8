//! Divides work among parts of a source: its bytes, and the steps of its chain.

mod cut;
mod split;

pub use cut::cut;
pub use split::{Split, split};
