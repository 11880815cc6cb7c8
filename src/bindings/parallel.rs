//! The exports of the module that divides work. pkg-template/parallel drives them.

use super::Data;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn split(plan: &Data) -> Result<JsValue, JsValue> {
    Ok(serde_wasm_bindgen::to_value(&crate::parallel::split(&super::optimized(plan)?))?)
}

#[wasm_bindgen]
pub fn cut(window: &[u8], delimiter: Option<u8>) -> Option<usize> {
    crate::parallel::cut(window, delimiter)
}
