//! The back end that interprets a program, for short runs and wherever code generation is forbidden.
//!
//! The cells of a run are a JavaScript array, its frame, and only integers cross to the host. The VM keeps nothing
//! between calls: a suspended run is a frame and a position, both owned by the garbage collector, and a callback may
//! start other runs freely.

mod assemble;
mod dispatcher;

pub use assemble::assemble;
pub use dispatcher::dispatcher_source;

use crate::ir::{Cell, Operation};

/// What the host made of an operation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Falsy,
    Truthy,
    /// The host has kept the exception, which must not unwind through Rust frames.
    Threw,
}

/// Why the VM gave control back. The value concerned is in [`Cell::EXCHANGE`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pause {
    Returned,
    Yielded,
    Awaiting,
    Threw,
}

#[derive(Clone, Copy, Debug)]
enum Action {
    Apply(Cell, Operation),
    Pause(Pause),
}

#[derive(Clone, Copy, Debug)]
struct Op {
    action: Action,
    /// Where to go on after a falsy and after a truthy result. Jumps are resolved into these, and cost nothing.
    next: [u32; 2],
}

pub struct Bytecode {
    ops: Vec<Op>,
}

impl Bytecode {
    /// Runs from `position`, 0 at first, to the next pause. Gives that and the position to resume at.
    #[inline]
    pub fn run(&self, mut position: u32, mut host: impl FnMut(Cell, &Operation) -> Outcome) -> (Pause, u32) {
        while let Some(op) = self.ops.get(position as usize) {
            position = match &op.action {
                Action::Pause(pause) => return (*pause, op.next[0]),
                Action::Apply(target, operation) => match host(*target, operation) {
                    Outcome::Falsy => op.next[0],
                    Outcome::Truthy => op.next[1],
                    Outcome::Threw => return (Pause::Threw, position),
                },
            };
        }
        (Pause::Returned, position)
    }
}
