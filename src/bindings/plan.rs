//! Reads a plan from JavaScript. A derived deserializer, with the number formatting that its errors need, would be a
//! third of the engine's size, and the engine is in every user's bundle.

use crate::plan::{Argument, Expr, Kind, Kinds, Offer, Op, Plan, Step};
use alloc::{string::String, vec::Vec};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Anything that the facade has made.
    pub type Data;
    #[wasm_bindgen(method, indexing_getter)]
    fn field(this: &Data, name: &str) -> Data;
    #[wasm_bindgen(method, indexing_getter)]
    fn at(this: &Data, index: usize) -> Data;
}

impl Data {
    pub fn text(&self) -> String {
        self.as_string().unwrap_or_default()
    }

    fn count(&self) -> usize {
        self.as_f64().unwrap_or_default() as usize
    }

    fn flag(&self, name: &str) -> bool {
        self.field(name).is_truthy()
    }

    fn given(&self, name: &str) -> Option<Data> {
        Some(self.field(name)).filter(|value| value.is_truthy())
    }

    pub fn list<T>(&self, read: fn(&Data) -> T) -> Vec<T> {
        let mut items = Vec::new();
        for index in 0..self.field("length").count() {
            items.push(read(&self.at(index)));
        }
        items
    }

    fn texts(&self, name: &str) -> Vec<String> {
        self.field(name).list(Data::text)
    }

    pub fn plan(&self) -> Plan {
        Plan {
            steps: self.field("steps").list(Data::step),
            asynchronous: self.flag("asynchronous"),
            optimize: self.flag("optimize"),
            blank_is_null: self.flag("blankIsNull"),
            offer: self.given("offer").map(|offer| offer.offer()),
        }
    }

    fn step(&self) -> Step {
        Step {
            name: self.field("name").text(),
            position: self.field("position").count(),
            keys: self.field("keys").list(Data::expr),
            fields: self.texts("fields"),
            ..Step::default()
        }
    }

    fn expr(&self) -> Expr {
        let argument = self.field("argument");
        Expr {
            op: self.field("op").op(),
            name: self.field("name").text(),
            argument: Argument {
                position: argument.field("position").count(),
                slot: argument.field("slot").count(),
            },
            operands: self.field("operands").list(Data::expr),
        }
    }

    fn op(&self) -> Op {
        Op::named(&self.text()).unwrap_or(Op::Other)
    }

    fn offer(&self) -> Offer {
        let typed = |pair: &Data| (pair.at(0).text(), Kind::named(&pair.at(1).text()).unwrap_or(Kind::Other));
        let kinds = |kinds: Data| Kinds { bare: kinds.flag("bare"), typed: kinds.field("typed").list(typed) };
        Offer {
            place: self.field("place").text(),
            steps: self.texts("steps"),
            last: self.texts("last"),
            operations: self.given("operations").map(|operations| operations.list(Data::op)),
            kinds: self.given("kinds").map(kinds),
            whole: self.flag("whole"),
            screens: self.flag("screens"),
            relational: self.flag("relational"),
        }
    }
}
