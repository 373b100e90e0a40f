//! The report as SARIF 2.1.0, for code-scanning services.

use std::collections::BTreeSet;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use crate::command::is_windows_path;
use crate::{Finding, Kind, Omission, Report};

/// Services refuse a result with more than a thousand locations, and show far fewer.
const MOST_LOCATIONS: usize = 100;
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

impl Report<'_> {
    /// The SARIF log. Entries that were not checked are notifications of its one invocation.
    pub fn sarif(&self) -> Value {
        let kinds: BTreeSet<Kind> = self.findings.iter().map(|finding| finding.kind).collect();
        let rule = |kind: Kind| {
            json!({
                "id": kind,
                "shortDescription": {"text": kind.summary()},
                "defaultConfiguration": {"level": kind.level()},
            })
        };
        let unchecked = self.unchecked.iter().map(|unchecked| {
            json!({
                "level": if unchecked.kind == Omission::Skipped { "note" } else { "warning" },
                "message": message(&format!("{} ({}): {}", unchecked.kind.name(), unchecked.entries, unchecked.reason)),
                "locations": locations(&unchecked.files),
            })
        });
        let notes = self.notes.iter().map(|note| json!({"level": "note", "message": message(note)}));
        json!({
            "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
            "version": "2.1.0",
            "runs": [{
                "tool": {"driver": {
                    "name": "targetopts",
                    "version": env!("CARGO_PKG_VERSION"),
                    "rules": kinds.into_iter().map(rule).collect::<Value>(),
                }},
                "invocations": [{
                    "executionSuccessful": true,
                    "toolExecutionNotifications": unchecked.chain(notes).collect::<Value>(),
                }],
                "results": self.findings.iter().map(result).collect::<Value>(),
            }],
        })
    }
}

fn result(finding: &Finding) -> Value {
    json!({
        "ruleId": finding.kind,
        "level": finding.level,
        "message": message(&format!("{}; {}. To fix it, {}.", finding.message, finding.consequence, finding.fix)),
        "locations": locations(&finding.files),
        "properties": {"flag": finding.flag, "files": finding.files.len(), "approximate": finding.approximate},
    })
}

/// In SARIF's text, brackets make links and braces make placeholders.
fn message(text: &str) -> Value {
    json!({"text": text.replace('[', "\\[").replace(']', "\\]").replace('{', "{{").replace('}', "}}")})
}

fn locations(files: &[&str]) -> Value {
    let location =
        |path| json!({"physicalLocation": {"artifactLocation": {"uri": uri(path)}, "region": {"startLine": 1}}});
    files.iter().copied().take(MOST_LOCATIONS).map(location).collect()
}

fn uri(path: &str) -> String {
    let encoded = |path| utf8_percent_encode(path, ESCAPED);
    match path.split_once(':') {
        Some((drive, rest)) if is_windows_path(path) => format!("file:///{}:{}", encoded(drive), encoded(rest)),
        _ if path.starts_with('/') => format!("file://{}", encoded(path)),
        _ => encoded(path).to_string(),
    }
}
