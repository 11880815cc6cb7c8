//! The back end that prints a program as JavaScript.
//!
//! The text is the body of a function of `h`, the host's helpers, and `p`, where a run reports its work. That
//! function returns the loop, which takes the stream and the terminal's two arguments and gives:
//! - the result, for a synchronous terminal;
//! - an iterator, for `for…of`;
//! - a machine with an asynchronous `step()`, for everything on an asynchronous stream.

mod outline;
mod statements;
mod text;

pub use text::quote;

use crate::ir::{Cell, Instruction, Program, Storage};
use alloc::string::String;
use statements::Printer;

/// `is_long` asks for the form that suits a run so long that an engine optimises it on the way.
pub fn print(program: &Program, is_long: bool) -> String {
    let mut out = Printer::new(program);
    out.write("'use strict';");
    match (program.asynchronous, program.yields) {
        (false, false) => terminal(&mut out, is_long),
        (false, true) => iterator(&mut out),
        (true, _) => machine(&mut out),
    }
    out.finish()
}

/// The `try` is there even with nothing to close. V8's middle tier would otherwise inline a short loop into its caller,
/// where it would stay half optimised until the caller is hot too.
fn terminal(out: &mut Printer, is_long: bool) {
    let program = out.program;
    out.write("return function(c1,c2,c3){");
    out.declare_locals();
    out.statements(&program.setup);
    if is_long && skips_turns(program) {
        out.keep_unboxed(&program.accumulators);
    }
    out.write("try{");
    out.statements(&program.body);
    out.write("}catch(e){h.closeAfterError(");
    out.array(&program.held);
    out.write(",e);throw e}}");
}

/// Whether there is one loop, which is started again from somewhere other than its end. In nested ones V8 boxes anyway.
fn skips_turns(Program { body, .. }: &Program) -> bool {
    let mut loops = body.iter().filter(|instruction| matches!(instruction, Instruction::Loop(_)));
    let (Some(&Instruction::Loop(label)), None) = (loops.next(), loops.next()) else { return false };
    body.iter().filter(|instruction| **instruction == Instruction::Jump(label)).count() > 1
}

/// `next()` builds its result in one place, which lets an engine that inlines it allocate none.
fn iterator(out: &mut Printer) {
    let program = out.program;
    out.keep_in_fields(|_, storage| *storage == Storage::State);
    constructor(out, "h.iteratorPrototype", true);
    let branches = outline::branches(program);
    outline::methods(out, &branches);
    out.write("Run.prototype.next=function(){let value,done=true;if(this.state===0){this.state=1;");
    out.declare_locals();
    out.write("try{exit:{");
    outline::body(out, &branches);
    out.write("}}catch(e){this.abandon(e);throw e}this.state=done?2:0}else this.refuseReentry();return{value,done}};");
    out.write("return(s,a,b)=>new Run(s,a,b)");
}

/// A terminal's `step()` is its whole run, so only what may be closed from outside needs to be in fields.
fn machine(out: &mut Printer) {
    let program = out.program;
    let closable = |cell: Cell| cell == program.reading || program.held.contains(&cell);
    out.keep_in_fields(|cell, storage| closable(cell) || program.yields && *storage == Storage::State);
    constructor(out, "h.machinePrototype", program.yields);
    out.write("Run.prototype.step=async function(){this.state=1;");
    out.declare_locals();
    if !program.yields {
        out.write("const{c1,c2,c3}=this;");
        out.statements(&program.setup);
    }
    out.write("try{");
    out.statements(&program.body);
    out.write("}catch(e){return this.fail(e)}};Run.prototype.reading=function(){return ");
    out.cell(program.reading);
    out.write("};return(s,a,b)=>new Run(s,a,b)");
}

fn constructor(out: &mut Printer, prototype: &str, sets_up: bool) {
    let program = out.program;
    out.write("function Run(c1,c2,c3){this.state=0;");
    if sets_up {
        out.declare_locals();
        out.statements(&program.setup);
    } else {
        out.write("this.c1=c1;this.c2=c2;this.c3=c3");
    }
    out.write("}Run.prototype=Object.create(");
    out.write(prototype);
    out.write(");Run.prototype.held=function(){");
    if sets_up {
        out.report_work();
    }
    out.write("return");
    out.array(&program.held);
    out.write("};");
}
