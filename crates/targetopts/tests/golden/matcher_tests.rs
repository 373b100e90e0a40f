//! A matcher that passes everything would pass every golden file. Under `FILECHECK`, the same cases
//! show that LLVM's own tool agrees with ours.

use std::fs;

use libtest_mimic::Trial;

use crate::script;

/// A name, options, directives, an input that they match, and inputs that they must not match.
type Case = (&'static str, &'static [&'static str], &'static str, &'static str, &'static [&'static str]);

const CASES: &[Case] = &[
    ("order", &[], "CHECK: a\nCHECK: b", "a b", &["b a", "a", ""]),
    ("literal", &[], "CHECK: +a.b(c)", "+a.b(c)", &["+axb(c)", "+a.bc"]),
    ("spaces", &[], "CHECK: a  b", "a \t b", &["ab", "a\nb"]),
    ("next", &[], "CHECK: a\nCHECK-NEXT: b", "a\nxb", &["a b", "a\n\nb", "a b\nb"]),
    ("same", &[], "CHECK: a\nCHECK-SAME: b", "a b", &["a\nb", "b a"]),
    ("empty", &[], "CHECK: a\nCHECK-EMPTY:\nCHECK-NEXT: b", "a\n\nb", &["a\nb\n\nb", "a\n\n\nb"]),
    ("not", &[], "CHECK: a\nCHECK-NOT: x\nCHECK: b", "x a b x", &["a x b"]),
    ("not-at-the-ends", &[], "CHECK-NOT: x\nCHECK: a\nCHECK-NOT: y", "y a x", &["x a", "a\ny"]),
    ("dag", &[], "CHECK-DAG: a\nCHECK-DAG: b\nCHECK: c", "b a c", &["a c", "b c a"]),
    ("dag-overlap", &[], "CHECK-DAG: a\nCHECK-DAG: a", "a a", &["a"]),
    ("dag-and-not", &[], "CHECK-DAG: a\nCHECK-NOT: x\nCHECK-DAG: b", "a b x", &["b a", "a x b"]),
    ("label", &[], "CHECK-LABEL: f:\nCHECK: a\nCHECK-LABEL: g:", "f: a g:", &["f: g: a g:", "f: a"]),
    ("regex", &[], "CHECK: {{^}}a{{[0-9]+|x}}b{{$}}", "a12b\n", &["ab", "a1bc", "xb", "ca1b"]),
    ("posix-escapes", &[], r"CHECK: a{{\d\.}}", "ad.", &["a1.", "adx"]),
    ("braces", &[], "CHECK: = {{{[^}]*}} \"cpu\"", "= { x \"cpu\" }", &["= { x } \"cpu\"", "= {\n \"cpu\""]),
    ("prefixes", &["--check-prefixes=A,A-B"], "A: a\nCHECK: x\nXA: x\nRUN: A: x\nA-B: b", "a b", &["a", "b"]),
    ("full-lines", &["--match-full-lines"], "CHECK: a", "b\n a\n", &["ab", "b a"]),
    ("allow-empty", &["--allow-empty"], "CHECK-NOT: a", "", &["a"]),
];

/// Directives that are wrong whatever the input is.
const MISTAKES: &[&str] = &["OTHER: a", "CHECK:", "CHECK-NEXT: a", "CHECK: {{a", "CHECK: a\nCHECK-EMPTY: a"];

fn matches(options: &[&str], directives: &str, input: &str) -> bool {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, directives).unwrap();
    script::file_check(&file.path().to_string_lossy(), options, input).is_ok()
}

pub fn trials() -> Vec<Trial> {
    let cases = CASES.iter().map(|&(name, options, directives, good, bad)| {
        Trial::test(format!("matcher/{name}"), move || {
            assert!(matches(options, directives, good), "{good:?} should match");
            bad.iter().for_each(|input| assert!(!matches(options, directives, input), "{input:?} should not match"));
            Ok(())
        })
    });
    let mistakes = Trial::test("matcher/mistakes", || {
        MISTAKES.iter().for_each(|directives| assert!(!matches(&[], directives, "a\n\na"), "{directives:?}"));
        Ok(())
    });
    let statuses = Trial::test("matcher/exit-status", || {
        let passes = |line: &str| script::run(&std::env::temp_dir().join("test"), &format!("RUN: {line}")).is_ok();
        assert!(passes("targetopts --version") && passes("exit 2 targetopts --clang=1 -c"));
        assert!(!passes("not targetopts --version") && !passes("not targetopts --clang=1 -c"));
        Ok(())
    });
    cases.chain([mistakes, statuses]).collect()
}
