//! Finds an installed libs3dref_c, or builds one.

use crate::Result;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

pub fn setting(name: &str) -> Option<String> {
    println!("cargo:rerun-if-env-changed={name}");
    env::var(name).ok().filter(|value| !value.is_empty())
}

pub fn provide(source: &Path, out: &Path) -> Result<()> {
    let files = if env::var_os("CARGO_FEATURE_BUNDLED").is_some() {
        build(source, &out.join("cmake"))?
    } else if let Some(prefix) = setting("S3DREF_DIR") {
        installed_in(Path::new(&prefix)).ok_or(format!(
            "S3DREF_DIR is {prefix}, but that holds no C library of s3dref with include/s3dref/c_context.h"
        ))?
    } else if let Some(files) = usual_prefixes().iter().find_map(|prefix| installed_in(prefix)) {
        files
    } else {
        build(source, &out.join("cmake"))?
    };

    // `cargo test` and `cargo run` find a shared library only within the target folder.
    let folder = out.join("lib");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir(&folder)?;
    let is_msvc = env::var("CARGO_CFG_TARGET_ENV")? == "msvc";
    for file in files {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        fs::copy(
            &file,
            folder.join(if is_msvc && name.ends_with(".dll.a") { "s3dref_c.lib" } else { &name }),
        )?;
    }
    println!("cargo:rustc-link-search=native={}", folder.display());
    println!("cargo:rustc-link-lib=dylib=s3dref_c");
    Ok(())
}

/// Those of each `s3dref` on the PATH, and then the one that pkg-config knows.
fn usual_prefixes() -> Vec<PathBuf> {
    if env::var_os("HOST") != env::var_os("TARGET") {
        return Vec::new();
    }
    let program = format!("s3dref{}", env::consts::EXE_SUFFIX);
    let mut prefixes: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .filter_map(|folder| Some(folder.join(&program).canonicalize().ok()?.ancestors().nth(2)?.to_owned()))
        .collect();
    match Command::new("pkg-config").args(["--variable", "includedir", "s3dref-c"]).output() {
        Ok(answer) if answer.status.success() => {
            prefixes.push(Path::new(String::from_utf8_lossy(&answer.stdout).trim()).join(".."));
        }
        _ => {}
    }
    prefixes
}

fn installed_in(prefix: &Path) -> Option<Vec<PathBuf>> {
    let multiarch = format!("lib/{}-linux-gnu", env::var("CARGO_CFG_TARGET_ARCH").ok()?);
    let files = library_files(prefix, &["bin", "lib", "lib64", &multiarch]);
    if files.is_empty() || !prefix.join("include/s3dref/c_context.h").is_file() {
        return None;
    }
    for file in &files {
        println!("cargo:rerun-if-changed={}", file.display());
    }
    Some(files)
}

/// The library under each of its names, and on Windows its import library.
fn library_files(root: &Path, folders: &[&str]) -> Vec<PathBuf> {
    let entries = folders.iter().flat_map(|folder| fs::read_dir(root.join(folder))).flatten().flatten();
    entries
        .filter(|entry| {
            entry.file_name().to_string_lossy().trim_start_matches("lib").starts_with("s3dref_c.")
        })
        .map(|entry| entry.path())
        .collect()
}

fn build(source: &Path, folder: &Path) -> Result<Vec<PathBuf>> {
    const ADVICE: &str =
        "Either unpack a release of s3dref and set S3DREF_DIR to its folder, or install CMake, \
                          a C++20 compiler and the libraries that s3dref needs (its docs/install.md).";
    if env::var_os("HOST") != env::var_os("TARGET") {
        return Err("For another target, set S3DREF_DIR to a release of s3dref for it.".into());
    }
    let run = |cmake: &mut Command| match cmake.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(_) => Err(format!("s3dref's source could not be built. {ADVICE}")),
        Err(error) => Err(format!("cmake: {error}. {ADVICE}")),
    };
    run(Command::new("cmake")
        .args([Path::new("-S"), source, Path::new("-B"), folder])
        .args(["-DS3DREF_LAST_LAYER=capi", "-DS3DREF_INSTALL=OFF"])
        .args(["-DCMAKE_UNITY_BUILD=ON", "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0"])
        .args(setting("S3DREF_CMAKE_FLAGS").unwrap_or_default().split_whitespace()))?;
    run(Command::new("cmake").arg("--build").arg(folder).args([
        "--target",
        "s3dref_c",
        "--parallel",
        &env::var("NUM_JOBS")?,
    ]))?;
    Ok(library_files(folder, &["bin", "capi"]))
}
