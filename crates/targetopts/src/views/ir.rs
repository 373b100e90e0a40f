//! An LLVM module whose one empty function carries the target's attributes.

use target_info::{DenormalMode, Denormals, Releases, TargetInfo};

use crate::text::ir_string;

/// One `denormal_fpenv` attribute has replaced the two string attributes.
const HAS_DENORMAL_FPENV: Releases = Releases::since(23);

pub fn module(target: &TargetInfo) -> String {
    let mut attributes = vec!["nounwind".to_owned()];
    let Denormals { f32, f64 } = target.denormals;
    let (general, float) = ((f64 != DenormalMode::IEEE).then_some(f64), (f32 != f64).then_some(f32));
    let mut strings = Vec::new();
    if !HAS_DENORMAL_FPENV.contains(target.release()) {
        strings.extend(general.map(|mode| ("denormal-fp-math", mode.to_string())));
        strings.extend(float.map(|mode| ("denormal-fp-math-f32", mode.to_string())));
    } else if general.or(float).is_some() {
        let modes = general.map(fpenv_mode).into_iter().chain(float.map(|mode| format!("float: {}", fpenv_mode(mode))));
        attributes.push(format!("denormal_fpenv({})", modes.collect::<Vec<_>>().join(", ")));
    }
    strings.extend([
        ("target-cpu", target.cpu_name().to_owned()),
        ("target-features", target.features.to_string()),
        ("tune-cpu", target.tune_cpu.as_deref().unwrap_or_default().to_owned()),
    ]);
    strings.extend(target.soft_float.then(|| ("use-soft-float", "true".to_owned())));
    let present = strings.iter().filter(|(_, value)| !value.is_empty());
    attributes.extend(present.map(|(name, value)| format!("\"{name}\"=\"{}\"", ir_string(value))));

    let mut module = format!(
        "target datalayout = \"{}\"\ntarget triple = \"{}\"\n\ndefine void @f() #0 {{\n  ret void\n}}\n\nattributes #0 = {{ {} }}",
        target.data_layout,
        ir_string(target.triple.as_str()),
        attributes.join(" ")
    );
    if let Some(abi) = target.abi.filter(|_| target.abi_in_ir) {
        module += &format!("\n\n!llvm.module.flags = !{{!0}}\n!0 = !{{i32 1, !\"target-abi\", !\"{abi}\"}}");
    }
    module
}

fn fpenv_mode(DenormalMode { output, input }: DenormalMode) -> String {
    let [output, input] = [output, input].map(|treatment| treatment.name().replace('-', ""));
    if output == input { output } else { format!("{output}|{input}") }
}
