//! Options whose acceptance is a plain fact about the architecture and the system.

use anyhow::{Result, bail};

use super::coverage::{self, FORMATS, Kind, Pair, SYSTEMS};
use super::{Answer, Driver, Table};

/// An option as it is tried, and the options that cancel it when they come later. A value after `=` or a space
/// stands for any value; one with a `=` before it stands for itself.
pub type Trial = (&'static str, &'static str);

const LONG_DOUBLE: &str = "-mlong-double-128 -mlong-double-64 -mlong-double-80";

/// Tried on every pair. The options of one batch go on one line, so they must not cancel each other.
const BY_SYSTEM: &[&[Trial]] = &[
    &[
        ("-K", ""),
        ("-b map", ""),
        ("-fandroid-pad-segment", ""),
        ("-fauto-import", ""),
        ("-fno-integrated-objemitter", "-fintegrated-objemitter"),
        ("-fuse-init-array", ""),
        ("-fxray-instrument", "-fno-xray-instrument"),
        ("-gdwarf-5", "-gdwarf -gdwarf-2 -gdwarf-3 -gdwarf-4 -gdwarf-6"),
        ("-maix-struct-return", ""),
        ("-marm64x", ""),
        ("-mconsole", ""),
        ("-mdefault-visibility-export-mapping=all", ""),
        ("-mdll", ""),
        ("-mguard=cf", ""),
        ("-mignore-xcoff-visibility", ""),
        ("-mlong-double-128", LONG_DOUBLE),
        ("-mthreads", ""),
        ("-mwindows", ""),
        ("-mxcoff-build-id=0x1", ""),
        ("-mzos-ppa1-name", ""),
        ("-nopie", ""),
        ("-p", ""),
        ("-pg", ""),
        ("-static-libsan", "-shared-libsan"),
    ],
    &[
        ("-fno-android-pad-segment", ""),
        ("-fno-auto-import", ""),
        ("-fpatchable-function-entry=1", ""),
        ("-mfentry", ""),
        ("-mno-zos-ppa1-name", ""),
        ("-mnop-mcount", ""),
        ("-mrecord-mcount", ""),
        ("-msvr4-struct-return", ""),
    ],
];

/// Tried alone on each architecture with each object format.
const BY_FORMAT: &[Trial] = &[
    ("-fbasic-block-address-map", ""),
    ("-fbasic-block-sections==all", ""),
    ("-fdebug-types-section", "-fno-debug-types-section"),
    ("-fno-basic-block-address-map", ""),
    ("-fpartition-static-data-sections", "-fno-partition-static-data-sections"),
    ("-frecord-command-line", "-fno-record-command-line"),
    ("-fsplit-machine-functions", "-fno-split-machine-functions"),
    ("-fsymbol-partition=name", ""),
    ("-gdwarf64", "-gdwarf32"),
    ("-mtls-size=12", ""),
];

/// Tried alone on each architecture, since the system has no say.
const BY_ARCHITECTURE: &[Trial] = &[
    ("-fextend-arguments=64", ""),
    ("-fpcc-struct-return", ""),
    ("-freg-struct-return", ""),
    ("-fveclib==AMDLIBM", ""),
    ("-fveclib==ArmPL", ""),
    ("-fveclib==SLEEF", ""),
    ("-fveclib==SVML", ""),
    ("-fveclib==libmvec", ""),
    ("-fzero-call-used-regs==all", ""),
    ("-fzero-call-used-regs==all-arg", ""),
    ("-fzero-call-used-regs==used", ""),
    ("-fzero-call-used-regs==used-arg", ""),
    ("-fzero-call-used-regs=used-gpr", ""),
    ("-mdouble=64", ""),
    ("-mkernel", ""),
    ("-mlarge-data-threshold=1", ""),
    ("-mlinker-version=1", ""),
    ("-mlong-double-64", LONG_DOUBLE),
    ("-mlong-double-80", LONG_DOUBLE),
    ("-mno-restrict-it", ""),
    ("-mno-rtd", ""),
    ("-mno-stackrealign", ""),
    ("-mrestrict-it", ""),
    ("-mthread-model =single", ""),
    ("-municode", ""),
];

pub fn table() -> Table {
    Table::new(
        "driver/data/restrictions/options.tsv",
        "Options that the driver takes only for these architectures on these systems with these object formats,
         unless one of `cancelled_by` follows. The rows with the option's value hold, or else those without a value.",
        "option:key value:text architectures:features systems:features formats:features cancelled_by:text",
    )
}

/// The option's spelling, and the value that the trial stands for.
pub fn parts(trial: &str) -> (&str, &str) {
    let (option, value) = trial.split_at(trial.find(['=', ' ']).map_or(trial.len(), |separator| separator + 1));
    (option.trim_end(), value.strip_prefix('=').unwrap_or_default())
}

fn is_about(error: &str, trial: &str) -> bool {
    let option = parts(trial).0.trim_start_matches('-');
    let names_it = |quoted: &str| match quoted.trim_start_matches('-').strip_prefix(option) {
        Some(rest) => option.ends_with('=') || rest.is_empty() || rest.starts_with(' '),
        None => false,
    };
    error.split('\'').skip(1).step_by(2).any(names_it)
}

fn line(pair: &Pair, trials: &[Trial]) -> String {
    trials.iter().fold(pair.flags(), |line, (trial, _)| line + " " + &trial.replace("==", "=").replace(" =", " "))
}

pub fn pic_table() -> Table {
    Table::new(
        "driver/data/restrictions/position-independent.tsv",
        "The architectures and systems whose code is position-independent by default.",
        "architectures:features systems:features",
    )
}

/// Returns the pairs of an architecture and a system that the driver takes.
pub fn add_rows(driver: &Driver, table: &mut Table, pic_table: &mut Table) -> Result<Vec<Pair>> {
    let defaults = valid(driver, SYSTEMS)?;
    let is_pic = defaults.iter().map(|(pair, plain)| (*pair, plain.front_end_words.contains(" -pic-level ")));
    for [architectures, systems] in coverage::rows(is_pic) {
        pic_table.add(driver.release, &[&architectures, &systems]);
    }

    let pairs = |valid: Vec<(Pair, Answer)>| valid.into_iter().map(|(pair, _)| pair).collect::<Vec<_>>();
    let (by_system, by_format) = (pairs(defaults), pairs(valid(driver, FORMATS)?));
    let generic: Vec<Pair> = by_system.iter().copied().filter(|pair| pair.kind == "other").collect();
    let mut add = |(trial, cancelled_by): Trial, verdicts: Vec<(Pair, bool)>, goes_by_format: bool| {
        let (option, value) = parts(trial);
        for [architectures, kinds] in coverage::rows(verdicts) {
            let (systems, formats) = if goes_by_format { ("all", &*kinds) } else { (&*kinds, "all") };
            table.add(driver.release, &[option, value, &architectures, systems, formats, cancelled_by]);
        }
    };

    for (trials, pairs, goes_by_format) in [(BY_ARCHITECTURE, &generic, false), (BY_FORMAT, &by_format, true)] {
        let trials = known(driver, &generic[0], trials)?;
        let lines: Vec<String> =
            trials.iter().flat_map(|&trial| pairs.iter().map(move |pair| line(pair, &[trial]))).collect();
        for (&trial, answers) in trials.iter().zip(driver.run(&lines)?.chunks(pairs.len())) {
            let verdicts = pairs.iter().copied().zip(answers.iter().map(|answer| answer.errors.is_empty()));
            add(trial, verdicts.collect(), goes_by_format);
        }
    }
    for batch in BY_SYSTEM {
        let batch = known(driver, &generic[0], batch)?;
        let accepted = sift(driver, &by_system, &batch)?;
        for trial in batch {
            let verdicts = by_system.iter().copied().zip(accepted.iter().map(|(trials, _)| trials.contains(&trial)));
            add(trial, verdicts.collect(), false);
        }
    }
    Ok(by_system)
}

/// The pairs that the driver takes with no further option.
fn valid(driver: &Driver, kinds: &'static [Kind]) -> Result<Vec<(Pair, Answer)>> {
    let pairs = Pair::all(driver.release, kinds);
    let answers = driver.run(&pairs.iter().map(Pair::flags).collect::<Vec<_>>())?;
    Ok(pairs.into_iter().zip(answers).filter(|(_, answer)| answer.errors.is_empty()).collect())
}

/// The trials whose option this release has.
pub fn known(driver: &Driver, pair: &Pair, trials: &[Trial]) -> Result<Vec<Trial>> {
    let answers = driver.run(&trials.iter().map(|&trial| line(pair, &[trial])).collect::<Vec<_>>())?;
    let exists = |errors: &[String]| !errors.iter().any(|error| error.starts_with("unknown argument"));
    Ok(trials.iter().zip(answers).filter(|(_, answer)| exists(&answer.errors)).map(|(trial, _)| *trial).collect())
}

/// The trials that each pair accepts, and the answer to those. One error can hide another, so a line
/// is tried again without the options that were named, until it passes.
pub fn sift(driver: &Driver, pairs: &[Pair], batch: &[Trial]) -> Result<Vec<(Vec<Trial>, Answer)>> {
    let mut accepted = vec![batch.to_vec(); pairs.len()];
    let mut last: Vec<Answer> = pairs.iter().map(|_| Answer::default()).collect();
    let mut open: Vec<usize> = (0..pairs.len()).collect();
    while !open.is_empty() {
        let answers =
            driver.run(&open.iter().map(|&index| line(&pairs[index], &accepted[index])).collect::<Vec<_>>())?;
        let mut still_open = Vec::new();
        for (index, answer) in open.into_iter().zip(answers) {
            if answer.errors.is_empty() {
                last[index] = answer;
                continue;
            }
            let before = accepted[index].len();
            accepted[index].retain(|(trial, _)| !answer.errors.iter().any(|error| is_about(error, trial)));
            if accepted[index].len() == before {
                bail!(
                    "clang {} {}: no option is to blame for {:?}",
                    driver.release,
                    pairs[index].flags(),
                    answer.errors
                );
            }
            still_open.extend((!accepted[index].is_empty()).then_some(index));
        }
        open = still_open;
    }
    Ok(accepted.into_iter().zip(last).collect())
}
