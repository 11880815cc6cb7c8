//! Drops the records that the leading filters would surely drop, without an error.
//!
//! Each field gets the type that its filter suggests: text where it is compared with text, and so on. Records whose
//! fields have those types, or are null, are tested as a table. All others survive, for the engine to judge.

use super::Records;
use super::grammar::{Member, find_members};
use super::integers::safe_number;
use crate::kernels::{Evaluator, Mask};
use crate::plan::{Expr, Kind, Kinds, Op, Step};
use crate::readers::filter::Block;
use crate::readers::table::{Column, Span, Table};
use crate::readers::{Literals, Query};

/// Where the values of a column come from.
#[derive(PartialEq)]
struct Probe {
    /// The keys that lead to it. Without any, it is the record.
    path: Vec<String>,
    /// The place of the first key among the names that [`Records`] looks for.
    member: usize,
    /// `None` if it only matters whether it is null.
    kind: Option<Kind>,
}

pub struct Screen {
    /// In terms of the table's columns.
    conditions: Vec<Expr>,
    probes: Vec<Probe>,
    table: Table,
    literals: Literals,
    evaluator: Evaluator,
}

impl Screen {
    /// Adds the fields that it reads to `names`.
    pub fn new(query: &Query, literals: Literals, names: &mut Vec<String>) -> Self {
        let (conditions, probes, table, evaluator) = Default::default();
        let mut screen = Screen { conditions, probes, table, literals, evaluator };
        let filters = query.optimized.pushed_steps().iter().take_while(|step| step.is("where"));
        for condition in filters.flat_map(|filter| Expr::nth(&filter.keys, 0).conjuncts()) {
            let known = screen.probes.len();
            let keys = vec![screen.on_columns(condition, Some(Kind::Boolean), names)];
            let step = Step { name: "where".into(), keys, ..Step::default() };
            let typed =
                screen.table.columns.iter().map(|column| (column.name.clone(), column.kind)).collect();
            // This condition may throw, so no later one may drop a record before it.
            if !(Kinds { bare: false, typed }).allow(&step) {
                screen.probes.truncate(known);
                screen.table.columns.truncate(known);
                break;
            }
            screen.conditions.extend(step.keys);
        }
        screen
    }

    /// The expression with a column in place of each field. `kind` is what it should be, if it is a field itself.
    fn on_columns(&mut self, expr: &Expr, kind: Option<Kind>, names: &mut Vec<String>) -> Expr {
        if let Some(path) = path_of(expr) {
            let member = path.first().map_or(0, |key| place_of(key.clone(), names));
            let index = place_of(Probe { path, member, kind }, &mut self.probes);
            if index == self.table.columns.len() {
                self.table.columns.push(Column::new(index.to_string(), kind.unwrap_or(Kind::Number)));
            }
            return Expr { op: Op::Field, name: index.to_string(), ..Expr::default() };
        }
        let literal = |operand: &Expr| {
            matches!(operand.op, Op::Text | Op::Boolean | Op::List).then(|| Kinds::default().of(operand))?
        };
        let kind = match expr.op {
            Op::IsNull => None,
            Op::And | Op::Or | Op::Not => Some(Kind::Boolean),
            Op::StartsWith | Op::EndsWith | Op::Contains => Some(Kind::Text),
            _ => expr.operands.iter().find_map(literal).or(Some(Kind::Number)),
        };
        let operands = expr.operands.iter().map(|operand| self.on_columns(operand, kind, names)).collect();
        Expr { op: expr.op, name: expr.name.clone(), argument: expr.argument, operands }
    }

    pub fn survivors(&mut self, text: &[u8], records: &Records) -> Mask {
        let rows = records.extents.len();
        let (mut passing, mut doubtful) = (Mask::all(rows), Mask::NONE);
        for (probe, column) in self.probes.iter().zip(&mut self.table.columns) {
            column.present = Mask::NONE;
            column.spans.clear();
            column.spans.resize(rows, Span::default());
            column.numbers.resize(rows, 0.0);
            for row in 0..rows {
                if probe.fill(column, text, records, row).is_none() {
                    doubtful.insert(row);
                }
            }
        }
        self.table.extents.clone_from(&records.extents);
        let block = Block { text, table: &self.table, literals: &self.literals, blank_is_null: false };
        for condition in &self.conditions {
            passing = passing & self.evaluator.truth(condition, &block).holds;
        }
        passing | doubtful
    }
}

impl Probe {
    /// `None` if the value cannot be tested here.
    fn fill(&self, column: &mut Column, text: &[u8], records: &Records, row: usize) -> Option<()> {
        let place = self.find(text, records, row)?;
        match (self.kind, place.of(text)) {
            (_, [] | [b'n', ..]) => return Some(()),
            (None, _) => {}
            (Some(Kind::Text), [b'"', content @ ..]) if !content.contains(&b'\\') => {
                column.spans[row] = Span { start: place.start + 1, end: place.end - 1 };
            }
            (Some(Kind::Boolean), [first @ (b't' | b'f'), ..]) => {
                column.numbers[row] = f64::from(*first == b't')
            }
            (Some(Kind::Number), value) => column.numbers[row] = safe_number(value)?.0,
            _ => return None,
        }
        column.present.insert(row);
        Some(())
    }

    /// Empty if it is missing. Arrays and strings have fields too, such as `length`, which are left to the engine.
    fn find(&self, text: &[u8], records: &Records, row: usize) -> Option<Span> {
        let mut place = records.extents[row];
        for (depth, key) in self.path.chunks(1).enumerate() {
            place = match place.of(text) {
                [] | [b'n', ..] => break,
                [b'{', ..] if depth == 0 => records.members(row)[self.member].value,
                _ => {
                    let mut found = [Member::default()];
                    find_members(&text[..place.end as usize], place.start as usize, key, &mut found)?;
                    found[0].value
                }
            };
        }
        Some(place)
    }
}

fn path_of(expr: &Expr) -> Option<Vec<String>> {
    match expr.op {
        Op::Item => Some(Vec::new()),
        Op::Field | Op::OwnField => {
            let mut path = path_of(expr.operand(0))?;
            path.push(expr.name.clone());
            Some(path)
        }
        _ => None,
    }
}

/// Adds the item unless the list has it.
fn place_of<T: PartialEq>(item: T, list: &mut Vec<T>) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}
