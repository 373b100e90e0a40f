//! Words that give rustc the same CPU and features.

use fact_tables::table;
use target_info::{Error, Family, FeatureMap, FeatureSet, Release, TargetInfo, Triple};

table!(rust_features = "rust-features");

/// The LLVM inside the rustc that the table describes. It warns of a CPU that this one lacks.
const RUSTC_LLVM: u32 = 22;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Usual {
    On,
    Fixed,
}

pub struct RustFlags {
    pub words: Vec<String>,
    /// What the words do not carry over.
    pub omitted: Vec<String>,
}

fn is_on(row: &rust_features::Row, enabled: &FeatureMap) -> bool {
    row.llvm().split(' ').any(|alternative| alternative.split('+').all(|name| enabled.has_named(name)))
}

pub fn flags(target: &TargetInfo) -> Result<RustFlags, Error> {
    let (backend, wanted, names) = (target.backend()?, target.enabled(None)?, target.features.names());
    let (mut words, mut omitted) = (Vec::new(), Vec::new());
    let rustc = Triple::new(target.triple.as_str(), Release::nearest(RUSTC_LLVM));
    let cpu = target.cpu.as_deref().filter(|cpu| backend.cpus(rustc.release()).contains(cpu));
    match (cpu, &target.cpu) {
        (Some(cpu), _) => words.extend(["-C".to_owned(), format!("target-cpu={cpu}")]),
        (None, Some(unknown)) => omitted.push(format!("the CPU `{unknown}`")),
        (None, None) => {}
    }
    let of_cpu = backend.enabled(&rustc, cpu.unwrap_or_default(), None, &FeatureMap::new(names, false));

    let (mut changes, mut expressed) = (Vec::new(), FeatureSet::EMPTY);
    for row in rust_features::ROWS.iter().filter(|row| row.family() == target.triple.family()) {
        match (is_on(row, &wanted), is_on(row, &of_cpu), row.usual()) {
            (false, _, Some(Usual::Fixed)) => continue,
            (true, false, _) => changes.push(format!("+{}", row.name())),
            (false, true, _) | (false, _, Some(Usual::On)) => changes.push(format!("-{}", row.name())),
            _ => {}
        }
        let own = row.llvm().split([' ', '+']).filter_map(|name| names.find(name)).collect();
        expressed |= if is_on(row, &wanted) { backend.implications().close(&own, target.release()) } else { own };
    }
    // Turning a feature off takes those that need it along, so the removals go first.
    changes.sort_by_key(|change| change.starts_with('+'));
    if !changes.is_empty() {
        words.extend(["-C".to_owned(), format!("target-feature={}", changes.join(","))]);
    }

    let known = backend.features(target.release());
    for (sign, differing) in [('+', *wanted.on() - *of_cpu.on()), ('-', (*of_cpu.on() - *wanted.on()) & known)] {
        let lost = backend.instruction_sets(&(differing - expressed))
            | (differing - expressed) & target.features.listed(sign == '+');
        omitted.extend(lost.iter().map(|feature| format!("{sign}{}", names.name(feature))));
    }
    omitted.extend(
        target
            .tune_cpu
            .as_deref()
            .filter(|&tune| tune != "generic" && Some(tune) != cpu)
            .map(|tune| format!("tuning for `{tune}`")),
    );
    Ok(RustFlags { words, omitted })
}
