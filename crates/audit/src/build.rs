//! A whole database, sorted into the few ways in which it compiles its files.

use std::collections::{BTreeMap, HashMap};
use std::io::Read;

use driver::TargetInfo;
use target_info::FeatureSet;

use crate::command::{Reduced, Reducer, is_windows_path};
use crate::compilation::{Compilation, Outcome, instruction_sets};
use crate::database::Entry;
use crate::findings::{self, conventions};
use crate::report::{Group, Omission, Report, Unchecked};
use crate::{Error, Options, relay};

/// The bytes that remembered commands may take. Beyond that they are forgotten, and resolved anew.
const REMEMBERED: usize = 8 << 20;

/// The files of some entries, each with a NUL after it.
#[derive(Default)]
pub struct Files {
    paths: String,
    pub entries: usize,
}

impl Files {
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.paths.split_terminator('\0')
    }

    /// Adds the entry's whole path, with `/` between its parts and without `.` or `..`.
    fn push(&mut self, entry: &Entry, is_from_windows: bool) {
        let start = self.paths.len();
        if !entry.file.starts_with('/') && !is_windows_path(&entry.file) && !entry.directory.is_empty() {
            self.paths.extend([entry.directory.trim_end_matches(['/', '\\']), "/"]);
        }
        self.paths.push_str(&entry.file);
        let path = &self.paths[start..];
        if is_from_windows || path.contains("./") || path.contains('\0') {
            let path = self.paths.split_off(start).replace('\0', "\u{fffd}");
            let mut parts = Vec::new();
            for part in path.split(|letter| letter == '/' || (letter == '\\' && is_from_windows)) {
                match part {
                    "." => {}
                    ".." if parts.last().is_some_and(|last| !matches!(*last, "" | "..")) => _ = parts.pop(),
                    _ => parts.push(part),
                }
            }
            self.paths.push_str(&parts.join("/"));
        }
        self.paths.push('\0');
        self.entries += 1;
    }
}

/// Entries that no finding can tell apart, with the first of them standing for all.
struct Class {
    compilation: Result<Compilation, (Omission, String)>,
    files: Files,
}

/// One pass of a class of entries.
pub struct Unit<'a> {
    pub compilation: &'a Compilation,
    pub pass: usize,
    pub target: &'a TargetInfo,
    pub instruction_sets: FeatureSet,
    pub files: &'a Files,
}

/// The entries of a compilation database, resolved.
pub struct Build {
    /// In the order of what they have in common, so that a report does not depend on the database's.
    classes: Vec<Class>,
}

/// All that findings and groups are made from.
fn identity(compilation: &Result<Compilation, (Omission, String)>) -> String {
    let compilation = match compilation {
        Ok(compilation) => compilation,
        Err((_, reason)) => return reason.clone(),
    };
    let flags: Vec<_> = compilation.machine_flags().chain(&compilation.native_flags).map(|flag| &flag.text).collect();
    let outcome = match &compilation.outcome {
        Outcome::NotModelled(reason) => reason.clone(),
        Outcome::Rejected(rejection) => rejection.error.to_string(),
        Outcome::Resolved(passes) => {
            let describe = |target: &TargetInfo| {
                let conventions = conventions::identity(compilation, target);
                format!("{} {} {} {conventions}\n", target.triple, target.cpu_name(), target.features)
            };
            passes.iter().map(|pass| describe(&pass.target)).collect()
        }
    };
    let (release, is_incomplete) = (compilation.setting.release(), compilation.missing_file.is_some());
    format!("{flags:?} {outcome} {release} {is_incomplete} {:?}", compilation.approximation)
}

impl Build {
    /// Reads a database, and the response files that it names.
    pub fn read(database: impl Read, options: &Options) -> Result<Build, Error> {
        let (mut classes, mut by_identity) = (Vec::new(), BTreeMap::new());
        let (mut by_command, mut remembered) = (HashMap::<Reduced, usize>::new(), 0);
        let mut reducer = Reducer::default();
        relay::read(database, |entry| {
            let command = reducer.reduce(entry);
            let class = by_command.get(command).copied().unwrap_or_else(|| {
                let compilation = Compilation::new(command, options);
                let class = *by_identity.entry(identity(&compilation)).or_insert_with(|| {
                    classes.push(Some(Class { compilation, files: Files::default() }));
                    classes.len() - 1
                });
                remembered += command.size();
                if remembered > REMEMBERED {
                    by_command.clear();
                    remembered = command.size();
                }
                by_command.insert(command.clone(), class);
                class
            });
            if let Some(class) = &mut classes[class] {
                class.files.push(entry, command.is_from_windows);
            }
        })?;
        Ok(Build { classes: by_identity.into_values().filter_map(|class| classes[class].take()).collect() })
    }

    /// Looks for every kind of finding.
    pub fn audit(&self, options: &Options) -> Result<Report<'_>, Error> {
        let read = self.classes.iter().filter_map(|class| Some((class.compilation.as_ref().ok()?, &class.files)));
        let compilations: Vec<_> = read.collect();
        let mut units = Vec::new();
        for &(compilation, files) in &compilations {
            for (pass, target) in compilation.passes().iter().map(|pass| &pass.target).enumerate() {
                // Without its `native`, such a pass is for a default GPU that nobody asked for.
                if target.gpu.is_some() && compilation.native_flags.iter().any(|flag| flag.text.starts_with("--")) {
                    continue;
                }
                units.push(Unit { compilation, pass, target, instruction_sets: instruction_sets(target), files });
            }
        }
        let (findings, notes) = findings::all(&compilations, &units, options)?;
        let entries = self.classes.iter().map(|class| class.files.entries).sum();
        Ok(Report { entries, groups: groups(&units), findings, unchecked: self.unchecked(), notes })
    }

    fn unchecked(&self) -> Vec<Unchecked<'_>> {
        let mut by_reason = BTreeMap::<_, Unchecked>::new();
        for class in &self.classes {
            let (kind, reason) = match &class.compilation {
                Err((kind, reason)) => (*kind, reason.clone()),
                Ok(Compilation { missing_file: Some(file), .. }) => {
                    (Omission::Incomplete, format!("cannot find a response file, such as `{file}`"))
                }
                Ok(Compilation { outcome: Outcome::NotModelled(reason), .. }) => {
                    (Omission::NotModelled, reason.clone())
                }
                Ok(_) => continue,
            };
            let key = (kind, if kind == Omission::Incomplete { String::new() } else { reason.clone() });
            let unchecked = by_reason.entry(key).or_insert(Unchecked { kind, reason, entries: 0, files: Vec::new() });
            unchecked.entries += class.files.entries;
            unchecked.files.extend(class.files.iter());
        }
        by_reason.values_mut().for_each(|unchecked| findings::sort_files(&mut unchecked.files));
        by_reason.into_values().collect()
    }
}

fn groups<'a>(units: &[Unit<'a>]) -> Vec<Group<'a>> {
    let mut groups = BTreeMap::<_, Group>::new();
    for Unit { compilation, pass, target, files, .. } in units.iter().filter(|unit| unit.is_complete()) {
        let group = Group {
            role: compilation.passes()[*pass].role.name(),
            triple: target.triple.as_str(),
            cpu: compilation.native_instructions().map_or(target.cpu.as_deref(), |_| Some("native")),
            abi: target.abi,
            float_abi: target.float_abi.map(|abi| abi.name()),
            features: target.features.to_string(),
            flags: (compilation.machine_flags().chain(&compilation.native_flags))
                .filter(|flag| !flag.names_the_target())
                .map(|flag| flag.text.as_str())
                .collect(),
            clang: compilation.setting.release().major(),
            approximate: compilation.approximation.as_deref(),
            entries: 0,
            files: Vec::new(),
        };
        let key = (group.triple, group.cpu, group.abi, group.float_abi, group.features.clone(), group.role);
        let group = groups.entry((key, group.clang, group.approximate)).or_insert(group);
        group.entries += files.entries;
        group.files.extend(files.iter());
    }
    groups.into_values().collect()
}

impl Unit<'_> {
    /// Whether all of its flags are known, so that it can be compared with others.
    pub fn is_complete(&self) -> bool {
        self.compilation.missing_file.is_none()
    }
}
