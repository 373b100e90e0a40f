//! Databases as build systems really write them, and as they break.

use std::fs;

use audit::{Build, Error, Omission, Options};
use serde_json::{Value, json};

/// Each group as `triple cpu release`, then the kinds of what was not checked.
fn read(database: &[u8], options: &Options) -> Vec<String> {
    let build = Build::read(database, options).unwrap();
    let report = build.audit(options).unwrap();
    let groups = report.groups.iter().map(|group| {
        let mark = if group.approximate.is_some() { "~" } else { "" };
        format!("{} {} {mark}{}", group.triple, group.cpu.unwrap_or("-"), group.clang)
    });
    groups.chain(report.unchecked.iter().map(|unchecked| unchecked.kind.name().to_owned())).collect()
}

fn one(directory: &str, command: &str) -> String {
    let database = json!([{"directory": directory, "file": "a.c", "command": command}]);
    read(database.to_string().as_bytes(), &Options::default()).join("; ")
}

fn error(database: &str) -> String {
    Build::read(database.as_bytes(), &Options::default()).err().expect("the database is broken").to_string()
}

#[test]
fn the_compiler_gives_the_target_and_the_release() {
    for (command, expected) in [
        ("ccache arm-zephyr-eabi-gcc -mcpu=cortex-m4 -mfp16-format=ieee -fconserve-stack -c a.c", "cortex-m4 ~23"),
        ("/opt/cross/bin/i686-elf-g++ -march=i686 -Wa,-march=generic32 -c a.c", "i686-unknown-unknown-elf i686 ~23"),
        ("/opt/llvm/20/bin/clang --target=riscv64 -c a.c", "riscv64 generic-rv64 20"),
        ("/usr/lib/llvm-14/bin/clang++ --target=riscv64 -c a.c", "generic-rv64 ~19"),
        ("CCACHE_DIR=/x ccache clang-21 --target=riscv64 -c a.c", "generic-rv64 21"),
        ("/emsdk/em++ -sUSE_SDL=2 -c a.c", "wasm32-unknown-emscripten generic ~23"),
        ("/usr/bin/cc -arch arm64 -mmacosx-version-min=13.0 -c a.c", "arm64-apple-macosx13.0.0 apple-m1 ~23"),
        ("clang-20 -cc1 -triple x86_64-pc-linux-gnu -main-file-name a.c -target-cpu znver3 -x c a.c", "znver3 20"),
        ("nvcc -ccbin x86_64-linux-gnu-g++ -gencode arch=compute_80,code=sm_80 -Xcompiler=-march=znver3", "znver3 ~23"),
        ("x86_64-linux-gnu-gcc -march=native -c a.c", "x86_64-unknown-linux-gnu native ~23"),
        ("hipcc --target=x86_64-linux-gnu --offload-arch=native -c a.c", "x86_64-unknown-linux-gnu x86-64 ~23"),
        ("nasm -f elf64 a.c", "skipped"),
        ("valac -C a.c", "skipped"),
        ("xtensa-esp32-elf-gcc -mcpu=none-such -c a.c", "not-modelled"),
    ] {
        let found = one("/src", command);
        assert!(found.ends_with(expected) && !found.contains(';'), "{command}: {found}");
    }
    assert!(one("/src", "hipcc --target=x86_64-linux-gnu --offload-arch=gfx90a -c a.c").contains("gfx90a 23; x86_64"));
}

#[test]
fn windows_commands_are_read_on_any_system() {
    for (command, start, end) in [
        (
            r#""C:\Program Files\VS\bin\Hostx64\x64\cl.exe" /nologo -I"C:\a b\\" /arch:AVX2 /c a.c"#,
            "x86_64-pc-win",
            "haswell ~23",
        ),
        (r"C:\VS\bin\Hostx64\arm64\cl.exe /Foa.obj -MT /c C:\src\a.c", "aarch64-pc-windows-msvc", "~23"),
        (r"C:\LLVM\bin\clang-cl.exe -IC:\inc\ -MT /arch:AVX2 -c -- C:\src\a.c", "x86_64-pc-windows-msvc", "haswell 23"),
        (r"C:\Program Files\LLVM\bin\clang.exe -DA=it's -march=znver3 -c a.c", "x86_64-pc-windows-msvc", "znver3 23"),
        (r"C:\msys64\mingw64\bin\gcc.exe -c a.c", "x86_64-w64-windows-gnu", "~23"),
    ] {
        let found = one(r"C:\src", command);
        assert!(found.starts_with(start) && found.ends_with(end), "{command}: {found}");
    }
}

#[test]
fn a_response_file_is_found_from_its_entry_or_makes_it_incomplete() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("build")).unwrap();
    fs::write(folder.path().join("build/flags.rsp"), "--target=x86_64-linux-gnu\r\n-march=znver3").unwrap();
    let entry = |directory| json!({"directory": directory, "file": "a.c", "arguments": ["clang", "@flags.rsp", "a.c"]});
    let database = json!([entry("build"), entry("elsewhere")]).to_string();
    let options = Options { folder: folder.path().into(), ..Options::default() };
    assert_eq!(
        read(database.as_bytes(), &options),
        ["x86_64-unknown-linux-gnu znver3 23", Omission::Incomplete.name()]
    );
}

#[test]
fn the_encoding_and_the_layout_make_no_difference() {
    // Enough entries, and one long enough, to cross the reader's window many times.
    let entry = |number: usize| {
        let padding = "é".repeat(if number == 700 { 300_000 } else { number % 97 });
        json!({"directory": "/src", "file": "a.c", "command": format!("clang --target=wasm32 -DX=\"{padding}\" a.c")})
    };
    let database: Value = (0..2000).map(entry).collect();
    let saved = format!("\u{feff}{database:#}\n").replace('\n', "\r\n");
    let utf16 = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [database.to_string().into_bytes(), saved.into_bytes(), utf16] {
        let build = Build::read(&bytes[..], &Options::default()).unwrap();
        let report = build.audit(&Options::default()).unwrap();
        assert_eq!((report.entries, report.groups.len(), report.groups[0].entries), (2000, 1, 2000));
    }
}

#[test]
fn a_broken_database_is_refused_with_the_place() {
    let entry = r#"{"file": "a.c", "command": "cc"}"#;
    let many = format!("{entry},\n").repeat(10_000);
    for (database, expected) in [
        (String::new(), "line 1, column 1: the file ends early"),
        ("{}".into(), "line 1, column 1: expected `[`"),
        (format!("[{entry}\n {entry}]"), "line 2, column 2: expected `,` or `]`"),
        (format!("[{entry},\n]"), "line 2, column 1: JSON allows no comma"),
        (format!("[{entry}] x"), "line 1, column 36: there is more text"),
        (format!("[\n{many}  {{\"file\": 3}}]"), "line 10002, column 12: invalid type"),
        (format!("[\n{many}{{\"file\": \"a"), "line 10002, column 11: the file ends early"),
        (r#"[{"file": "a.c"}]"#.into(), "line 1, column 16: the entry has neither"),
        ("[".repeat(100_000), "line 1, column "),
        (format!("[{{\"extra\": {}", "[".repeat(100_000)), "line 1, column 138: the nesting exceeds the limit"),
    ] {
        assert!(error(&database).starts_with(expected), "{expected}: {}", error(&database));
    }
}

#[test]
fn every_cut_of_a_database_is_an_error() {
    let database =
        r#"[{"file": "\u00e9.c", "arguments": ["cc", "é"], "n": [-1.5e3, null]}, {"file": "", "command": ""}]"#;
    assert_eq!(read(database.as_bytes(), &Options::default()).last().unwrap(), "skipped");
    for end in 0..database.len() {
        let cut = Build::read(&database.as_bytes()[..end], &Options::default());
        assert!(matches!(cut, Err(Error::Malformed { .. })), "{end}");
    }
}
