//! Entries with any command, from Windows or not. `PROPTEST_CASES` makes the search longer.

use audit::{Build, Options};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::json;

const PROGRAM: &str =
    r#"(env |A=b |ccache )?"?(C:\\Program Files\\é\\|\\\\host\\|C:/|/usr/bin/)?(cl\.exe|clang-cl|clang|gcc|nvcc|)"?"#;
const REST: &str =
    r#"( /arch:AVX2| -march=| -Xcompiler| -Xclang| -ccbin| -I| -D| /link| --| a\.c|[ "'\\,=é\x00]){0,10}"#;

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_entry_goes_unreported(directory in select([r"C:\src", "/src", ""].as_slice()), program in PROGRAM, rest in REST) {
        let database = json!([{"directory": directory, "file": "a.c", "command": program + &rest}]).to_string();
        let options = Options::default();
        let build = Build::read(database.as_bytes(), &options).unwrap();
        let report = build.audit(&options).unwrap();
        prop_assert!(report.groups.len() + report.unchecked.len() + report.findings.len() > 0);
    }
}
