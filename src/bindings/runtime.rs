//! What stands in for the standard library in the engine, which is in every user's bundle. Its allocator and the
//! messages of its panics, which no host would show, would add a quarter to the size.

#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}
