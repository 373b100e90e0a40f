//! `abi-mismatch` and `denormal-mismatch`: what all the files of a program must agree on.

use std::collections::{BTreeMap, BTreeSet};

use driver::{Brand, TargetInfo};
use target_info::{Arch, CxxAbi, DenormalMode, Family, FloatAbi, FloatFormat, Os, Scalar};

use super::{Fault, Findings, count, is_assembly, platform};
use crate::Kind;
use crate::build::Unit;
use crate::compilation::{Compilation, Flag};

/// One thing to agree on. A file without a value takes no part.
struct Convention {
    kind: Kind,
    /// Completes "these files ...".
    value: fn(&TargetInfo, &Flags) -> Option<String>,
    consequence: &'static str,
}

/// What a line says that a target does not keep.
struct Flags<'a> {
    is_for_gcc: bool,
    list: &'a [Flag],
}

impl Flags<'_> {
    fn of(compilation: &Compilation) -> Flags<'_> {
        Flags { is_for_gcc: compilation.line.compiler().brand == Brand::Gcc, list: &compilation.flags }
    }

    fn last(&self, starts: &[&str]) -> Option<&Flag> {
        self.list.iter().rfind(|flag| starts.iter().any(|start| flag.bare().starts_with(start)))
    }
}

const CALLS: &str = "the linker refuses the mix, or calls between the two read the wrong registers";
const LAYOUT: &str = "structures and arguments that pass between the two are laid out differently";
const DENORMALS: &str =
    "tiny values are zero in some files and not in others, and calls between them cannot be inlined";

const fn abi(value: fn(&TargetInfo, &Flags) -> Option<String>, consequence: &'static str) -> Convention {
    Convention { kind: Kind::AbiMismatch, value, consequence }
}

const fn denormals(value: fn(&TargetInfo, &Flags) -> Option<String>) -> Convention {
    Convention { kind: Kind::DenormalMismatch, value, consequence: DENORMALS }
}

/// Where one flag breaks several, the finding names the first. An assembled object records only the very first.
const CONVENTIONS: &[Convention] = &[
    abi(named_abi, CALLS),
    abi(float_arguments, CALLS),
    abi(integer_arguments, CALLS),
    abi(|target, _| layout("pointers", target.types.pointer), LAYOUT),
    abi(|target, _| layout("`long`", target.types.long), LAYOUT),
    abi(|target, _| layout("`int`", target.types.int), LAYOUT),
    abi(|target, _| layout("`double`", target.types.double), LAYOUT),
    abi(|target, _| layout("`long double`", target.types.long_double), LAYOUT),
    abi(long_double_format, LAYOUT),
    abi(|target, _| layout("`wchar_t`", target.types.of(target.types.wchar_t)), LAYOUT),
    abi(
        |target, flags| enum_size(target.language.short_enums).filter(|_| !has_short_enums_by_default(target, flags)),
        LAYOUT,
    ),
    abi(gcc_enum_size, LAYOUT),
    abi(packing, LAYOUT),
    abi(cxx_abi, CALLS),
    denormals(|target, _| denormal_mode("f32", target.denormals.f32)),
    denormals(|target, _| denormal_mode("f64", target.denormals.f64)),
];

fn named_abi(target: &TargetInfo, _: &Flags) -> Option<String> {
    let name = match target.abi.filter(|_| target.abi_in_ir || !is_assembly(target))? {
        // What sets these apart is among the other conventions.
        "aapcs-linux" | "aapcs-vfp" => "aapcs",
        name => name,
    };
    Some(format!("follow the {name} ABI"))
}

fn float_arguments(target: &TargetInfo, _: &Flags) -> Option<String> {
    let features = &target.features;
    let is_hard = match target.float_abi {
        Some(abi) => abi == FloatAbi::Hard,
        // Kernels turn floating point off in most files and on in a few, and pass none between them.
        None if target.triple.family() == Family::X86 => return None,
        None => !target.soft_float && !features.has_named("soft-float"),
    };
    let kind = match is_hard {
        true if features.has_named("single-float") => "single-precision",
        true => "floating-point",
        false => "integer",
    };
    Some(format!("pass floats in {kind} registers"))
}

fn integer_arguments(target: &TargetInfo, flags: &Flags) -> Option<String> {
    (target.triple.arch() == Arch::X86).then(|| {
        let registers = flags.last(&["-mregparm"]).and_then(|flag| flag.parts().1).unwrap_or("0");
        let convention = match flags.last(&["-mrtd", "-mno-rtd"]).map(Flag::bare) {
            Some("-mrtd") => "stdcall",
            _ => "cdecl",
        };
        format!("call by {convention} with {registers} arguments in registers")
    })
}

fn layout(name: &str, Scalar { size, align }: Scalar) -> Option<String> {
    let aligned = if size == align { String::new() } else { format!(", aligned to {align}") };
    Some(format!("give {name} {size} bits{aligned}"))
}

fn long_double_format(target: &TargetInfo, _: &Flags) -> Option<String> {
    let format = match target.types.long_double_format {
        FloatFormat::X87 => "x87",
        FloatFormat::DoubleDouble => "IBM",
        _ => "IEEE",
    };
    Some(format!("store `long double` in the {format} format"))
}

/// GCC does on bare-metal ARM, and clang does not. Such entries are compared only with each other.
fn has_short_enums_by_default(target: &TargetInfo, flags: &Flags) -> bool {
    let is_bare_arm = target.triple.family() == Family::Arm && target.triple.os() == Os::Unknown;
    is_bare_arm && flags.is_for_gcc
}

fn enum_size(is_short: bool) -> Option<String> {
    Some(if is_short { "make enums as small as they can be" } else { "make enums as large as `int`" }.to_owned())
}

fn gcc_enum_size(target: &TargetInfo, flags: &Flags) -> Option<String> {
    let is_short = flags.last(&["-fshort-enums", "-fno-short-enums"]).is_none_or(|flag| flag.text == "-fshort-enums");
    enum_size(is_short).filter(|_| has_short_enums_by_default(target, flags))
}

fn packing(_: &TargetInfo, flags: &Flags) -> Option<String> {
    let bytes = flags.last(&["-fpack-struct", "-fno-pack-struct", "/Zp", "-Zp"]).map(Flag::bare).and_then(|flag| {
        let number = flag.trim_start_matches(|letter: char| !letter.is_ascii_digit());
        // Eight is MSVC's default on 32-bit targets, and builds spell it out at will.
        (flag != "-fno-pack-struct" && !matches!(number, "8" | "16")).then_some(if number.is_empty() {
            "1"
        } else {
            number
        })
    });
    Some(bytes.map_or("align members naturally".to_owned(), |bytes| format!("pack members to {bytes}-byte boundaries")))
}

fn cxx_abi(target: &TargetInfo, _: &Flags) -> Option<String> {
    let name = if target.cxx_abi == CxxAbi::Microsoft { "Microsoft's" } else { "the Itanium" };
    target.language.language.is_cxx().then(|| format!("follow {name} C++ ABI"))
}

/// A dynamic mode goes with any other.
fn denormal_mode(name: &str, mode: DenormalMode) -> Option<String> {
    let mode = mode.to_string();
    (!mode.contains("dynamic")).then(|| format!("treat {name} denormals as `{mode}`"))
}

/// A file's value of a convention, if it takes part.
fn position(index: usize, flags: &Flags, target: &TargetInfo) -> Option<String> {
    let convention = &CONVENTIONS[index];
    // A GPU's kernels are linked for each processor alone, and take their layout from the host or the language.
    let is_kernel = target.gpu.is_some() || target.language.language.is_opencl();
    let takes_part = (index == 0 || !is_assembly(target)) && !(is_kernel && convention.kind == Kind::AbiMismatch);
    takes_part.then(|| (convention.value)(target, flags)).flatten()
}

fn scope(compilation: &Compilation, target: &TargetInfo) -> String {
    let platform = platform(compilation, target);
    if target.gpu.is_some() { format!("{platform} {}", target.cpu_name()) } else { platform }
}

/// Text that is equal for files which take the same part in every convention.
pub fn identity(compilation: &Compilation, target: &TargetInfo) -> String {
    let values =
        (0..CONVENTIONS.len()).map(|index| position(index, &Flags::of(compilation), target).unwrap_or_default());
    values.fold(scope(compilation, target), |text, value| text + ";" + &value)
}

pub(super) fn check<'a>(units: &[Unit<'a>], found: &mut Findings<'a, '_>) {
    let mut scopes = BTreeMap::<_, Vec<_>>::new();
    for unit in units.iter().filter(|unit| unit.is_complete()) {
        scopes.entry(scope(unit.compilation, unit.target)).or_default().push(unit);
    }
    for (scope, units) in scopes {
        for index in 0..CONVENTIONS.len() {
            compare(index, &scope, &units, found);
        }
    }
}

/// The files that share one value of a convention.
struct Camp<'u, 'a> {
    value: String,
    units: Vec<&'u Unit<'a>>,
}

impl<'a> Camp<'_, 'a> {
    fn entries(&self) -> usize {
        self.units.iter().map(|unit| unit.files.entries).sum()
    }

    fn files(&self) -> BTreeSet<&'a str> {
        self.units.iter().flat_map(|unit| unit.files.iter()).collect()
    }
}

/// The flags that give a unit its value.
fn blame(index: usize, unit: &Unit, value: &str) -> Option<String> {
    let (compilation, flags) = (unit.compilation, Flags::of(unit.compilation));
    let holds = |flags: &Flags, target: &TargetInfo| position(index, flags, target).is_none_or(|other| other == value);
    // A value that is read from the flags themselves is due to the last one without which it differs.
    let read = (0..flags.list.len()).rfind(|&end| !holds(&Flags { list: &flags.list[..end], ..flags }, unit.target));
    let read = read.map(|index| flags.list[index].text.clone());
    read.or_else(|| compilation.blame(unit.pass, flags.list.iter(), |other| holds(&flags, other)))
}

fn compare<'a>(index: usize, scope: &str, units: &[&Unit<'a>], found: &mut Findings<'a, '_>) {
    let mut by_value = BTreeMap::<_, Vec<_>>::new();
    for &unit in units {
        if let Some(value) = position(index, &Flags::of(unit.compilation), unit.target) {
            by_value.entry(value).or_default().push(unit);
        }
    }
    if by_value.len() < 2 {
        return;
    }
    let camps = by_value.into_iter().map(|(value, units)| (blame(index, units[0], &value), Camp { value, units }));
    let mut camps: Vec<_> = camps.collect();
    // In a tie, the files that follow the default are taken to be right.
    camps.sort_by_key(|(flag, camp)| (camp.entries(), flag.is_none()));
    let Some((usual_flag, usual)) = camps.pop() else { return };
    let usual_files = usual.files();
    let Convention { kind, consequence, .. } = CONVENTIONS[index];

    for (_, camp) in camps {
        // Files that are all built both ways are a second library, and no slip.
        let files = camp.files();
        if files.len() > 1 && files.is_subset(&usual_files) {
            continue;
        }
        for unit in &camp.units {
            let flag = blame(index, unit, &camp.value);
            let with = |flag: &Option<String>, unit: &Unit| match flag {
                Some(flag) => format!("with `{flag}`"),
                None => format!("by default on {}", unit.target.triple),
            };
            let fix = match (&flag, &usual_flag) {
                (Some(flag), Some(usual)) => format!("replace `{flag}` by `{usual}` in these files"),
                (Some(flag), None) => format!("remove `{flag}` from these files, or give it to all"),
                (None, Some(usual)) => format!("give these files `{usual}`"),
                (None, None) => format!("build these files for {}", usual.units[0].target.triple),
            };
            let (own, others) = (with(&flag, unit), with(&usual_flag, usual.units[0]));
            let peers = count(usual_files.len(), &format!("{scope} file"));
            let message = format!("these files {} {own}, but the rest ({peers}) {} {others}", camp.value, usual.value);
            let scope = format!("{scope} {fix}");
            found.add(Fault { kind, scope, flag, message, consequence, fix }, unit.compilation, unit.files);
        }
    }
}
