//! Clang's option table, read from libclang-cpp.

use anyhow::{Context, Result, bail, ensure};
use fact_tables::Release;

use super::{Table, names, yes};
use crate::clang::Clangs;
use crate::data::{self, OPTIONS};

/// The bits of an option's visibility. The others belong to the assembler and to Flang.
const DRIVER: u32 = 1;
const CL: u32 = 1 << 1;
const CC1: u32 = 1 << 2;
const DXC: u32 = 1 << 6;

/// The bits of an option's flags that decide whether clang refuses it.
const TREATMENTS: [(u32, &str); 3] = [(1 << 7, "unsupported"), (1 << 9, "ignored"), (1 << 10, "target-specific")];
const NO_XARCH: u32 = 1 << 4;

pub fn tables(clangs: &Clangs) -> Result<Vec<Table>> {
    let mut table = Table::new(
        OPTIONS,
        "Every spelling of every clang option. `means` is the option that an alias or a second prefix stands for,
         `preset` the values that the alias supplies, and `choices` the values that clang lists for it.",
        "spelling:key shape:Shape count:u8 driver:bool cl:bool dxc:bool cc1:bool treatment:Treatment? \
         no_xarch:bool group:text means:text preset:text choices:text",
    );
    for release in clangs.asked.iter() {
        let dump = clangs.probe(release, "options.cpp", &[])?;
        let rows: Vec<Vec<&str>> = dump.lines().map(|line| line.split('\t').collect()).collect();
        for row in &rows {
            let [spelling, prefixes, kind, count, _, visibility, _, alias, preset, choices] = row[..] else {
                bail!("unexpected option row {row:?}");
            };
            let visibility: u32 = visibility.parse()?;
            let Some(shape) = shape(kind.parse()?).filter(|_| visibility & (DRIVER | CL | CC1 | DXC) != 0) else {
                continue;
            };
            // An alias is grouped and treated as the option that it stands for.
            let is_target = |other: &&Vec<&str>| other[0] == alias && other[7].is_empty();
            let meant = if alias.is_empty() { row } else { rows.iter().find(is_target).unwrap_or(row) };
            let flags: u32 = meant[4].parse()?;
            let treatment = TREATMENTS.iter().find(|(bit, _)| flags & bit != 0).map_or("", |(_, name)| name);
            let first_prefix = prefixes.split(' ').next().context("an option without a prefix")?;
            for prefix in prefixes.split(' ') {
                let spelled = format!("{prefix}{}", &spelling[first_prefix.len()..]);
                let means = if alias.is_empty() { spelling } else { alias };
                let visible = [DRIVER, CL, DXC, CC1].map(|mode| yes(visibility & mode != 0));
                let head = [spelled.as_str(), shape, if count == "0" { "" } else { count }];
                let tail = [
                    treatment,
                    yes(flags & NO_XARCH != 0),
                    &group(meant[6]),
                    if means == spelled { "" } else { means },
                    preset,
                    &names(choices.split(',').map(str::trim)),
                ];
                table.add(release, &[&head[..], &visible, &tail].concat());
            }
        }
    }
    Ok(vec![table])
}

/// The names of a group's `-mNAME` flags in the generated table, without the `-mno-` forms.
pub fn flag_names(release: Release, group_prefix: &str) -> Result<Vec<String>> {
    let [group, means] = ["group", "means"].map(|column| data::position(OPTIONS, column));
    let flags = data::read(OPTIONS)
        .rows_in(release)
        .filter(|row| row[group].starts_with(group_prefix) && row[means].is_empty());
    let names = flags.filter_map(|row| row[0].strip_prefix("-m"));
    let names: Vec<String> =
        names.filter(|name| !name.starts_with("no-") && !name.ends_with('=')).map(str::to_owned).collect();
    ensure!(
        !names.is_empty(),
        "the option table has no `{group_prefix}` flags for {release}: generate `options` first"
    );
    Ok(names)
}

fn shape(kind: u8) -> Option<&'static str> {
    Some(match kind {
        3 => "flag",
        4 => "joined",
        6 => "separate",
        7 => "rest",
        8 => "joined-and-rest",
        9 => "comma-joined",
        10 => "several",
        11 => "joined-or-separate",
        12 => "joined-and-separate",
        _ => return None,
    })
}

/// `<x86 features group>` becomes `x86-features`.
fn group(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric());
    words.filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("group")).collect::<Vec<_>>().join("-")
}
