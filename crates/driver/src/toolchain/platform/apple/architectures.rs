//! `-arch`. A Mach-O line has one pass for each architecture, and takes only Apple's names for them.

use fact_tables::table;
use target_info::{Arch, Error, ErrorKind, Given, ObjectFormat, Os, Releases, Triple};

use crate::Context;
use crate::args::{Arg, Args, opt};
use crate::toolchain::platform::Platform;
use crate::toolchain::{Use, triple};

table!(names = "apple/architectures");

/// AMD's toolchain reads the architecture that a pass is bound to as a processor.
const ARCHITECTURE_NAMES_GPU: Releases = Releases::since(23);

/// The last `-arch` changes a Mach-O triple before `-mbig-endian` and `-m32` do.
pub(in crate::toolchain) fn apply_last_architecture(triple: &mut Triple, args: &Args) {
    let last = triple.is_macho().then(|| args.last(opt!("-arch"))).flatten();
    if let Some(row) = last.and_then(|arg| names::find(arg.value(), triple.release())) {
        bind(triple, row, args);
    }
}

/// Calls `run` with the triple and the arguments of each architecture of the line. `selected` is the
/// triple that selects the line's toolchain.
pub(in crate::toolchain) fn bind_architectures(
    selected: Given<Triple>,
    args: &Args,
    context: &Context,
    mut run: impl FnMut(Given<Triple>, &Args) -> Result<(), Error>,
) -> Result<(), Error> {
    if !selected.value.is_macho() {
        return run(selected, args);
    }

    let mut wanted: Vec<Given<&str>> = Vec::new();
    for arg in args.all(&[opt!("-arch")]) {
        if names::find(arg.value(), context.release).is_none() {
            return Err(arg.invalid_value(names::rows(context.release).map(names::Row::name)));
        } else if wanted.iter().all(|name| name.value != arg.value()) {
            wanted.push(arg.given());
        }
    }
    if let (Some(second), Some(ir)) = (wanted.get(1), args.peek(opt!("-emit-llvm"))) {
        let message = format!("`{}` writes one module, so it takes only one `-arch`", ir.text());
        return Err(Error::new(ErrorKind::Conflict, message).at(second.argument));
    }
    if wanted.is_empty() {
        wanted.push(Given { value: default_name(&selected.value), argument: selected.argument });
    }
    let is_embedded =
        |name: &Given<&str>| names::find(name.value, context.release).is_some_and(names::Row::is_embedded);
    let usage = context.usage.as_ref().filter(|_| wanted.iter().all(is_embedded));
    for name in wanted {
        // The architecture is bound to the triple as it was named, whatever `-m32` and its kin did.
        let mut triple = triple::named(args, context)?.value;
        let Some(row) = names::find(name.value, context.release) else {
            let message = format!("Mach-O targets have no architecture `{}`", name.value);
            let error = Error::new(ErrorKind::UnknownTriple, message).at(name.argument);
            return Err(
                error.suggest(&name.value.replace("thumb", "arm"), names::rows(context.release).map(names::Row::name))
            );
        };
        bind(&mut triple, row, args);
        let platform = Platform::of(&triple);
        let implied = match platform {
            Platform::AmdGpu if ARCHITECTURE_NAMES_GPU.contains(context.release) => {
                Some(Arg::new(opt!("-mcpu="), row.name(), name.argument))
            }
            _ if row.march().is_empty() || !platform.is_for_mach_o() => None,
            _ => Some(Arg::new(opt!("-march="), row.march(), name.argument)),
        };
        let triple = Given { value: triple, argument: name.argument };
        if let Some(implied) = implied {
            let mut extended = args.clone();
            extended.push(implied);
            run(triple, &extended)?;
            args.iter().zip(extended.iter()).filter(|(_, copy)| copy.is_claimed()).for_each(|(arg, _)| arg.claim());
        } else {
            run(triple, args)?;
        }
    }
    // A microcontroller tolerates the version of the system that it was named with, but does not use it.
    if let Some(usage) = usage {
        let versions = opt!["-mios-version-min=", "-mtvos-version-min=", "-mwatchos-version-min="];
        args.peek_all(versions).for_each(|arg| usage.set(arg, Use::Overlooked));
    }
    Ok(())
}

fn default_name(triple: &Triple) -> &str {
    match (triple.arch(), triple.arch_name()) {
        (Arch::Aarch64, "arm64e") => "arm64e",
        (Arch::Aarch64, _) => "arm64",
        (Arch::Aarch64Ilp32, _) => "arm64_32",
        (_, name) => name,
    }
}

fn bind(triple: &mut Triple, row: &names::Row, args: &Args) {
    triple.set_arch_name(row.name());
    // A microcontroller runs none of Apple's systems, though Xcode names one.
    if row.is_embedded() && triple.os() != Os::Firmware {
        match triple.os() {
            Os::Ios => args.claim(&[opt!("-mios-version-min=")]),
            Os::Tvos => args.claim(&[opt!("-mtvos-version-min=")]),
            Os::Watchos => args.claim(&[opt!("-mwatchos-version-min=")]),
            _ => {}
        }
        triple.set_os_name("unknown");
        triple.set_object_format(ObjectFormat::MachO);
    }
}
