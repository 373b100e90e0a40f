//! The front end's options that concern the system, and those that it refuses for some targets.

use std::borrow::Cow;

use target_info::{
    Arch, CxxAbi, Error, ExceptionModel, Family, LanguageOptions, ObjcRuntime, Os, Releases, TargetInfo, Triple,
    Version,
};

use crate::args::{Arg, Args, opt};

const OPENACC_HAS_A_DATE: Releases = Releases::since(22);
const SYCL_HAS_FINAL_DATE: Releases = Releases::since(20);
const RISCV_DEFINES_CET: Releases = Releases::until(20);

/// Definitions that the driver passes for the system's sake. A user's own are no part of the answer.
const DRIVER_DEFINITIONS: [&str; 6] = [
    "UNICODE",
    "_HAS_STATIC_RTTI=0",
    "_OPEN_DEFAULT",
    "_UNIX03_WITHDRAWN",
    "_XOPEN_SOURCE=600",
    "__LIBC_NO_CPP_MATH_OVERLOADS__",
];

/// How the definition starts by which the driver names an MSP430 device.
const DEVICE_PREFIX: &str = "__MSP430";

pub(super) fn read(options: &mut LanguageOptions, args: &Args, triple: &Triple) -> Result<(), Error> {
    let number = |opt| args.last(opt).map(|arg| arg.value().parse().map_err(|_| arg.invalid_value([]))).transpose();
    if let Some(arg) = args.last(opt!("-fsycl-is-device")) {
        return Err(arg.not_modelled("starts a SYCL device pass"));
    }
    options.gnuc = args.value(opt!("-fgnuc-version=")).and_then(Version::parse).is_some_and(|gcc| !gcc.is_empty());
    options.declspec =
        args.switch(opt!["-fdeclspec", "-fno-declspec"]).or(args.has(opt!("-fborland-extensions")).then_some(true));
    options.ms_volatile = args.has(opt!("-fms-volatile"));
    options.ms_kernel = args.has(opt!("-fms-kernel"));
    options.no_wchar = args.has(opt!("-fno-wchar"));
    options.char8 = args.switch(opt!["-fchar8_t", "-fno-char8_t"]);
    options.fixed_point = args.has(opt!("-ffixed-point"));
    options.pad_unsigned_fixed_point = args.has(opt!("-fpadding-on-unsigned-fixed-point"));
    options.max_bitint_width = number(opt!("-fexperimental-max-bitint-width="))?;
    options.target_os_macros = args.has(opt!("-fdefine-target-os-macros"));
    options.fuchsia_api_level = number(opt!("-ffuchsia-api-level="))?.unwrap_or_default();
    options.no_predefined_macros = args.has(opt!("-undef"));
    options.exception_model =
        args.last(opt!("-exception-model")).map(|arg| exception_model(arg, triple)).transpose()?.flatten();
    options.objc_runtime = match args.value(opt!("-fobjc-runtime=")).unwrap_or_default() {
        name if name.starts_with("objfw") => ObjcRuntime::ObjFw,
        name if name.starts_with("gcc") || name.starts_with("gnustep") => ObjcRuntime::Gnu,
        _ => ObjcRuntime::Apple,
    };
    options.announcements = announcements(args, triple);
    Ok(())
}

fn exception_model(arg: &Arg, triple: &Triple) -> Result<Option<ExceptionModel>, Error> {
    let model = match arg.value() {
        "dwarf" => ExceptionModel::Dwarf,
        "seh" => ExceptionModel::Seh,
        "sjlj" => ExceptionModel::Sjlj,
        "wasm" => ExceptionModel::Wasm,
        "none" | "emscripten" => return Ok(None),
        _ => return Err(arg.invalid_value(["dwarf", "seh", "sjlj", "wasm", "none"])),
    };
    if triple.is_msvc() {
        let message = format!("Microsoft's ABI has its own exception model, and cannot use `{}`", arg.value());
        return Err(arg.error(target_info::ErrorKind::Unsupported, message));
    }
    Ok(Some(model))
}

/// The macros of options that have no other effect on the answer.
fn announcements(args: &Args, triple: &Triple) -> Vec<Cow<'static, str>> {
    let release = triple.release();
    let options = opt![
        "-D",
        "-fcf-protection=",
        "-fexperimental-pointer-field-protection-abi",
        "-fexperimental-pointer-field-protection-tagged",
        "-fopenacc",
        "-fprofile-instrument=",
        "-fprofile-instrument-use=",
        "-fprofile-instrument-use-path=",
        "-fsycl-is-host",
    ];
    let announce = |arg: &Arg| {
        let is_last = || args.peek(arg.opt).is_some_and(|last| std::ptr::eq(last, arg));
        let definition = match (arg.name(), arg.value()) {
            ("-D", device) if device.starts_with(DEVICE_PREFIX) && !device.contains(char::is_whitespace) => {
                arg.claim();
                return Some(device.to_owned().into());
            }
            ("-D", value) => DRIVER_DEFINITIONS.into_iter().find(|known| *known == value)?,
            _ if !is_last() => return None,
            ("-fcf-protection=", _) if triple.family() == Family::Riscv && !RISCV_DEFINES_CET.contains(release) => {
                return None;
            }
            ("-fcf-protection=", "branch") => "__CET__=1",
            ("-fcf-protection=", "return") => "__CET__=2",
            ("-fcf-protection=", "full") => "__CET__=3",
            ("-fexperimental-pointer-field-protection-abi", _) => "__POINTER_FIELD_PROTECTION_ABI__",
            ("-fexperimental-pointer-field-protection-tagged", _) => "__POINTER_FIELD_PROTECTION_TAGGED__",
            ("-fopenacc", _) if OPENACC_HAS_A_DATE.contains(release) => "_OPENACC=202506",
            ("-fopenacc", _) => "_OPENACC",
            ("-fprofile-instrument=", kind) if kind != "none" => "__LLVM_INSTR_PROFILE_GENERATE",
            ("-fprofile-instrument-use=", "llvm" | "csllvm") | ("-fprofile-instrument-use-path=", _) => {
                "__LLVM_INSTR_PROFILE_USE"
            }
            ("-fsycl-is-host", _) if SYCL_HAS_FINAL_DATE.contains(release) => "SYCL_LANGUAGE_VERSION=202012L",
            ("-fsycl-is-host", _) => "SYCL_LANGUAGE_VERSION=202001",
            _ => return None,
        };
        arg.claim();
        Some(definition.into())
    };
    args.peek_all(options).filter_map(announce).collect()
}

/// Refuses what the resolved target lacks, and applies `-fc++-abi`.
pub(super) fn check(info: &mut TargetInfo, args: &Args) -> Result<(), Error> {
    let (triple, family) = (&info.triple, info.triple.family());
    let require = |arg: Option<&Arg>, is_supported: &dyn Fn(&str) -> bool| match arg {
        Some(arg) if !is_supported(arg.value()) => Err(arg.unsupported(triple)),
        _ => Ok(()),
    };
    let lacks_sign = |arg: &&Arg| {
        arg.value()
            .get(1..)
            .is_some_and(|name| !arg.value().starts_with(['+', '-']) && info.features.names().find(name).is_some())
    };
    if let Some(arg) =
        (family == Family::Riscv).then(|| args.peek_all(&[opt!("-target-feature")]).find(lacks_sign)).flatten()
    {
        return Err(arg.not_modelled("has no `+` or `-`, and RISC-V takes its first letter for a `-` in some steps"));
    }
    const PROTECTIONS: [&str; 4] = ["branch", "full", "none", "return"];
    let protection = args.last(opt!("-fcf-protection="));
    if let Some(arg) = protection.filter(|arg| !PROTECTIONS.contains(&arg.value())) {
        return Err(arg.invalid_value(PROTECTIONS));
    }
    // RISC-V's answer depends on its extensions, so its own rules give it.
    require(protection, &|value| value == "none" || matches!(family, Family::X86 | Family::Riscv))?;
    require(args.last(opt!("-mfunction-return=")), &|_| family == Family::X86)?;
    require(args.last(opt!("-fprotect-parens")), &|_| {
        matches!(family, Family::Aarch64 | Family::X86) || matches!(triple.arch(), Arch::Spir | Arch::Spir64)
    })?;
    require(args.last(opt!("-mfentry")), &|_| matches!(family, Family::Systemz | Family::X86))?;
    require(args.last_of(opt!["-mnop-mcount", "-mrecord-mcount", "-mpacked-stack"]), &|_| family == Family::Systemz)?;
    if let Some(arg) = args.last_of(opt!["-mnop-mcount", "-mrecord-mcount"])
        && args.has(opt!("-pg"))
        && !args.has(opt!("-mfentry"))
    {
        return Err(arg.error(target_info::ErrorKind::Conflict, format!("`{}` needs `-mfentry`", arg.text())));
    }
    let struct_return =
        opt!["-fpcc-struct-return", "-freg-struct-return", "-maix-struct-return", "-msvr4-struct-return"];
    require(args.last_of(struct_return), &|_| triple.os() != Os::Aix)?;
    require(args.last(opt!("-fdefault-calling-conv=")), &|convention| match convention {
        "fastcall" | "stdcall" => triple.arch() == Arch::X86,
        "regcall" | "vectorcall" => family == Family::X86,
        "rtdcall" => family == Family::M68k,
        _ => true,
    })?;

    if let Some(arg) = args.last(opt!("-fc++-abi=")).filter(|arg| !arg.value().is_empty()) {
        let abis = cxx_abis(triple);
        let named = abis.iter().find(|(abi, _)| abi.name() == arg.value());
        info.cxx_abi = match named {
            Some(&(abi, true)) => abi,
            Some(_) => return Err(arg.unsupported(triple)),
            None => return Err(arg.invalid_value(abis.map(|(abi, _)| abi.name()))),
        };
    }
    Ok(())
}

/// Each C++ ABI, and whether the triple can have it.
fn cxx_abis(triple: &Triple) -> [(CxxAbi, bool); 11] {
    let is_aarch64 = triple.family() == Family::Aarch64;
    [
        (CxxAbi::Aarch64, is_aarch64),
        (CxxAbi::AppleArm64, triple.is_darwin()),
        (CxxAbi::Arm, is_aarch64 || matches!(triple.arch(), Arch::Arm | Arch::Armeb)),
        (CxxAbi::Fuchsia, triple.os() == Os::Fuchsia),
        (CxxAbi::Ios, triple.is_darwin()),
        (CxxAbi::Itanium, true),
        (CxxAbi::Microsoft, triple.is_windows() && triple.environment() == target_info::Environment::Msvc),
        (CxxAbi::Mips, triple.family() == Family::Mips),
        (CxxAbi::WatchOs, triple.is_darwin()),
        (CxxAbi::WebAssembly, triple.family() == Family::Wasm),
        (CxxAbi::Xl, triple.os() == Os::Aix),
    ]
}
