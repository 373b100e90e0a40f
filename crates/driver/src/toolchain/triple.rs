//! The triple that selects a toolchain: `--target`, changed by `-m32`, `-mbig-endian` and their kin.

use target_info::{Arch, Environment, Error, Given, Os, Triple};

use crate::args::{Arg, Args, opt};
use crate::{Context, Mode};

pub(super) fn select(args: &Args, context: &Context) -> Result<Given<Triple>, Error> {
    let Given { value: mut triple, argument } = named(args, context)?;
    super::platform::check_named(&triple).map_err(|error| error.at(argument))?;
    super::platform::apply_last_architecture(&mut triple, args);
    switch_byte_order(&mut triple, args);
    switch_width(&mut triple, args)?;
    if let Some(arg) = args.enabling(opt!["-miamcu", "-mno-iamcu"]) {
        triple = intel_mcu(&triple, arg, args)?;
    }
    if let Ok(toolchain) = super::for_triple(&triple) {
        toolchain.select_triple(&mut triple, args)?;
    }
    super::platform::select_triple(&mut triple, args).map_err(|error| error.at(argument))?;
    Ok(Given { value: triple, argument })
}

pub(super) fn named(args: &Args, context: &Context) -> Result<Given<Triple>, Error> {
    let (line, release) = (context.line, context.release);
    let read = |text: &str, argument| match Triple::normalized(text, release) {
        Ok(value) => Ok(Given { value, argument }),
        Err(error) => Err(error.at(argument)),
    };
    let profile = (line.mode() == Mode::Dxc).then(|| super::shaders::dxc::triple(args, release)).transpose()?;
    if let Some(arg) = args.last(opt!("--target=")) {
        let mut triple = read(arg.value(), arg.value_position)?;
        // GCC's name for the Hurd is `-gnu` with no kernel before it.
        let text = arg.value().as_bytes();
        let follows_vendor = |at: usize| text[..at].ends_with(b"-unknown-") || text[..at].ends_with(b"-pc-");
        if memchr::memchr_iter(b'g', text).any(|at| text[at..].starts_with(b"gnu") && follows_vendor(at)) {
            triple.value.set_os_name("hurd");
        }
        return Ok(triple);
    }
    if let Some(triple) = profile {
        return Ok(triple);
    }
    if let Some(prefix) = &line.compiler().target {
        // Clang passes over a prefix that names no architecture; another compiler's must not be guessed at.
        let triple = read(prefix, line.compiler_position())?;
        if triple.value.arch() != Arch::Unknown || line.compiler().brand.approximated().is_some() {
            return Ok(triple);
        }
    }
    let default = context.host.default_triple();
    match line.mode() {
        Mode::Cl => {
            let arch =
                if args.has(opt!("/arm64EC")) { "arm64ec" } else { default.split('-').next().unwrap_or(default) };
            read(&[arch, "-pc-windows-msvc"].concat(), None)
        }
        _ => read(default, None),
    }
}

fn switch_byte_order(triple: &mut Triple, args: &Args) {
    let pair = opt!["-mbig-endian", "-mlittle-endian"];
    let Some(arg) = args.peek_last_of(pair) else { return };
    if (arg.opt == pair[0]) == triple.arch().is_big_endian() {
        args.claim(pair);
    } else if let Some(other) = triple.arch().swapped(triple.release()) {
        triple.set_arch(other);
        args.claim(pair);
    }
}

fn switch_width(triple: &mut Triple, args: &Args) -> Result<(), Error> {
    if triple.arch() == Arch::Tce {
        return Ok(());
    }
    if let Some(arg) = args.peek_last_of(opt!["-maix32", "-maix64"]).filter(|_| triple.os() != Os::Aix) {
        return Err(arg.unsupported(triple));
    }
    let Some(arg) = args.last_of(opt!["-m16", "-m32", "-mx32", "-m64", "-maix32", "-maix64"]) else { return Ok(()) };
    let (narrow, wide) = (triple.arch().narrow(), triple.arch().wide());
    use Environment::*;
    let (arch, environment) = match (arg.name(), triple.environment()) {
        ("-m16", _) if narrow == Some(Arch::X86) => (narrow, Some(Code16)),
        ("-mx32", Musl) if wide == Some(Arch::X86_64) => (wide, Some(MuslX32)),
        ("-mx32", _) if wide == Some(Arch::X86_64) => (wide, Some(GnuX32)),
        ("-m16" | "-mx32", _) => (None, None),
        ("-m64" | "-maix64", GnuX32 | GnuT64) => (wide, Some(Gnu)),
        ("-m64" | "-maix64", MuslX32) => (wide, Some(Musl)),
        ("-m64" | "-maix64", _) => (wide, None),
        (_, GnuX32) => (narrow, Some(Gnu)),
        (_, MuslX32) => (narrow, Some(Musl)),
        _ => (narrow, None),
    };
    if let Some(environment) = environment {
        triple.set_environment(environment);
    }
    if let Some(arch) = arch.filter(|&arch| arch != triple.arch()) {
        triple.set_arch_name(arch.name());
    }
    Ok(())
}

fn intel_mcu(triple: &Triple, arg: &Arg, args: &Args) -> Result<Triple, Error> {
    if triple.arch().narrow() != Some(Arch::X86) {
        return Err(arg.unsupported(triple));
    }
    match args.last_of(opt!["-m16", "-m32", "-mx32", "-m64"]) {
        Some(width) if width.opt != opt!("-m32") => Err(arg.conflicts_with(width)),
        _ => Ok(Triple::new("i586-intel-elfiamcu", triple.release())),
    }
}
