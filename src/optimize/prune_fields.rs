//! A `select` builds only the fields that later steps read. Ahead of a sort that still saves memory. Elsewhere, rows
//! that no user code sees need not be built at all.

use super::columns::{keeps_items, needed_by};
use crate::plan::Step;
use alloc::vec::Vec;

pub fn run(steps: &mut Vec<Step>) {
    for index in (0..steps.len()).rev() {
        let (head, later) = steps.split_at_mut(index + 1);
        let select = &mut head[index];
        let Some(needed) = needed_by(later).filter(|_| select.is("select")) else { continue };
        let is_sorted = later.iter().take_while(|step| keeps_items(step)).any(|step| step.is("orderBy"));
        if !is_sorted {
            if let Some(reader) = later.iter_mut().find(|step| !keeps_items(step)) {
                reader.notes.push("pruned a select before it".into());
            }
            steps.remove(index);
        } else if needed.len() < select.fields.len() {
            select.keys.retain(|key| needed.contains(&key.name));
            select.fields.retain(|field| needed.contains(field));
            select.notes.push("pruned unused fields".into());
        }
    }
}
