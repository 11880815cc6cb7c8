//! Finds the dialect and the header.
//!
//! It looks twice. The first two rows settle most inputs, so a live one is not kept waiting. Only where they leave a
//! doubt is a longer sample read. Both looks end at places that the text alone fixes, wherever it was cut.

mod delimiter;
mod names;
mod preamble;
mod sample;
mod title;

use super::Options;
use super::options::Header;
use super::scanner::{Dialect, TEXT_AFTER_QUOTE};
use crate::readers::{Fault, Input};
use delimiter::{CANDIDATES, DEFAULT};
use preamble::Preamble;
use sample::{Row, Sample};
use serde::{Deserialize, Serialize};

const SAMPLE_ROWS: usize = 32;

#[derive(Clone, Deserialize, Serialize)]
pub struct Head {
    pub dialect: Dialect,
    /// Unique and not empty. `None` is a column to skip. There are none if the header is absent or the input is empty.
    pub names: Vec<Option<String>>,
}

#[derive(Default, PartialEq)]
enum Stage {
    #[default]
    Preamble,
    /// At this many rows.
    Glance(usize),
    Study,
}

#[derive(Default)]
pub struct HeadFinder {
    stage: Stage,
    preamble: Preamble,
    /// The one that the options or a `sep=` line give.
    delimiter: Option<u8>,
    /// One for each delimiter in question.
    samples: Vec<Sample>,
}

impl HeadFinder {
    /// Consumes all that comes before the first row of data, unless it needs more input.
    pub fn find(&mut self, input: &mut Input, options: &Options) -> Result<Option<Head>, Fault> {
        if self.stage == Stage::Preamble {
            let Some(length) = self.preamble.skip(input, options)? else { return Ok(None) };
            self.delimiter = options.delimiter.or(self.preamble.declared);
            match (&options.header, self.delimiter) {
                (Header::Absent, Some(delimiter)) => {
                    return Ok(Some(without_header(delimiter, false, options)));
                }
                (_, Some(delimiter)) => self.add_samples([delimiter], options),
                _ => self.add_samples(delimiter::found_in(&input.text()[..length]), options),
            }
            if self.samples.is_empty() && !may_have_title(options) {
                self.add_samples([DEFAULT], options);
            }
            self.stage = Stage::Glance(1);
        }
        while let Stage::Glance(rows) = self.stage {
            if !self.read(input, rows) {
                return Ok(None);
            }
            if let Some(sample) = self.evident(input.text(), rows, options) {
                return conclude(self.samples.swap_remove(sample), 0, input, options).map(Some);
            }
            self.stage = if rows == 1 { Stage::Glance(2) } else { Stage::Study };
            if self.stage == Stage::Study && self.delimiter.is_none() {
                self.add_samples(CANDIDATES, options);
            }
        }
        if !self.read(input, SAMPLE_ROWS) {
            return Ok(None);
        }
        let mut tables: Vec<_> = self
            .samples
            .iter()
            .map(|sample| (sample.delimiter(), sample.rows(input.text(), options)))
            .collect();
        let chosen =
            if self.delimiter.is_some() { 0 } else { delimiter::choose(&tables, input.text(), options)? };
        let (_, rows) = tables.swap_remove(chosen);
        if may_have_title(options) && rows.len() < 2 && self.samples[chosen].is_cut_short() {
            // What cannot be decoded may be the header, and that is the error to give.
            return Ok(None);
        }
        let header = if may_have_title(options) { title::header_among(&rows, input.text())? } else { 0 };
        conclude(core::mem::take(&mut self.samples).swap_remove(chosen), header, input, options).map(Some)
    }

    fn add_samples(&mut self, delimiters: impl IntoIterator<Item = u8>, options: &Options) {
        for delimiter in delimiters {
            if self.samples.iter().all(|sample| sample.delimiter() != delimiter) {
                self.samples.push(Sample::new(delimiter, options));
            }
        }
    }

    /// False if it needs more input.
    fn read(&mut self, input: &Input, rows: usize) -> bool {
        self.samples.iter_mut().all(|sample| sample.read(input, rows))
    }

    /// The sample whose first row begins the table beyond doubt, going by this many rows.
    fn evident(&self, text: &[u8], rows: usize, options: &Options) -> Option<usize> {
        let is_alone = self.samples.len() == 1;
        let fits = |sample: &Sample| {
            if rows == 1 && may_have_title(options) {
                return is_alone && sample.is_refused();
            }
            let Some(first) = sample.row(text, 0, options) else {
                return rows == 1 && is_alone && sample.is_refused();
            };
            let is_split = first.cells > 1 && first.misquote.is_none();
            match &options.header {
                _ if self.delimiter.is_some() && !may_have_title(options) => true,
                _ if rows == 2 => sample.row(text, 1, options).is_some_and(|second| {
                    is_split
                        && second.cells == first.cells
                        && (!may_have_title(options) || title::is_plainly_header(&first, &second))
                }),
                Header::Given(names) => first.cells == names.len() && first.misquote.is_none(),
                // A comma with a space after it may be that of a title.
                Header::Absent => is_alone && is_split && !first.is_spaced,
                Header::Find => is_alone && first.misquote.is_none(),
            }
        };
        let mut fitting = self.samples.iter().enumerate().filter(|(_, sample)| fits(sample));
        fitting.next().filter(|_| fitting.next().is_none()).map(|(index, _)| index)
    }
}

fn may_have_title(options: &Options) -> bool {
    matches!(options.header, Header::Find) && options.skip_lines.is_none()
}

fn without_header(delimiter: u8, is_spaced: bool, options: &Options) -> Head {
    match &options.header {
        Header::Given(names) => {
            Head { dialect: Dialect { delimiter, padded: is_spaced }, names: names.clone() }
        }
        _ => Head { dialect: Dialect { delimiter, padded: false }, names: Vec::new() },
    }
}

/// The table begins with the row at this index.
fn conclude(mut sample: Sample, index: usize, input: &mut Input, options: &Options) -> Result<Head, Fault> {
    let (delimiter, row) = (sample.delimiter(), sample.row(input.text(), index, options));
    if !matches!(options.header, Header::Find) {
        return Ok(without_header(delimiter, row.is_some_and(|row| row.is_spaced), options));
    }
    let Some(Row { extent, misquote, is_padded, .. }) = row else {
        return sample.take_fault().map_or(Ok(without_header(delimiter, false, options)), Err);
    };
    if let Some(at) = misquote {
        return Err(Fault::fatal(at, TEXT_AFTER_QUOTE));
    }
    let names = names::distinct(sample.cells(input.padded_mut(), index));
    input.consume(extent.end as usize);
    Ok(Head {
        dialect: Dialect { delimiter, padded: is_padded },
        names: names.into_iter().map(Some).collect(),
    })
}
