//! i386 and x86-64.

mod attribute;
mod feature_map;
mod host;
mod layout;
mod macros;
pub mod rules;

use fact_tables::table;
pub use host::Cpuid;

use crate::{Error, ErrorKind, FeatureNames, Implications, Macros, Target, TargetInfo, TargetOptions, Triple};

table!(pub f = "x86/feature-names");
table!(pub cpus = "x86/cpus");
table!(pub features = "x86/features");

pub(crate) struct X86;

fn runs_on(cpu: &cpus::Row, triple: &Triple) -> bool {
    cpu.is_64_bit() || !triple.is_64_bit()
}

impl Target for X86 {
    fn feature_names(&self) -> &'static FeatureNames {
        &f::NAMES
    }

    fn implications(&self) -> Option<&'static Implications> {
        Some(&features::IMPLICATIONS)
    }

    fn cpus(&self, triple: &Triple) -> Vec<&'static str> {
        cpus::rows(triple.release()).filter(|cpu| cpu.listed() && runs_on(cpu, triple)).map(cpus::Row::name).collect()
    }

    fn describe(&self, info: &mut TargetInfo, _: &TargetOptions) -> Result<(), Error> {
        layout::describe(info);
        info.opencl_profile = Some(crate::OpenClProfile::Everything);
        info.layout_dispute = layout::dispute_with_backend(&info.triple);
        Ok(())
    }

    fn describe_on_os(&self, info: &mut TargetInfo) {
        layout::describe_on_os(info);
    }

    fn set_cpu(&self, info: &mut TargetInfo, name: &str) -> bool {
        cpus::find(name, info.release()).is_some_and(|cpu| runs_on(cpu, &info.triple))
    }

    /// A 64-bit program may be tuned for a 32-bit CPU.
    fn is_tune_cpu(&self, triple: &Triple, name: &str) -> bool {
        name == "generic" || cpus::find(name, triple.release()).is_some_and(cpus::Row::tunable)
    }

    fn fp_units(&self) -> &'static [&'static str] {
        &["387", "sse"]
    }

    fn init_features(&self, info: &mut TargetInfo, options: &TargetOptions) -> Result<(), Error> {
        feature_map::fill(info, options, options.features);
        Ok(())
    }

    fn handle_features(&self, info: &mut TargetInfo, options: &TargetOptions) -> Result<(), Error> {
        // The backend has no switch for the unit: it uses SSE whenever it has it.
        let problem = match (info.fp_math, info.features.has(f::SSE)) {
            (Some("sse"), false) => "the floating-point unit `sse` needs SSE, which is off",
            (Some("387"), true) => "the floating-point unit `387` needs SSE to be off",
            _ => {
                layout::follow_features(info);
                return Ok(());
            }
        };
        Err(Error::new(ErrorKind::Conflict, problem).at(options.fp_math.and_then(|unit| unit.argument)))
    }

    fn adjust_for_language(&self, info: &mut TargetInfo, _: &TargetOptions) -> Result<(), Error> {
        let protection = info.language.control_flow;
        let cpu = (protection.returns || protection.branches).then(|| cpus::find(info.cpu_name(), info.release()));
        match cpu.flatten().filter(|cpu| !cpu.skips_cet()) {
            Some(cpu) => {
                let message = format!("control-flow protection needs `i686` or later, and `{}` is older", cpu.name());
                Err(Error::new(ErrorKind::Unsupported, message).at(protection.argument))
            }
            None => Ok(()),
        }
    }

    fn apply_function_target(&self, info: &mut TargetInfo, options: &TargetOptions, spec: &str) -> Result<(), Error> {
        attribute::apply(info, options, spec)
    }

    fn define_macros(&self, info: &TargetInfo, macros: &mut Macros) -> Result<(), Error> {
        macros::define(info, macros);
        Ok(())
    }
}
