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

    // The cc crate puts the user's flags after ours, and those for the target last of all.
    let name = format!("CXXFLAGS_{}", env::var("TARGET")?);
    let flags = env::var(&name).unwrap_or_default() + " -ffp-contract=off -fno-exceptions -fno-lto";
    // SAFETY: No other thread runs yet.
    unsafe { env::set_var(name, flags) };

    // Every profile gets the code that was proved and tuned.
    build
        .files(paths)
        .cpp(true)
        .std("c++20")
        .opt_level(2)
        .debug(false)
        .inherit_rustflags(false)
        .define("NDEBUG", None)
        .flag("-fvisibility=hidden")
        .flag("-Wno-psabi");

    // Only the checks that distributions turn on in its headers need the C++ run-time library.
    // Apple's headers may have such checks too, and every Mac has the library.
    let compiler = build.try_get_compiler()?;
    let flags = compiler.cflags_env().to_string_lossy().into_owned();
    let has_checks = flags.contains("_GLIBCXX_") || flags.contains("_LIBCPP_");
    if !has_checks && env::var("CARGO_CFG_TARGET_VENDOR")? != "apple" {
        build.cpp_link_stdlib(None);
    }
    build.try_compile("dodeca")?;
    Ok(())
}
