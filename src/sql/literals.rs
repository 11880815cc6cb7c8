//! What the printer knows of a run's literals, and the parameters that stand for them.

use super::value::Value;
use super::{Dialect, Printer};
use crate::plan::Argument;
use serde::{Deserialize, Serialize};

/// Literals of one class share a statement.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Class {
    Zero,
    /// Of at most 64 bits.
    Integer,
    /// Any other finite number.
    Real,
    Infinite,
    /// An invalid date too.
    Nan,
    Text,
    /// Text that SQLite would take for a number.
    Numeral,
    /// Text as PostgreSQL spells a UUID.
    Uuid,
    Boolean,
    Date,
    /// In a list, what equals no value of a column.
    Other,
}

#[derive(Deserialize)]
pub struct Literal {
    pub argument: Argument,
    /// One, or those that occur in a list.
    pub classes: Vec<Class>,
}

/// How the host turns a literal into a parameter. Of a list it takes the values that have such a form.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Binding {
    Number,
    Text,
    Uuid,
    Boolean,
    Date,
    /// A millisecond later.
    NextDate,
    /// Whether JavaScript counts it as true.
    Truth,
    Count,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Parameter {
    pub position: usize,
    pub slot: usize,
    pub binding: Binding,
}

impl Parameter {
    pub(super) fn new(Argument { position, slot }: Argument, binding: Binding) -> Self {
        Parameter { position, slot, binding }
    }
}

/// It stands on both sides of a parameter's number. No name holds one.
const MARK: char = '\0';

impl<'request> Printer<'request> {
    pub fn classes(&self, argument: Argument) -> &'request [Class] {
        self.literals.iter().find(|literal| literal.argument == argument).map_or(&[], |found| &found.classes)
    }

    pub fn class(&self, value: &Value) -> Option<Class> {
        self.classes(value.literal?).first().copied()
    }

    /// PostgreSQL is told its type, which it would otherwise take from the column.
    pub fn parameter(&mut self, argument: Argument, binding: Binding, cast: &str) -> String {
        self.parameters.push(Parameter::new(argument, binding));
        let mark = format!("{MARK}{}{MARK}", self.parameters.len() - 1);
        if self.is_postgres() { format!("{mark}::{cast}") } else { mark }
    }

    /// Numbers the parameters last, because parts that were printed may since have been repeated or left out.
    pub fn place_parameters(&self, marked: &str) -> (String, Vec<Parameter>) {
        let (mut text, mut placed) = (String::new(), Vec::new());
        for (index, part) in marked.split(MARK).enumerate() {
            let marked = part.parse().ok().filter(|_| index % 2 == 1);
            match marked.and_then(|number: usize| self.parameters.get(number)) {
                Some(&parameter) => {
                    placed.push(parameter);
                    text += &match self.dialect {
                        Dialect::Sqlite => "?".into(),
                        Dialect::Postgres => format!("${}", placed.len()),
                    };
                }
                None => text += part,
            }
        }
        (text, placed)
    }
}
