//! The shape of a chain, as the TypeScript facade records it.
//!
//! A plan holds no values. Counts, seeds and callbacks are run-time arguments, so every chain of one shape shares one
//! program.

use serde::Deserialize;

/// The facade starts a new segment before a chain gets longer than this. That bounds the depth of lowering, and keeps
/// printed loops within what JavaScript engines will optimise.
pub const MAX_STEPS: usize = 136;

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Plan {
    /// A source, any operators, then a terminal.
    pub steps: Vec<Step>,
    pub asynchronous: bool,
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Step {
    /// The name of the method, which selects the step's definition.
    pub name: String,
    /// Where the step stands in the chain as written, which is where a run finds its arguments.
    pub position: usize,
    pub keys: Vec<Key>,
}

/// How a step derives a value from an item.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
pub enum Key {
    /// The item itself.
    Item,
    /// The result of the callback that is the step's argument at the key's own position.
    Callback,
}

/// Why a plan cannot be compiled. The facade makes no such plan, but no input may trap the module.
pub type Invalid = &'static str;
