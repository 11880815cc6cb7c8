//! What a source of flat rows can compute whatever the types of its columns, which it learns only when a run starts.

use super::{Expr, Op, Step};

pub fn allow(step: &Step) -> bool {
    step.keys.iter().all(|key| match key.op {
        _ if step.is("where") => is_condition(key),
        Op::Count => true,
        Op::Desc | Op::Sum | Op::Average | Op::Min | Op::Max => is_value(key.operand(0)),
        _ => is_value(key),
    })
}

fn is_value(expr: &Expr) -> bool {
    match expr.op {
        Op::Field | Op::OwnField => expr.column().is_some(),
        Op::Number | Op::Text | Op::BigInt | Op::Boolean | Op::Date | Op::List => true,
        // Bigints divide in another way than numbers do.
        Op::Add | Op::Sub | Op::Mul | Op::Div | Op::Mod => {
            expr.operands.iter().all(|operand| operand.op != Op::BigInt && is_value(operand))
        }
        _ => false,
    }
}

fn is_condition(expr: &Expr) -> bool {
    match expr.op {
        Op::And | Op::Or | Op::Not => expr.operands.iter().all(is_condition),
        Op::Eq | Op::Ne | Op::Gt | Op::Gte | Op::Lt | Op::Lte | Op::IsIn | Op::IsNull => {
            expr.operands.iter().all(is_value)
        }
        Op::StartsWith | Op::EndsWith | Op::Contains => expr.operands.iter().all(is_value),
        _ => is_value(expr),
    }
}
