//! `beyond-baseline`.

use std::collections::HashMap;

use driver::{Line, Quoting, Release, Resolver, TargetInfo};
use target_info::{FeatureSet, FloatAbi};

use super::{Fault, Findings, architecture, in_words};
use crate::build::Unit;
use crate::compilation::instruction_sets;
use crate::{Error, Kind, Options};

/// A baseline for none of the build's targets is tried on these, to tell a foreign one from a typo.
const OTHER_TARGETS: &str = "x86_64-linux-gnu i686-linux-gnu aarch64-linux-gnu arm-none-eabi riscv64 riscv32 \
    powerpc64le-linux-gnu mips-linux-gnu mips64-linux-gnuabi64 s390x-linux-gnu loongarch64 wasm32 amdgcn-amd-amdhsa";

/// For each unit, the instruction sets of the baseline, if that fits its architecture.
pub(super) fn resolve(units: &[Unit], options: &Options) -> Result<Vec<Option<FeatureSet>>, Error> {
    let Some(flags) = &options.baseline else { return Ok(vec![None; units.len()]) };
    let mut known = HashMap::new();
    let mut of_target = |target: &TargetInfo| {
        // The float ABI is the file's affair, and without one that allows it no FPU would count.
        let float_abi = target.float_abi.map(|abi| if abi == FloatAbi::Soft { FloatAbi::SoftFp } else { abi });
        let key = (target.triple.to_string(), float_abi, target.release());
        let fitted = known.entry(key).or_insert_with_key(|(triple, ..)| {
            let context = float_abi.map(|abi| format!("-mfloat-abi={}", abi.name())).unwrap_or_default();
            let baseline = on_target(flags, triple, &context, target.release())?;
            Ok((architecture(&baseline) == architecture(target)).then(|| instruction_sets(&baseline)))
        });
        fitted.clone()
    };
    let results: Vec<Result<_, driver::Error>> = units.iter().map(|unit| of_target(unit.target)).collect();
    if results.iter().all(Result::is_err) {
        let release = options.release.or(options.default_release).unwrap_or(Release::NEWEST);
        let elsewhere = OTHER_TARGETS.split(' ').map(|triple| on_target(flags, triple, "", release).err());
        if let Some(errors) = elsewhere.collect::<Option<Vec<_>>>() {
            let first = results.iter().filter_map(|result| result.clone().err()).chain(errors).next();
            first.map_or(Ok(()), |error| Err(Error::Baseline(error)))?;
        }
    }
    Ok(results.into_iter().map(|result| result.ok().flatten()).collect())
}

fn on_target(flags: &str, triple: &str, context: &str, release: Release) -> Result<TargetInfo, driver::Error> {
    let mut words = vec![format!("--target={triple}"), context.to_owned()];
    words.extend(Quoting::Shell.split(flags).map(String::from));
    if words.iter().any(|word| word.starts_with("/arch:") || word.starts_with("-arch:")) {
        words.push("--driver-mode=cl".to_owned());
    }
    let resolver = Resolver { release: Some(release), ..Resolver::default() };
    let line = Line::read(&words, resolver.host)?;
    let misfit = |message: String| driver::Error::new(driver::ErrorKind::Unsupported, message);
    let flags = resolver.target_flags(&line)?;
    let is_flag = |index: u32| flags.iter().any(|flag| (flag.start.0..flag.end.0).contains(&index));
    if let Some((word, _)) = line.words().zip(0..).skip(2).find(|&(word, at)| !word.starts_with('-') && !is_flag(at)) {
        return Err(misfit(format!("`{word}` is not a flag; a CPU is written `-march={word}` or `-mcpu={word}`")));
    }
    let mut resolution = resolver.resolve(&line).map_err(|error| resolver.advise(&line, error))?;
    resolution.passes.pop().map(|pass| pass.target).ok_or_else(|| misfit("it has no pass".to_owned()))
}

pub(super) fn check<'a>(unit: &Unit<'a>, baseline: Option<&FeatureSet>, found: &mut Findings<'a, '_>) {
    let (Some(&baseline), Unit { compilation, target, .. }) = (baseline, unit) else { return };
    let extra = unit.instruction_sets - baseline;
    let (flag, what) = match compilation.native_instructions().filter(|_| target.gpu.is_none()) {
        Some(native) => (Some(native.text.clone()), "whatever the build machine has".to_owned()),
        None if extra.is_empty() => return,
        None => {
            let is_as_wide = |other: &TargetInfo| instruction_sets(other).contains_all(&extra);
            (compilation.blame(unit.pass, compilation.machine_flags(), is_as_wide), in_words(&extra, target))
        }
    };
    let (cause, fix) = match &flag {
        Some(flag) => {
            (format!("`{flag}`"), "remove the flag, or pass `--allow` for files that run only after a CPU check")
        }
        // Another compiler's default, or what a missing file says, is not known.
        None if compilation.approximation.is_some() || !unit.is_complete() => return,
        None => (format!("the default for {}", target.triple), "give these files the baseline's flags"),
    };
    let fault = Fault {
        kind: Kind::BeyondBaseline,
        scope: if flag.is_some() { architecture(target).name().to_owned() } else { cause.clone() },
        flag,
        message: format!("{cause} enables more than the baseline: {what}"),
        consequence: "a baseline machine may stop on an illegal instruction",
        fix: fix.to_owned(),
    };
    found.add(fault, compilation, unit.files);
}
