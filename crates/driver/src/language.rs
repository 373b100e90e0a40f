//! The names of source languages, for `-x` and as file extensions.

use target_info::Language;

/// The language that `-x` names. Headers and preprocessed files are of their source's language.
pub(crate) fn from_name(name: &str) -> Option<Language> {
    let suffixes = ["-cpp-output", "-header", "-module", "-system", "-user", "-header-unit"];
    Some(match suffixes.iter().fold(name, |name, suffix| name.strip_suffix(suffix).unwrap_or(name)) {
        "c" | "cpp-output" => Language::C,
        "c++" => Language::Cxx,
        "objective-c" | "objc" => Language::ObjC,
        "objective-c++" | "objc++" => Language::ObjCxx,
        "cl" => Language::OpenCl,
        "clcpp" => Language::OpenClCxx,
        "cuda" | "cu" => Language::Cuda,
        "hip" => Language::Hip,
        "hlsl" => Language::Hlsl,
        "assembler" | "assembler-with-cpp" => Language::Assembly,
        _ => return None,
    })
}

/// Every language, with the name that the driver gives the front end for it.
pub(crate) const NAMES: [(Language, &str); 10] = [
    (Language::C, "c"),
    (Language::Cxx, "c++"),
    (Language::ObjC, "objective-c"),
    (Language::ObjCxx, "objective-c++"),
    (Language::OpenCl, "cl"),
    (Language::OpenClCxx, "clcpp"),
    (Language::Cuda, "cuda"),
    (Language::Hip, "hip"),
    (Language::Hlsl, "hlsl"),
    (Language::Assembly, "assembler-with-cpp"),
];

pub(crate) fn name(language: Language) -> &'static str {
    NAMES.iter().find(|(known, _)| *known == language).map_or("c", |(_, name)| name)
}

/// The language of a source file. `None` for an object file or a library.
pub(crate) fn of_file(path: &str) -> Option<Language> {
    Some(match path.rsplit_once('.')?.1 {
        "c" | "h" | "i" => Language::C,
        "C" | "cc" | "CC" | "cp" | "cpp" | "CPP" | "c++" | "C++" | "cxx" | "CXX" | "ii" => Language::Cxx,
        "H" | "hh" | "hpp" | "hxx" | "ccm" | "cppm" | "c++m" | "cxxm" | "iim" | "iih" => Language::Cxx,
        "m" | "mi" => Language::ObjC,
        "M" | "mm" | "mii" => Language::ObjCxx,
        "cl" => Language::OpenCl,
        "clcpp" => Language::OpenClCxx,
        "cu" | "cui" => Language::Cuda,
        "hip" | "hipi" => Language::Hip,
        "hlsl" => Language::Hlsl,
        "s" | "S" | "asm" => Language::Assembly,
        _ => return None,
    })
}

/// The language that the argument of an `-x` names, or the error for it.
pub(crate) fn of_argument(arg: &crate::args::Arg) -> Result<Language, target_info::Error> {
    from_name(arg.value()).ok_or_else(|| match arg.value() {
        "ir" | "ast" | "f95" | "f95-cpp-input" | "ada" | "java" | "pcm" | "renderscript" => {
            arg.not_modelled("names a language whose target clang's front end does not decide")
        }
        _ => arg.invalid_value(NAMES.map(|(_, name)| name)),
    })
}
