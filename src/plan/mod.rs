//! The shape of a chain, as the TypeScript facade records it.
//!
//! A plan holds no values. Counts, literals and callbacks are run-time arguments, so every chain of one shape shares
//! one program.

mod expr;
mod kinds;
mod names;
pub mod relational;

use alloc::{string::String, vec::Vec};
pub use expr::{Argument, Expr, Op};
pub use kinds::{Kind, Kinds};
use serde::Serialize;

/// The facade starts a new segment before a chain gets longer than this. That bounds the depth of lowering, and keeps
/// printed loops within what JavaScript engines will optimise.
pub const MAX_STEPS: usize = 136;

#[derive(Clone, Default)]
pub struct Plan {
    /// A source, any operators, then a terminal.
    pub steps: Vec<Step>,
    pub asynchronous: bool,
    /// False leaves the steps as written, and pushes nothing down.
    pub optimize: bool,
    /// The items descend from a CSV's rows, so `isNull` holds for empty text too.
    pub blank_is_null: bool,
    pub offer: Option<Offer>,
}

#[derive(Clone, Default, Serialize)]
pub struct Step {
    /// The name of the method, which selects the step's definition.
    pub name: String,
    /// Where the step stands in the chain as written, which is where a run finds its arguments.
    pub position: usize,
    /// What the step derives from each item. A key that the user left out is [`Op::Item`].
    pub keys: Vec<Expr>,
    /// For a step that makes rows, the name of the field that each key fills.
    pub fields: Vec<String>,
    /// For a sorting step, how many of its first items can matter.
    #[serde(skip)]
    pub keep: Option<Expr>,
    /// What the passes did to the step, for `explain()`.
    #[serde(skip)]
    pub notes: Vec<String>,
}

/// The one way in which a source says which leading steps it can run itself.
#[derive(Clone, Default)]
pub struct Offer {
    /// What `explain()` calls the place where they run.
    pub place: String,
    /// The names of the steps that it accepts, in any order. Terminals may be among them.
    pub steps: Vec<String>,
    /// Those among them after which it accepts no more.
    pub last: Vec<String>,
    /// What their expressions may be made of.
    pub operations: Option<Vec<Op>>,
    /// The types of its values, if it knows them.
    pub kinds: Option<Kinds>,
    /// Whether it takes either every step, the terminal included, or none.
    pub whole: bool,
    /// It only drops the items that its steps would surely drop, and the engine runs those steps too.
    pub screens: bool,
    /// Its items are flat rows, and it takes what [`relational::allow`] does.
    pub relational: bool,
}

impl Step {
    pub fn is(&self, name: &str) -> bool {
        self.name == name
    }

    /// What the step computes, if it is a terminal that `groupBy` has an aggregate for.
    pub fn statistic(&self) -> Option<Op> {
        Some(match self.name.as_str() {
            "count" => Op::Count,
            "sum" => Op::Sum,
            "average" => Op::Average,
            "min" => Op::Min,
            "max" => Op::Max,
            _ => return None,
        })
    }

    pub fn calls_back(&self) -> bool {
        self.keys.iter().any(|key| key.contains(&|part| part.op == Op::Callback))
    }
}

/// Why a plan cannot be compiled. No input may trap the module.
pub type Invalid = &'static str;
