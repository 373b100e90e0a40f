//! The limits hold for every subcommand, in a process that may use 1 GB.
#![cfg(target_os = "linux")]

use std::fs;
use std::path::Path;
use std::process::Command;

/// The exit status and both outputs of a shell script in which `$0` is the command.
fn shell(folder: &Path, script: &str) -> (Option<i32>, String) {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("ulimit -v 1000000; {script}"), env!("CARGO_BIN_EXE_targetopts")]);
    let output = shell.current_dir(folder).env_remove("TARGETOPTS_CLANG").output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn files_that_include_each_other_many_times_over_hit_the_limit() {
    let folder = tempfile::tempdir().unwrap();
    for level in 0..100 {
        fs::write(folder.path().join(level.to_string()), format!("@{0} @{0}", level + 1)).unwrap();
    }
    fs::write(folder.path().join("100"), "").unwrap();
    for words in ["@0", "--config ./0", "explain -- @0"] {
        let (status, text) = shell(folder.path(), &format!("\"$0\" {words}"));
        assert!(status == Some(2) && text.contains("limit"), "{words}: {text}");
    }
}

#[test]
fn a_database_of_open_brackets_is_refused_with_the_place() {
    let folder = tempfile::tempdir().unwrap();
    for start in ["", r#"[{"other":"#] {
        fs::write(folder.path().join("compile_commands.json"), start.to_owned() + &"[".repeat(200_000)).unwrap();
        let (status, text) = shell(folder.path(), "\"$0\" check .");
        assert!(status == Some(2) && text.contains("line 1, column"), "{text}");
    }
}

#[test]
fn batch_ends_quietly_when_its_reader_leaves() {
    let script = r#"yes -- --target=x86_64 2>/dev/null | { "$0" batch --print=cpu; echo "exit $?" >&2; } | head -1"#;
    assert_eq!(shell(Path::new("."), script).1, "x86-64\nexit 0\n");
}

#[test]
fn a_full_disk_is_an_error_for_every_subcommand() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("lines"), "--target=x86_64\n").unwrap();
    let database = r#"[{"directory": "/", "file": "a.c", "command": "clang --target=x86_64 a.c"}]"#;
    fs::write(folder.path().join("compile_commands.json"), database).unwrap();
    let with_line = ["explain avx", "explain", "diff --clang=19,23", "list cpus"]
        .map(|words| format!("{words} -- --target=x86_64"));
    let others = [
        "batch lines",
        "check .",
        "builtin _mm_add_ps",
        "node FMED3",
        "completions bash",
        "man",
        "--help",
        "--version",
    ];
    for words in with_line.iter().map(String::as_str).chain(others) {
        let (status, text) = shell(folder.path(), &format!("\"$0\" {words} >/dev/full"));
        assert!(status == Some(2) && text.contains("cannot write"), "{words}: {text}");
    }
}

#[test]
fn a_subcommand_takes_a_line_that_is_not_utf8() {
    for words in ["explain avx", "diff --clang=23,23", "list cpus", "builtin _mm_add_ps"] {
        let run = |value| shell(Path::new("."), &format!(r#""$0" {words} -- --target=x86_64 -DX="{value}""#));
        let (status, text) = run(r"$(printf '\377')");
        assert_eq!((status, text), (Some(0), run("1").1), "{words}");
    }
}

#[test]
fn wrong_use_is_echoed_escaped() {
    for words in ["--clang=", "--print=", "list ", "explain --", "check --format="] {
        let (status, text) = shell(Path::new("."), &format!("\"$0\" {words}'\x1b[2J'"));
        assert!(status == Some(2) && text.contains(r"\u{1b}[2J"), "{words}: {text}");
    }
}
