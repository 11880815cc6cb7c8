//! The steps between a source and a terminal. [`crate::lower`] has the rules that they keep.

crate::prelude::definitions! { crate::lower::Producer:
    "aggregate" => aggregate,
    "chunk" => chunk,
    "concat" => concat,
    "distinct" => distinct,
    "drop" => drop,
    "dropWhile" => drop_while,
    "filter" => filter,
    "flat" => flat,
    "flatMap" => flat_map,
    "map" => map,
    "scan" => scan,
    "sort" => sort,
    "take" => take,
    "takeWhile" => take_while,
    "tap" => tap,
    "tee" => tee,
    "window" => window,
    "withSignal" => with_signal,
    "zip" => zip,
}
