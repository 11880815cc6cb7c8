//! The steps that begin a chain.

crate::prelude::definitions! { crate::lower::Producer:
    "array" => array,
    "generate" => generate,
    "iterable" => iterable,
    "iterate" => iterate,
    "range" => range,
    "repeat" => repeat,
}
