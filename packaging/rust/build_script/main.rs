//! Derives the bindings from the C headers, and provides the library.

mod bindings;
mod library;

use std::path::PathBuf;
use std::{env, fs, process};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn prepare() -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let package = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    // The packaged crate holds the C++ source; in a checkout, it is the other way round.
    let source = match package.join("source") {
        inside if inside.is_dir() => inside,
        _ => package.ancestors().nth(2).ok_or("the C++ source is missing")?.to_owned(),
    };

    let mut headers = String::new();
    for name in ["c_api.h", "c_context.h"] {
        let file = source.join("capi/include/s3dref").join(name);
        println!("cargo:rerun-if-changed={}", file.display());
        headers += &fs::read_to_string(&file).map_err(|error| format!("{}: {error}", file.display()))?;
    }
    fs::write(out.join("ffi.rs"), bindings::translate(&headers))?;

    if library::setting("DOCS_RS").is_some() {
        return Ok(()); // nothing is linked
    }
    library::provide(&source, &out)
}

fn main() {
    if let Err(error) = prepare() {
        eprintln!("{error}");
        process::exit(1);
    }
}
