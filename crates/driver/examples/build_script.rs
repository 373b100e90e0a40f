//! A `build.rs` that tells the Rust code what clang decides for the project's C flags.
//!
//! A real one would take the flags from `CFLAGS`; this one takes them from its arguments.

use std::process::ExitCode;

fn main() -> ExitCode {
    let flags: Vec<_> = std::env::args_os().skip(1).collect();
    let resolution = match driver::resolve(&flags) {
        Ok(resolution) => resolution,
        Err(error) => {
            println!("cargo::error=the C flags have no answer: {error}");
            return ExitCode::FAILURE;
        }
    };
    let target = &resolution.passes[0].target;
    println!("cargo::rustc-env=C_TARGET_FEATURES={}", target.features);
    println!("cargo::rustc-env=C_DATA_LAYOUT={}", target.data_layout);
    println!("cargo::rustc-check-cfg=cfg(c_long_is_64_bits)");
    if target.types.long.size == 64 {
        println!("cargo::rustc-cfg=c_long_is_64_bits");
    }
    ExitCode::SUCCESS
}
