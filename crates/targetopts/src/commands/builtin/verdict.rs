//! Whether each pass of a line can call an entry.

use catalog::{Builtin, Caller, Family, Form, Obstacle, Requirement, SpecialType, Variant};
use driver::{Error, ErrorKind, Line, Pass, Resolution, Resolver, TargetInfo};
use serde::Serialize;
use target_info::{FloatFormat, Releases};

use super::entry::Entry;
use super::remedy::{Remedy, Search};
use crate::commands::lookup::Sheet;
use crate::text::shell_words;
use crate::views::label;

const SPIRV_HAS_RESOURCES_AND_GUARDS: Releases = Releases::since(23);

#[derive(Serialize)]
pub struct Verdict {
    pass: String,
    available: bool,
    /// Whether the pass is for another architecture than the name.
    other_family: bool,
    /// What follows "it".
    reason: Option<String>,
    missing: Vec<&'static str>,
    #[serde(flatten)]
    remedy: Remedy,
    note: Option<&'static str>,
}

pub fn family_of(target: &TargetInfo) -> Option<Family> {
    use target_info::Family as Target;
    Some(match target.triple.family() {
        Target::Aarch64 => Family::Aarch64,
        Target::Amdgpu => Family::Amdgpu,
        Target::Arm => Family::Arm,
        Target::Loongarch => Family::Loongarch,
        Target::Nvptx => Family::Nvptx,
        Target::Powerpc => Family::Powerpc,
        Target::Riscv => Family::Riscv,
        // AMD's flavour of SPIR-V is finished for a GPU later, and has all of the GPUs' builtins.
        Target::Spirv if target.triple.os() == target_info::Os::Amdhsa => Family::Amdgpu,
        Target::Systemz => Family::Systemz,
        Target::Wasm => Family::Wasm,
        Target::X86 => Family::X86,
        _ => return None,
    })
}

/// Why clang refuses a call of the builtin for this target.
pub fn obstacle(builtin: Builtin, target: &TargetInfo) -> Option<Obstacle> {
    let family = family_of(target);
    builtin.obstacle(&Caller {
        family,
        variant: match (family, target.triple.is_64_bit()) {
            (Some(Family::Amdgpu), true) => Variant::Amdgcn,
            (Some(Family::Amdgpu), false) => Variant::R600,
            (_, true) => Variant::Bits64,
            (_, false) => Variant::Bits32,
        },
        microsoft_extensions: target.language.ms_extensions,
        special_type: match family {
            Some(Family::Amdgpu) => (!is_spirv(target) || is_mature_spirv(target)).then_some(SpecialType::Resource),
            _ => (target.types.long_double_format == FloatFormat::DoubleDouble).then_some(SpecialType::DoubleDouble),
        },
        has: &|feature| target.features.has_named(feature),
    })
}

/// Of an offload line's passes, only those of the name's own architecture need to have it.
pub fn is_available(verdicts: &[Verdict]) -> bool {
    verdicts.iter().any(|verdict| verdict.available)
        && verdicts.iter().all(|verdict| verdict.available || verdict.other_family)
}

pub fn for_line(
    entry: &Entry,
    resolver: &Resolver,
    line: &Line,
    resolution: &Resolution,
) -> Result<Vec<Verdict>, Error> {
    let judge = |(index, pass): (usize, &Pass)| {
        let mut verdict = Verdict {
            pass: if resolution.passes.len() > 1 { label(pass) } else { label(pass).replacen("host ", "", 1) },
            available: false,
            other_family: false,
            reason: None,
            missing: Vec::new(),
            remedy: Remedy::default(),
            note: None,
        };
        if entry.intrinsic.as_ref().is_some_and(|intrinsic| intrinsic.is_retired()) {
            return Ok(Verdict { reason: Some("is retired from LLVM".into()), ..verdict });
        }
        let (builtin, obstacle) = nearest_way(entry, &pass.target)?;
        (verdict.available, verdict.reason) = (obstacle.is_none(), obstacle.as_ref().map(Obstacle::to_string));
        verdict.other_family = matches!(obstacle, Some(Obstacle::Family(_)));
        if let Some(Obstacle::Features(missing)) = &obstacle {
            verdict.missing = missing.features();
            let wants_ptx = verdict.missing.iter().any(|name| name.starts_with("ptx"));
            verdict.note = wants_ptx.then_some("an installed CUDA raises the PTX version, and none is assumed");
        }
        match (builtin, obstacle) {
            (Some(builtin), None) => verdict.note = caveat(builtin, &pass.target),
            (Some(builtin), Some(_)) => {
                verdict.remedy = Search { builtin, resolver, line, pass: index }.remedy(pass.role, &pass.target)
            }
            (None, _) => {}
        }
        Ok(verdict)
    };
    resolution.passes.iter().enumerate().map(judge).collect()
}

/// The entry's builtin that the target can call, or else the one that it comes nearest to.
fn nearest_way(entry: &Entry, target: &TargetInfo) -> Result<(Option<Builtin>, Option<Obstacle>), Error> {
    let distance = |obstacle: &Option<Obstacle>| match obstacle {
        None => (0, 0),
        Some(Obstacle::Features(missing)) => (1, missing.fewest_features()),
        Some(Obstacle::MicrosoftExtensions | Obstacle::Type(_)) => (2, 0),
        Some(Obstacle::Variant(_) | Obstacle::Stub) => (3, 0),
        Some(Obstacle::Family(_)) => (4, 0),
    };
    let ways = entry.builtins.iter().map(|&(name, builtin)| (name, builtin, obstacle(builtin, target)));
    match (ways.min_by_key(|(.., obstacle)| distance(obstacle)), &entry.intrinsic) {
        (Some((name, builtin, None)), _) if builtin.family().is_none() && Builtin::varies_by_target(name) => {
            let message = format!("only some targets can call `{name}`, and which ones is not catalogued");
            Err(Error::new(ErrorKind::NotModelled, message))
        }
        (Some((_, builtin, obstacle)), _) => Ok((Some(builtin), obstacle)),
        (None, intrinsic) => match intrinsic.as_ref().and_then(|intrinsic| intrinsic.family) {
            Some(family) if family_of(target) != Some(family) => Ok((None, Some(Obstacle::Family(family)))),
            _ => {
                let message = "no builtin is known to become this, so the features that it needs are not catalogued";
                Err(Error::new(ErrorKind::NotModelled, message).with_help("leave out the line to see its signature"))
            }
        },
    }
}

/// Whether every way to meet the requirement goes through SME, which only special functions can use.
pub fn needs_sme(requirement: &Requirement, has: &dyn Fn(&str) -> bool) -> bool {
    requirement.missing(&|feature| !feature.starts_with("sme") && has(feature)).is_some()
}

/// What the features alone do not settle.
fn caveat(builtin: Builtin, target: &TargetInfo) -> Option<&'static str> {
    match builtin.family()? {
        Family::Riscv if builtin.form() == Form::Alias => {
            Some("a call with f16, bf16, f64 or 64-bit elements needs their extensions too")
        }
        Family::Aarch64 if needs_sme(&builtin.requirement(), &|name| target.features.has_named(name)) => {
            Some("it comes with SME, so the caller may need __arm_streaming or ZA state")
        }
        Family::Amdgpu if is_mature_spirv(target) && !builtin.expression().is_empty() => {
            Some("the processor is chosen later, so call it under `if (__builtin_amdgcn_is_invocable(...))`")
        }
        _ => None,
    }
}

fn is_spirv(target: &TargetInfo) -> bool {
    target.triple.family() == target_info::Family::Spirv
}

fn is_mature_spirv(target: &TargetInfo) -> bool {
    is_spirv(target) && SPIRV_HAS_RESOURCES_AND_GUARDS.contains(target.release())
}

impl Verdict {
    pub fn write(&self, sheet: &mut Sheet) {
        sheet.verdict(&format!("{} for {}", if self.available { "available" } else { "unavailable" }, self.pass));
        sheet.rows("because", self.reason.as_ref().map(|reason| format!("it {reason}")));
        let Remedy { flags, processors } = &self.remedy;
        sheet.rows("it is on", (!processors.is_empty()).then(|| processors.join(", ")));
        sheet.rows("add", (!flags.is_empty()).then(|| shell_words(flags)));
        sheet.rows("note", self.note);
    }
}
