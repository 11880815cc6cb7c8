//! The exports of the module that runs chains over typed arrays. pkg-template/kernels drives them.

use super::Data;
use crate::kernels::{Element, Pipeline, Runner};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

thread_local! {
    static LOADED: RefCell<[Option<Pipeline>; 256]> = const { RefCell::new([const { None }; 256]) };
    static RUNNER: RefCell<Runner> = RefCell::default();
}

fn with_pipeline<T: Default>(slot: u8, action: impl FnOnce(&mut Runner, &Pipeline) -> T) -> T {
    LOADED.with_borrow(|loaded| match &loaded[usize::from(slot)] {
        Some(pipeline) => RUNNER.with_borrow_mut(|runner| action(runner, pipeline)),
        None => T::default(),
    })
}

/// The inbox's address, the outbox's address, and how many items each holds.
#[wasm_bindgen(js_name = batchLayout)]
pub fn batch_layout() -> Vec<usize> {
    RUNNER.with_borrow_mut(|runner| {
        vec![
            runner.inbox.as_mut_ptr().expose_provenance(),
            runner.outbox.as_ptr().expose_provenance(),
            Runner::BATCH,
        ]
    })
}

/// Puts a plan into one of 256 slots. Gives the position and slot of each literal in turn, or nothing if the kernels
/// cannot run the plan.
#[wasm_bindgen(js_name = loadPipeline)]
pub fn load_pipeline(plan: &Data, slot: u8) -> Result<Option<Vec<usize>>, JsValue> {
    let Some(pipeline) = Pipeline::new(super::optimized(plan)?.pushed_steps()) else { return Ok(None) };
    let literals = pipeline.literals().iter().flat_map(|literal| [literal.position, literal.slot]).collect();
    LOADED.with_borrow_mut(|loaded| loaded[usize::from(slot)] = Some(pipeline));
    Ok(Some(literals))
}

/// The run's literals are to be added next.
#[wasm_bindgen(js_name = startRun)]
pub fn start_run(slot: u8) {
    with_pipeline(slot, |runner, pipeline| {
        runner.literals.clear();
        runner.start(pipeline);
    });
}

#[wasm_bindgen(js_name = addLiteral)]
pub fn add_literal(value: f64) {
    RUNNER.with_borrow_mut(|runner| runner.literals.push(value));
}

#[wasm_bindgen(js_name = samplePays)]
pub fn sample_pays(slot: u8, element: usize, length: usize) -> bool {
    with_pipeline(slot, |runner, pipeline| runner.pays(pipeline, Element::ALL[element], length))
}

#[wasm_bindgen(js_name = feedBatch)]
pub fn feed_batch(slot: u8, element: usize, length: usize) -> usize {
    with_pipeline(slot, |runner, pipeline| runner.feed(pipeline, Element::ALL[element], length))
}

#[wasm_bindgen(js_name = runResult)]
pub fn run_result(slot: u8) -> Option<f64> {
    with_pipeline(slot, |runner, pipeline| runner.result(pipeline))
}
