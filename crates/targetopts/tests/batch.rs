//! `batch` as another program uses it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

fn start(options: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_targetopts"));
    command.arg("batch").args(options).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()
}

fn answers(options: &[&str], input: &[u8]) -> Vec<String> {
    let mut child = start(options);
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap().lines().map(String::from).collect()
}

#[test]
fn answers_each_line_before_the_next_is_whole() {
    let mut child = start(&["--print=cpu"]);
    let (mut input, mut output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (written, expected) in [("--target=x86_64 -march=znver3\n--target=x8", "znver3"), ("6_64 -march=k8\n", "k8")] {
        input.write_all(written.as_bytes()).unwrap();
        assert_eq!(output.next().unwrap().unwrap(), expected);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_bad_line_gives_an_error_in_its_place() {
    let input =
        b"\xef\xbb\xbf--target=x86_64 '-march=k8'\r\n--target=x86_64 -march=\x1bk8\n'open\n--target=x86_64 -DX=\xff";
    let answers = answers(&["--print=cpu"], input);
    assert_eq!((answers.len(), &*answers[0], &*answers[3]), (4, "k8", "x86-64"));
    assert!(answers[1].starts_with("error: ") && answers[1].contains(r"\u{1b}k8"), "{}", answers[1]);
    assert!(answers[2].starts_with("error: no answer: "), "{}", answers[2]);
}

#[test]
fn blanks_separate_words_however_many_there_are() {
    let input =
        b"  --target=x86_64   -march=k8 \n\n--target\t\n-target \t x86_64\t-march=k8\r\n-target  x86_64 -march=k8";
    let answers = answers(&["--print=cpu"], input);
    assert_eq!((answers.len(), [&answers[0], &answers[3], &answers[4]]), (5, [&"k8".to_owned(); 3]));
    assert!(answers[2].starts_with("error: "), "{}", answers[2]);
}

#[test]
fn every_view_takes_one_line() {
    let input = b"--target=x86_64-linux-gnu -x hip --offload-arch=gfx90a\n--target=none-such\n";
    for view in ["features", "ir", "macros", "json"] {
        assert_eq!(answers(&["--clang=20", "--print", view], input).len(), 2, "{view}");
    }
    assert!(answers(&["--clang=20", "--print=json"], input)[1].starts_with(r#"{"clang":20,"#));
}
