//! The front end's language options.

use target_info::{Error, Given, Language, LanguageOptions, Os, Triple, Version};

use crate::args::{Args, Opt, opt};
use crate::language;

pub(super) fn options(args: &Args, triple: &Triple) -> Result<LanguageOptions, Error> {
    let of_input = || args.peek_all(&[Opt::INPUT]).next().and_then(|input| language::of_file(input.value()));
    let language = args.last(opt!("-x")).map(language::of_argument).transpose()?.or_else(of_input).unwrap_or_default();
    // An OpenCL standard makes OpenCL of a C source.
    let language = if language == Language::C && args.has(opt!("-cl-std=")) { Language::OpenCl } else { language };
    let number = |opt| args.value(opt).and_then(|value| value.parse().ok());
    let long_double = args.last_of(opt!["-mlong-double-64", "-mlong-double-80", "-mlong-double-128"]);
    let ms_compatibility = args.has(opt!("-fms-compatibility"));
    let mut options = LanguageOptions {
        language,
        cuda_device: args.has(opt!("-fcuda-is-device")),
        openmp_device: args.has(opt!("-fopenmp-is-target-device")) && args.has(opt!("-fopenmp")),
        unsigned_char: args.switch(opt!["-fno-signed-char", "-fsigned-char"]) == Some(true) && !language.is_opencl(),
        wchar_size: wchar_size(args)?,
        signed_wchar: args.switch(opt!["-fsigned-wchar", "-fno-signed-wchar"]),
        short_enums: args.has(opt!("-fshort-enums")),
        double_size: number(opt!("-mdouble=")),
        long_double_size: long_double.and_then(|arg| arg.name().rsplit('-').next()?.parse().ok()),
        align_double: args.has(opt!("-malign-double")),
        new_align: number(opt!("-fnew-alignment=")),
        force_int128: args.has(opt!("-fforce-enable-int128")),
        native_half: args.has(opt!("-fnative-half-type")) || language.is_opencl(),
        ms_extensions: args.has(opt!("-fms-extensions")) || ms_compatibility,
        ms_compatibility,
        ms_version: args.value(opt!("-fms-compatibility-version=")).and_then(Version::parse).unwrap_or_default(),
        pthread: args.has(opt!("-pthread")),
        freestanding: args.has(opt!("-ffreestanding")),
        opencl_extensions: opencl_extensions(args),
        offload: super::offload::options(args)?,
        z_vector: args.has(opt!("-fzvector")),
        qdsp6_compatible: args.has(opt!("-mqdsp6-compat")),
        ..LanguageOptions::default()
    };
    set_dialect(&mut options, args, triple);
    if language == Language::Hlsl {
        options.hlsl = super::hlsl::options(args, triple.release())?;
    }
    super::architecture::read(&mut options, args, triple)?;
    super::platform::read(&mut options, args, triple)?;
    Ok(options)
}

fn opencl_extensions(args: &Args) -> Vec<Given<String>> {
    let values = args.all(&[opt!("-cl-ext=")]).flat_map(|arg| arg.values().map(|value| (value, arg.position)));
    values.map(|(value, argument)| Given { value: value.to_owned(), argument }).collect()
}

fn wchar_size(args: &Args) -> Result<Option<u16>, Error> {
    let Some(arg) = args.last(opt!("-fwchar-type=")) else { return Ok(None) };
    match arg.value() {
        "char" => Ok(Some(8)),
        "short" => Ok(Some(16)),
        "int" => Ok(Some(32)),
        _ => Err(arg.invalid_value(["char", "short", "int"])),
    }
}

/// The standard says nothing about the target, so one that we cannot read counts as the default.
fn set_dialect(options: &mut LanguageOptions, args: &Args, triple: &Triple) {
    let standard = args.value(opt!("-cl-std=")).or(args.value(opt!("-std="))).unwrap_or_default();
    if options.language.is_opencl() {
        let version = standard.get(2..).unwrap_or_default();
        if version.starts_with(['c', 'C']) {
            options.language = Language::OpenClCxx;
        }
        options.opencl_version = match (options.language, Version::parse(version)) {
            (Language::OpenClCxx, _) if version.ends_with("2021") => 300,
            (Language::OpenClCxx, _) => 200,
            (_, Some(number)) => (number.major().min(9) * 100 + number.minor().min(9) * 10) as u16,
            _ if standard.is_empty() => 120,
            _ => 100,
        };
        options.year = if options.language.is_cxx() { 2017 } else { 1999 };
        return;
    }
    let default_year = match options.language {
        Language::Hlsl => 2011,
        Language::C | Language::ObjC if triple.os() == Os::Ps4 => 1999,
        _ => 2017,
    };
    options.gnu = options.language != Language::Hlsl && (standard.is_empty() || standard.starts_with("gnu"));
    options.year = year_of(standard).filter(|_| options.language != Language::Hlsl).unwrap_or(default_year);
}

/// The year of `gnu11`, `c++2b` or `iso9899:1999`.
fn year_of(standard: &str) -> Option<u16> {
    let is_cxx = standard.contains("++");
    Some(match standard.get(standard.len().checked_sub(2)?..)? {
        "89" | "90" => 1989,
        "09" => 1994,
        "98" | "03" => 1998,
        "99" | "9x" => 1999,
        "0x" | "1x" => 2011,
        "1y" => 2014,
        "1z" | "18" => 2017,
        "2a" => 2020,
        "2b" | "2x" => 2023,
        "2c" => 2026,
        "2d" => 2029,
        "2y" if !is_cxx => 2029,
        digits => 2000 + digits.parse::<u16>().ok()?,
    })
}
