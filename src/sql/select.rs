//! Puts steps into the clauses of a `SELECT`. Where SQL's fixed order of clauses would run a step too early, what
//! there is so far becomes a subquery.

use super::arithmetic::divides;
use super::literals::{Binding, Literal, Parameter};
use super::top::Top;
use super::value::{NEVER, Printed, Type, Value};
use super::{Printer, Refusal, Statement, Table, identifier, list};
use crate::optimize::{Optimized, columns};
use crate::plan::{Argument, Expr, Op, Step};

#[derive(Default)]
struct Select {
    from: String,
    is_nested: bool,
    /// Without the table's columns, it has only what the steps made.
    fields: Vec<(String, Value)>,
    filters: Vec<String>,
    group: Option<Vec<String>>,
    having: Vec<String>,
    /// The latest `orderBy` comes first, and earlier ones break its ties, as in a stable sort.
    order: Vec<SortKey>,
    limit: Option<Limit>,
    offset: Option<Argument>,
}

struct SortKey {
    value: Value,
    descending: bool,
}

#[derive(Clone, Copy)]
enum Limit {
    One,
    Count(Argument),
}

pub fn select(optimized: &Optimized, table: &Table, literals: &[Literal]) -> Result<Statement, Refusal> {
    let known = table.columns.as_deref().unwrap_or_default();
    let names: Vec<String> = known.iter().map(|column| column.name.clone()).collect();
    let steps = &optimized.plan.steps[1..];
    if table.columns.is_some() {
        let place = format!("in the table {}", table.quoted());
        columns::check_against(&names, &place, steps).map_err(Refusal::UnknownField)?;
    }
    let mut alias_prefix = String::from("_");
    while names
        .iter()
        .chain(&table.path)
        .any(|name| name.starts_with(&alias_prefix) && name.ends_with(char::is_numeric))
    {
        alias_prefix.push('x');
    }
    let mut printer = Printer {
        dialect: table.dialect,
        uncollated: table.uncollated,
        literals,
        parameters: Vec::new(),
        alias_prefix,
        aliases: 0,
        trusts_not_null: false,
    };
    let fields = known.iter().enumerate().map(|(index, column)| column.value(table.dialect, index));
    let mut select =
        Select { from: table.quoted(), fields: names.into_iter().zip(fields).collect(), ..Select::default() };
    for step in optimized.pushed_steps() {
        select.add(step, &mut printer)?;
    }
    let scalar = optimized.pushed_steps().last().is_some_and(|step| step.statistic().is_some());
    let needed = optimized.needed_fields().filter(|_| !optimized.later_steps().is_empty());
    if let Some(needed) = &needed {
        select.keep(needed);
    }
    let outputs: Vec<String> = select.fields.iter().map(|(_, value)| printer.output(value)).collect();
    let outputs = match outputs.is_empty() {
        true if select.group.is_some() => "count(*)".into(),
        true if table.columns.is_none() && needed.is_none() => "*".into(),
        true => "1".into(),
        false => outputs.join(", "),
    };
    let marked = select.print(&outputs, &mut printer)?;
    let (text, parameters) = printer.place_parameters(&marked);
    let spelled = (0..select.fields.len()).filter(|&index| select.fields[index].1.null_when.is_some());
    let null_witnesses = select.null_witnesses();
    Ok(Statement {
        text,
        table: table.quoted(),
        parameters,
        spelled: spelled.collect(),
        fields: select.fields.into_iter().map(|(name, _)| name).collect(),
        scalar,
        trusts_not_null: printer.trusts_not_null && null_witnesses.is_none(),
        null_witnesses: null_witnesses.unwrap_or_default(),
        whole: optimized.later_steps().iter().all(|step| step.is("toArray")),
        limit: match select.limit {
            Some(Limit::Count(count)) => Some(Parameter::new(count, Binding::Count)),
            _ => None,
        },
    })
}

impl Select {
    fn add(&mut self, step: &Step, printer: &mut Printer) -> Printed<()> {
        let key = Expr::nth(&step.keys, 0);
        let is_cut = self.limit.is_some() || self.offset.is_some();
        let groups = step.is("groupBy") || step.statistic().is_some();
        let comes_too_late = match step.name.as_str() {
            "select" => false,
            "take" | "first" => self.limit.is_some(),
            // An aggregate cannot stand in another, nor in the subquery of a quotient.
            _ => is_cut || self.group.is_some() && (groups || step.keys.iter().any(divides)),
        };
        if comes_too_late {
            self.nest(printer)?;
        }
        match step.name.as_str() {
            "select" => self.keep(&step.fields),
            "take" => self.limit = Some(Limit::Count(key.argument)),
            "first" => self.limit = Some(Limit::One),
            "drop" => self.offset = Some(key.argument),
            "where" => {
                for part in key.conjuncts() {
                    let condition = printer.condition(part, &self.fields)?;
                    if self.group.is_some() { &mut self.having } else { &mut self.filters }.push(condition);
                }
            }
            "orderBy" => {
                for (index, key) in step.keys.iter().enumerate() {
                    let descending = key.op == Op::Desc;
                    let value = printer.value(if descending { key.operand(0) } else { key }, &self.fields)?;
                    self.order.insert(index, SortKey { value, descending });
                }
            }
            "groupBy" => self.group_by(step, printer)?,
            _ => {
                let result = printer.aggregate(step.statistic().unwrap_or(Op::Count), key, &self.fields)?;
                self.fields = vec![(String::new(), result)];
                self.order.clear();
            }
        }
        Ok(())
    }

    fn keep(&mut self, names: &[String]) {
        let value_of = |name: &String| {
            let known = self.fields.iter().find(|(field, _)| field == name).cloned();
            known.unwrap_or_else(|| (name.clone(), Value::column(name, Type::Unknown)))
        };
        self.fields = names.iter().map(value_of).collect();
    }

    fn group_by(&mut self, step: &Step, printer: &mut Printer) -> Printed<()> {
        // Groups come in order of first appearance, which a sort before them decides.
        if !self.order.is_empty() {
            let rank = printer.alias();
            let outputs =
                format!("*, row_number() OVER (ORDER BY {}) AS {rank}", self.sort_keys(printer)?.join(", "));
            self.order.clear();
            self.become_subquery(&outputs, printer)?;
            let value = Value { nullable: false, ..Value::new(format!("min({rank})"), Type::Integer, "") };
            self.order.push(SortKey { value, descending: false });
        }
        let (mut group, mut fields) = (Vec::new(), Vec::new());
        for (key, name) in step.keys.iter().zip(&step.fields) {
            let value = if key.is_aggregate() {
                printer.aggregate(key.op, key.operand(0), &self.fields)?
            } else {
                let value = printer.value(key, &self.fields)?;
                let key = printer.key(Op::Item, &value)?;
                group.push(key.sql.clone());
                group.extend(key.null_when.clone());
                key
            };
            fields.push((name.clone(), Value { field: name.clone(), ..value }));
        }
        if group.is_empty() {
            self.having.push("count(*) > 0".into());
        }
        (self.group, self.fields) = (Some(group), fields);
        Ok(())
    }

    /// A subquery has no order of its own, so the keys stay with the outer one too.
    fn nest(&mut self, printer: &mut Printer) -> Printed<()> {
        if self.group.is_none() {
            return self.become_subquery("*", printer);
        }
        let values =
            self.fields.iter().map(|(_, value)| value).chain(self.order.iter().map(|key| &key.value));
        let (mut outputs, mut outer) = (vec![], vec![]);
        for value in values {
            let alias = printer.alias();
            outputs.push(format!("{} AS {alias}", spelled(value)));
            outer.push(match value.null_when {
                Some(_) => Value {
                    sql: format!("nullif({alias}, 'NaN')"),
                    null_when: Some(format!("{alias} IS NULL")),
                    ..value.clone()
                },
                None => Value { sql: alias, ..value.clone() },
            });
        }
        if outputs.is_empty() {
            outputs.push("count(*)".into());
        }
        self.become_subquery(&outputs.join(", "), printer)?;
        let values = self.fields.iter_mut().map(|(_, value)| value);
        for (value, outer) in values.chain(self.order.iter_mut().map(|key| &mut key.value)).zip(outer) {
            *value = outer;
        }
        Ok(())
    }

    fn become_subquery(&mut self, outputs: &str, printer: &mut Printer) -> Printed<()> {
        let from = format!("({}) AS {}", self.print(outputs, printer)?, printer.alias());
        let Select { fields, order, .. } = core::mem::take(self);
        *self = Select { from, is_nested: true, fields, order, ..Select::default() };
        Ok(())
    }

    /// In either direction, NaN comes after the other values, and null after that.
    fn sort_keys(&self, printer: &mut Printer) -> Printed<Vec<String>> {
        let mut keys = Vec::new();
        for SortKey { value, descending } in &self.order {
            let sql = printer.sort_key(Op::Desc, value)?;
            let nulls_lead =
                (value.nullable || value.null_when.is_some()) && *descending == printer.is_postgres();
            printer.trusts_not_null |= !value.nullable && *descending && value.sql != "count(*)";
            keys.push(match (descending, nulls_lead) {
                (true, _) if printer.may_be_nan(value) => format!("-{sql}"),
                (true, true) => format!("{sql} DESC NULLS LAST"),
                (true, false) => format!("{sql} DESC"),
                (false, true) => format!("{sql} NULLS LAST"),
                (false, false) => sql,
            });
            keys.extend(value.null_when.clone().filter(|is_null| is_null != NEVER));
        }
        Ok(keys)
    }

    /// The result columns of the descending keys that cannot be null, if any null that spoilt the order would lead it
    /// and so show there.
    fn null_witnesses(&self) -> Option<Vec<usize>> {
        if self.is_nested || self.offset.is_some() {
            return None;
        }
        let trusted = self.order.iter().filter(|key| key.descending && !key.value.nullable);
        trusted.map(|key| self.fields.iter().position(|(_, value)| value.sql == key.value.sql)).collect()
    }

    /// After a filter few rows may be left to sort, and looking for more would read the table twice.
    fn source(&self, order: &[String], limit: &str, printer: &mut Printer) -> String {
        let is_plain = !self.is_nested && self.filters.is_empty() && self.group.is_none();
        let leading = self.order.first().filter(|key| key.descending).map(|key| &key.value);
        leading
            .filter(|_| is_plain && self.limit.is_some() && self.offset.is_none())
            .and_then(|key| printer.candidates(&Top { table: &self.from, key, order, limit }))
            .unwrap_or_else(|| self.from.clone())
    }

    fn print(&self, outputs: &str, printer: &mut Printer) -> Printed<String> {
        let order = self.sort_keys(printer)?;
        let is_postgres = printer.is_postgres();
        let mut count = |argument| printer.parameter(argument, Binding::Count, "int8");
        let limit = match self.limit {
            Some(Limit::One) => "1".into(),
            Some(Limit::Count(argument)) if is_postgres => count(argument),
            // SQLite plans a statement again for each run if its limit is a bare parameter.
            Some(Limit::Count(argument)) => format!("+{}", count(argument)),
            None if self.offset.is_some() && !is_postgres => "-1".into(),
            None => String::new(),
        };
        let offset = self.offset.map(count).unwrap_or_default();
        let clauses = [
            ("SELECT", outputs.into()),
            ("FROM", self.source(&order, &limit, printer)),
            ("WHERE", self.filters.join(" AND ")),
            ("GROUP BY", self.group.as_deref().unwrap_or_default().join(", ")),
            ("HAVING", self.having.join(" AND ")),
            ("ORDER BY", order.join(", ")),
            ("LIMIT", limit),
            ("OFFSET", offset),
        ];
        let present = clauses.into_iter().filter(|(_, body)| !body.is_empty());
        Ok(list(present.map(|(keyword, body)| format!("{keyword} {body}")), " "))
    }
}

/// With the text `NaN` for that number, where SQLite has NULL for it.
fn spelled(value: &Value) -> String {
    match value.null_when.as_deref() {
        Some(NEVER) => format!("coalesce({}, 'NaN')", value.sql),
        Some(is_null) => format!("CASE WHEN NOT ({is_null}) THEN coalesce({}, 'NaN') END", value.sql),
        None => value.sql.clone(),
    }
}

impl Printer<'_> {
    /// Without an alias, a computed column gets a name such as `count`, which would hide a column's in `ORDER BY`.
    fn output(&mut self, value: &Value) -> String {
        let sql = spelled(value);
        if sql == identifier(&value.field) { sql } else { format!("{sql} AS {}", self.alias()) }
    }
}
