//! LoongArch.

pub mod rules;

use fact_tables::table;

use crate::{
    Cause, Error, FeatureNames, FeatureSet, FloatFormat, IntType, Macros, Scalar, Target, TargetInfo, TargetOptions,
    Triple,
};

table!(pub f = "loongarch/feature-names");
table!(pub archs = "loongarch/archs");
table!(features = "loongarch/features");

pub(crate) struct Loongarch;

/// A generic CPU goes by the name of the newest version of the instruction set that it is given.
fn arch_name(info: &TargetInfo) -> &str {
    const ALWAYS_ASSUMED: FeatureSet = FeatureSet::of(&[f::_64BIT, f::D, f::UAL]);
    let has_all_of = |version: &archs::Row| info.features.on().contains_all(&(*version.features() - ALWAYS_ASSUMED));
    let mut versions = ["la64v1.1", "la64v1.0"].into_iter().filter_map(|name| archs::find(name, info.release()));
    match info.cpu_name() {
        "loongarch64" => versions.find(|version| has_all_of(version)).map_or("loongarch64", archs::Row::name),
        "loongarch32" if info.features.has(f::_32S) => "la32v1.0",
        "loongarch32" => "la32rv1.0",
        name => name,
    }
}

impl Target for Loongarch {
    fn feature_names(&self) -> &'static FeatureNames {
        &f::NAMES
    }

    fn cpus(&self, triple: &Triple) -> Vec<&'static str> {
        archs::rows(triple.release()).filter(|arch| arch.is_cpu()).map(archs::Row::name).collect()
    }

    fn describe(&self, info: &mut TargetInfo, _: &TargetOptions) -> Result<(), Error> {
        let has_half_types = rules::HAS_HALF_TYPES.contains(info.release());
        let types = &mut info.types;
        types.set_long_double(Scalar::natural(128), FloatFormat::Quad);
        (types.biggest_align, types.wint_t) = (128, IntType::UnsignedInt);
        (types.has_float16, types.has_bfloat16) = (has_half_types, has_half_types);
        if info.triple.is_64_bit() {
            types.make_lp64();
            (info.abi, info.data_layout) = (Some("lp64d"), "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128".into());
        } else {
            types.set_pointer_sized(IntType::Int);
            (info.abi, info.data_layout) = (Some("ilp32d"), "e-m:e-p:32:32-i64:64-n32-S128".into());
        }
        types.lock_free_width = types.pointer.size;
        Ok(())
    }

    fn set_cpu(&self, info: &mut TargetInfo, name: &str) -> bool {
        self.is_tune_cpu(&info.triple, name)
    }

    fn is_tune_cpu(&self, triple: &Triple, name: &str) -> bool {
        archs::find(name, triple.release()).is_some_and(archs::Row::is_cpu)
    }

    fn abis(&self, triple: &Triple) -> &'static [&'static str] {
        if triple.is_64_bit() { &["lp64s", "lp64f", "lp64d"] } else { &["ilp32s", "ilp32f", "ilp32d"] }
    }

    fn init_features(&self, info: &mut TargetInfo, options: &TargetOptions) -> Result<(), Error> {
        let width = if info.triple.is_64_bit() { f::_64BIT } else { f::_32BIT };
        info.features.set(width, true, Cause::Rule("the triple names this width", None));
        info.features.apply_all(options.features);
        Ok(())
    }

    fn define_macros(&self, info: &TargetInfo, macros: &mut Macros) -> Result<(), Error> {
        let (is_64_bit, has) = (info.triple.is_64_bit(), |feature| info.features.has(feature));
        let register_width = if is_64_bit { 64 } else { 32 };
        macros.define("__loongarch__");
        macros.define_as("__loongarch_grlen", register_width);
        macros.define_if(is_64_bit, "__loongarch64");
        macros.define_compare_and_swap(register_width);
        macros.define_as("__loongarch_arch", format_args!("\"{}\"", arch_name(info)));
        macros
            .define_as("__loongarch_tune", format_args!("\"{}\"", info.tune_cpu.as_deref().unwrap_or(info.cpu_name())));

        let widest =
            |widths: [(_, u16); 2]| widths.into_iter().find(|&(feature, _)| has(feature)).map(|(_, width)| width);
        macros.define_as("__loongarch_frlen", widest([(f::D, 64), (f::F, 32)]).unwrap_or(0));
        if let Some(width) = widest([(f::LASX, 256), (f::LSX, 128)]) {
            macros.define_as("__loongarch_simd_width", width);
        }
        features::rows(info.release())
            .filter(|row| has(row.feature()))
            .for_each(|row| macros.define_list(row.macros()));

        macros.define_if(is_64_bit, "__loongarch_lp64");
        macros.define_if(!is_64_bit && rules::DESCRIBES_LA32.contains(info.release()), "__loongarch_ilp32");
        macros.define_list(match info.abi.and_then(|abi| abi.chars().last()) {
            Some('d') => "__loongarch_hard_float __loongarch_double_float",
            Some('f') => "__loongarch_hard_float __loongarch_single_float",
            _ => "__loongarch_soft_float",
        });
        Ok(())
    }
}
