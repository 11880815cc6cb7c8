//! Rewrites the steps that the workers were given into those for each part, and those that merge the parts' output.
//!
//! They are any number that take one item at a time, and then at most one that needs to see all parts.

use crate::optimize::Optimized;
use crate::optimize::columns::{named_by, needed_by};
use crate::plan::{Expr, Op, Step};
use serde::Serialize;

/// Either list may end with a terminal, whose result is then its one item.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Split {
    pub part: Vec<Step>,
    /// Over the items of all parts, in order.
    pub merge: Vec<Step>,
    /// A part gives far fewer items than it reads.
    pub condenses: bool,
    /// Nothing is merged or left for the caller, so each part's items are final.
    pub is_itemwise: bool,
    /// Steps that the parts do not see name fields of the source.
    pub hides_fields: bool,
}

fn step(name: &str, keys: Vec<Expr>, fields: Vec<String>) -> Step {
    Step { name: name.into(), keys, fields, ..Step::default() }
}

fn column(name: &str) -> Expr {
    Expr { name: name.into(), ..Expr::new(Op::Field, vec![Expr::default()]) }
}

pub fn split(optimized: &Optimized) -> Split {
    let pushed = optimized.pushed_steps();
    let itemwise =
        pushed.iter().take_while(|step| ["where", "select", "map"].contains(&step.name.as_str())).count();
    let (rest, last) = (&optimized.plan.steps[1 + itemwise..], pushed.get(itemwise));
    let mut split = Split { part: pushed[..itemwise].to_vec(), ..Split::default() };
    split.is_itemwise = rest.iter().all(|step| step.is("iterator") || step.is("withSignal"));
    let makes_rows = last.is_some_and(|last| last.is("groupBy"));
    split.hides_fields = !makes_rows && !named_by(optimized.later_steps()).is_empty();
    match last.map(|last| (last, last.statistic())) {
        Some((last, Some(statistic))) => split.add_terminal(last, statistic),
        Some((last, None)) if makes_rows => split.add_groups(last),
        _ => {
            // Only what is needed should be copied between threads.
            if let Some(needed) = needed_by(rest).filter(|needed| !needed.is_empty()) {
                split.part.push(step("select", needed.iter().map(|name| column(name)).collect(), needed));
            }
            last.into_iter().for_each(|last| split.add_selection(last));
        }
    }
    split
}

impl Split {
    /// What `take`, `distinct` or a stable sort gives for the whole, it also gives for what it gave for each part.
    fn add_selection(&mut self, last: &Step) {
        self.merge.push(last.clone());
        self.merge.extend(last.keep.clone().map(|keep| step("take", vec![keep], Vec::new())));
        self.part.extend(self.merge.clone());
        self.condenses = last.keep.is_some();
    }

    fn add_terminal(&mut self, terminal: &Step, statistic: Op) {
        if statistic == Op::Average {
            let name = String::from("average");
            self.add_groups(&step(
                "groupBy",
                vec![Expr::new(statistic, terminal.keys.clone())],
                vec![name.clone()],
            ));
            self.merge.push(step("max", vec![column(&name)], Vec::new()));
        } else {
            self.part.push(terminal.clone());
            let name = if statistic == Op::Count { "sum" } else { &terminal.name };
            self.merge.push(step(name, vec![Expr::default()], Vec::new()));
        }
        self.condenses = true;
    }

    fn add_groups(&mut self, groups: &Step) {
        let (mut partial, mut merged) = (groups.clone(), groups.clone());
        for (index, (key, name)) in groups.keys.iter().zip(&groups.fields).enumerate() {
            merged.keys[index] = match key.op {
                Op::Count => Expr::new(Op::Sum, vec![column(name)]),
                Op::Sum | Op::Min | Op::Max => Expr::new(key.op, vec![column(name)]),
                Op::Average => {
                    let mut count = name.clone();
                    while partial.fields.contains(&count) {
                        count.push('#');
                    }
                    partial.keys[index].op = Op::Sum;
                    partial.keys.push(Expr::new(Op::Count, key.operands.clone()));
                    partial.fields.push(count.clone());
                    Expr::new(Op::Average, vec![column(name), column(&count)])
                }
                _ => column(name),
            };
        }
        self.part.push(partial);
        self.merge.push(merged);
        self.condenses = true;
    }
}
