//! The steps that run a chain.

pub mod fold;

crate::prelude::definitions! { crate::lower::Consumer:
    "average" => average,
    "count" => count,
    "every" => every,
    "find" => find,
    "first" => first,
    "forEach" => for_each,
    "includes" => includes,
    "iterator" => iterator,
    "join" => join,
    "last" => last,
    "max" => max,
    "min" => min,
    "reduce" => reduce,
    "reduceUnseeded" => reduce_unseeded,
    "some" => some,
    "sum" => sum,
    "toArray" => to_array,
    "toGroups" => to_groups,
    "toMap" => to_map,
    "toSet" => to_set,
}
