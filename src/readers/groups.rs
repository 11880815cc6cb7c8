//! `groupBy` and the statistics over blocks, with the results of src/terminals/fold.rs.

use super::Batch;
use super::filter::Block;
use super::literals::same_value;
use super::query::Summary;
use super::table::Column;
use crate::kernels::{self, Evaluator, Mask};
use crate::plan::{Kind, Op};
use core::hash::BuildHasher;
use foldhash::fast::FixedState;
use hashbrown::HashTable;

/// What stands in a key before each of its cells, if that is not the length of a text. No text is so long.
const NULL: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Statistic {
    value: f64,
    count: f64,
}

#[derive(Default)]
pub struct Groups {
    table: HashTable<u32>,
    /// The keys of all groups, in order of first appearance. Each cell is a length and that many bytes.
    keys: Vec<u8>,
    key_ends: Vec<usize>,
    /// The numbers in those keys as they first appeared, because -0 and 0 are one key.
    key_numbers: Vec<f64>,
    /// By aggregate and then group.
    statistics: Vec<Vec<Statistic>>,
    group_of_row: Vec<u32>,
    emitted: usize,
    emitted_numbers: usize,
}

impl Groups {
    pub fn new(summary: &Summary) -> Self {
        let mut groups =
            Groups { statistics: vec![Vec::new(); summary.aggregates.len()], ..Groups::default() };
        if summary.is_terminal {
            groups.create(summary);
        }
        groups
    }

    fn create(&mut self, summary: &Summary) {
        self.key_ends.push(self.keys.len());
        for (statistics, aggregate) in self.statistics.iter_mut().zip(&summary.aggregates) {
            let value = match aggregate.op {
                Op::Min => f64::INFINITY,
                Op::Max => f64::NEG_INFINITY,
                _ => 0.0,
            };
            statistics.push(Statistic { value, count: 0.0 });
        }
    }

    pub fn add(&mut self, summary: &Summary, block: &Block, selected: &Mask, evaluator: &mut Evaluator) {
        if !summary.is_terminal {
            let columns: Vec<&Column> =
                summary.keys.iter().filter_map(|key| block.table.column(key)).collect();
            self.group_of_row.resize(block.table.rows(), 0);
            for row in selected.rows() {
                self.group_of_row[row] = self.find(summary, &columns, block, row);
            }
        }
        for (statistics, aggregate) in self.statistics.iter_mut().zip(&summary.aggregates) {
            let numbers = (aggregate.op != Op::Count || !aggregate.operands.is_empty())
                .then(|| evaluator.numbers(aggregate.operand(0), block));
            let rows = numbers.as_ref().map_or(*selected, |numbers| numbers.present & *selected);
            let values = numbers.map(|numbers| evaluator.materialize(numbers.values, block.table.rows()));
            let column = values.as_deref().unwrap_or_default();
            if summary.is_terminal {
                statistics[0].add_all(aggregate.op, column, &rows);
            } else {
                for row in rows.rows() {
                    let value = column.get(row).copied().unwrap_or(0.0);
                    statistics[self.group_of_row[row] as usize].add(aggregate.op, value);
                }
            }
            values.into_iter().for_each(|buffer| evaluator.recycle(kernels::Values::Computed(buffer)));
        }
    }

    /// The row's key is put after the others, and taken off again if it is among them.
    fn find(&mut self, summary: &Summary, columns: &[&Column], block: &Block, row: usize) -> u32 {
        let start = self.keys.len();
        for column in columns {
            if !column.present.contains(row) {
                self.keys.extend_from_slice(&NULL.to_le_bytes());
            } else if column.kind == Kind::Text {
                let cell = column.spans[row].of(block.text);
                self.keys.extend_from_slice(&(cell.len() as u32).to_le_bytes());
                self.keys.extend_from_slice(cell);
            } else {
                self.keys.extend_from_slice(&8_u32.to_le_bytes());
                self.keys.extend_from_slice(&same_value(column.numbers[row]).to_le_bytes());
            }
        }
        let (keys, ends, hasher): (_, _, &FixedState) = (&self.keys, &self.key_ends, &block.literals.hasher);
        let (key, hash) = (&keys[start..], hasher.hash_one(&keys[start..]));
        if let Some(&group) = self.table.find(hash, |&group| key_of(keys, ends, group as usize) == key) {
            self.keys.truncate(start);
            return group;
        }
        let group = ends.len() as u32;
        self.table.insert_unique(hash, group, |&group| hasher.hash_one(key_of(keys, ends, group as usize)));
        let numeric =
            columns.iter().filter(|column| column.kind != Kind::Text && column.present.contains(row));
        self.key_numbers.extend(numeric.map(|column| column.numbers[row]));
        self.create(summary);
        group
    }

    /// Adds the next groups to the batch. A terminal without a result has none.
    pub fn emit(&mut self, summary: &Summary, batch: &mut Batch) {
        while self.emitted < self.key_ends.len() && !batch.is_full() {
            let group = self.emitted;
            self.emitted += 1;
            let results = self.statistics.iter().zip(&summary.aggregates);
            let results = results.map(|(statistics, aggregate)| statistics[group].result(aggregate.op));
            if summary.is_terminal && results.clone().any(|result| result.is_none()) {
                return;
            }
            batch.begin_row(0);
            let (mut key, mut fields) = (key_of(&self.keys, &self.key_ends, group), summary.fields.iter());
            while let (Some((length, rest)), Some((_, kind))) = (key.split_first_chunk(), fields.next()) {
                let length = Some(u32::from_le_bytes(*length)).filter(|length| *length != NULL);
                match length {
                    None if *kind == Kind::Text => batch.push_null(),
                    None => batch.push_number(None),
                    Some(length) if *kind == Kind::Text => batch.push_text(rest, 0, length as usize),
                    Some(_) => {
                        batch.push_number(self.key_numbers[self.emitted_numbers]);
                        self.emitted_numbers += 1;
                    }
                }
                key = &rest[length.unwrap_or(0) as usize..];
            }
            results.for_each(|result| batch.push_number(result));
        }
    }
}

fn key_of<'a>(keys: &'a [u8], ends: &[usize], group: usize) -> &'a [u8] {
    &keys[group.checked_sub(1).map_or(0, |before| ends[before])..ends[group]]
}

impl Statistic {
    fn add_all(&mut self, op: Op, values: &[f64], rows: &Mask) {
        self.count += rows.count() as f64;
        self.value = match op {
            Op::Count => 0.0,
            Op::Min => kernels::min(self.value, values, rows),
            Op::Max => kernels::max(self.value, values, rows),
            _ => kernels::sum(self.value, values, rows),
        };
    }

    #[inline(always)]
    fn add(&mut self, op: Op, value: f64) {
        // As `Math.min`: NaN wins, and -0 is less than 0.
        let least = |a: f64, b: f64| if a.is_nan() || !b.is_nan() && a.total_cmp(&b).is_le() { a } else { b };
        self.count += 1.0;
        self.value = match op {
            Op::Min => least(self.value, value),
            Op::Max => -least(-self.value, -value),
            _ => self.value + value,
        };
    }

    fn result(self, op: Op) -> Option<f64> {
        match op {
            Op::Count => Some(self.count),
            Op::Sum => Some(self.value),
            _ if self.count == 0.0 => None,
            Op::Average => Some(self.value / self.count),
            _ => Some(self.value),
        }
    }
}
