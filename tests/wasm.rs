//! The module's exports, run in a JavaScript engine with a host of a few lines.
#![cfg(target_arch = "wasm32")]

use js_sys::{Array, Function, JSON, Reflect};
use millrace::bindings::engine as bindings;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_test::wasm_bindgen_test;

fn evaluate(parameters: &str, body: &str, arguments: &[&JsValue]) -> JsValue {
    let arguments: Array = arguments.iter().collect();
    Function::new_with_args(parameters, body).apply(&JsValue::UNDEFINED, &arguments).unwrap()
}

fn plan(names: &[&str]) -> JsValue {
    let steps: Vec<String> = names
        .iter()
        .enumerate()
        .map(|(position, name)| {
            let key = format!(
                r#"{{"op":"callback","name":"","argument":{{"position":{position},"slot":0}},"operands":[]}}"#
            );
            format!(r#"{{"name":"{name}","position":{position},"keys":[{key}],"fields":[]}}"#)
        })
        .collect();
    let settings = r#""asynchronous":false,"optimize":true,"blankIsNull":false"#;
    JSON::parse(&format!(r#"{{"steps":[{}],{settings}}}"#, steps.join(","))).unwrap()
}

/// The linked steps of a chain, from a JavaScript list of their first arguments.
fn chain(arguments: &str) -> JsValue {
    evaluate(
        "",
        &format!("return {arguments}.reduce((_parent, _first) => ({{ _parent, _first }}), null)"),
        &[],
    )
}

fn json(value: &JsValue) -> String {
    JSON::stringify(value).unwrap().into()
}

/// Gives the VM's pause and the value that came with it.
fn interpret(plan: JsValue, stream: &JsValue) -> (u32, JsValue) {
    let frame = bindings::load(plan.unchecked_ref(), 0).unwrap().get(0);
    Reflect::set_u32(&frame, 1, stream).unwrap();
    let install =
        format!("globalThis.applyPrimitive = ({})({{}}, {{ frame }})", bindings::dispatcher_source());
    evaluate("frame", &install, &[&frame]);
    (bindings::resume(0, 0) & 3, Reflect::get_u32(&frame, 0).unwrap())
}

#[wasm_bindgen_test]
fn both_back_ends_give_the_last_short_chunk() {
    let names = ["array", "filter", "map", "take", "chunk", "toArray"];
    let stream = chain("[[1, 2, 3, 4, 5, 6, 7, 8], n => n % 2 === 0, (n, index) => n * 10 + index, 3, 2]");
    let source = JsValue::from(bindings::fuse(plan(&names).unchecked_ref(), true).unwrap());
    let fused =
        evaluate("source, stream", "return Function('h', 'p', source)({}, {})(stream)", &[&source, &stream]);
    assert_eq!(json(&fused), "[[20,41],[62]]");
    let (pause, interpreted) = interpret(plan(&names), &stream);
    assert_eq!((pause, json(&interpreted)), (0, json(&fused)));
}

#[wasm_bindgen_test]
fn an_exception_comes_back_as_a_status() {
    let stream = chain("[[1], () => { throw 'stop' }]");
    let (pause, thrown) = interpret(plan(&["array", "map", "count"]), &stream);
    assert_eq!((pause, json(&thrown).as_str()), (3, r#""stop""#));
}

#[wasm_bindgen_test]
fn malformed_plans_are_errors_and_not_traps() {
    for names in [&[][..], &["array"], &["map", "count"], &["array", "nonsense", "count"]] {
        assert!(bindings::fuse(plan(names).unchecked_ref(), false).is_err(), "{names:?}");
    }
}
