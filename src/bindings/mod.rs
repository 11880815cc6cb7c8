//! The exports and imports of each wasm module that the crate builds. Nothing else knows wasm-bindgen.
//!
//! A Cargo feature selects the module, so that a program loads only the ones that it uses. Each is handed the plan as
//! written and runs the same passes on it, so all agree on which steps are whose.

#[cfg(feature = "engine")]
pub mod engine;
#[cfg(feature = "kernels")]
pub mod kernels;
#[cfg(feature = "parallel")]
pub mod parallel;
#[cfg(feature = "readers")]
pub mod readers;
#[cfg(feature = "sql")]
pub mod sql;

mod plan;
#[cfg(not(feature = "std"))]
mod runtime;

pub use plan::Data;

use crate::optimize::{Optimized, optimize};
use wasm_bindgen::JsValue;

fn optimized(plan: &Data) -> Result<Optimized, JsValue> {
    Ok(optimize(plan.plan())?)
}
