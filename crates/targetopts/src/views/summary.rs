//! One screen for a person. The passes of an offload line stand side by side.

use driver::{Pass, Resolution};
use target_info::{DenormalMode, FeatureSet, Severity, TargetInfo};

use crate::text::{COLUMNS, escaped, labelled};

const LABEL_COLUMNS: usize = 14;

fn denormals(mode: DenormalMode) -> String {
    match mode {
        DenormalMode::IEEE => "kept".to_owned(),
        DenormalMode::FLUSH => "flushed".to_owned(),
        _ => mode.to_string(),
    }
}

/// The short facts of a pass. One that it lacks is empty.
fn facts(pass: &Pass) -> [(&'static str, String); 13] {
    let (target, types) = (&pass.target, &pass.target.types);
    let text = |value: Option<&str>| escaped(value.unwrap_or_default()).into_owned();
    let order = if types.big_endian { "big" } else { "little" };
    let char = if target.language.unsigned_char { "unsigned" } else { "signed" };
    [
        ("target", text(Some(target.triple.as_str()))),
        ("cpu", text(target.cpu.as_ref().map(|_| target.cpu_label()).as_deref())),
        ("tuned for", text(target.tune_cpu.as_deref())),
        ("abi", text(target.abi)),
        ("float ABI", text(target.float_abi.map(|abi| abi.name()).or(target.soft_float.then_some("soft")))),
        ("wavefront", target.gpu.and_then(|gpu| gpu.wavefront_size).map(|size| size.to_string()).unwrap_or_default()),
        ("byte order", format!("{order}-endian")),
        ("int/long/ptr", format!("{}/{}/{} bits", types.int.size, types.long.size, types.pointer.size)),
        ("char", char.to_owned()),
        ("wchar_t", format!("{} bits", types.of(types.wchar_t).size)),
        ("long double", format!("{} bits, {}", types.long_double.size, types.long_double_format.name())),
        ("f32 denormals", denormals(target.denormals.f32)),
        ("f64 denormals", denormals(target.denormals.f64)),
    ]
}

/// As many passes as fit in a row, then the next ones.
fn write_columns(out: &mut String, passes: &[Pass], has_roles: bool) {
    let mut columns = passes
        .iter()
        .map(|pass| {
            let facts = facts(pass);
            (pass.role.name(), facts.iter().map(|(_, value)| value.len() + 2).max().unwrap_or_default(), facts)
        })
        .peekable();
    while let Some(first) = columns.next() {
        let (mut used, mut shown) = (LABEL_COLUMNS + first.1, vec![first]);
        while let Some(column) = columns.next_if(|(_, width, _)| used + width <= COLUMNS + 2) {
            used += column.1;
            shown.push(column);
        }
        let mut row = |label: &str, cells: Vec<&str>| {
            if cells.iter().any(|cell| !cell.is_empty()) {
                let padded = cells
                    .iter()
                    .zip(&shown)
                    .map(|(cell, (_, width, _))| format!("{:width$}", if cell.is_empty() { "-" } else { cell }));
                out.extend([format!("{label:LABEL_COLUMNS$}{}", padded.collect::<String>()).trim_end(), "\n"]);
            }
        };
        row("pass", shown.iter().map(|(role, ..)| if has_roles { role } else { "" }).collect());
        for (index, (label, _)) in shown[0].2.iter().enumerate() {
            row(label, shown.iter().map(|(.., facts)| facts[index].1.as_str()).collect());
        }
        out.push('\n');
    }
}

fn write_features(out: &mut String, target: &TargetInfo) {
    let mut row = |label: &str, features: FeatureSet| {
        let names: Vec<&str> = features.iter().map(|feature| target.features.names().name(feature)).collect();
        if !names.is_empty() {
            out.push_str(&labelled(&format!("{label:LABEL_COLUMNS$}"), &names.join(" ")));
        }
    };
    let (Ok(backend), Ok(enabled)) = (target.backend(), target.enabled(None)) else {
        return row("features", *target.features.on());
    };
    let hardware = backend.instruction_sets(enabled.on());
    row("instructions", hardware);
    row("also on", target.features.listed(true) - hardware);
    // A line that names what it lacks by the hundred, as RISC-V's do, says nothing by that.
    row("turned off", Some(target.features.listed(false)).filter(|off| off.len() <= 60).unwrap_or_default());
}

pub fn write(out: &mut String, resolution: &Resolution) {
    let (passes, is_offload) = (&resolution.passes, resolution.passes.len() > 1);
    out.push_str(&format!("{:LABEL_COLUMNS$}{}\n", "clang", resolution.release));
    write_columns(out, passes, is_offload);
    for pass in passes {
        if is_offload {
            out.extend([&super::label(pass), ":\n"]);
        }
        write_features(out, &pass.target);
    }
    for remark in resolution.remarks().into_iter().filter(|remark| remark.severity == Severity::Assumption) {
        out.push_str(&labelled("note: ", &escaped(&remark.message)));
    }
    out.truncate(out.trim_end().len());
    out.push('\n');
}
