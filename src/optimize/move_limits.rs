//! `take` goes before the declarative steps that give one item for each, which meet the same items either way. `drop`
//! only goes before `select`, because a `map` could fail on a dropped item.

use crate::plan::Step;

pub fn run(steps: &mut [Step]) {
    super::move_toward_source(steps, |step, before| match before.name.as_str() {
        "select" => step.is("take") || step.is("drop"),
        "map" => step.is("take") && !before.calls_back(),
        _ => false,
    });
}
