//! A plan as text.

use crate::plan::{Expr, Op, Plan, Step};
use alloc::{string::String, vec::Vec};

/// One line a step, without the terminal. `shown` has the run-time arguments as text, by position and slot.
pub fn explain(plan: &Plan, shown: &[Vec<String>]) -> String {
    let mut writer = Writer { out: String::new(), shown };
    for step in plan.steps.iter().filter(|step| step.position < shown.len()) {
        writer.step(step);
    }
    writer.out
}

/// What stands between the operands, if there are two.
fn infix(op: Op) -> &'static str {
    match op {
        Op::Eq => " = ",
        Op::Ne => " != ",
        Op::Gt => " > ",
        Op::Gte => " >= ",
        Op::Lt => " < ",
        Op::Lte => " <= ",
        Op::IsIn => " in ",
        Op::Add => " + ",
        Op::Sub => " - ",
        Op::Mul => " * ",
        Op::Div => " / ",
        Op::Mod => " % ",
        Op::And => " and ",
        Op::Or => " or ",
        Op::StartsWith => " startsWith ",
        Op::EndsWith => " endsWith ",
        Op::Contains => " contains ",
        _ => "",
    }
}

struct Writer<'shown> {
    out: String,
    shown: &'shown [Vec<String>],
}

impl<'shown> Writer<'shown> {
    fn arguments(&self, position: usize) -> &'shown [String] {
        self.shown.get(position).map_or(&[], Vec::as_slice)
    }

    fn step(&mut self, step: &Step) {
        self.out.extend([if self.out.is_empty() { "" } else { "  ." }, &step.name, "("]);
        let mut separator = "";
        for argument in self.arguments(step.position).iter().take(2).filter(|text| !text.is_empty()) {
            self.out.extend([separator, argument]);
            separator = ", ";
        }
        // A step with a list of arguments shows them inside its keys.
        for (index, key) in step.keys.iter().enumerate() {
            if key.argument.slot >= 2
                || !key.operands.is_empty()
                || !key.name.is_empty()
                || key.op == Op::Count
            {
                self.out.push_str(core::mem::replace(&mut separator, ", "));
                if let Some(field) = step.fields.get(index).filter(|_| key.is_aggregate()) {
                    self.out.extend([field, ": "]);
                }
                self.expr(key);
            }
        }
        self.out.push(')');
        for (index, note) in step.notes.iter().enumerate() {
            self.out.extend([if index == 0 { "  // " } else { "; " }, note]);
            if let Some(keep) = step.keep.as_ref().filter(|_| note == "top-k") {
                self.out.push_str(", keeps ");
                self.expr(keep);
            }
        }
        self.out.push('\n');
    }

    fn expr(&mut self, expr: &Expr) {
        match (expr.op, infix(expr.op)) {
            (Op::Item, _) => self.out.push_str("item"),
            (Op::One, _) => self.out.push('1'),
            (Op::Field | Op::OwnField, _) => {
                if expr.column().is_none() {
                    self.expr(expr.operand(0));
                    self.out.push('.');
                }
                self.field(&expr.name);
            }
            (op, _) if expr.operands.is_empty() && op != Op::Count => {
                let text = self.arguments(expr.argument.position).get(expr.argument.slot);
                self.out.push_str(text.map_or("?", String::as_str));
            }
            (op, "") => {
                self.out.extend([op.name(), "("]);
                expr.operands.iter().for_each(|operand| self.expr(operand));
                self.out.push(')');
            }
            (op, symbol) => {
                for (index, operand) in expr.operands.iter().enumerate() {
                    let is_connective = |op| matches!(op, Op::And | Op::Or);
                    let is_clear = infix(operand.op).is_empty()
                        || is_connective(op) && (operand.op == op || !is_connective(operand.op));
                    self.out.extend([if index == 0 { "" } else { symbol }, if is_clear { "" } else { "(" }]);
                    self.expr(operand);
                    self.out.push_str(if is_clear { "" } else { ")" });
                }
            }
        }
    }

    /// An unusual name is in backquotes, with anything that could break the line escaped.
    fn field(&mut self, name: &str) {
        if !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
            return self.out.push_str(name);
        }
        self.out.push('`');
        for character in name.chars() {
            match character {
                '\0'..' ' | '`' | '\u{2028}' | '\u{2029}' => self.out.extend(character.escape_unicode()),
                _ => self.out.push(character),
            }
        }
        self.out.push('`');
    }
}
