//! `exceeds-cpu`.

use driver::TargetInfo;
use target_info::{Family, FeatureMap, FeatureSet};

use super::{Fault, Findings, in_words};
use crate::Kind;
use crate::build::Unit;
use crate::compilation::{Flag, instruction_sets};

/// The families whose CPU names stand for chips, with the option that takes one, and how the names
/// begin that only stand for a level of the architecture.
const NAMING: &[(Family, &str, &[&str])] = &[
    (Family::Aarch64, "-mcpu", &["generic"]),
    (Family::Arm, "-mcpu", &["generic"]),
    (Family::Powerpc, "-mcpu", &["generic", "ppc", "powerpc", "common", "future"]),
    (Family::Riscv, "-mcpu", &["generic", "rocket"]),
    (Family::X86, "-march", &["x86-64", "x86_64", "i386", "i486", "i586", "i686"]),
];

/// What a chip's maker may add to a core, though LLVM's entry for the core lacks it: a feature that
/// the core has, one that it has not, and how the names of its options begin. Model-labelled.
const OPTIONS: &[(Family, &str, &str, &[&str])] = &[
    (Family::Aarch64, "neon", "", &["aes", "sha2", "crypto"]),
    (Family::Aarch64, "v8.2a", "", &["sha3", "sm4", "rand", "spe"]),
    (Family::Aarch64, "sve2", "", &["sve-aes", "sve-sha3", "sve-sm4", "sve2-aes", "sve2-sha3", "sve2-sm4"]),
    (Family::Arm, "v5te", "mclass", &["vfp2", "fpregs", "fp64"]),
    (Family::Arm, "v8", "", &["aes", "sha2", "crypto"]),
    (Family::Arm, "v8m", "aclass", &["8msecext"]),
    (Family::Arm, "v8m.main", "", &["cde"]),
    // These were part of the base before they had names, or only promise what a core does anyway.
    (Family::Riscv, "", "", &["zicsr", "zifencei", "zicntr", "zihpm", "zihint"]),
];

pub(super) fn check<'a>(unit: &Unit<'a>, found: &mut Findings<'a, '_>) {
    let Unit { compilation, target, .. } = unit;
    let Some(&(_, option, levels)) = NAMING.iter().find(|(family, ..)| *family == target.triple.family()) else {
        return;
    };
    let Some(naming) = compilation.machine_flags().rfind(|flag| flag.parts().0 == option) else { return };
    let Some(cpu) = naming.parts().1.and_then(|value| value.split('+').next()) else { return };
    let is_alone = compilation.machine_flags().all(|flag| sets_the_mode(flag) || flag.parts() == (option, Some(cpu)));
    if is_alone || levels.iter().any(|level| cpu.starts_with(level)) {
        return;
    }
    let Some(possible) = possible_features(unit, naming, cpu) else { return };
    let extra = unit.instruction_sets - possible;
    if extra.is_empty() {
        return;
    }
    let suspects = compilation.machine_flags().filter(|flag| flag.words != naming.words && !sets_the_mode(flag));
    let is_as_wide = |other: &TargetInfo| instruction_sets(other).contains_all(&extra);
    let flag = compilation.blame(unit.pass, suspects, is_as_wide).unwrap_or_else(|| naming.text.clone());
    let fault = Fault {
        kind: Kind::ExceedsCpu,
        scope: cpu.to_owned(),
        message: format!("`{flag}` enables what {cpu} does not have: {}", in_words(&extra, target)),
        flag: Some(flag),
        consequence: "the named CPU faults on those instructions",
        fix: "remove the flag, or name the CPU that these files are really for".to_owned(),
    };
    found.add(fault, compilation, unit.files);
}

/// Whether the flag chooses how the CPU is used, and not what it has.
fn sets_the_mode(flag: &Flag) -> bool {
    let names = ["-m16", "-m32", "-mx32", "-m64", "-mthumb", "-marm", "-mfloat-abi", "-mhard-float", "-mabi"];
    flag.names_the_target() || names.contains(&flag.parts().0)
}

/// All that clang or the backend gives the bare CPU, and its options.
fn possible_features(Unit { compilation, pass, .. }: &Unit, naming: &Flag, cpu: &str) -> Option<FeatureSet> {
    let bare_flag = &naming.text[..naming.text.find('+').unwrap_or(naming.text.len())];
    let line = compilation.without(compilation.machine_flags().filter(|flag| !sets_the_mode(flag))).with(&[bare_flag]);
    let bare = compilation.target_of(&line, *pass)?;
    let backend = bare.backend().ok()?;
    let of_backend = backend.enabled(&bare.triple, cpu, None, &FeatureMap::new(backend.names(), false));
    let own = *of_backend.on() | instruction_sets(&bare);

    let has = |name| backend.names().find(name).is_some_and(|feature| own.contains(feature));
    let offered = OPTIONS.iter().filter(|(family, with, without, _)| {
        *family == bare.triple.family() && (with.is_empty() || has(with)) && !has(without)
    });
    let starts: Vec<&str> = offered.flat_map(|(.., starts)| starts.iter().copied()).collect();
    let is_option = |&feature: &_| starts.iter().any(|start| backend.names().name(feature).starts_with(start));
    Some(own | backend.names().all().filter(is_option).collect())
}
