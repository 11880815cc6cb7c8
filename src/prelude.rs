//! What the definition of a source, operator or terminal is written with.

pub use crate::ir::{Cell, Label, Primitive, Primitive::*};
pub use crate::lower::{Cursor, Item, Lowering};
pub use crate::plan::{Expr, Op};

/// Declares a module for each definition, and lists their `lower` functions by method name.
macro_rules! definitions {
    ($kind:ty: $($name:literal => $module:ident,)*) => {
        $(pub mod $module;)*
        pub const DEFINITIONS: &[(&str, $kind)] = &[$(($name, $module::lower),)*];
    };
}
pub use alloc::{string::String, string::ToString, vec, vec::Vec};
pub(crate) use definitions;
