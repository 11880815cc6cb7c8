//! Expressions as IR. A condition is true, false or null, as in SQL.

use super::{Item, Lowering};
use crate::ir::{Cell, Constant, Label, Primitive, Primitive::*, Storage};
use crate::plan::{Argument, Expr, Op};
use alloc::string::String;

impl Lowering<'_> {
    /// The run-time value of a literal or callback, which a pass may have moved away from its own step.
    pub fn value_of(&mut self, Argument { position, slot }: Argument) -> Cell {
        let holder = match self.streams.get(position) {
            Some(&stream) => {
                let read = if slot == 1 { SecondArgument } else { FirstArgument };
                self.prepared(Storage::Temporary, read, &[stream])
            }
            None => Cell::TERMINAL_ARGUMENTS[usize::from(slot == 1)],
        };
        if slot < 2 {
            return self.state(holder);
        }
        let index = self.integer(slot as i32 - 2);
        self.state_from(Index, &[holder, index])
    }

    /// The expression's value for the item, with null for a missing field.
    pub fn evaluate(&mut self, expr: &Expr, item: &mut Item) -> Cell {
        let value = self.operand(expr, item);
        // A key that the user left out is the item as it is. `col()` is told from it by the name that the facade gives it.
        let is_read =
            matches!(expr.op, Op::Field | Op::OwnField) || expr.op == Op::Item && !expr.name.is_empty();
        if is_read { self.compute(OrNull, &[value]) } else { value }
    }

    /// Jumps unless the condition is true. The parts of an `and` are tested in turn, as separate filters would be.
    pub fn jump_unless_true(&mut self, condition: &Expr, item: &mut Item, label: Label) {
        for conjunct in condition.conjuncts() {
            let value = self.operand(conjunct, item);
            self.jump_unless(Value, &[value], label);
        }
    }

    /// What error messages call the values of an expression that `method` works on.
    pub fn subject(&mut self, method: &str, expr: &Expr) -> Cell {
        let mut subject = [method, "()"].concat();
        name_fields(expr, &mut subject, &mut 0);
        self.text(&subject)
    }

    /// The expression's value as it is read, so undefined for a missing field.
    pub fn operand(&mut self, expr: &Expr, item: &mut Item) -> Cell {
        let binary = |cx: &mut Self, item: &mut Item, primitive| cx.binary(primitive, expr, item);
        match expr.op {
            Op::Item => item.value,
            Op::Field | Op::OwnField => {
                let (owner, name) = (self.operand(expr.operand(0), item), self.text(&expr.name));
                self.compute(if expr.op == Op::Field { Field } else { OwnField }, &[owner, name])
            }
            Op::Callback => {
                let callback = self.value_of(expr.argument);
                self.call_with_index(callback, item)
            }
            Op::Number => {
                let number = self.value_of(expr.argument);
                self.state_from(Seed, &[number])
            }
            Op::Text | Op::BigInt | Op::Boolean | Op::Date | Op::Other | Op::List => {
                self.value_of(expr.argument)
            }
            Op::One => self.integer(1),
            Op::Count if expr.operands.is_empty() => self.integer(1),
            Op::Eq => binary(self, item, Equal),
            Op::Ne => {
                let equal = binary(self, item, Equal);
                self.compute(Not, &[equal])
            }
            Op::Gt => binary(self, item, Above),
            Op::Gte => binary(self, item, AtLeast),
            Op::Lt => binary(self, item, Below),
            Op::Lte => binary(self, item, AtMost),
            Op::IsIn => binary(self, item, IsMember),
            Op::StartsWith => binary(self, item, StartsWith),
            Op::EndsWith => binary(self, item, EndsWith),
            Op::Contains => binary(self, item, Contains),
            Op::Add => binary(self, item, Plus),
            Op::Sub => binary(self, item, Minus),
            Op::Mul => binary(self, item, Times),
            Op::Div => binary(self, item, Over),
            Op::Mod => binary(self, item, Remainder),
            Op::IsNull | Op::Not => {
                let value = self.operand(expr.operand(0), item);
                let is_null = if self.plan.blank_is_null { IsBlank } else { IsNullish };
                self.compute(if expr.op == Op::Not { Not } else { is_null }, &[value])
            }
            Op::And | Op::Or => self.connective(expr, item),
            Op::Desc | Op::Count | Op::Sum | Op::Average | Op::Min | Op::Max => {
                self.operand(expr.operand(0), item)
            }
        }
    }

    fn binary(&mut self, primitive: Primitive, expr: &Expr, item: &mut Item) -> Cell {
        let [left, right] = [0, 1].map(|side| self.operand(expr.operand(side), item));
        let subject = self.subject(expr.op.name(), expr);
        let calculates = matches!(primitive, Plus | Minus | Times | Over | Remainder);
        let literal_type = self.text(match expr.operand(1).op {
            Op::Number => "number",
            Op::Text if !calculates => "string",
            Op::Boolean if !calculates => "boolean",
            _ => "",
        });
        self.compute(primitive, &[left, right, subject, literal_type])
    }

    /// The first operand that decides ends the evaluation. Without one, a null among them makes the result null.
    fn connective(&mut self, expr: &Expr, item: &mut Item) -> Cell {
        let (decisive, otherwise) = (self.boolean(expr.op == Op::Or), self.boolean(expr.op == Op::And));
        let (result, null) = (self.compute(Value, &[otherwise]), self.constant(Constant::Null));
        self.block(|cx, decided| {
            for operand in &expr.operands {
                let value = cx.operand(operand, item);
                let truth = cx.compute(Truth, &[value]);
                cx.when(Same, &[truth, decisive], |cx| {
                    cx.copy(result, decisive);
                    cx.jump(decided);
                });
                cx.when(Same, &[truth, null], |cx| cx.copy(result, null));
            }
        });
        result
    }
}

/// Appends the first two fields that the expression reads.
fn name_fields(expr: &Expr, out: &mut String, named: &mut usize) {
    if !matches!(expr.op, Op::Field | Op::OwnField) {
        expr.operands.iter().for_each(|operand| name_fields(operand, out, named));
    } else if *named < 2 {
        out.extend([if *named == 0 { " on the field \"" } else { " and \"" }, &expr.name, "\""]);
        *named += 1;
    }
}
