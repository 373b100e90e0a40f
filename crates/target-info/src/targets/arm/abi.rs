//! The procedure call standards, with the type layout and the data layout of each.

use super::{Architecture, is_thumb, is_watch_abi, rules};
use crate::{
    Arch, CxxAbi, Environment, Error, ErrorKind, IntType, ObjectFormat, Os, TargetInfo, TargetOptions, Triple,
};

/// What an ABI means for layouts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Standard {
    /// The old standard, which aligns nothing to more than 4 bytes.
    Apcs,
    Aapcs,
    /// The variant of watchOS, with a stack aligned to 16 bytes.
    Aapcs16,
}

impl Standard {
    fn of(abi: &str) -> Standard {
        match abi {
            "apcs-gnu" => Standard::Apcs,
            "aapcs16" => Standard::Aapcs16,
            _ => Standard::Aapcs,
        }
    }
}

/// The ABI that the driver and the backend choose.
pub fn default_abi(triple: &Triple, cpu: Option<&str>) -> &'static str {
    use Environment::*;
    let release = triple.release();
    if triple.is_macho() {
        let architecture = match cpu.filter(|_| rules::CPU_DECIDES_MACHO_ABI.contains(release)) {
            Some(cpu) => Architecture::of_cpu(cpu, release),
            None => Architecture::of_triple(triple),
        };
        let is_embedded = triple.environment() == Eabi || triple.os() == Os::Unknown;
        return match () {
            _ if is_embedded || architecture.is_some_and(Architecture::is_m_profile) => "aapcs",
            _ if is_watch_abi(triple) => "aapcs16",
            _ => "apcs-gnu",
        };
    }
    match (triple.environment(), triple.os()) {
        (_, Os::Windows) | (Eabi | EabiHf, _) => "aapcs",
        (Android | GnuEabi | GnuEabiT64 | GnuEabiHf | GnuEabiHfT64 | MuslEabi | MuslEabiHf | Ohos, _) => "aapcs-linux",
        (_, Os::Netbsd) => "apcs-gnu",
        (_, Os::Freebsd | Os::Openbsd | Os::Haiku | Os::Liteos) => "aapcs-linux",
        (_, Os::Fuchsia) if rules::HAS_FUCHSIA.contains(release) => "aapcs-linux",
        _ => "aapcs",
    }
}

pub(super) fn describe(info: &mut TargetInfo) {
    let (triple, types) = (&info.triple, &mut info.types);
    let is_apple = triple.is_darwin() || triple.is_macho();
    let says_long = is_apple || matches!(triple.os(), Os::Netbsd | Os::Openbsd);
    types.set_pointer_sized(if says_long { IntType::Long } else { IntType::Int });
    if is_apple && !is_watch_abi(triple) {
        types.ptrdiff_t = IntType::Int;
    }
    types.has_float16 = true;
    info.cxx_abi = CxxAbi::Arm;
    info.label_prefix = if triple.is_macho() { "_" } else { "" };

    // Left to itself, the front end takes a plain `gnu` for the old ABI. The backend does not.
    let is_old_gnu = triple.environment() == Environment::Gnu && !triple.is_macho() && !triple.is_windows();
    let abi = if is_old_gnu { "apcs-gnu" } else { default_abi(triple, None) };
    info.abi = Some(abi);
    set(info, abi);
    allow_atomics(info, Architecture::in_force(info));
}

pub(super) fn describe_on_os(info: &mut TargetInfo) {
    match (info.os, info.triple.environment()) {
        (os, _) if os.is_darwin() => {
            info.cxx_abi = if is_watch_abi(&info.triple) { CxxAbi::WatchOs } else { CxxAbi::Ios };
        }
        (Os::Windows, Environment::Cygnus) => info.tls = false,
        (Os::Windows, Environment::Gnu | Environment::Itanium) => {}
        (Os::Windows, _) => info.cxx_abi = CxxAbi::Microsoft,
        _ => {}
    }
}

pub(super) fn set(info: &mut TargetInfo, abi: &str) {
    let (standard, types) = (Standard::of(abi), &mut info.types);
    let align = if standard == Standard::Apcs { 32 } else { 64 };
    (types.double.align, types.long_long.align, types.long_double.align) = (align, align, align);
    types.biggest_align = align;
    if standard != Standard::Aapcs {
        types.wchar_t = IntType::Int;
    } else if !matches!(info.triple.os(), Os::Windows | Os::Netbsd | Os::Openbsd) {
        types.wchar_t = IntType::UnsignedInt;
    }
}

/// Sets the lock-free width if the architecture has one. A CPU that has none keeps the triple's.
pub(super) fn allow_atomics(info: &mut TargetInfo, architecture: &Architecture) {
    let (triple, version) = (&info.triple, architecture.visible_version());
    let has_atomics = match rules::COUNTS_ATOMIC_HELPERS.contains(triple.release()) {
        true if architecture.is_m_profile() => version >= 7,
        true => version >= 6 || triple.os() == Os::Linux,
        false if is_thumb(triple) => version >= 7,
        false => version >= 6 && triple.as_str().starts_with("arm"),
    };
    if has_atomics {
        info.types.lock_free_width = if architecture.is_m_profile() { 32 } else { 64 };
    }
}

/// The choices that make up a data layout.
#[derive(Clone, Copy, PartialEq, Eq)]
struct DataLayout {
    is_big_endian: bool,
    mangling: &'static str,
    standard: Standard,
    stack_align: &'static str,
}

impl DataLayout {
    fn of_backend(triple: &Triple, standard: Standard) -> DataLayout {
        let mangling = match triple.object_format() {
            ObjectFormat::MachO => "o",
            ObjectFormat::Coff if matches!(triple.os(), Os::Windows | Os::Uefi) => "w",
            ObjectFormat::Goff => "l",
            ObjectFormat::Xcoff => "a",
            _ => "e",
        };
        let stack_align = match standard {
            _ if triple.os() == Os::Nacl => "128",
            Standard::Aapcs16 => "128",
            Standard::Aapcs => "64",
            Standard::Apcs => "32",
        };
        DataLayout { is_big_endian: triple.arch().is_big_endian(), mangling, standard, stack_align }
    }

    /// What the front end chose while it had layouts of its own.
    fn of_older_front_end(triple: &Triple, standard: Standard, is_default: bool) -> DataLayout {
        let mangling = if triple.is_macho() { "o" } else { "e" };
        let (mangling, standard, stack_align) = match standard {
            Standard::Aapcs16 if triple.is_macho() => (mangling, standard, "128"),
            Standard::Apcs | Standard::Aapcs16 => (mangling, Standard::Apcs, "32"),
            _ if triple.is_macho() || (is_default && triple.is_cygwin() && !triple.arch().is_big_endian()) => {
                (mangling, standard, "64")
            }
            _ if triple.is_windows() => ("w", standard, "64"),
            _ => (mangling, standard, if triple.os() == Os::Nacl { "128" } else { "64" }),
        };
        // The layouts of Windows and of Native Client have no big-endian form.
        let is_fixed = mangling == "w" || stack_align == "128";
        DataLayout { is_big_endian: triple.arch().is_big_endian() && !is_fixed, mangling, standard, stack_align }
    }

    fn text(self) -> String {
        let wide_types = match self.standard {
            Standard::Apcs => "-f64:32:64-v64:32:64-v128:32:128",
            Standard::Aapcs => "-i64:64-v128:64:128",
            Standard::Aapcs16 => "-i64:64",
        };
        let order = if self.is_big_endian { "E" } else { "e" };
        [order, "-m:", self.mangling, "-p:32:32-Fi8", wide_types, "-a:0:32-n32-S", self.stack_align].concat()
    }
}

/// Clang refuses to generate code when its two halves disagree on the layout.
pub(super) fn set_data_layout(info: &mut TargetInfo, options: &TargetOptions) {
    let (triple, abi) = (&info.triple, info.abi.unwrap_or_default());
    let backend_abi = if options.abi.is_some() { abi } else { default_abi(triple, info.cpu.as_deref()) };
    let layout = DataLayout::of_backend(triple, Standard::of(backend_abi));
    let front_end = match crate::targets::SHARES_DATA_LAYOUT.contains(triple.release()) {
        true => DataLayout::of_backend(triple, Standard::of(abi)),
        false => DataLayout::of_older_front_end(triple, Standard::of(abi), options.abi.is_none()),
    };
    let is_portable = triple.os() == Os::Nacl && triple.arch() != Arch::Arm && options.abi.is_none();
    if front_end != layout || (is_portable && rules::NACL_FALLS_BACK_TO_LE32.contains(triple.release())) {
        let message = format!("clang's front end and backend disagree on the data layout of `{abi}` on `{triple}`");
        let argument = options.abi.and_then(|abi| abi.argument).or(options.triple.argument);
        info.layout_dispute = Some(Error::new(ErrorKind::Conflict, message).at(argument));
    }
    info.data_layout = layout.text().into();
}
