//! NVIDIA GPUs, through their virtual instruction set, PTX.

mod layout;
pub mod rules;

use fact_tables::table;

use crate::{
    Cause, CxxAbi, Error, FeatureNames, FeatureRequests, Gpu, Macros, OpenClProfile, Os, Request, Requested, Target,
    TargetInfo, TargetOptions, Triple,
};

table!(pub f = "nvptx/feature-names");
table!(pub processors = "nvptx/processors");
table!(pub foreign_processors = "nvptx/foreign-processors");

const WARP_SIZE: u8 = 32;

pub(crate) struct Nvptx;

/// Clang takes any offload architecture for a CPU here, AMD's included.
fn is_cpu(triple: &Triple, name: &str) -> bool {
    let release = triple.release();
    processors::find(name, release).is_some() || foreign_processors::find(name, release).is_some() || name == "generic"
}

/// The last `+ptxN`, as a number.
fn ptx_version(features: &FeatureRequests) -> Option<(u32, Cause)> {
    let mut requests = features.iter().rev().filter(|request| request.on);
    requests.find_map(|request| {
        let digits = features.name(request).strip_prefix("ptx").filter(|digits| !digits.starts_with('+'))?;
        Some((digits.parse().ok()?, request.cause))
    })
}

impl Target for Nvptx {
    fn feature_names(&self) -> &'static FeatureNames {
        &f::NAMES
    }

    fn cpus(&self, triple: &Triple) -> Vec<&'static str> {
        processors::rows(triple.release()).map(processors::Row::name).collect()
    }

    fn describe(&self, info: &mut TargetInfo, options: &TargetOptions) -> Result<(), Error> {
        // The triple's OS names a runtime at most: it changes no type and defines no macro.
        (info.os, info.cxx_abi) = (Os::Unknown, CxxAbi::Itanium);
        let runtime = Some(info.triple.os()).filter(|os| matches!(os, Os::Cuda | Os::Nvcl));
        info.gpu = Some(Gpu { runtime, wavefront_size: Some(WARP_SIZE) });
        info.opencl_profile = Some(OpenClProfile::Ptx);
        layout::describe(info, options.host_types().as_ref());
        Ok(())
    }

    fn set_cpu(&self, info: &mut TargetInfo, name: &str) -> bool {
        is_cpu(&info.triple, name)
    }

    fn is_tune_cpu(&self, triple: &Triple, name: &str) -> bool {
        is_cpu(triple, name)
    }

    fn init_features(&self, info: &mut TargetInfo, options: &TargetOptions) -> Result<(), Error> {
        let release = info.release();
        if let Some(cpu) = options.cpu {
            let (feature, cause) = match processors::find(cpu.value, release) {
                Some(processor) => (Requested::Known(processor.feature()), options.cpu_cause(processor.name())),
                None => (Requested::Unknown(cpu.value), Cause::Rule("the CPU is a feature too", cpu.argument)),
            };
            info.features.apply(Request { feature, on: true, cause });
        }
        match ptx_version(options.features) {
            // Clang writes the number back, so `+ptx070` brings `+ptx70`.
            Some((version @ 1.., cause)) if options.features.has_unknown() => {
                let name = format!("ptx{version}");
                let feature = f::NAMES.find(&name).map_or(Requested::Unknown(&name), Requested::Known);
                info.features.apply(Request { feature, on: true, cause });
            }
            None if rules::HAS_DEFAULT_PTX.contains(release) => {
                info.features.set(f::PTX32, true, Cause::Rule("it is the front end's default PTX version", None));
            }
            _ => {}
        }
        info.features.apply_all(options.features);
        Ok(())
    }

    fn adjust_for_language(&self, info: &mut TargetInfo, _: &TargetOptions) -> Result<(), Error> {
        layout::check_short_pointers(info)
    }

    fn define_macros(&self, info: &TargetInfo, macros: &mut Macros) -> Result<(), Error> {
        macros.define_list("__NVPTX__ __PTX__");
        if let Some(processor) = processors::find(info.cpu_name(), info.release()) {
            macros.define_list(processor.macros());
        }
        Ok(())
    }
}
