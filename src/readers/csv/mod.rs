//! CSV.

pub mod cells;
