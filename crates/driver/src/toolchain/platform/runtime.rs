//! What the system's libraries expect: the exception model, the Objective-C runtime and some macros.

use target_info::{Arch, Error, Family, Os};

use super::Platform;
use crate::Mode;
use crate::args::opt;
use crate::toolchain::Job;

pub(super) fn translate(job: &mut Job) -> Result<(), Error> {
    let (args, has_sdk) = (job.args, Platform::of(&job.triple) == Platform::Apple);
    match args.last_of(opt!["-fdwarf-exceptions", "-fseh-exceptions", "-fsjlj-exceptions", "-fwasm-exceptions"]) {
        Some(arg) => {
            let model = arg.name().trim_start_matches("-f").trim_end_matches("-exceptions");
            job.pass(opt!("-exception-model"), model, arg.position);
        }
        None => {
            default_exception_model(job).into_iter().for_each(|model| job.pass(opt!("-exception-model"), model, None))
        }
    }
    if job.language.is_objc() {
        match args.last_of(opt!["-fobjc-runtime=", "-fnext-runtime", "-fgnu-runtime"]) {
            Some(arg) if arg.opt == opt!("-fobjc-runtime=") => job.forward(arg.opt),
            arg => {
                let is_apple = arg.map_or(has_sdk, |arg| arg.opt == opt!("-fnext-runtime"));
                job.pass(opt!("-fobjc-runtime="), if is_apple { "macosx" } else { "gnustep" }, None);
            }
        }
    }

    let is_beside_darwin = job.device.is_some_and(|device| device.is_on_darwin());
    if args
        .switch(opt!["-fdefine-target-os-macros", "-fno-define-target-os-macros"])
        .unwrap_or(has_sdk || is_beside_darwin)
    {
        job.pass_flag(opt!("-fdefine-target-os-macros"), None);
    }
    job.forward(opt!("-ffuchsia-api-level="));
    define_library_macros(job);
    forward_instrumentation(job);
    Ok(())
}

fn default_exception_model(job: &Job) -> Option<&'static str> {
    let triple = &job.triple;
    let is_gnu_windows = triple.is_mingw() || (triple.is_cygwin() && Platform::of(triple) == Platform::OfSystem);
    let is_arm = matches!(triple.arch(), Arch::Arm | Arch::Thumb);
    // Apple's toolchain goes by the slice, whatever `-mbig-endian` makes of the triple.
    let is_arm_slice = is_arm || (triple.family() == Family::Arm && job.args.peek(opt!("-mbig-endian")).is_some());
    match triple.os() {
        _ if is_gnu_windows && (is_arm || matches!(triple.arch(), Arch::Aarch64 | Arch::X86_64)) => Some("seh"),
        _ if is_gnu_windows => Some("dwarf"),
        Os::Netbsd if triple.family() == Family::Arm => Some("dwarf"),
        _ if is_arm_slice && Platform::of(triple) == Platform::Apple => {
            Some(if triple.arch_name().ends_with("v7k") { "dwarf" } else { "sjlj" })
        }
        _ if triple.arch() == Arch::Ve && Platform::of(triple) == Platform::OfArchitecture => Some("sjlj"),
        _ => None,
    }
}

/// IBM's headers need these for libc++ to compile.
fn define_library_macros(job: &mut Job) {
    let args = job.args;
    match job.triple.os() {
        Os::Aix
            if job.language.is_cxx() && args.last_of(opt!["-nostdinc", "-nostdinc++", "-nostdlibinc"]).is_none() =>
        {
            job.pass(opt!("-D"), "__LIBC_NO_CPP_MATH_OVERLOADS__", None);
        }
        Os::Zos => {
            let is_cxx = job.language.is_cxx() || job.context.line.mode() == Mode::Gxx;
            for definition in
                ["_UNIX03_WITHDRAWN", "_OPEN_DEFAULT"].into_iter().chain(is_cxx.then_some("_XOPEN_SOURCE=600"))
            {
                let name = |definition: &'_ str| definition.find('=').unwrap_or(definition.len());
                let is_same = |own: &str| own[..name(own)] == definition[..name(definition)];
                if !args.peek_all(&[opt!("-D")]).any(|arg| is_same(arg.value())) {
                    job.pass(opt!("-D"), definition, None);
                }
            }
        }
        _ => {}
    }
}

/// These leave the target alone, but each defines a macro. GPU code is not profiled.
fn forward_instrumentation(job: &mut Job) {
    let args = job.args;
    job.forward(opt!("-fopenacc"));
    job.forward_if_on(opt![
        "-fexperimental-pointer-field-protection-abi",
        "-fno-experimental-pointer-field-protection-abi"
    ]);
    job.forward_if_on(opt![
        "-fexperimental-pointer-field-protection-tagged",
        "-fno-experimental-pointer-field-protection-tagged"
    ]);
    if job.triple.family() == Family::Nvptx {
        return;
    }
    let generates = [
        (&opt!["-fno-profile-instr-generate", "-fprofile-instr-generate", "-fprofile-instr-generate="][..], "clang"),
        (opt!["-fno-profile-generate", "-fprofile-generate", "-fprofile-generate="], "llvm"),
        (opt!["-fno-profile-generate", "-fcs-profile-generate", "-fcs-profile-generate="], "csllvm"),
        (
            opt![
                "-fno-profile-generate",
                "-fprofile-generate-cold-function-coverage",
                "-fprofile-generate-cold-function-coverage="
            ],
            "llvm",
        ),
    ];
    for (options, kind) in generates {
        if let Some(arg) = args.last_of(options).filter(|arg| arg.opt != options[0]) {
            job.pass(opt!("-fprofile-instrument="), kind, arg.position);
        }
    }
    let uses = opt!["-fno-profile-instr-use", "-fprofile-instr-use", "-fprofile-instr-use=", "-fprofile-use="];
    if let Some(arg) = args.last_of(uses).filter(|arg| arg.opt != uses[0]) {
        job.pass(opt!("-fprofile-instrument-use-path="), arg.value(), arg.position);
    }
}
