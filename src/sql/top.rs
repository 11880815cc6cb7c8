//! The first rows of a table in descending order. PostgreSQL has null and NaN at that end. An `ORDER BY` that moves them
//! to the other uses no ordinary index, and for NaN takes twice as long. So a plainer order picks the candidates, and the
//! exact one reads the table only where that was not enough.

use super::value::{Type, Value};
use super::{Printer, identifier};

pub struct Top<'a> {
    pub table: &'a str,
    pub key: &'a Value,
    /// The exact sort keys, the first being that of `key`.
    pub order: &'a [String],
    pub limit: &'a str,
}

impl Top<'_> {
    fn rows(&self, filter: &str, first_key: &str) -> String {
        let order = [&[first_key.into()], &self.order[1..]].concat().join(", ");
        format!("(SELECT * FROM {}{filter} ORDER BY {order} LIMIT {})", self.table, self.limit)
    }
}

impl Printer<'_> {
    /// None where the exact order is as good.
    pub fn candidates(&mut self, top: &Top) -> Option<String> {
        let (key, sql) = (top.key, &top.key.sql);
        if !self.is_postgres() || *sql != identifier(&key.field) || key.kind == Type::Spelled {
            return None;
        }
        let may_be_nan = self.may_be_nan(key);
        let union = if key.indexed && (may_be_nan || key.nullable) {
            let is_ordinary = format!("{sql} {}", if may_be_nan { "< 'NaN'" } else { "IS NOT NULL" });
            let ordinary = top.rows(&format!(" WHERE {is_ordinary}"), &format!("{sql} DESC"));
            let rest = top.rows(&format!(" WHERE ({is_ordinary}) IS NOT TRUE"), &top.order[0]);
            format!("{ordinary} UNION ALL {rest} LIMIT {}", top.limit)
        } else if may_be_nan {
            // Without an index, a filter would slow the scan by a quarter.
            let (name, rows) = (self.alias(), top.rows("", &format!("{sql} DESC NULLS LAST")));
            let met_nan = format!("EXISTS (SELECT FROM {name} WHERE {sql} = 'NaN')");
            // Inside the subquery, the condition would not keep parallel workers from starting.
            let again =
                format!("SELECT * FROM {} AS {} WHERE {met_nan}", top.rows("", &top.order[0]), self.alias());
            format!("WITH {name} AS {rows} SELECT * FROM {name} WHERE NOT {met_nan} UNION ALL {again}")
        } else {
            return None;
        };
        Some(format!("({union}) AS {}", self.alias()))
    }
}
