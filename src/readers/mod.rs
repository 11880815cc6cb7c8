//! Push parsers without I/O: bytes go in, and batches of the rows and fields that survive a query come out.

pub mod csv;
