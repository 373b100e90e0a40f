//! AMD GPUs: GCN and its successors, and the older R600.

mod attribute;
mod denormals;
mod feature_map;
mod layout;
mod macros;
mod processor;
pub mod rules;
mod target_id;

use fact_tables::table;

use crate::{
    Arch, CodegenOptions, CxxAbi, Error, ErrorKind, FeatureNames, Gpu, IntType, Macros, OpenClProfile, Os, Target,
    TargetInfo, TargetOptions, Triple,
};
pub(crate) use layout::shared_with_host;
pub use processor::{Processor, Waves};
pub use target_id::TargetId;

table!(pub f = "amdgpu/feature-names");
table!(pub processors = "amdgpu/processors");
table!(aliases = "amdgpu/aliases");
table!(pub subarchs = "amdgpu/subarchs");
table!(read_only = "amdgpu/read-only");

pub(crate) struct Amdgpu;

fn is_cpu(triple: &Triple, name: &str) -> bool {
    Processor::of(triple, Some(name)).is_some_and(|processor| processor.fits(triple))
}

fn describe_gpu(info: &mut TargetInfo) {
    let runtime = Some(info.triple.os()).filter(|os| matches!(os, Os::Amdhsa | Os::Amdpal | Os::Mesa3d));
    info.gpu = Some(Gpu { runtime, wavefront_size: Some(feature_map::wavefront_size(info)) });
}

impl Target for Amdgpu {
    fn feature_names(&self) -> &'static FeatureNames {
        &f::NAMES
    }

    fn cpus(&self, triple: &Triple) -> Vec<&'static str> {
        Processor::names(triple.arch(), triple.release()).filter(|name| is_cpu(triple, name)).collect()
    }

    fn describe(&self, info: &mut TargetInfo, _: &TargetOptions) -> Result<(), Error> {
        if let Some(version) = processor::version(&info.triple).filter(|_| processor::subarch(&info.triple).is_none()) {
            let message = format!("clang {} has no AMD GPU of version `{version}`", info.release());
            let versions = subarchs::rows(info.release()).map(subarchs::Row::version);
            return Err(Error::new(ErrorKind::UnknownTriple, message).suggest(version, versions));
        }
        // The triple's OS names a runtime at most: it changes no type and defines no macro.
        (info.os, info.cxx_abi) = (Os::Unknown, CxxAbi::Itanium);
        layout::describe(info);
        Ok(())
    }

    fn set_cpu(&self, info: &mut TargetInfo, name: &str) -> bool {
        is_cpu(&info.triple, name)
    }

    fn is_tune_cpu(&self, triple: &Triple, name: &str) -> bool {
        is_cpu(triple, name)
    }

    fn init_features(&self, info: &mut TargetInfo, options: &TargetOptions) -> Result<(), Error> {
        feature_map::fill(info, options, &feature_map::read_only(info))
    }

    fn handle_features(&self, info: &mut TargetInfo, _: &TargetOptions) -> Result<(), Error> {
        describe_gpu(info);
        info.opencl_profile = match (info.triple.arch(), Processor::of(&info.triple, info.cpu.as_deref())) {
            (Arch::R600, processor) => processor.is_some_and(Processor::atomics).then_some(OpenClProfile::Evergreen),
            (_, Some(processor)) if processor.generation() != "GFX6" => Some(OpenClProfile::GcnFlat),
            (_, None) if info.triple.os() == Os::Amdhsa && rules::HSA_IMPLIES_FLAT.contains(info.release()) => {
                Some(OpenClProfile::GcnFlat)
            }
            _ => Some(OpenClProfile::Gcn),
        };
        Ok(())
    }

    /// OpenCL sizes `size_t` by the widest pointer, which on GCN has 64 bits even where a plain one has 32.
    fn adjust_for_language(&self, info: &mut TargetInfo, _: &TargetOptions) -> Result<(), Error> {
        if info.language.language.is_opencl() && info.triple.arch() == Arch::Amdgcn {
            info.types.set_pointer_sized(IntType::Long);
        }
        Ok(())
    }

    fn adjust_target_options(&self, info: &mut TargetInfo, options: &TargetOptions, codegen: &CodegenOptions) {
        denormals::adjust(info, options, codegen);
    }

    fn apply_function_target(&self, info: &mut TargetInfo, options: &TargetOptions, spec: &str) -> Result<(), Error> {
        attribute::apply(info, options, spec)
    }

    fn cpu_label(&self, info: &TargetInfo) -> String {
        match Processor::of(&info.triple, Some(info.cpu_name())).filter(|found| found.name() == info.cpu_name()) {
            Some(processor) => TargetId::with_features(processor, &info.features).to_string(),
            None => info.cpu_name().to_owned(),
        }
    }

    fn define_macros(&self, info: &TargetInfo, macros: &mut Macros) -> Result<(), Error> {
        macros::define(info, macros);
        Ok(())
    }
}
