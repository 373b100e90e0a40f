//! The JSON view. `docs/json.md` describes its fields.

use driver::{Error, Pass, Position, Release, Resolution};
use serde::{Serialize, Serializer};
use target_info::{CxxAbi, Language, Scalar, Severity, TargetInfo};

#[derive(Serialize)]
struct Document<'a> {
    clang: u32,
    approximate: bool,
    passes: Vec<PassFields<'a>>,
    diagnostics: Vec<Diagnostic<'a>>,
}

#[derive(Serialize)]
struct PassFields<'a> {
    role: &'static str,
    triple: &'a str,
    cpu: Option<&'a str>,
    tune_cpu: Option<&'a str>,
    abi: Option<&'a str>,
    features: String,
    /// Null where LLVM has no backend for the target.
    enabled: Option<Vec<&'static str>>,
    data_layout: &'a str,
    denormals: Pairs<String>,
    float_abi: Option<&'static str>,
    soft_float: bool,
    types: Pairs<Layout>,
    char_signed: bool,
    cxx_abi: &'static str,
    tls: bool,
    vla: bool,
    address_spaces: Pairs<u32>,
    half: Half,
    gpu: Option<Gpu>,
}

/// An object whose keys keep their order.
struct Pairs<T>(Vec<(&'static str, T)>);

impl<T: Serialize> Serialize for Pairs<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

#[derive(Serialize)]
struct Layout {
    size: u16,
    align: u16,
}

#[derive(Serialize)]
struct Half {
    ir_type: &'static str,
    mangling: &'static str,
}

#[derive(Serialize)]
struct Gpu {
    runtime: Option<&'static str>,
    wavefront_size: Option<u8>,
}

#[derive(Serialize)]
struct Diagnostic<'a> {
    severity: &'static str,
    message: &'a str,
    argument: Option<u32>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    help: &'a [String],
}

impl<'a> Diagnostic<'a> {
    fn new(severity: &'static str, message: &'a str, argument: Option<Position>, help: &'a [String]) -> Self {
        Diagnostic { severity, message, argument: argument.map(|position| position.0), help }
    }
}

/// HLSL's `half` is a `float` unless 16-bit types are on, and Microsoft's ABI mangles the two apart.
fn half(target: &TargetInfo) -> Half {
    let is_hlsl = target.language.language == Language::Hlsl;
    let is_float = is_hlsl && !target.language.native_half;
    let mangling = match (target.cxx_abi, is_hlsl, is_float) {
        (CxxAbi::Microsoft, true, true) => "$halff@",
        (CxxAbi::Microsoft, true, false) => "$f16@",
        (CxxAbi::Microsoft, false, _) => "U_Half@__clang@@",
        _ => "Dh",
    };
    Half { ir_type: if is_float { "float" } else { "half" }, mangling }
}

fn fields(pass: &Pass) -> Result<PassFields<'_>, Error> {
    let target = &pass.target;
    let layout = |(name, Scalar { size, align })| (name, Layout { size, align });
    Ok(PassFields {
        role: pass.role.name(),
        triple: target.triple.as_str(),
        cpu: target.cpu.as_deref(),
        tune_cpu: target.tune_cpu.as_deref(),
        abi: target.abi,
        features: target.features.to_string(),
        enabled: target.enabled(None).ok().map(|enabled| enabled.names_on().collect()),
        data_layout: &target.data_layout,
        denormals: Pairs(vec![("f32", target.denormals.f32.to_string()), ("f64", target.denormals.f64.to_string())]),
        float_abi: target.float_abi.map(|abi| abi.name()),
        soft_float: target.soft_float,
        types: Pairs(target.scalar_types().into_iter().map(layout).collect()),
        char_signed: !target.language.unsigned_char,
        cxx_abi: target.cxx_abi.name(),
        tls: target.tls,
        vla: target.vla,
        address_spaces: Pairs(target.address_spaces.to_vec()),
        half: half(target),
        gpu: target.gpu.map(|gpu| Gpu { runtime: gpu.runtime.map(|os| os.name()), wavefront_size: gpu.wavefront_size }),
    })
}

/// A value as one line of JSON. Our types have only string keys, so this cannot fail.
pub fn line(value: &impl Serialize) -> String {
    let text = serde_json::to_string(value).unwrap_or_default();
    // JSON lets DEL and the C1 controls stand as they are, but a terminal acts on them.
    let is_raw = |letter: char| ('\x7f'..='\u{9f}').contains(&letter);
    if !text.contains(is_raw) {
        return text + "\n";
    }
    let escape = |letter: char| if is_raw(letter) { format!("\\u{:04x}", u32::from(letter)) } else { letter.into() };
    text.chars().map(escape).collect::<String>() + "\n"
}

pub fn write(out: &mut String, resolution: &Resolution) -> Result<(), Error> {
    let diagnostics = resolution.remarks().into_iter().map(|remark| {
        let severity = if remark.severity == Severity::Warning { "warning" } else { "note" };
        Diagnostic::new(severity, &remark.message, remark.argument, &[])
    });
    out.push_str(&line(&Document {
        clang: resolution.release.major(),
        approximate: resolution.approximate,
        passes: resolution.passes.iter().map(fields).collect::<Result<_, _>>()?,
        diagnostics: diagnostics.collect(),
    }));
    Ok(())
}

/// The document for a line without an answer.
pub fn rejection(release: Release, error: &Error) -> String {
    let diagnostics = vec![Diagnostic::new("error", error.message(), error.argument(), error.help())];
    line(&Document { clang: release.major(), approximate: false, passes: Vec::new(), diagnostics })
}
