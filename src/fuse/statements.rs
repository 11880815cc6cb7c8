//! Instructions as JavaScript statements.

use super::quote;
use crate::ir::{Cell, Constant, Instruction, Label, Operation, Primitive, Program, Storage, expand};
use alloc::{string::String, string::ToString, vec, vec::Vec};

pub struct Printer<'program> {
    pub program: &'program Program,
    text: String,
    /// Whether each cell is a field of the run's object rather than a local variable.
    fields: Vec<bool>,
    /// The open scopes, each with its label if it is a loop.
    scopes: Vec<Option<Label>>,
    /// The statements that begin every turn of a loop.
    turn: String,
}

fn name(out: &mut String, prefix: &str, number: u32) {
    out.push_str(prefix);
    out.push_str(&number.to_string());
}

impl<'program> Printer<'program> {
    pub fn new(program: &'program Program) -> Self {
        Printer {
            program,
            text: String::new(),
            fields: vec![false; program.cells.len()],
            scopes: Vec::new(),
            turn: String::new(),
        }
    }

    pub fn finish(self) -> String {
        self.text
    }

    pub fn write(&mut self, text: &str) {
        self.text.push_str(text);
    }

    pub fn numbered(&mut self, prefix: &str, number: u32) {
        name(&mut self.text, prefix, number);
    }

    pub fn keep_in_fields(&mut self, is_field: impl Fn(Cell, &Storage) -> bool) {
        for (index, storage) in self.program.cells.iter().enumerate() {
            self.fields[index] = is_field(Cell(index as u32), storage);
        }
    }

    pub fn declare_locals(&mut self) {
        self.write("var r");
        for (index, storage) in self.program.cells.iter().enumerate() {
            if matches!(storage, Storage::Temporary | Storage::State) && !self.fields[index] {
                name(&mut self.text, ",c", index as u32);
            }
        }
        self.write(";");
    }

    /// Code that V8 enters in the middle of a loop boxes a number which some turns skip. Passing the value through an
    /// array changes nothing, and tells V8 its type.
    pub fn keep_unboxed(&mut self, cells: &[Cell]) {
        for cell in cells {
            self.numbered("const b", cell.0);
            self.write("=[0.5];");
            expand("b$0[0]=c$0;c$0=b$0[0];", &mut self.turn, |out, _| name(out, "", cell.0));
        }
    }

    pub fn cell(&mut self, cell: Cell) {
        write_cell(&mut self.text, self.program, &self.fields, cell);
    }

    pub fn array(&mut self, cells: &[Cell]) {
        self.write("[");
        for &cell in cells {
            self.cell(cell);
            self.write(",");
        }
        self.write("]");
    }

    pub fn report_work(&mut self) {
        self.write("p.work=");
        self.cell(self.program.work);
        self.write(";");
    }

    fn operation(&mut self, operation: &Operation) {
        expand(Primitive::TEMPLATES[operation.primitive as usize], &mut self.text, |out, operand| {
            write_cell(out, self.program, &self.fields, operation.operands[operand]);
        });
    }

    pub fn statements(&mut self, code: &[Instruction]) {
        for instruction in code {
            match instruction {
                Instruction::Set(target, operation) => {
                    self.cell(*target);
                    self.write("=");
                    self.operation(operation);
                    self.write(";");
                }
                Instruction::Run(operation) => {
                    self.operation(operation);
                    self.write(";");
                }
                Instruction::Record(target, fields) => self.record(*target, fields),
                Instruction::Block(label) => {
                    self.scopes.push(None);
                    self.numbered("l", label.0);
                    self.write(":{");
                }
                Instruction::Loop(label) => {
                    self.scopes.push(Some(*label));
                    self.numbered("l", label.0);
                    self.write(":for(;;){");
                    self.text.push_str(&self.turn);
                }
                Instruction::If(operation, expected) => {
                    self.scopes.push(None);
                    self.write(if *expected { "if((" } else { "if(!(" });
                    self.operation(operation);
                    self.write(")){");
                }
                Instruction::End => {
                    let ends_loop = self.scopes.pop().flatten().is_some();
                    self.write(if ends_loop { "break}" } else { "}" });
                }
                Instruction::Jump(label) => {
                    let keyword = if self.scopes.contains(&Some(*label)) { "continue l" } else { "break l" };
                    self.numbered(keyword, label.0);
                    self.write(";");
                }
                Instruction::Await(cell) => {
                    self.cell(*cell);
                    self.write("=await ");
                    self.cell(*cell);
                    self.write(";if(this.state===2)return h.ended();");
                }
                Instruction::Yield(cell) => self.hand_over(*cell),
                Instruction::Return(cell) => self.end_run(*cell),
            }
            self.write("\n");
        }
    }

    fn record(&mut self, target: Cell, fields: &[(Cell, Cell)]) {
        self.cell(target);
        self.write("={");
        for &(name, value) in fields {
            // As a plain key, this name would set the prototype.
            let computed = matches!(&self.program.cells[name.0 as usize], Storage::Constant(Constant::Text(text)) if text == "__proto__");
            self.write(if computed { "[" } else { "" });
            self.cell(name);
            self.write(if computed { "]:" } else { ":" });
            self.cell(value);
            self.write(",");
        }
        self.write("};");
    }

    fn hand_over(&mut self, cell: Cell) {
        let (before, after) = match self.program.asynchronous {
            true => ("this.state=0;return{value:", ",done:false};"),
            false => ("value=", ";done=false;break exit;"),
        };
        self.write(before);
        self.cell(cell);
        self.write(after);
    }

    fn end_run(&mut self, result: Cell) {
        self.report_work();
        match (self.program.asynchronous, self.program.yields) {
            (false, true) => {}
            (true, true) => self.write("this.state=2;return h.ended();"),
            (asynchronous, false) => {
                self.write(if asynchronous { "this.state=2;return " } else { "return " });
                self.cell(result);
                self.write(";");
            }
        }
    }
}

fn write_cell(out: &mut String, program: &Program, fields: &[bool], cell: Cell) {
    match &program.cells[cell.0 as usize] {
        Storage::Constant(Constant::Undefined) => out.push_str("undefined"),
        Storage::Constant(Constant::Null) => out.push_str("null"),
        Storage::Constant(Constant::Boolean(value)) => out.push_str(if *value { "true" } else { "false" }),
        Storage::Constant(Constant::Integer(value)) => {
            name(out, if *value < 0 { "(-" } else { "(" }, value.unsigned_abs());
            out.push(')');
        }
        Storage::Constant(Constant::Text(text)) => quote(out, text),
        _ => name(out, if fields[cell.0 as usize] { "this.c" } else { "c" }, cell.0),
    }
}
