//! Which fields of their items steps read, and which fields those items are known to have.

use crate::plan::{Expr, Step};
use alloc::{string::String, vec::Vec};

/// Steps that hand on the items that they get, and look at them only through their keys.
const PASS_ITEMS_ON: &[&str] = &[
    "where",
    "filter",
    "take",
    "takeWhile",
    "drop",
    "dropWhile",
    "tap",
    "distinct",
    "orderBy",
    "withSignal",
];
/// Steps that use nothing of an item but their keys.
const READ_ONLY_KEYS: &[&str] = &["select", "groupBy", "map", "count", "sum", "average", "min", "max"];

fn is_among(step: &Step, names: &[&str]) -> bool {
    names.contains(&step.name.as_str())
}

/// Whether the step's output is some of its input items.
pub fn keeps_items(step: &Step) -> bool {
    is_among(step, PASS_ITEMS_ON) || is_among(step, &["sort", "tee"])
}

/// The fields that these steps read of the items entering them, unless they use whole items.
pub fn needed_by(steps: &[Step]) -> Option<Vec<String>> {
    let mut columns = Vec::new();
    for step in steps {
        if !step.keys.iter().all(|key| key.collect_columns(&mut columns)) {
            return None;
        }
        if !is_among(step, PASS_ITEMS_ON) {
            return is_among(step, READ_ONLY_KEYS).then_some(columns);
        }
    }
    None
}

/// Every field that these steps name on the items entering them, whatever else they do with those.
pub fn named_by(steps: &[Step]) -> Vec<String> {
    let mut columns = Vec::new();
    let reach = steps.iter().position(|step| !keeps_items(step)).map_or(steps.len(), |last| last + 1);
    for key in steps[..reach].iter().flat_map(|step| &step.keys) {
        Expr::collect_columns(key, &mut columns);
    }
    columns
}

/// After a step that makes rows, any other field is a mistake, and reading it as null would hide that.
pub fn check(steps: &[Step]) -> Result<(), String> {
    for (index, step) in steps.iter().enumerate().filter(|(_, step)| !step.fields.is_empty()) {
        check_against(&step.fields, &["after ", &step.name, "()"].concat(), &steps[index + 1..])?;
    }
    Ok(())
}

/// `place` says where items have these `fields`, as in "after select()".
pub fn check_against(fields: &[String], place: &str, steps: &[Step]) -> Result<(), String> {
    match named_by(steps).iter().find(|name| !fields.contains(name)) {
        Some(unknown) => {
            let known = fields.join("\", \"");
            Err(["There is no field \"", unknown, "\" ", place, ". The fields are \"", &known, "\"."]
                .concat())
        }
        None => Ok(()),
    }
}
