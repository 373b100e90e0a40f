//! MIPS, with its three ABIs.

mod abi;
mod floats;
mod macros;
pub mod rules;

use fact_tables::table;

pub use abi::Abi;

use super::plain;
use crate::{
    CxxAbi, Error, ErrorKind, Feature, FeatureNames, Macros, Os, Remark, Severity, Target, TargetInfo, TargetOptions,
    Triple, attribute,
};

table!(pub f = "mips/feature-names");
table!(pub cpus = "mips/cpus");

pub(crate) struct Mips;

/// The CPU in force. The front end's default goes by the triple, whatever ABI is asked for.
fn cpu(triple: &Triple, name: Option<&str>) -> Result<&'static cpus::Row, Error> {
    let name = name.unwrap_or(if triple.is_64_bit() { "mips64r2" } else { "mips32r2" });
    cpus::find(name, triple.release()).ok_or_else(|| super::unknown_triple(triple))
}

impl Target for Mips {
    fn feature_names(&self) -> &'static FeatureNames {
        &f::NAMES
    }

    fn cpus(&self, triple: &Triple) -> Vec<&'static str> {
        cpus::rows(triple.release()).map(cpus::Row::name).collect()
    }

    fn describe(&self, info: &mut TargetInfo, _: &TargetOptions) -> Result<(), Error> {
        info.cxx_abi = if info.os == Os::Windows && !info.triple.is_mingw() { CxxAbi::Microsoft } else { CxxAbi::Mips };
        plain::set_label_prefix(info);
        Abi::of_triple(&info.triple).apply(info);
        Ok(())
    }

    fn set_cpu(&self, info: &mut TargetInfo, name: &str) -> bool {
        self.is_tune_cpu(&info.triple, name)
    }

    fn is_tune_cpu(&self, triple: &Triple, name: &str) -> bool {
        cpus::find(name, triple.release()).is_some()
    }

    fn abis(&self, _: &Triple) -> &'static [&'static str] {
        &["n32", "n64", "o32"]
    }

    fn set_abi(&self, info: &mut TargetInfo, _: &'static str) {
        Abi::of(info).apply(info);
    }

    fn init_features(&self, info: &mut TargetInfo, options: &TargetOptions) -> Result<(), Error> {
        let cpu = cpu(&info.triple, options.cpu.map(|cpu| cpu.value))?;
        info.features.set_all(cpu.features(), true, options.cpu_cause(cpu.name()));
        info.features.apply_all(options.features);
        Ok(())
    }

    fn handle_features(&self, info: &mut TargetInfo, options: &TargetOptions) -> Result<(), Error> {
        let (cpu, abi) = (cpu(&info.triple, info.cpu.as_deref())?, Abi::of(info));
        if abi != Abi::O32 && !cpu.is_64_bit() {
            let message = format!("the ABI `{}` needs a 64-bit CPU, and `{}` is not one", abi.name(), cpu.name());
            let argument = [options.cpu, options.abi].into_iter().find_map(|given| given?.argument);
            return Err(Error::new(ErrorKind::Conflict, message).at(argument));
        }
        // Left to itself, the backend believes the environment, even under a 32-bit architecture.
        if abi == Abi::O32 && options.abi.is_none() && Abi::is_n32(&info.triple) {
            info.layout_dispute = Some(super::layouts_disagree(&info.triple));
        }
        if abi != Abi::O32 && info.triple.is_64_bit() && info.features.has(f::MICROMIPS) {
            return Err(conflict("microMIPS has no 64-bit form", options, &[f::MICROMIPS]));
        }
        warn_of_backend(info, cpu);
        floats::follow_features(info, options, cpu)
    }

    fn apply_function_target(&self, info: &mut TargetInfo, options: &TargetOptions, spec: &str) -> Result<(), Error> {
        attribute::apply_plain(self, info, options, spec)
    }

    fn define_macros(&self, info: &TargetInfo, macros: &mut Macros) -> Result<(), Error> {
        macros::define(info, cpu(&info.triple, info.cpu.as_deref())?, macros);
        Ok(())
    }
}

/// The front end lets these through, and preprocesses with them. Generating code then fails.
fn warn_of_backend(info: &mut TargetInfo, cpu: &cpus::Row) {
    let features = &info.features;
    let message = if cpu.name() == "mips5" && features.get(f::FP64) != Some(false) {
        "clang's backend stops on `mips5`, for which it generates no code"
    } else if features.has(f::NOODDSPREG) && Abi::of(info) != Abi::O32 {
        "clang's backend stops on `nooddspreg` outside the ABI `o32`"
    } else if cpu.revision() == 6 && features.get(f::DSP).unwrap_or(features.has(f::DSPR2)) {
        "clang's backend stops on the DSP extension, which release 6 does not have"
    } else {
        return;
    };
    info.remarks.push(Remark::new(Severity::Warning, message, None));
}

/// An error that marks the first of these features that an argument asked for, or else the CPU.
fn conflict(message: impl Into<String>, options: &TargetOptions, suspects: &[Feature]) -> Error {
    let argument = |&feature| options.features.find(feature, options.features.last(feature)?)?.argument();
    let error = Error::new(ErrorKind::Conflict, message).at(suspects.iter().find_map(argument));
    error.at(options.cpu.and_then(|cpu| cpu.argument))
}
