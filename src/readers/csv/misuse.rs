//! Catches chains that take a column for numbers or dates although it is not in `types`, and so is text.

use super::cells::{Looks, looks};
use crate::optimize::columns::keeps_items;
use crate::plan::{Expr, Kind, Op};
use crate::readers::fault::excerpt;
use crate::readers::{Code, Fault, Query};

/// How many rows are looked at together, so that one title like `1917` does not make a column numeric.
pub const SAMPLE: usize = 32;

/// The columns without a type that the chain puts in order. Calculating with one is an error.
pub fn ordered_columns(query: &Query) -> Result<Vec<String>, Fault> {
    let mut ordered = Vec::new();
    for step in query.steps() {
        let using = if step.is("orderBy") { Some(Op::Desc) } else { step.statistic() };
        for key in &step.keys {
            visit(key, using, None, query, &mut ordered)?;
        }
        if !keeps_items(step) && !step.is("select") {
            break;
        }
    }
    Ok(ordered)
}

fn visit(
    expr: &Expr,
    using: Option<Op>,
    beside: Option<&Expr>,
    query: &Query,
    ordered: &mut Vec<String>,
) -> Result<(), Fault> {
    let Some(name) = expr.column() else {
        return expr.operands.iter().enumerate().try_for_each(|(index, operand)| {
            visit(operand, Some(expr.op), expr.operands.get(index ^ 1), query, ordered)
        });
    };
    let Some(op) = using.filter(|_| query.kinds.of_column(name).is_none()) else { return Ok(()) };
    let is_ordering = matches!(op, Op::Gt | Op::Gte | Op::Lt | Op::Lte | Op::Desc | Op::Min | Op::Max);
    let other = beside.filter(|_| is_ordering || matches!(op, Op::Eq | Op::Ne | Op::IsIn));
    let wanted = match (op, other.map(|other| (other.op, query.kinds.of(other)))) {
        (Op::Add | Op::Sub | Op::Mul | Op::Div | Op::Mod | Op::Sum | Op::Average, _) => "number",
        (_, Some((_, Some(Kind::Number)))) => "number",
        (_, Some((_, Some(Kind::Date)))) => "date",
        (_, Some((_, Some(Kind::Boolean)))) => "boolean",
        (_, Some((Op::BigInt, _))) => "bigint",
        _ => {
            if is_ordering && !ordered.iter().any(|known| known == name) {
                ordered.push(name.to_owned());
            }
            return Ok(());
        }
    };
    let name = excerpt(name.as_bytes());
    let problem = format!(
        "The column {name} is used as a {wanted}, but it is text, as it is not in types. Pass the reader \
         {{ types: {{ {name}: '{wanted}' }} }}."
    );
    Err(Fault::in_query(Code::UntypedColumn, problem))
}

/// Whether these cells show that their column can be ordered as text. It is open while all are missing.
pub fn is_text<'a>(name: &str, cells: impl Iterator<Item = &'a [u8]>) -> Result<bool, Fault> {
    let (mut texts, mut others, mut example) = (0, 0, None);
    for cell in cells {
        match looks(cell) {
            Looks::Missing => {}
            Looks::Text => texts += 1,
            kind => {
                others += 1;
                example.get_or_insert((cell, if kind == Looks::Date { "date" } else { "number" }));
            }
        }
    }
    let Some((cell, kind)) = example.filter(|_| others >= texts) else { return Ok(texts > 0) };
    let (name, cell) = (excerpt(name.as_bytes()), excerpt(cell));
    let problem = format!(
        "The column {name} holds {kind}s such as {cell}, but it is not in types, so it would be ordered as text. Pass \
         the reader {{ types: {{ {name}: '{kind}' }} }}, or 'string' if that is the order you want."
    );
    Err(Fault::in_query(Code::UntypedColumn, problem))
}
