//! The engine behind millrace's streams. docs/architecture.md walks through it.
//!
//! A [`plan::Plan`] is lowered, by one definition an operator, to a [`ir::Program`], which either back end runs:
//! [`vm`] interprets it, and [`fuse`] prints it as a JavaScript loop.

#![forbid(unsafe_code)]
#![cfg_attr(all(target_arch = "wasm32", not(feature = "std")), no_std)]

extern crate alloc;

#[cfg(target_arch = "wasm32")]
pub mod bindings;
pub mod explain;
pub mod fuse;
pub mod ir;
#[cfg(feature = "simd")]
pub mod kernels;
pub mod lower;
mod operators;
pub mod optimize;
#[cfg(feature = "parallel")]
pub mod parallel;
pub mod plan;
mod prelude;
#[cfg(feature = "readers")]
pub mod readers;
mod sources;
#[cfg(feature = "sql")]
pub mod sql;
mod terminals;
pub mod vm;
