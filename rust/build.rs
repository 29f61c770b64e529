//! Compiles the library from generated/. See src/base/prelude.h.

use std::{env, error::Error, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let mut build = cc::Build::new();
    for folder in ["generated", "include", "src"] {
        println!("cargo::rerun-if-changed={folder}");
        build.include(folder);
    }
    let mut paths = fs::read_dir("generated")?
        .map(|file| Ok(file?.path()))
        .collect::<std::io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|x| x == "cpp" || x == "S"));
    paths.sort();

    if env::var("CARGO_CFG_TARGET_ARCH")? == "aarch64" {
        // As in cmake/architecture.cmake.
        build.flag_if_supported("--param=sra-max-scalarization-size-Ospeed=128");
    }

    // Every profile gets the code that was proved and tuned, which needs no C++ run-time library.
    build
        .files(paths)
        .cpp(true)
        .cpp_link_stdlib(None)
        .std("c++20")
        .opt_level(2)
        .debug(false)
        .inherit_rustflags(false)
        .define("NDEBUG", None)
        .flag("-ffp-contract=off")
        .flag("-fno-exceptions")
        .flag("-fno-lto")
        .flag("-fvisibility=hidden")
        .flag("-Wno-psabi")
        .try_compile("dodeca")?;
    Ok(())
}
