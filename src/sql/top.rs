//! The first rows in descending order. PostgreSQL has null and NaN at that end, and an `ORDER BY` that moves them to the
//! other can use no ordinary index. So the ordinary values are asked for by themselves, and the rest only if those are
//! too few.

use super::value::{Type, Value};
use super::{Printer, identifier};

impl Printer<'_> {
    /// The condition that a column holds an ordinary value, if it can hold another and is sorted as it is.
    pub fn is_ordinary(&self, key: &Value) -> Option<String> {
        let is_column = self.is_postgres() && key.sql == identifier(&key.field);
        match key.kind {
            _ if !is_column => None,
            Type::Unknown | Type::Spelled => None,
            _ if self.may_be_nan(key) => Some(format!("{} < 'NaN'", key.sql)),
            _ => key.nullable.then(|| format!("{} IS NOT NULL", key.sql)),
        }
    }
}

/// `orders` are those of the ordinary rows, and of the rest.
pub fn candidates(table: &str, is_ordinary: &str, orders: [&str; 2], limit: &str) -> String {
    let part = |filter: &str, order: &str| {
        format!("(SELECT * FROM {table} WHERE {filter} ORDER BY {order} LIMIT {limit})")
    };
    let rest = format!("({is_ordinary}) IS NOT TRUE");
    format!("({} UNION ALL {} LIMIT {limit})", part(is_ordinary, orders[0]), part(&rest, orders[1]))
}
