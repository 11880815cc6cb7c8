//! The exports of the module that prints SQL. pkg-template/sql drives them.

use super::Data;
use crate::optimize::columns::check_against;
use crate::plan::Plan;
use crate::sql::Literal;
use serde_wasm_bindgen::{from_value, to_value};
use wasm_bindgen::prelude::*;

/// Gives `{ Ok: statement }` or `{ Err: refusal }`.
#[wasm_bindgen]
pub fn select(plan: &Data, table: JsValue, literals: JsValue) -> Result<JsValue, JsValue> {
    let literals: Vec<Literal> = from_value(literals)?;
    Ok(to_value(&crate::sql::select(&super::optimized(plan)?, &from_value(table)?, &literals))?)
}

#[wasm_bindgen]
pub fn insert(table: JsValue, load: JsValue) -> Result<String, JsValue> {
    Ok(crate::sql::insert(&from_value(table)?, &from_value(load)?))
}

/// The message, if the chain names a field that is not among those of a user's statement.
#[wasm_bindgen(js_name = unknownField)]
pub fn unknown_field(plan: &Data, fields: JsValue) -> Result<Option<String>, JsValue> {
    let (plan, fields): (Plan, Vec<String>) = (plan.plan(), from_value(fields)?);
    Ok(check_against(&fields, "in the rows of the statement", plan.steps.get(1..).unwrap_or_default()).err())
}
