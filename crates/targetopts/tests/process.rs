//! The command as a process: odd bytes, large inputs, broken outputs and other programs.
#![cfg(target_os = "linux")]

use std::ffi::OsStr;
use std::fs::{self, File};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

fn targetopts(words: &[impl AsRef<OsStr>]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_targetopts"));
    command.args(words).env_remove("TARGETOPTS_CLANG");
    command
}

/// The exit status, and both outputs together.
fn finish(command: &mut Command) -> (Option<i32>, String) {
    let output = command.output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn arguments_need_not_be_utf8() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(OsStr::from_bytes(b"\xff.rsp")), b"-march=znver2 -I\xfe").unwrap();
    let words = [&b"--print=cpu"[..], b"--target=x86_64", b"-DX=\xff", b"@\xff.rsp"].map(OsStr::from_bytes);
    assert_eq!(finish(targetopts(&words).current_dir(&folder)), (Some(0), "znver2\n".into()));
}

#[test]
fn control_characters_are_shown_escaped() {
    let feature = ["-cc1", "-triple", "x86_64", "-target-feature", "+\x1b[2J\x7f\u{9b}"];
    let views = ["features", "ir", "cc1", "json", "summary"].map(|view| format!("--print={view}"));
    let mut lines: Vec<Vec<&str>> = views.iter().map(|view| [&[view.as_str()][..], &feature].concat()).collect();
    lines.extend([vec!["--target=x86_64", "-march=\x1b[2J"], [&["explain", "--"][..], &feature].concat()]);
    for words in lines {
        let (_, text) = finish(&mut targetopts(&words));
        assert!(
            !text.is_empty() && !text.contains(|letter: char| letter.is_control() && letter != '\n'),
            "{words:?}: {text}"
        );
    }
}

#[test]
fn a_response_file_beyond_the_limit_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(200 << 20).unwrap();
    let (status, text) = finish(&mut targetopts(&[format!("@{}", file.path().display())]));
    assert!(status == Some(2) && text.contains("limit"), "{text}");
}

#[test]
fn a_line_may_have_200_000_target_flags() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "-mavx2 -mno-fma ".repeat(100_000)).unwrap();
    let (status, text) = finish(&mut targetopts(&["--target=x86_64".into(), format!("@{}", file.path().display())]));
    assert!(status == Some(0) && text.contains("+avx2") && text.contains("-fma"), "{text}");
}

#[test]
fn a_full_disk_is_an_error_and_a_closed_pipe_is_not() {
    let (status, text) = finish(targetopts(&["--target=x86_64"]).stdout(File::create("/dev/full").unwrap()));
    assert!(status == Some(2) && text.contains("cannot write"), "{text}");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(finish(targetopts(&["--target=x86_64"]).stdout(writer)), (Some(0), String::new()));
}

/// Runs `verify` on a script that stands in for a compiler.
fn verify(folder: &Path, script: &str, flags: &[&str]) -> (Option<i32>, String) {
    let version = "case $1 in --version) echo 'Vendor clang version 22.1.0'; exit;; esac";
    // A process of its own writes the script: one that this process held open could not be run.
    let write = Command::new("sh")
        .args(["-c", "printf %s \"$0\" > clang", &format!("#!/bin/sh\n{version}\n{script}\n")])
        .current_dir(folder)
        .status();
    assert!(write.unwrap().success());
    fs::set_permissions(folder.join("clang"), fs::Permissions::from_mode(0o755)).unwrap();
    finish(
        targetopts(&["verify", "--timeout=2", "--", "./clang", "--target=x86_64-linux-gnu"])
            .args(flags)
            .current_dir(folder),
    )
}

#[test]
fn verify_finds_where_a_compiler_differs_and_leaves_the_outputs_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (own, log) = (env!("CARGO_BIN_EXE_targetopts"), folder.path().join("log"));
    let script = |extra: &str| format!("echo \"$@\" > '{}'; '{own}' --clang=22 \"$@\" {extra} > f.ll", log.display());
    let flags = ["-mavx2", "-MF", "a.d", "-ftime-trace=a.json", "-c", "a.c", "-o", "a.o"];

    let (status, text) = verify(folder.path(), &script(""), &flags);
    assert!(status == Some(0) && text.contains("agrees with upstream clang 22"), "{text}");
    let passed = fs::read_to_string(&log).unwrap();
    assert!(passed.contains("-mavx2") && !passed.contains("a."), "{passed}");

    let (status, text) = verify(folder.path(), &script("-mbmi"), &flags);
    assert!(status == Some(1) && text.contains("compiler: +bmi"), "{text}");
}

#[test]
fn verify_reports_a_compiler_that_hangs_or_is_missing() {
    let (status, text) = verify(tempfile::tempdir().unwrap().path(), "exec sleep 600", &[]);
    assert!(status == Some(2) && text.contains("did not finish"), "{text}");
    let (status, text) = finish(&mut targetopts(&["verify", "--", "/absent/clang"]));
    assert!(status == Some(2) && text.contains("cannot be run"), "{text}");
}
