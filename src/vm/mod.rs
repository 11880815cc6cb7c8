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
use alloc::vec::Vec;

/// The host answers an operation with 0 if it was falsy, 1 if it was truthy, or this if it threw. It keeps the
/// exception, which must not unwind through Rust frames.
pub const THREW: u32 = 2;

/// Why the VM gave control back. The value concerned is in [`Cell::EXCHANGE`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pause {
    Returned,
    Yielded,
    Awaiting,
    Threw,
}

/// An operation as the host receives it: the primitive and the target, then the operands, two numbers of 15 bits to a
/// word. Each argument of a crossing has a cost.
pub type Words = [u32; 3];

#[derive(Clone, Copy, Debug)]
enum Action {
    Apply(Words),
    Pause(Pause),
}

impl Action {
    fn apply(target: Cell, Operation { primitive, operands: [a, b, c, d] }: Operation) -> Self {
        Action::Apply([primitive as u32 | target.0 << 15, a.0 | b.0 << 15, c.0 | d.0 << 15])
    }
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
    #[inline(always)]
    pub fn run(&self, mut position: u32, mut host: impl FnMut(&Words) -> u32) -> (Pause, u32) {
        while let Some(op) = self.ops.get(position as usize) {
            position = match &op.action {
                Action::Pause(pause) => return (*pause, op.next[0]),
                Action::Apply(words) => match host(words) {
                    THREW => return (Pause::Threw, position),
                    // No branch here: the host has just paid for predicting this outcome.
                    truthy => op.next[truthy as usize & 1],
                },
            };
        }
        (Pause::Returned, position)
    }
}
