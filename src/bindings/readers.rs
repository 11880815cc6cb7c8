//! The exports of the module that parses files. pkg-template/io/parsing drives them.
//!
//! A run is known by a number, and owns its buffers. One that is never closed stays until the host drops the instance.

use super::Data;
use crate::readers::{Fault, Layout, Literals, Options, Query, Reader, Status};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

struct Run {
    reader: Reader,
    fault: Option<Fault>,
}

type Prepared = Option<(Options, Rc<Query>)>;

thread_local! {
    static PREPARED: RefCell<[Prepared; 256]> = const { RefCell::new([const { None }; 256]) };
    static RUNS: RefCell<Vec<Option<Box<Run>>>> = const { RefCell::new(Vec::new()) };
    static LAST_LAYOUT: RefCell<Option<Layout>> = const { RefCell::new(None) };
    static FILLED: RefCell<[usize; 5]> = const { RefCell::new([0; 5]) };
}

/// What `advance` gives in place of a [`Status`].
const FAULT: u8 = 5;

fn with_run<T: Default>(run: usize, action: impl FnOnce(&mut Run) -> T) -> T {
    RUNS.with_borrow_mut(|runs| {
        runs.get_mut(run).and_then(Option::as_deref_mut).map(action).unwrap_or_default()
    })
}

fn to_value(value: &impl serde::Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).unwrap_or_default()
}

/// Where `advance` describes a batch: its rows, the address and length of its text, and the addresses of its spans and
/// numbers.
#[wasm_bindgen(js_name = filledAddress)]
pub fn filled_address() -> usize {
    FILLED.with_borrow(|filled| filled.as_ptr().expose_provenance())
}

/// Puts a plan into one of 256 slots. Gives the position and slot of each literal that a run needs, in turn.
#[wasm_bindgen]
pub fn prepare(slot: u8, plan: &Data, options: JsValue) -> Result<Vec<usize>, JsValue> {
    let (query, options) = (Query::new(super::optimized(plan)?), serde_wasm_bindgen::from_value(options)?);
    let literals = query.literals.iter().flat_map(|literal| [literal.position, literal.slot]).collect();
    PREPARED.with_borrow_mut(|prepared| prepared[usize::from(slot)] = Some((options, Rc::new(query))));
    Ok(literals)
}

#[wasm_bindgen]
pub fn open(slot: u8, literals: JsValue, seed: f64) -> Result<usize, JsValue> {
    let (options, query) =
        PREPARED.with_borrow(|all| all[usize::from(slot)].clone()).ok_or("the slot is empty")?;
    let literals = Literals::new(&query.literals, serde_wasm_bindgen::from_value(literals)?, seed.to_bits());
    let run = Some(Box::new(Run { reader: Reader::new(&options, query, literals), fault: None }));
    Ok(RUNS.with_borrow_mut(|runs| {
        let free = runs.iter().position(Option::is_none).unwrap_or(runs.len());
        runs.resize_with(runs.len().max(free + 1), || None);
        runs[free] = run;
        free
    }))
}

#[wasm_bindgen]
pub fn close(run: usize) {
    RUNS.with_borrow_mut(|runs| runs.get_mut(run).map(Option::take));
}

/// The address to copy a chunk to.
#[wasm_bindgen]
pub fn reserve(run: usize, length: usize) -> usize {
    with_run(run, |run| run.reader.input.reserve(length).as_mut_ptr().expose_provenance())
}

#[wasm_bindgen]
pub fn commit(run: usize, length: usize) {
    with_run(run, |run| run.reader.input.commit(length));
}

#[wasm_bindgen(js_name = endInput)]
pub fn end_input(run: usize) {
    with_run(run, |run| run.reader.input.close());
}

#[wasm_bindgen]
pub fn advance(run: usize) -> u8 {
    with_run(run, |run| match run.reader.advance() {
        Ok(status) => {
            let batch = &run.reader.batch;
            if matches!(status, Status::Filled | Status::Printed) {
                FILLED.set([
                    batch.rows(),
                    batch.text().as_ptr().expose_provenance(),
                    batch.text().len(),
                    batch.spans.as_ptr().expose_provenance(),
                    batch.numbers.as_ptr().expose_provenance(),
                ]);
            }
            status as u8
        }
        Err(fault) => {
            run.fault = Some(fault);
            FAULT
        }
    })
}

/// The latest fault, and its line.
#[wasm_bindgen]
pub fn fault(run: usize) -> JsValue {
    with_run(run, |run| {
        to_value(&run.fault.take().map(|fault| (run.reader.input.line_at(fault.at) as f64, fault)))
    })
}

/// The line of a row of the latest batch.
#[wasm_bindgen(js_name = lineOfRow)]
pub fn line_of_row(run: usize, row: usize) -> f64 {
    with_run(run, |Run { reader, .. }| {
        reader.batch.origins.get(row).map_or(0, |&origin| reader.input.line_at(origin as usize)) as f64
    })
}

/// Nothing if the layout is the one that this was last asked about, as it is when many small inputs are read.
#[wasm_bindgen]
pub fn builder(run: usize) -> Option<String> {
    with_run(run, |run| {
        let layout = run.reader.parser.layout();
        LAST_LAYOUT.with_borrow_mut(|last| {
            (last.as_ref() != Some(layout)).then(|| last.insert(layout.clone()).builder())
        })
    })
}

#[wasm_bindgen]
pub fn layout(run: usize) -> JsValue {
    with_run(run, |run| to_value(run.reader.parser.layout()))
}

#[wasm_bindgen]
pub fn records(run: usize) -> f64 {
    with_run(run, |run| run.reader.parser.records() as f64)
}

/// Makes the run one over a part of a file. Unless that is the first, a CSV needs what [`end_part`] gave for the last.
#[wasm_bindgen(js_name = beginPart)]
pub fn begin_part(run: usize, is_first: bool, carried: JsValue) -> Result<(), JsValue> {
    let carried = serde_wasm_bindgen::from_value(carried)?;
    with_run(run, |Run { reader, .. }| {
        if !is_first {
            reader.input.begin_midway();
        }
        if let Some(parser) = reader.parser.partial() {
            parser.begin_part(carried);
        }
    });
    Ok(())
}

#[wasm_bindgen(js_name = needsNextPart)]
pub fn needs_next_part(run: usize) -> bool {
    with_run(run, |run| run.reader.parser.partial().is_some_and(|parser| parser.needs_next_part()))
}

/// The line ends in the part, and what it hands on. Nothing if the run was over before the end of the part.
#[wasm_bindgen(js_name = endPart)]
pub fn end_part(run: usize) -> JsValue {
    with_run(run, |Run { reader: Reader { input, parser, .. }, .. }| {
        let is_read = input.has_ended() && input.text().is_empty();
        let ending = is_read
            .then(|| ((input.line_at(0) - 1) as f64, parser.partial().and_then(|parser| parser.carried())));
        to_value(&ending)
    })
}
