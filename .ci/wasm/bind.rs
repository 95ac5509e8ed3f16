//! Writes the JavaScript for a module into a folder, as the `wasm-bindgen` command does, in the matching version.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let args: Vec<String> = std::env::args().collect();
    Ok(wasm_bindgen_cli_support::Bindgen::new()
        .input_path(&args[1])
        .nodejs(true)?
        .generate(&args[2])?)
}
