//! The feature map: the processor's features, those asked for, and one wavefront size.

use fact_tables::{FeaturesByRelease, by_release};

use super::rules::{ALWAYS_READ_ONLY, LISTS_DIFFERENCES, R600_HAS_WAVE_FEATURE, WAVE_SIGNS_COUNT};
use super::{Processor, Waves, f, read_only};
use crate::{
    Arch, Cause, Error, ErrorKind, Feature, FeatureRequests, FeatureSet, Remark, TargetInfo, TargetOptions,
    WarningGroup,
};

const WAVES: [Feature; 2] = [f::WAVEFRONTSIZE32, f::WAVEFRONTSIZE64];

/// The features that no flag can change, and that the feature string omits.
pub(super) fn read_only(info: &TargetInfo) -> FeatureSet {
    static BY_RELEASE: FeaturesByRelease = by_release!(read_only, |row| FeatureSet::of(&[row.name()]));
    let applies =
        ALWAYS_READ_ONLY.contains(info.release()) || Processor::of(&info.triple, info.cpu.as_deref()).is_some();
    if applies { BY_RELEASE[info.release()] } else { FeatureSet::EMPTY }
}

pub(super) fn fill(info: &mut TargetInfo, options: &TargetOptions, read_only: &FeatureSet) -> Result<(), Error> {
    let release = info.release();
    let processor = Processor::of(&info.triple, info.cpu.as_deref());
    let preset = processor.map(|processor| {
        let argument = options.cpu.map_or(options.triple.argument, |cpu| cpu.argument);
        (processor, Cause::Preset(processor.name(), argument))
    });

    if let Some((processor, cause)) = preset {
        info.features.set_all(processor.features(), true, cause);
    }
    for request in options.features.iter() {
        if request.known().is_some_and(|feature| read_only.contains(feature)) {
            let message =
                format!("`{}` follows from the processor, so this is ignored", options.features.name(request));
            info.remarks.push(Remark::warning(WarningGroup::InvalidArgument, message, request.cause.argument()));
        } else {
            info.features.apply(request);
        }
    }

    let is_gcn = info.triple.arch() == Arch::Amdgcn;
    if is_gcn || R600_HAS_WAVE_FEATURE.contains(release) {
        let is_chosen = match WAVE_SIGNS_COUNT.contains(release) {
            true => check_signed_waves(options.features, processor)?,
            false => check_mentioned_waves(options.features, processor)?,
        };
        if let Some((processor, cause)) =
            preset.filter(|(processor, _)| !is_chosen && options.features.last(processor.default_wave()).is_none())
        {
            info.features.set(processor.default_wave(), true, cause);
        }
    }

    // Builtins and macros read the whole map, so what the string omits is only hidden.
    info.features.hide(read_only);
    if let Some(processor) = processor.filter(|_| is_gcn && LISTS_DIFFERENCES.contains(release)) {
        let unchanged = (*processor.features() | processor.default_wave().into()) & *info.features.on();
        info.features.hide(&unchanged);
    } else if Processor::of_backend(&info.triple).is_some() {
        // For a family with no generic processor, clang takes 32 lanes to be no change.
        info.features.hide(&(*info.features.on() & f::WAVEFRONTSIZE32.into()));
    }
    Ok(())
}

/// The number of lanes in a wavefront.
pub(super) fn wavefront_size(info: &TargetInfo) -> u8 {
    let processor = Processor::of(&info.triple, info.cpu.as_deref());
    let is_narrow = match processor {
        Some(processor) => processor.default_wave() == f::WAVEFRONTSIZE32,
        None => info.features.has(f::WAVEFRONTSIZE32),
    };
    if is_narrow && !info.features.has(f::WAVEFRONTSIZE64) { 32 } else { 64 }
}

/// Checks the wavefront sizes where to mention one, with either sign, is to choose it. Says whether one is chosen.
fn check_mentioned_waves(requests: &FeatureRequests, processor: Option<&Processor>) -> Result<bool, Error> {
    match WAVES.map(|wave| requests.last(wave).is_some()) {
        [true, true] => Err(refusal(requests, WAVES[1], "only one of the two wavefront sizes may be mentioned".into())),
        [false, false] => Ok(false),
        [narrow, _] => check_runs(requests, processor, WAVES[usize::from(!narrow)]).map(|()| true),
    }
}

/// Checks the wavefront sizes where `+` chooses one and `-` rules it out. Says whether one is chosen.
fn check_signed_waves(requests: &FeatureRequests, processor: Option<&Processor>) -> Result<bool, Error> {
    let signs = WAVES.map(|wave| requests.last(wave));
    match signs {
        [None, None] => return Ok(false),
        [Some(true), Some(true)] => {
            return Err(refusal(requests, WAVES[1], "a wavefront has 32 or 64 lanes, not both".into()));
        }
        [Some(false), Some(false)] => {
            return Err(refusal(requests, WAVES[1], "both wavefront sizes are turned off".into()));
        }
        _ => {}
    }
    // To rule one size out is to need the other.
    let needs_narrow = signs[0] == Some(true) || signs[1] == Some(false);
    check_runs(requests, processor, WAVES[usize::from(!needs_narrow)])?;
    Ok(signs.contains(&Some(true)))
}

fn check_runs(requests: &FeatureRequests, processor: Option<&Processor>, wave: Feature) -> Result<(), Error> {
    match processor {
        Some(processor) if processor.waves() != Waves::Either && processor.default_wave() != wave => {
            let lanes = if processor.waves() == Waves::Only32 { 32 } else { 64 };
            let written = if requests.last(wave).is_some() { wave } else { processor.default_wave() };
            Err(refusal(requests, written, format!("`{}` only runs wavefronts of {lanes} lanes", processor.name())))
        }
        _ => Ok(()),
    }
}

fn refusal(requests: &FeatureRequests, wave: Feature, message: String) -> Error {
    let cause = requests.last(wave).and_then(|on| requests.find(wave, on));
    Error::new(ErrorKind::Conflict, message).at(cause.and_then(Cause::argument))
}
