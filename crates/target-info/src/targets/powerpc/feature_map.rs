//! From a CPU and the features as written to the feature map.

use super::switches::{self, IMPLICATIONS};
use super::{cpus, f, rules};
use crate::{Cause, Error, ErrorKind, FeatureMap, Release, Request, TargetInfo, TargetOptions};

pub(super) fn fill(info: &mut TargetInfo, options: &TargetOptions) -> Result<(), Error> {
    let release = info.release();
    let Some(cpu) = cpus::find(info.cpu_name(), release) else { return Ok(()) };
    let (map, has_wide_pointers) = (&mut info.features, info.types.pointer.size == 64);
    map.set_all(cpu.features(), true, options.cpu_cause(cpu.name()));
    map.set_all(cpu.absent(), false, options.cpu_cause(cpu.name()));
    if !info.triple.is_64_bit() && map.has(f::QUADWORD_ATOMICS) {
        map.set(f::QUADWORD_ATOMICS, false, Cause::Rule("only 64-bit code can use it", None));
    }

    for request in options.features.iter() {
        match switches::rows(release).find(|switch| Some(switch.feature()) == request.known()) {
            Some(switch) => {
                if request.on {
                    check(switch, cpu, options, has_wide_pointers)
                        .map_err(|error| error.at(request.cause.argument()))?;
                }
                apply(map, switch, request, release);
            }
            None => map.apply(request),
        }
    }
    Ok(())
}

/// What the line turns off anywhere counts against a feature, even if it turns that on again.
fn check(
    switch: &switches::Row,
    cpu: &cpus::Row,
    options: &TargetOptions,
    has_wide_pointers: bool,
) -> Result<(), Error> {
    let (feature, triple) = (switch.feature(), &options.triple.value);
    let name = f::NAMES.name(feature);
    if let Some(needed) = switch.needs().iter().find(|&needed| options.features.find(needed, false).is_some()) {
        let message = format!("`{name}` needs `{}`, which the line turns off", f::NAMES.name(needed));
        return Err(Error::new(ErrorKind::Conflict, message));
    }
    if feature == f::ROP_PROTECT && !has_wide_pointers && rules::ROP_PROTECT_IS_64_BIT.contains(triple.release()) {
        return Err(Error::new(ErrorKind::Unsupported, format!("`{name}` needs 64-bit pointers")));
    }
    // Clang knows that a CPU predates VSX only if it has the graphics instructions.
    let least = if feature == f::FLOAT128 && cpu.graphics() { 7 } else { switch.power() };
    if cpu.power() < least {
        let error = Error::new(ErrorKind::Conflict, format!("`{name}` needs POWER{least} or a later CPU"));
        return Err(error.with_help(format!("use `-mcpu=pwr{least}`")));
    }
    Ok(())
}

fn apply(map: &mut FeatureMap, switch: &switches::Row, request: Request, release: Release) {
    let feature = switch.means().unwrap_or(switch.feature());
    if request.on {
        return map.set_closed(feature, true, &IMPLICATIONS, release, request.cause);
    }
    // Clang turns off some features that do not bring this one, and leaves others on that do.
    let dependents = *switch.takes() & *IMPLICATIONS.dependents(feature, release);
    map.set_carrying(&feature.into(), &dependents, false, request.cause);
    let others = *switch.takes() - dependents;
    if !others.is_empty() {
        map.set_all(&others, false, Cause::Follows(feature));
    }
}
