//! What the reading of one part of a file hands on to that of the next.

use super::cells::{DateReader, NumberReader};
use super::fill::Filler;
use super::head::Head;
use serde::{Deserialize, Serialize};

#[derive(Deserialize, Serialize)]
pub struct Carried {
    pub head: Head,
    /// What each typed column's cells have shown, by its place in the record, in order.
    pub learnt: Vec<(usize, NumberReader, DateReader)>,
    /// The columns that have not yet shown that they are text.
    pub watched: Vec<usize>,
}

impl Carried {
    pub fn of(head: Head, fillers: &[Filler]) -> Self {
        let typed = fillers.iter().filter(|filler| filler.is_typed && filler.is_eager);
        let mut learnt: Vec<_> =
            typed.map(|filler| (filler.index, filler.numbers.clone(), filler.dates.clone())).collect();
        learnt.sort_by_key(|(index, ..)| *index);
        let watched = fillers.iter().filter(|filler| filler.is_watched).map(|filler| filler.index).collect();
        Carried { head, learnt, watched }
    }

    pub fn teach(&self, filler: &mut Filler) {
        filler.is_watched &= self.watched.contains(&filler.index);
        if let Some((_, numbers, dates)) = self.learnt.iter().find(|(index, ..)| *index == filler.index) {
            (filler.numbers, filler.dates) = (numbers.clone(), dates.clone());
        }
    }
}
