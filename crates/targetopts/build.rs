use std::env::var;
use std::io;
use std::path::PathBuf;
use std::process::Command;

/// The libraries that Rust's standard library asks for on Linux.
const LIBRARIES: [&str; 7] = ["c", "dl", "gcc_s", "m", "pthread", "rt", "util"];

fn main() -> io::Result<()> {
    let variable = |name| var(name).unwrap_or_default();
    let is_native_linux = variable("TARGET").ends_with("-linux-gnu") && variable("TARGET") == variable("HOST");
    // Whoever says `+crt-static` or `-crt-static` has chosen for themselves.
    if is_native_linux
        && variable("PROFILE") == "release"
        && !variable("CARGO_ENCODED_RUSTFLAGS").contains("crt-static")
    {
        link_statically(PathBuf::from(variable("OUT_DIR")).join("static"))?;
    }
    fact_tables::build::compile_tables()
}

/// Loading and relocating shared libraries takes far longer than answering a line. Cargo's own switch
/// for this cannot be a workspace's default, since it would also apply to procedural macros.
///
/// The linker takes a library from the first folder that has it, so a folder with only archives wins.
fn link_statically(folder: PathBuf) -> io::Result<()> {
    std::fs::create_dir_all(&folder)?;
    for library in LIBRARIES {
        // Only the unwinder of libgcc_s is used, and that has an archive of its own.
        let archive = library.replace("gcc_s", "gcc_eh");
        let linker = var("RUSTC_LINKER").unwrap_or("cc".to_owned());
        let answer = Command::new(linker).arg(format!("-print-file-name=lib{archive}.a")).output();
        let path = answer.map(|answer| PathBuf::from(String::from_utf8_lossy(&answer.stdout).trim_end()));
        // A system with no static C library gets the usual build.
        let Some(path) = path.ok().filter(|path| path.is_absolute()) else { return Ok(()) };
        std::fs::copy(path, folder.join(format!("lib{library}.a")))?;
    }
    let search = format!("-L{}", folder.display());
    for argument in [&search, "-static", "-no-pie", "-Wl,--start-group,-lgcc_eh,-lgcc,-lc,--end-group"] {
        println!("cargo::rustc-link-arg-bins={argument}");
    }
    Ok(())
}
