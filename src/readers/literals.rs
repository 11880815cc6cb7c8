//! A run's values for the literals in the steps that a parser runs.

use crate::plan::{Argument, Expr};
use foldhash::fast::FixedState;
use hashbrown::HashSet;
use serde::Deserialize;

/// One value, or the members of a list. Dates and booleans come as numbers.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Literal {
    pub numbers: Vec<f64>,
    pub texts: Vec<String>,
}

pub struct Values {
    pub number: f64,
    pub text: Vec<u8>,
    numbers: HashSet<u64, FixedState>,
    texts: HashSet<Vec<u8>, FixedState>,
}

impl Values {
    pub fn has_number(&self, value: f64) -> bool {
        self.numbers.contains(&same_value(value))
    }

    pub fn has_text(&self, text: &[u8]) -> bool {
        self.texts.contains(text)
    }
}

/// Equal for the numbers that are one key of a `Map`.
pub fn same_value(value: f64) -> u64 {
    if value.is_nan() { u64::MAX } else { (value + 0.0).to_bits() }
}

pub struct Literals {
    /// Seeded by the host, so that no input can be made to collide in a table.
    pub hasher: FixedState,
    values: Vec<(Argument, Values)>,
    missing: Values,
}

impl Literals {
    pub fn new(arguments: &[Argument], literals: Vec<Literal>, seed: u64) -> Self {
        let hasher = FixedState::with_seed(seed);
        let prepare = |Literal { numbers, texts }| {
            let mut values = Values {
                number: numbers.first().copied().unwrap_or(f64::NAN),
                text: texts.first().cloned().unwrap_or_default().into_bytes(),
                numbers: HashSet::with_hasher(hasher.clone()),
                texts: HashSet::with_hasher(hasher.clone()),
            };
            values.numbers.extend(numbers.into_iter().map(same_value));
            values.texts.extend(texts.into_iter().map(String::into_bytes));
            values
        };
        let values = arguments.iter().copied().zip(literals.into_iter().map(prepare)).collect();
        Literals { values, missing: prepare(Literal::default()), hasher }
    }

    pub fn of(&self, literal: &Expr) -> &Values {
        let found = self.values.iter().find(|(argument, _)| *argument == literal.argument);
        found.map_or(&self.missing, |(_, values)| values)
    }
}
