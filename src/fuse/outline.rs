//! Moves the long branches of an iterator's `next()`, such as opening a source or sorting, into methods of their own.
//! An engine only inlines a short `next()` into the consumer's loop, and only then allocates no result an item.

use super::statements::Printer;
use crate::ir::{Cell, Instruction, Label, Program, Storage};
use alloc::vec::Vec;
use core::ops::Range;

/// In instructions.
const LONG_BRANCH: usize = 12;

pub struct Branch {
    /// What is between its `If` and its `End`.
    inside: Range<usize>,
    /// The labels outside it that it jumps to. Its method tells which by returning the label's number.
    exits: Vec<Label>,
}

/// The outermost long branches that share no temporary with the rest of the body.
pub fn branches(program: &Program) -> Vec<Branch> {
    let (body, mut found, mut start) = (&program.body, Vec::new(), 0);
    while let Some(instruction) = body.get(start) {
        start += 1;
        if !matches!(instruction, Instruction::If(..)) {
            continue;
        }
        let mut depth = 1;
        let length = body[start..].iter().take_while(|instruction| {
            depth += instruction.nesting();
            depth > 0
        });
        let inside = start..start + length.count();
        if inside.len() >= LONG_BRANCH && !shares_temporaries(program, &inside) {
            start = inside.end;
            found.push(Branch { exits: exits(&body[inside.clone()]), inside });
        }
    }
    found
}

fn shares_temporaries(Program { cells, body, .. }: &Program, inside: &Range<usize>) -> bool {
    let has = |code: &[Instruction], cell| code.iter().any(|instruction| instruction.mentions(cell));
    (0..).map(Cell).zip(cells).any(|(cell, storage)| {
        *storage == Storage::Temporary
            && has(&body[inside.clone()], cell)
            && (has(&body[..inside.start], cell) || has(&body[inside.end..], cell))
    })
}

fn exits(code: &[Instruction]) -> Vec<Label> {
    let (mut own, mut exits) = (Vec::new(), Vec::new());
    for instruction in code {
        match *instruction {
            Instruction::Block(label) | Instruction::Loop(label) => own.push(label),
            Instruction::Jump(label) if !own.contains(&label) && !exits.contains(&label) => exits.push(label),
            _ => {}
        }
    }
    exits
}

/// Prints the body with calls in place of the branches.
pub fn body(out: &mut Printer, branches: &[Branch]) {
    let (body, mut printed) = (&out.program.body, 0);
    for Branch { inside, exits } in branches {
        out.statements(&body[printed..inside.start]);
        out.numbered("r=this.branch", inside.start as u32);
        out.write("();");
        for &label in exits {
            out.numbered("if(r===", label.0);
            out.write(")");
            out.statements(&[Instruction::Jump(label)]);
        }
        printed = inside.end;
    }
    out.statements(&body[printed..]);
}

pub fn methods(out: &mut Printer, branches: &[Branch]) {
    for Branch { inside, exits } in branches {
        out.numbered("Run.prototype.branch", inside.start as u32);
        out.write("=function(){");
        out.declare_locals();
        exits.iter().for_each(|&label| out.statements(&[Instruction::Block(label)]));
        out.statements(&out.program.body[inside.clone()]);
        out.write("return 0;");
        for label in exits.iter().rev() {
            out.statements(&[Instruction::End]);
            out.numbered("return ", label.0);
        }
        out.write("};");
    }
}
