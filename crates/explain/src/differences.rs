//! What differs between two resolved targets.

use std::collections::BTreeMap;

use target_info::backend::Kind;
use target_info::{FeatureMap, TargetInfo};

/// What a difference is about. Those that break linking come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Aspect {
    /// The calling convention, the data layout, or a feature that is part of the ABI.
    Abi,
    /// The layout of a type.
    Type,
    /// The triple, the CPU or the tuning.
    Target,
    /// A feature that stands for hardware.
    InstructionSet,
    /// A denormal mode.
    FloatingPoint,
    /// Any other feature.
    Tuning,
    /// A name in clang's feature string, though the backend has the same features on.
    FeatureString,
    /// A predefined macro.
    Macro,
}

impl Aspect {
    /// The aspect in words.
    pub fn name(self) -> &'static str {
        match self {
            Aspect::Abi => "ABI",
            Aspect::Type => "types",
            Aspect::Target => "target",
            Aspect::InstructionSet => "instruction sets",
            Aspect::FloatingPoint => "floating point",
            Aspect::Tuning => "tuning",
            Aspect::FeatureString => "feature string only",
            Aspect::Macro => "macros",
        }
    }
}

/// One thing that differs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// What it is about.
    pub aspect: Aspect,
    /// The field, feature or macro.
    pub name: String,
    /// Whether the name is a feature's.
    pub is_feature: bool,
    /// The two values. A feature is `on` or `off`; what one side lacks has none.
    pub values: [Option<String>; 2],
}

type Facts<Name> = BTreeMap<Name, (Aspect, String)>;

fn compare<Name: Ord + AsRef<str>>(sides: [Facts<Name>; 2], is_feature: bool) -> Vec<Difference> {
    let only_second = sides[1].iter().filter(|(name, _)| !sides[0].contains_key(name));
    let differing = sides[0].iter().chain(only_second).filter_map(|(name, (aspect, _))| {
        let values = sides.each_ref().map(|side| side.get(name).map(|(_, value)| value));
        let difference = || Difference {
            aspect: *aspect,
            name: name.as_ref().to_owned(),
            is_feature,
            values: values.map(|value| value.cloned()),
        };
        (values[0] != values[1]).then(difference)
    });
    differing.collect()
}

fn fields(target: &TargetInfo) -> Facts<&'static str> {
    let text = |value: &str| Some(value.to_owned());
    let yes_no = |value: bool| text(if value { "yes" } else { "no" });
    let types = &target.types;
    let fields = [
        (Aspect::Abi, "abi", target.abi.map(String::from)),
        (Aspect::Abi, "float ABI", target.float_abi.and_then(|abi| text(abi.name()))),
        (Aspect::Abi, "data layout", text(&target.data_layout)),
        (Aspect::Abi, "C++ ABI", text(target.cxx_abi.name())),
        (Aspect::Abi, "soft float", yes_no(target.soft_float)),
        (Aspect::Type, "char is signed", yes_no(!target.language.unsigned_char)),
        (Aspect::Type, "wchar_t is signed", yes_no(types.wchar_t.is_signed())),
        (Aspect::Type, "short enums", yes_no(target.language.short_enums)),
        (Aspect::Type, "long double format", text(types.long_double_format.name())),
        (Aspect::Target, "triple", text(target.triple.as_str())),
        (Aspect::Target, "cpu", target.cpu.as_deref().map(String::from)),
        (Aspect::Target, "tuning", target.tune_cpu.as_deref().map(String::from)),
        (Aspect::Target, "code model", target.code_model.clone()),
        (Aspect::FloatingPoint, "f32 denormals", Some(target.denormals.f32.to_string())),
        (Aspect::FloatingPoint, "f64 denormals", Some(target.denormals.f64.to_string())),
    ];
    let scalars = target.scalar_types().into_iter();
    let scalars = scalars
        .map(|(name, layout)| (Aspect::Type, name, Some(format!("{} bits, aligned to {}", layout.size, layout.align))));
    fields.into_iter().chain(scalars).filter_map(|(aspect, name, value)| Some((name, (aspect, value?)))).collect()
}

fn enabled(target: &TargetInfo) -> Facts<&'static str> {
    let names = target.features.names();
    let (Ok(backend), Ok(enabled)) = (target.backend(), target.enabled(None)) else {
        return target
            .features
            .on()
            .iter()
            .map(|feature| (names.name(feature), (Aspect::InstructionSet, "on".into())))
            .collect();
    };
    let aspect = |feature| match backend.about(feature).map(|about| about.kind) {
        Some(Kind::Abi) => Aspect::Abi,
        Some(Kind::InstructionSet) => Aspect::InstructionSet,
        _ => Aspect::Tuning,
    };
    enabled.on().iter().map(|feature| (names.name(feature), (aspect(feature), "on".into()))).collect()
}

fn listed(features: &FeatureMap) -> Facts<&str> {
    let known = [true, false]
        .into_iter()
        .flat_map(|on| features.listed(on).iter().map(move |feature| (features.names().name(feature), on)));
    let mut signs: Vec<(&str, bool)> = features.unknown().collect();
    known.for_each(|sign| signs.push(sign));
    signs.into_iter().map(|(name, on)| (name, (Aspect::FeatureString, if on { "on" } else { "off" }.into()))).collect()
}

/// Everything but the macros, which take far longer to work out than all the rest.
pub(crate) fn without_macros(sides: [&TargetInfo; 2]) -> Vec<Difference> {
    let mut found = compare(sides.map(fields), false);
    let mut features = compare(sides.map(enabled), true);
    features
        .iter_mut()
        .flat_map(|feature| &mut feature.values)
        .for_each(|value| _ = value.get_or_insert_with(|| "off".into()));
    let mut of_string = compare(sides.map(|side| listed(&side.features)), true);
    of_string.retain(|entry| !features.iter().any(|feature| feature.name == entry.name));
    found.extend(features.into_iter().chain(of_string));
    found.sort_by(|a, b| (a.aspect, a.is_feature, &a.name).cmp(&(b.aspect, b.is_feature, &b.name)));
    found
}

pub(crate) fn of_macros(sides: [&TargetInfo; 2]) -> Vec<Difference> {
    let [Ok(first), Ok(second)] = sides.map(TargetInfo::macros) else { return Vec::new() };
    let facts = [&first, &second]
        .map(|macros| macros.iter().map(|(name, value)| (name, (Aspect::Macro, value.into()))).collect());
    let mut found = compare::<&str>(facts, false);
    found.sort_by(|a, b| a.name.cmp(&b.name));
    found
}

/// What differs between two targets, the gravest first.
pub fn differences(sides: [&TargetInfo; 2]) -> Vec<Difference> {
    let mut found = without_macros(sides);
    found.extend(of_macros(sides));
    found
}
