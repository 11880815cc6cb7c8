//! The loop IR: what an operator lowers to, and all that a back end needs to know.
//!
//! Code is a flat vector with structured control flow, as in WebAssembly. Values live in cells, and only
//! [primitives](Primitive) compute.

use alloc::{string::String, vec::Vec};

mod builder;
mod primitive;

pub use builder::Builder;
pub use primitive::{Primitive, expand};

/// The VM names a cell in 15 bits.
pub const MAX_CELLS: usize = 1 << 15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell(pub u32);

impl Cell {
    /// Carries results and awaited values between the VM and its driver.
    pub const EXCHANGE: Cell = Cell(0);
    /// The last stream of the chain, through which a run reaches every step's arguments.
    pub const STREAM: Cell = Cell(1);
    pub const TERMINAL_ARGUMENTS: [Cell; 2] = [Cell(2), Cell(3)];
    pub const UNDEFINED: Cell = Cell(4);
}

#[derive(Clone, Debug, PartialEq)]
pub enum Constant {
    Undefined,
    Null,
    Boolean(bool),
    Integer(i32),
    Text(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Storage {
    /// Filled by the caller.
    Parameter,
    Constant(Constant),
    /// Lost at a yield.
    Temporary,
    /// Lasts for the run.
    State,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Label(pub u32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Operation {
    pub primitive: Primitive,
    /// Padded with [`Cell::UNDEFINED`].
    pub operands: [Cell; 4],
}

#[derive(Clone, Debug, PartialEq)]
pub enum Instruction {
    Set(Cell, Operation),
    Run(Operation),
    /// Makes a plain object, from pairs of a text constant and a value.
    Record(Cell, Vec<(Cell, Cell)>),
    /// A jump to a block leaves it.
    Block(Label),
    /// A jump to a loop starts it again. Reaching its end leaves it.
    Loop(Label),
    /// Enters its scope when the operation's truthiness is the given one.
    If(Operation, bool),
    /// Ends the innermost block, loop or `If`.
    End,
    Jump(Label),
    /// Suspends until the cell's thenable settles, and replaces it with its value.
    Await(Cell),
    /// Hands an item to the consumer. The next pull starts the body again.
    Yield(Cell),
    /// Ends the run.
    Return(Cell),
}

impl Instruction {
    /// How it changes the number of open scopes.
    pub fn nesting(&self) -> i32 {
        match self {
            Instruction::Block(_) | Instruction::Loop(_) | Instruction::If(..) => 1,
            Instruction::End => -1,
            _ => 0,
        }
    }

    pub fn mentions(&self, cell: Cell) -> bool {
        match self {
            Instruction::Set(target, operation) => *target == cell || operation.operands.contains(&cell),
            Instruction::Run(operation) | Instruction::If(operation, _) => operation.operands.contains(&cell),
            Instruction::Record(target, fields) => {
                *target == cell || fields.iter().any(|field| field.1 == cell)
            }
            Instruction::Await(own) | Instruction::Yield(own) | Instruction::Return(own) => *own == cell,
            Instruction::Block(_) | Instruction::Loop(_) | Instruction::End | Instruction::Jump(_) => false,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Program {
    pub cells: Vec<Storage>,
    /// Initialises state. It runs no user code and cannot fail.
    pub setup: Vec<Instruction>,
    pub body: Vec<Instruction>,
    /// The clean-up: cells that hold something to close, or undefined, in closing order. A back end closes them when
    /// the body throws or the consumer leaves.
    pub held: Vec<Cell>,
    /// Holds the iterator whose `next()` is being awaited, while its held cell is null. That one is closed if the
    /// consumer leaves, but not if the read fails.
    pub reading: Cell,
    /// Counts the items that the run has handled, which decides its shape's tier.
    pub work: Cell,
    /// State that gathers a result from item to item, and may well be a number.
    pub accumulators: Vec<Cell>,
    pub yields: bool,
    pub asynchronous: bool,
    /// Whether the run may leave part of its source unread.
    pub stops_early: bool,
    /// Whether the run may handle more items than its source has.
    pub expands: bool,
}
