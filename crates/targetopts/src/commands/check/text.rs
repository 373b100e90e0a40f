//! The report of `check` for a person.

use annotate_snippets::renderer::{AnsiColor, Style};
use audit::{Finding, Group, Level, Omission, Report};

use crate::text::escaped;

const FILES_SHOWN: usize = 8;
const BOLD: Style = Style::new().bold();

pub fn report(report: &Report) -> String {
    let mut parts = vec![table(&report.groups)];
    parts.extend(report.findings.iter().map(finding));
    parts.extend(report.unchecked.iter().map(|unchecked| {
        let (kind, entries) = (unchecked.kind.name(), entries(unchecked.entries));
        format!("{BOLD}{kind}{BOLD:#}: {entries}: {}\n{}", escaped(&unchecked.reason), files(&unchecked.files))
    }));
    parts.extend(report.notes.iter().map(|note| format!("{BOLD}note{BOLD:#}: {note}\n")));
    parts.push(tally(report));
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

fn counted(count: usize, one: &str, several: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { several })
}

fn entries(count: usize) -> String {
    counted(count, "entry", "entries")
}

fn table(groups: &[Group]) -> String {
    if groups.is_empty() {
        return String::new();
    }
    let row = |group: &Group| {
        let abi = [group.abi, group.float_abi].into_iter().flatten().collect::<Vec<_>>().join(" ");
        let reader = group.approximate.map_or(format!("clang {}", group.clang), |why| format!("approximate: {why}"));
        let cells = [
            &group.entries.to_string(),
            group.triple,
            group.cpu.unwrap_or_default(),
            &abi,
            &reader,
            &group.flags.join(" "),
        ];
        cells.map(|cell| if cell.is_empty() { "-".to_owned() } else { escaped(cell).into_owned() })
    };
    let header = ["Entries", "Triple", "CPU", "ABI", "Compiler", "Flags"].map(String::from);
    let rows: Vec<_> = std::iter::once(header).chain(groups.iter().map(row)).collect();
    // One absurd cell must not widen every row.
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(48);
    let [a, b, c, d, e] = [0, 1, 2, 3, 4].map(width);
    let line = |(index, [entries, triple, cpu, abi, reader, flags]): (usize, &[String; 6])| {
        let style = if index == 0 { BOLD } else { Style::new() };
        format!("{style}{entries:>a$}  {triple:b$}  {cpu:c$}  {abi:d$}  {reader:e$}  {flags}{style:#}\n")
    };
    rows.iter().enumerate().map(line).collect()
}

fn files(files: &[&str]) -> String {
    let shown = files.iter().take(FILES_SHOWN).map(|file| format!("    {}\n", escaped(file)));
    let more = (files.len() > FILES_SHOWN).then(|| format!("    and {} more\n", files.len() - FILES_SHOWN));
    shown.chain(more).collect()
}

fn finding(finding: &Finding) -> String {
    let style = if finding.level == Level::Error { AnsiColor::Red } else { AnsiColor::Yellow }.on_default().bold();
    let (level, kind) = (finding.level.name(), finding.kind.name());
    let approximate = if finding.approximate { ", read approximately" } else { "" };
    format!(
        "{style}{level}[{kind}]{style:#}: {}\n  so: {}\n  fix: {}\n  in {}{approximate}:\n{}",
        escaped(&finding.message),
        finding.consequence,
        escaped(&finding.fix),
        counted(finding.files.len(), "file", "files"),
        files(&finding.files),
    )
}

/// It names only what there is, so that a search for "error" finds no clean build.
fn tally(report: &Report) -> String {
    let of_kind = |kind| report.unchecked.iter().filter(|one| one.kind == kind).map(|one| one.entries).sum();
    let counts = [
        (report.count(Level::Error), "error", "errors"),
        (report.count(Level::Warning), "warning", "warnings"),
        (of_kind(Omission::Incomplete), "incomplete", "incomplete"),
        (of_kind(Omission::NotModelled), "not modelled", "not modelled"),
        (of_kind(Omission::Skipped), "skipped", "skipped"),
    ];
    let present =
        counts.iter().filter(|(count, ..)| *count > 0).map(|&(count, one, several)| counted(count, one, several));
    let mut parts: Vec<String> = present.collect();
    if report.findings.is_empty() {
        parts.push(if parts.is_empty() { "no findings" } else { "no findings in the rest" }.to_owned());
    }
    format!("{}: {}\n", entries(report.entries), parts.join(", "))
}
