//! Resolves a program's structured control flow into positions.

use super::{Action, Bytecode, Op, Pause};
use crate::ir::{Cell, Instruction, Operation, Primitive, Program};
use alloc::{vec, vec::Vec};

/// A program that yields pauses once after its set-up, so that it can be closed before its first pull.
pub fn assemble(program: &Program) -> Bytecode {
    let pause_after_setup = program.yields.then_some(Instruction::Yield(Cell::UNDEFINED));
    let code: Vec<&Instruction> =
        program.setup.iter().chain(&pause_after_setup).chain(&program.body).collect();
    let flow = Flow::of(&code);
    let body = flow.position_of(code.len() - program.body.len());

    let mut ops = Vec::new();
    for (index, instruction) in code.iter().enumerate() {
        let following = flow.position_of(index + 1);
        let mut emit = |action, next: Option<[u32; 2]>| {
            ops.push(Op { action, next: next.unwrap_or([ops.len() as u32 + 1; 2]) });
        };
        let copy = |target, value| Action::apply(target, Operation::new(Primitive::Value, &[value]));
        match **instruction {
            Instruction::Set(target, operation) => {
                emit(Action::apply(target, operation), Some([following; 2]))
            }
            Instruction::Run(operation) => {
                emit(Action::apply(Cell::EXCHANGE, operation), Some([following; 2]))
            }
            Instruction::Record(target, ref fields) => {
                emit(Action::apply(target, Operation::new(Primitive::NewRecord, &[])), None);
                for &(name, value) in fields {
                    emit(
                        Action::apply(
                            Cell::EXCHANGE,
                            Operation::new(Primitive::Define, &[target, name, value]),
                        ),
                        None,
                    );
                }
                if let Some(last) = ops.last_mut() {
                    last.next = [following; 2];
                }
            }
            Instruction::If(operation, expected) => {
                let mut next = [flow.position_of(flow.ends[index]); 2];
                next[usize::from(expected)] = following;
                emit(Action::apply(Cell::EXCHANGE, operation), Some(next));
            }
            Instruction::Await(cell) => {
                emit(copy(Cell::EXCHANGE, cell), None);
                emit(Action::Pause(Pause::Awaiting), None);
                emit(copy(cell, Cell::EXCHANGE), Some([following; 2]));
            }
            Instruction::Yield(cell) => {
                emit(copy(Cell::EXCHANGE, cell), None);
                emit(Action::Pause(Pause::Yielded), Some([body; 2]));
            }
            Instruction::Return(cell) => {
                emit(copy(Cell::EXCHANGE, cell), None);
                emit(Action::Pause(Pause::Returned), None);
            }
            Instruction::Block(_) | Instruction::Loop(_) | Instruction::End | Instruction::Jump(_) => {}
        }
    }
    Bytecode { ops }
}

/// Where control goes from each instruction.
struct Flow {
    /// For an instruction that opens a scope, the index of its `End`.
    ends: Vec<usize>,
    /// For an instruction that only passes control on, the index that it passes it to.
    forwards: Vec<Option<usize>>,
    /// The position of each instruction's first op, and then the count of ops.
    positions: Vec<u32>,
}

impl Flow {
    fn of(code: &[&Instruction]) -> Self {
        let mut flow = Flow { ends: vec![0; code.len()], forwards: Vec::new(), positions: vec![0] };
        let mut open = Vec::new();
        let mut targets = Vec::new();
        for (index, instruction) in code.iter().enumerate().rev() {
            match instruction {
                Instruction::End => open.push(index),
                Instruction::If(..) => flow.ends[index] = open.pop().unwrap_or(index),
                Instruction::Block(label) => targets.push((*label, open.pop().unwrap_or(index))),
                Instruction::Loop(label) => targets.push((*label, open.pop().map_or(index, |_| index))),
                _ => {}
            }
        }
        for (index, instruction) in code.iter().enumerate() {
            let (forward, ops) = match instruction {
                Instruction::Block(_) | Instruction::Loop(_) | Instruction::End => (Some(index + 1), 0),
                Instruction::Jump(label) => {
                    (targets.iter().find(|(to, _)| to == label).map(|(_, at)| *at), 0)
                }
                Instruction::Set(..) | Instruction::Run(_) | Instruction::If(..) => (None, 1),
                Instruction::Yield(_) | Instruction::Return(_) => (None, 2),
                Instruction::Await(_) => (None, 3),
                Instruction::Record(_, fields) => (None, 1 + fields.len() as u32),
            };
            flow.forwards.push(forward);
            flow.positions.push(flow.positions[index] + ops);
        }
        flow
    }

    /// The first op that runs when control reaches the instruction. Every loop pulls, so none is only jumps.
    fn position_of(&self, mut index: usize) -> u32 {
        while let Some(Some(forward)) = self.forwards.get(index) {
            index = *forward;
        }
        self.positions[index]
    }
}
