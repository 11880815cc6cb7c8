//! The engine module: it compiles plans, and holds the VM.

use super::{Data, optimized};
use crate::ir::{Constant, Program, Storage};
use crate::vm::{Bytecode, Pause};
use alloc::string::String;
use alloc::sync::Arc;
use js_sys::Array;
use spin::mutex::SpinMutex;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The function that [`dispatcher_source`] describes.
    #[wasm_bindgen(js_name = applyPrimitive)]
    fn apply_primitive(head: u32, operands: u32, more_operands: u32) -> u32;
}

/// A running program has a reference of its own, so a callback may load another into its slot. There is one thread, and
/// the lock is never held across a call to the host.
static LOADED: SpinMutex<[Option<Arc<Bytecode>>; 256]> = SpinMutex::new([const { None }; 256]);

fn compile(plan: &Data) -> Result<Program, JsValue> {
    Ok(crate::lower::lower(&optimized(plan)?.rest())?)
}

/// Tiering facts about a plan: bit 0 if it may stop early, bit 1 if it may expand, bit 2 if its source runs all of it, and
/// bit 3 if its source runs all but the terminal. For a plan that names a field which cannot exist, the message.
#[wasm_bindgen]
pub fn traits(plan: &Data) -> Result<JsValue, JsValue> {
    let plan = match crate::optimize::optimize(plan.plan()) {
        Ok(plan) => plan,
        Err(message) => return Ok(message.into()),
    };
    let source_runs = match plan.later_steps().len() {
        0 => 4,
        1 => 8,
        _ => 0,
    };
    let program = crate::lower::lower(&plan.rest())?;
    Ok((u8::from(program.stops_early) | u8::from(program.expands) << 1 | source_runs).into())
}

#[wasm_bindgen]
pub fn fuse(plan: &Data, is_long: bool) -> Result<String, JsValue> {
    compile(plan).map(|program| crate::fuse::print(&program, is_long))
}

/// Assembles a plan into one of the VM's 256 slots. Gives what the driver needs: `[frame, held, reading, work]`, the
/// last three being cell numbers.
#[wasm_bindgen]
pub fn load(plan: &Data, slot: u8) -> Result<Array, JsValue> {
    let program = compile(plan)?;
    let bytecode = Arc::new(crate::vm::assemble(&program));
    LOADED.lock()[usize::from(slot)] = Some(bytecode);
    let frame: Array = program.cells.iter().map(initial_value).collect();
    let held: Array = program.held.iter().map(|cell| JsValue::from(cell.0)).collect();
    Ok(Array::of4(&frame, &held, &program.reading.0.into(), &program.work.0.into()))
}

fn initial_value(storage: &Storage) -> JsValue {
    match storage {
        Storage::Constant(Constant::Null) => JsValue::NULL,
        Storage::Constant(Constant::Boolean(value)) => JsValue::from(*value),
        Storage::Constant(Constant::Integer(value)) => JsValue::from(*value),
        Storage::Constant(Constant::Text(text)) => JsValue::from(text),
        _ => JsValue::UNDEFINED,
    }
}

/// Runs a slot's program on the current frame. Gives the position to resume at, times four, plus the [`Pause`].
#[wasm_bindgen]
pub fn resume(slot: u8, position: u32) -> u32 {
    let Some(bytecode) = LOADED.lock()[usize::from(slot)].clone() else {
        return Pause::Threw as u32;
    };
    let (pause, position) = bytecode.run(position, |words| apply_primitive(words[0], words[1], words[2]));
    position << 2 | pause as u32
}

#[wasm_bindgen]
pub fn explain(plan: &Data, shown: &Data) -> Result<String, JsValue> {
    Ok(crate::explain::explain(&optimized(plan)?.plan, &shown.list(|texts| texts.list(Data::text))))
}

#[wasm_bindgen(js_name = dispatcherSource)]
pub fn dispatcher_source() -> String {
    crate::vm::dispatcher_source()
}
