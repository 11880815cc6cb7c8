#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| reading::json::check_document(data));
