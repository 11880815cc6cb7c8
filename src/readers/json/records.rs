//! A block of valid records, with the places of the fields that the chain reads.

use super::Options;
use super::grammar::{Flaw, Member, find_members, value_end};
use super::integers::{BigIntegers, MAX_DIGITS};
use super::nesting;
use crate::readers::Fault;
use crate::readers::bytes::SLACK;
use crate::readers::table::Span;
use std::collections::VecDeque;

pub struct Records {
    pub extents: Vec<Span>,
    /// In order, each with the row that it stands before.
    pub faults: VecDeque<(usize, Fault)>,
    names: Vec<String>,
    /// For each row, one for each name.
    members: Vec<Member>,
    /// Nothing reads an object's other fields.
    projects: bool,
    big_integers: BigIntegers,
}

impl Records {
    pub fn new(names: Vec<String>, projects: bool, options: &Options) -> Self {
        let (extents, faults, members) = Default::default();
        Records { extents, faults, names, members, projects, big_integers: options.big_integers }
    }

    pub fn clear(&mut self) {
        self.extents.clear();
    }

    /// Validates the value at `start`, which may nest `room` levels, and gives its end. [`Self::accept`] makes it a row.
    pub fn read(&mut self, text: &[u8], start: usize, room: usize) -> Result<usize, Flaw> {
        let first = self.extents.len() * self.names.len();
        self.members.truncate(first);
        self.members.resize(first + self.names.len(), Member::default());
        let end = find_members(text, start, &self.names, &mut self.members[first..]);
        match end.map_or_else(|| value_end(text, start), Ok) {
            Ok(end) if end - start <= room.min(MAX_DIGITS) => Ok(end),
            outcome => self.check_limits(text, start, room, outcome),
        }
    }

    #[cold]
    fn check_limits(
        &self,
        text: &[u8],
        start: usize,
        room: usize,
        outcome: Result<usize, Flaw>,
    ) -> Result<usize, Flaw> {
        let sound = &text[start..*outcome.as_ref().unwrap_or_else(|flaw| &flaw.at)];
        if let Some(at) = nesting::find_excess(sound, room) {
            return Err(Flaw::new(start + at, nesting::too_deep()));
        }
        let end = outcome?;
        let Some(at) = self.big_integers.find_excess(sound) else { return Ok(end) };
        let problem = format!(
            "this integer has more than {MAX_DIGITS} digits, which is the limit for a bigint. Read it with \
             bigIntegers: 'string'."
        );
        // A number that is the whole record may yet turn out to have a fraction.
        Err(Flaw { at: start + at, problem, is_at_end: end == text.len() && text[end - 1].is_ascii_digit() })
    }

    pub fn accept(&mut self, start: usize, end: usize) {
        self.extents.push(Span::new(start, end));
    }

    pub fn refuse(&mut self, fault: Fault) {
        self.faults.push_back((self.extents.len(), fault));
    }

    /// They mean nothing unless the record is an object.
    pub fn members(&self, row: usize) -> &[Member] {
        &self.members[row * self.names.len()..][..self.names.len()]
    }

    /// Padded text that begins with what [`Self::write`] would append.
    pub fn view<'a>(&self, padded: &'a [u8], row: usize, room: &'a mut Vec<u8>) -> &'a [u8] {
        if !self.projects {
            return &padded[self.extents[row].start as usize..];
        }
        room.clear();
        self.write(padded, row, room);
        room.extend_from_slice(&[0; SLACK]);
        room
    }

    /// Appends as much of a record as the chain can tell from the whole.
    pub fn write(&self, text: &[u8], row: usize, out: &mut Vec<u8>) {
        let record = self.extents[row].of(text);
        if !self.projects || record[0] != b'{' {
            return out.extend_from_slice(record);
        }
        out.push(b'{');
        for Member { key_start, value } in self.members(row).iter().filter(|member| member.value.end > 0) {
            out.extend_from_slice(Span { start: *key_start, end: value.end }.of(text));
            out.push(b',');
        }
        out.pop_if(|last| *last == b',');
        out.push(b'}');
    }
}
