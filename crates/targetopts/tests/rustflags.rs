//! The `rustflags` view against the rustc that builds this test.

use std::process::{Command, Output};

fn run(program: &str, words: &str) -> (String, String) {
    let Output { status, stdout, stderr } = Command::new(program).args(words.split_whitespace()).output().unwrap();
    assert!(status.success(), "{program} {words}");
    (String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

#[test]
fn rustc_takes_the_flags_without_a_warning_and_has_the_same_features() {
    let table = include_str!("../data/rust-features.tsv");
    for (family, rust_target, line) in [
        ("x86", "x86_64-unknown-linux-gnu", "--target=x86_64-linux-gnu -march=haswell -mno-fma -maes -mrtm"),
        ("x86", "x86_64-unknown-linux-gnu", "--target=x86_64-linux-gnu -mavx512vl -mbmi -mcx16 -mno-popcnt"),
        ("aarch64", "aarch64-unknown-linux-gnu", "--target=aarch64-linux-gnu -mcpu=neoverse-v1+nosve"),
        ("aarch64", "aarch64-unknown-linux-gnu", "--target=aarch64-linux-gnu -march=armv9-a+sve2-aes"),
        ("riscv", "riscv64gc-unknown-linux-gnu", "--target=riscv64-linux-gnu -march=rv64gc_zba_zkn"),
        ("wasm", "wasm32-unknown-unknown", "--target=wasm32 -mcpu=mvp -msimd128"),
        ("loongarch", "loongarch64-unknown-linux-gnu", "--target=loongarch64-linux-gnu -mlasx"),
        ("systemz", "s390x-unknown-linux-gnu", "--target=s390x-linux-gnu -march=z15"),
    ] {
        let view = |name: &str| run(env!("CARGO_BIN_EXE_targetopts"), &format!("--clang=22 --print={name} {line}")).0;
        let (cfg, warnings) = run("rustc", &format!("--print cfg --target {rust_target} {}", view("rustflags")));
        assert_eq!(warnings, "", "{line}");
        let enabled = view("enabled");
        let is_enabled = |name: &str| enabled.trim().split(',').any(|other| other == name);
        for row in table.lines().map(|row| row.split('\t').collect::<Vec<_>>()).filter(|row| row[0] == family) {
            let in_clang = row[2].split(' ').any(|parts| parts.split('+').all(is_enabled));
            assert_eq!(cfg.contains(&format!("target_feature=\"{}\"", row[1])), in_clang, "{} in {line}", row[1]);
        }
    }
}
