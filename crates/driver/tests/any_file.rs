//! Response and configuration files with any content. `PROPTEST_CASES` makes the search longer.

use std::io;
use std::path::{Path, PathBuf};

use driver::{Error, ErrorKind, Host, Line};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// A machine whose files are named `0`, `1` and so on.
struct Files(Vec<Vec<u8>>);

impl Host for Files {
    fn default_triple(&self) -> &str {
        "x86_64-unknown-linux-gnu"
    }

    fn canonical_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.read(path, usize::MAX).map(|_| path.to_owned())
    }

    fn read(&self, path: &Path, _limit: usize) -> io::Result<Vec<u8>> {
        let file = self.0.iter().enumerate().find(|(number, _)| path.as_os_str() == &*number.to_string());
        file.map(|(_, bytes)| bytes.clone()).ok_or(io::ErrorKind::NotFound.into())
    }
}

/// The ways to read file `0`: with GNU quoting, with Windows quoting, and as a configuration.
const READERS: [[&str; 2]; 3] = [["clang", "@0"], ["clang-cl", "@0"], ["clang", "--config=0"]];

fn words_read(reader: [&str; 2], files: Vec<Vec<u8>>) -> Result<Vec<String>, Error> {
    let line = Line::read(&reader, &Files(files))?;
    Ok(line.words().skip(if reader[1] == "@0" { 1 } else { 2 }).map(str::to_owned).collect())
}

fn gnu_quoted(word: &str) -> String {
    format!("\"{}\"", word.replace('\\', r"\\").replace('"', "\\\""))
}

/// Backslashes are doubled before a quote, the closing one included.
fn windows_quoted(word: &str) -> String {
    let doubled = |part: &str| part.to_owned() + &part[part.trim_end_matches('\\').len()..];
    format!("\"{}\"", word.split('"').map(doubled).collect::<Vec<_>>().join("\\\""))
}

fn any_file() -> impl Strategy<Value = Vec<u8>> {
    let pieces =
        r#"(?-u)(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?( @[0-3] | --config=[0-3] |-mavx|\r\n|[ \n\x00#'"\\\xc3\xff]){0,10}"#;
    prop::string::bytes_regex(pieces).unwrap()
}

#[test]
fn a_response_file_that_is_its_own_configuration_is_refused() {
    assert_eq!(words_read(READERS[0], vec![b"--config=0".to_vec()]).unwrap_err().kind(), ErrorKind::Conflict);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn files_are_expanded_in_full_or_refused(files in prop::collection::vec(any_file(), 3)) {
        for reader in READERS {
            match words_read(reader, files.clone()) {
                Ok(words) => prop_assert!(!words.iter().any(|word| ["@0", "@1", "@2"].contains(&word.as_str()))),
                Err(error) => prop_assert!(matches!(error.kind(), ErrorKind::Conflict | ErrorKind::Unreadable)),
            }
        }
    }

    #[test]
    fn quoted_words_come_back_however_the_file_was_saved(
        words in prop::collection::vec(r#"[a é#'"\\]{1,8}"#, 0..5),
        separator in " |\n|\r\n",
    ) {
        for (reader, quote) in READERS.into_iter().zip([gnu_quoted, windows_quoted, gnu_quoted]) {
            let text: String = words.iter().map(|word| quote(word) + &separator).collect();
            let marked = format!("\u{feff}{text}");
            let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
            for bytes in [text.into_bytes(), marked.into_bytes(), utf16] {
                prop_assert_eq!(&words_read(reader, vec![bytes]).unwrap(), &words, "{:?}", reader);
            }
        }
    }
}
