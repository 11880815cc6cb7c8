//! A block as the kernels see it, with the tests on text that they leave to their source.

use super::Literals;
use super::table::{Span, Table};
use crate::kernels::{Evaluator, Leaves, Mask, Numbers, Operand, Truth, Values};
use crate::plan::{Expr, Kind, Op};
use core::cmp::Ordering;
use memchr::memmem::Finder;

pub struct Block<'a> {
    pub text: &'a [u8],
    pub table: &'a Table,
    pub literals: &'a Literals,
    pub blank_is_null: bool,
}

#[derive(Clone, Copy)]
enum Texts<'a> {
    Column(&'a [Span]),
    Scalar(&'a [u8]),
}

impl Leaves for Block<'_> {
    fn rows(&self) -> usize {
        self.table.rows()
    }

    fn numbers(&self, leaf: &Expr) -> Numbers<'_> {
        let (operand, present) = match self.table.column(leaf) {
            Some(column) => (Operand::Column(&column.numbers), column.present),
            None => (Operand::Scalar(self.literals.of(leaf).number), Mask::all(self.rows())),
        };
        Numbers { values: Values::Given(operand), present }
    }

    fn truth(&self, condition: &Expr) -> Option<Truth> {
        let (op, rows) = (condition.op, self.rows());
        if matches!(op, Op::And | Op::Or | Op::Not)
            || condition.operands.is_empty()
            || condition.column().is_some()
        {
            return None;
        }
        let members = || self.literals.of(condition.operand(1));
        let Some((left, present)) = self.texts(condition.operand(0)) else {
            return (op == Op::IsIn).then(|| {
                let (members, numbers) =
                    (members(), Evaluator::default().numbers(condition.operand(0), self));
                let operand = numbers.operand();
                Truth::new(Mask::from_fn(rows, |row| members.has_number(operand.at(row))), numbers.present)
            });
        };
        Some(match op {
            Op::IsNull => {
                let blank = Mask::from_fn(rows, |row| self.blank_is_null && self.at(left, row).is_empty());
                Truth::new(blank | Mask::all(rows).without(present), Mask::all(rows))
            }
            Op::IsIn => {
                let members = members();
                Truth::new(Mask::from_fn(rows, |row| members.has_text(self.at(left, row))), present)
            }
            _ => {
                let (right, also_present) = self.texts(condition.operand(1))?;
                Truth::new(self.compare(op, left, right), present & also_present)
            }
        })
    }
}

impl<'a> Block<'a> {
    fn texts(&self, leaf: &Expr) -> Option<(Texts<'a>, Mask)> {
        if leaf.op == Op::Text {
            return Some((Texts::Scalar(&self.literals.of(leaf).text), Mask::all(self.rows())));
        }
        let column = self.table.column(leaf).filter(|column| column.kind == Kind::Text)?;
        Some((Texts::Column(&column.spans), column.present))
    }

    #[inline(always)]
    fn at(&self, texts: Texts<'a>, row: usize) -> &'a [u8] {
        match texts {
            Texts::Column(spans) => spans[row].of(self.text),
            Texts::Scalar(text) => text,
        }
    }

    fn compare(&self, op: Op, left: Texts<'a>, right: Texts<'a>) -> Mask {
        let rows_where = |test: &dyn Fn(&[u8], &[u8]) -> bool| {
            Mask::from_fn(self.rows(), |row| test(self.at(left, row), self.at(right, row)))
        };
        match (op, left, right) {
            (Op::Ne, ..) => Mask::all(self.rows()).without(self.compare(Op::Eq, left, right)),
            (Op::Eq | Op::StartsWith, Texts::Column(spans), Texts::Scalar(wanted)) if wanted.len() <= 8 => {
                self.begin_with_word(spans, wanted, op == Op::Eq)
            }
            (Op::Contains, Texts::Column(spans), Texts::Scalar(needle)) => self.contain(spans, needle),
            (Op::Eq, ..) => rows_where(&|left, right| left == right),
            (Op::StartsWith, ..) => rows_where(&<[u8]>::starts_with),
            (Op::EndsWith, ..) => rows_where(&<[u8]>::ends_with),
            (Op::Contains, ..) => rows_where(&|left, right| memchr::memmem::find(left, right).is_some()),
            (Op::Lt, ..) => rows_where(&|left, right| order_in_utf16(left, right).is_lt()),
            (Op::Lte, ..) => rows_where(&|left, right| order_in_utf16(left, right).is_le()),
            (Op::Gt, ..) => rows_where(&|left, right| order_in_utf16(left, right).is_gt()),
            _ => rows_where(&|left, right| order_in_utf16(left, right).is_ge()),
        }
    }

    /// Short codes are the usual thing to filter by, and this tests them without a branch.
    fn begin_with_word(&self, spans: &[Span], wanted: &[u8], exactly: bool) -> Mask {
        let word = wanted.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
        let (shortest, bits) = (wanted.len() as u32, super::bytes::first_bits(wanted.len() * 8));
        let longest = if exactly { shortest } else { u32::MAX };
        Mask::from_fn(spans.len(), |row| {
            let Span { start, end } = spans[row];
            let found =
                self.text[start as usize..].first_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes));
            (found & bits == word) & (end - start >= shortest) & (end - start <= longest)
        })
    }

    /// One search serves every cell up to its match, as the cells lie in order.
    fn contain(&self, spans: &[Span], needle: &[u8]) -> Mask {
        let finder = Finder::new(needle);
        let text = &self.text[..spans.iter().map(|span| span.end).max().unwrap_or(0) as usize];
        let mut next = None;
        Mask::from_fn(spans.len(), |row| {
            let (start, end) = (spans[row].start as usize, spans[row].end as usize);
            if end - start < needle.len() {
                return false;
            }
            if next.is_none_or(|found| found < start) {
                next = Some(finder.find(&text[start..]).map_or(text.len() + 1, |found| start + found));
            }
            next.is_some_and(|found| found + needle.len() <= end)
        })
    }
}

/// JavaScript puts the astral characters, whose first unit is a surrogate, before those from U+E000.
fn order_in_utf16(left: &[u8], right: &[u8]) -> Ordering {
    let rank = |byte: u8| if matches!(byte, 0xee | 0xef) { byte + 0x10 } else { byte };
    match left.iter().zip(right).find(|(left, right)| left != right) {
        Some((&left, &right)) => rank(left).cmp(&rank(right)),
        None => left.len().cmp(&right.len()),
    }
}
