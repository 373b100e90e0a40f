//! The macros of each system. Those that never vary are in `data/os/macros.tsv`.

use fact_tables::table;

use super::darwin;
use super::records::{Record, is_apple_mach_o};
use crate::{Environment, Error, Family, Macros, ObjectFormat, Os, Releases, TargetInfo, Triple, Version};

table!(constants = "os/macros");

const SOLARIS_SETS_XOPEN_BY_DIALECT: Releases = Releases::until(19);
const MSVC_HAS_BUILTIN_OFFSETOF: Releases = Releases::since(21);

const AIX_VERSIONS: [[u32; 2]; 11] =
    [[3, 2], [4, 1], [4, 3], [5, 0], [5, 1], [5, 2], [5, 3], [6, 1], [7, 1], [7, 2], [7, 3]];

/// When a row of the table holds.
#[derive(Clone, Copy, Debug)]
enum Condition {
    Cxx,
    /// `wchar_t` is a keyword.
    NativeWchar,
    /// The architecture has `__float128`.
    Float128,
    /// The line has `-pthread`.
    Threads,
    /// Pointers have 64 bits.
    Wide,
}

impl Condition {
    fn holds(self, info: &TargetInfo) -> bool {
        match self {
            Condition::Cxx => info.language.language.is_cxx(),
            Condition::NativeWchar => info.language.language.is_cxx() && !info.language.no_wchar,
            Condition::Float128 => info.types.has_float128,
            Condition::Threads => info.language.pthread,
            Condition::Wide => info.triple.is_64_bit(),
        }
    }
}

/// Defines the macros of the OS.
pub(crate) fn define_macros(info: &TargetInfo, macros: &mut Macros) -> Result<(), Error> {
    let triple = &info.triple;
    // These hold even where clang has no record for the system.
    macros.define_if(triple.object_format() == ObjectFormat::Elf, "__ELF__");
    let is_simulator = triple.is_darwin() && triple.environment() == Environment::Simulator;
    macros.define_if(is_simulator, "__APPLE_EMBEDDED_SIMULATOR__");
    if info.language.target_os_macros {
        darwin::define_conditionals(triple, macros);
    }

    let Some(record) = info.os_record else { return Ok(()) };
    let rows = constants::rows(info.release()).filter(|row| row.record() == record);
    for row in rows.filter(|row| row.when().is_none_or(|condition| condition.holds(info))) {
        macros.define_list(row.macros());
        row.traditional().split_whitespace().for_each(|name| macros.define_traditional(name));
    }
    match record {
        Record::Aix => {
            for [major, minor] in AIX_VERSIONS {
                macros.define_if(triple.os_version() >= Version::new(&[major, minor]), &format!("_AIX{major}{minor}"));
            }
        }
        Record::Cygwin => {
            macros.define(if triple.is_64_bit() { "__CYGWIN64__" } else { "__CYGWIN32__" });
            if triple.family() == Family::X86 {
                define_microsoft_keywords(info, macros);
            }
        }
        Record::Darwin => {
            macros.define_if(triple.is_darwin() || is_apple_mach_o(triple), "__MACH__");
            darwin::define_version(triple, macros)?;
        }
        Record::Freebsd => {
            let major = Some(triple.os_version().major()).filter(|&major| major != 0).unwrap_or(8);
            macros.define_as("__FreeBSD__", major);
            macros.define_as("__FreeBSD_cc_version", major.wrapping_mul(100_000).wrapping_add(1));
        }
        Record::Fuchsia => macros.define_as("__Fuchsia_API_level__", info.language.fuchsia_api_level),
        Record::Linux => define_linux(triple, macros),
        Record::Ohos => define_ohos(triple, macros),
        Record::Solaris if SOLARIS_SETS_XOPEN_BY_DIALECT.contains(info.release()) => {
            let is_c99 = !info.language.language.is_cxx() && info.language.year >= 1999;
            macros.define_as("_XOPEN_SOURCE", if is_c99 { 600 } else { 500 });
        }
        Record::Windows => define_windows(info, macros),
        _ => {}
    }
    Ok(())
}

fn define_linux(triple: &Triple, macros: &mut Macros) {
    match triple.environment() {
        Environment::Android => macros.define("__ANDROID__"),
        _ => macros.define("__gnu_linux__"),
    }
    if let (true, level @ 1..) = (triple.is_android(), triple.environment_version().major()) {
        macros.define_as("__ANDROID_MIN_SDK_VERSION__", level);
        macros.define_as("__ANDROID_API__", "__ANDROID_MIN_SDK_VERSION__");
    }
    if matches!(triple.environment(), Environment::GnuT64 | Environment::GnuEabiT64 | Environment::GnuEabiHfT64) {
        macros.define_list("_FILE_OFFSET_BITS=64 _TIME_BITS=64");
    }
}

fn define_ohos(triple: &Triple, macros: &mut Macros) {
    let version = triple.environment_version();
    macros.define_as("__OHOS_Major__", version.major());
    for (name, number) in ["__OHOS_Minor__", "__OHOS_Micro__"].into_iter().zip(version.numbers().iter().skip(1)) {
        macros.define_as(name, number);
    }
    macros.define_if(triple.environment() == Environment::Ohos, "__OHOS__");
    match triple.os() {
        Os::Liteos => macros.define("__LITEOS__"),
        _ => macros.define_traditional("linux"),
    }
}

fn define_windows(info: &TargetInfo, macros: &mut Macros) {
    let (triple, language) = (&info.triple, &info.language);
    let follows_msvc = match triple.environment() {
        Environment::Itanium => language.ms_compatibility,
        environment => environment == Environment::Msvc,
    };
    macros.define_if(triple.is_64_bit(), "_WIN64");
    if triple.is_mingw() {
        macros.define_list("__MINGW32__ __MSVCRT__");
        macros.define_traditional("WIN32");
        macros.define_traditional("WINNT");
        if triple.is_64_bit() {
            macros.define("__MINGW64__");
            macros.define_traditional("WIN64");
        }
        define_microsoft_keywords(info, macros);
    } else if follows_msvc {
        macros.define_as("_INTEGRAL_MAX_BITS", 64);
        macros.define_if(language.unsigned_char, "_CHAR_UNSIGNED");
        macros.define_if(!language.ms_volatile, "_ISO_VOLATILE");
        macros.define_if(language.ms_kernel, "_KERNEL_MODE");
        let has_offsetof = !language.ms_version.is_empty() && MSVC_HAS_BUILTIN_OFFSETOF.contains(info.release());
        macros.define_if(has_offsetof, "_CRT_USE_BUILTIN_OFFSETOF");
    }
}

/// MinGW and Cygwin spell Microsoft's keywords as macros, where the dialect lacks them.
fn define_microsoft_keywords(info: &TargetInfo, macros: &mut Macros) {
    let language = &info.language;
    match language.has_declspec() {
        true => macros.define_as("__declspec", "__declspec"),
        false => macros.define_as("__declspec(a)", "__attribute__((a))"),
    }
    if !language.ms_extensions {
        for convention in ["cdecl", "fastcall", "pascal", "stdcall", "thiscall"] {
            for prefix in ["_", "__"] {
                macros.define_as([prefix, convention].concat(), format_args!("__attribute__((__{convention}__))"));
            }
        }
    }
}
