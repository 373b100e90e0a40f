//! RISC-V.

mod attribute;
mod isa;
mod isa_string;
mod macros;
mod protection;
pub mod rules;

use fact_tables::table;

pub use isa::{Isa, Xlen, all_extensions};
pub use isa_string::IsaString;
pub use macros::{BITS_PER_VSCALE, MAX_VECTOR_LENGTH};

use crate::{
    Cause, Error, ErrorKind, Feature, FeatureMap, FeatureNames, FeatureRequests, FloatFormat, Implications, IntType,
    Macros, Os, Release, Scalar, Target, TargetInfo, TargetOptions, Triple,
};

table!(pub f = "riscv/feature-names");
table!(pub cpus = "riscv/cpus");
table!(pub directives = "riscv/directives");
table!(pub extensions = "riscv/extensions");
table!(pub profiles = "riscv/profiles");
table!(conflicts = "riscv/conflicts");
table!(implications = "riscv/implications");
table!(needs = "riscv/needs");

pub(crate) struct Riscv;

impl cpus::Row {
    /// The extensions that the CPU is listed with. A name that is only for tuning has none.
    pub fn isa(&self, release: Release) -> Option<Isa> {
        Some(Isa::new(Xlen::from_bits(self.xlen())?, self.extensions(), release))
    }
}

/// The CPU with this name, if it is as wide as the triple says.
pub fn find_cpu(name: &str, triple: &Triple) -> Option<&'static cpus::Row> {
    cpus::find(name, triple.release()).filter(|cpu| cpu.xlen() == Xlen::of(triple).bits())
}

fn isa_of(info: &TargetInfo) -> Isa {
    Isa::new(Xlen::of(&info.triple), info.features.on(), info.release())
}

fn set_width(map: &mut FeatureMap, triple: &Triple) {
    let width = if triple.is_64_bit() { f::_64BIT } else { f::_32BIT };
    map.set(width, true, Cause::Rule("the triple names this width", None));
}

/// The CPU plays no part here, and what an extension implies wins over a request to turn it off.
fn fill(map: &mut FeatureMap, triple: &Triple, requests: &FeatureRequests) -> Result<(), Error> {
    set_width(map, triple);
    map.apply_all(requests);
    let mut isa = Isa::new(Xlen::of(triple), requests.on(), triple.release());
    isa.complete(|added, cause| map.set_all(added, true, cause));
    if isa.listed().contains(f::I) && !map.has(f::I) {
        map.set(f::I, true, Cause::Rule("it is the base unless `e` is on", None));
    }
    isa.check(|extension| requests.find(extension, true)?.argument())
}

fn data_layout(triple: &Triple, is_embedded_abi: bool) -> String {
    let order = if triple.arch().is_big_endian() { "E" } else { "e" };
    if triple.is_macho() && rules::HAS_MACHO_LAYOUT.contains(triple.release()) {
        // Mach-O has one layout, whatever the architecture's width.
        return "e-m:o-p:32:32-i64:64-n32-S128".to_owned();
    }
    let (types, embedded_stack) = match Xlen::of(triple) {
        Xlen::Rv32 => ("-p:32:32-i64:64-n32", "-S32"),
        Xlen::Rv64 => ("-p:64:64-i64:64-i128:128-n32:64", "-S64"),
    };
    [order, "-m:e", types, if is_embedded_abi { embedded_stack } else { "-S128" }].concat()
}

impl Target for Riscv {
    fn feature_names(&self) -> &'static FeatureNames {
        &f::NAMES
    }

    fn feature_synonyms(&self, release: Release) -> Vec<(&'static str, Feature)> {
        extensions::rows(release).filter(|row| row.experimental()).map(|row| (row.name(), row.feature())).collect()
    }

    fn implications(&self) -> Option<&'static Implications> {
        Some(&implications::IMPLICATIONS)
    }

    fn cpus(&self, triple: &Triple) -> Vec<&'static str> {
        cpus::rows(triple.release()).filter(|cpu| cpu.xlen() == Xlen::of(triple).bits()).map(cpus::Row::name).collect()
    }

    fn describe(&self, info: &mut TargetInfo, _: &TargetOptions) -> Result<(), Error> {
        if info.types.big_endian && !rules::HAS_BIG_ENDIAN.contains(info.release()) {
            let error = super::unknown_triple(&info.triple);
            return Err(error.with_help(format!("clang {} has big-endian RISC-V", rules::HAS_BIG_ENDIAN)));
        }
        if info.triple.os() == Os::Fuchsia && !info.triple.is_64_bit() {
            return Err(super::unknown_triple(&info.triple).with_help("Fuchsia runs only on RV64"));
        }
        let types = &mut info.types;
        types.set_long_double(Scalar::natural(128), FloatFormat::Quad);
        (types.biggest_align, types.wint_t) = (128, IntType::UnsignedInt);
        (types.has_float16, types.has_bfloat16) = (true, true);
        if info.triple.is_64_bit() {
            types.make_lp64()
        } else {
            types.set_pointer_sized(IntType::Int)
        }
        info.abi_in_ir = true;
        Ok(())
    }

    fn set_cpu(&self, info: &mut TargetInfo, name: &str) -> bool {
        find_cpu(name, &info.triple).is_some()
    }

    fn is_tune_cpu(&self, triple: &Triple, name: &str) -> bool {
        let cpu = cpus::find(name, triple.release());
        cpu.is_some_and(|cpu| Xlen::from_bits(cpu.xlen()).is_none_or(|xlen| xlen == Xlen::of(triple)))
    }

    fn abis(&self, triple: &Triple) -> &'static [&'static str] {
        match Xlen::of(triple) {
            Xlen::Rv32 => &["ilp32", "ilp32f", "ilp32d", "ilp32e"],
            Xlen::Rv64 => &["lp64", "lp64f", "lp64d", "lp64e"],
        }
    }

    fn init_features(&self, info: &mut TargetInfo, options: &TargetOptions) -> Result<(), Error> {
        fill(&mut info.features, &info.triple, options.features)
    }

    fn handle_features(&self, info: &mut TargetInfo, options: &TargetOptions) -> Result<(), Error> {
        // Only an ABI that is asked for by name lowers the stack's alignment.
        info.data_layout = data_layout(&info.triple, info.abi.is_some_and(|abi| abi.ends_with('e'))).into();
        let isa = isa_of(info);
        if *info.abi.get_or_insert(isa.default_abi()) == "ilp32e" && isa.has(f::D) {
            let error = Error::new(ErrorKind::Conflict, "the ABI `ilp32e` excludes the extension `d`");
            let requested = options.features.find(f::D, true).and_then(Cause::argument);
            return Err(error.at(options.abi.and_then(|abi| abi.argument)).at(requested));
        }
        if isa.is_lock_free() {
            info.types.lock_free_width = isa.xlen.bits().into();
        }
        Ok(())
    }

    fn adjust_for_language(&self, info: &mut TargetInfo, _: &TargetOptions) -> Result<(), Error> {
        protection::check(&info.language.control_flow, &isa_of(info))
    }

    fn apply_function_target(&self, info: &mut TargetInfo, options: &TargetOptions, spec: &str) -> Result<(), Error> {
        attribute::apply(info, options, spec)
    }

    fn define_macros(&self, info: &TargetInfo, macros: &mut Macros) -> Result<(), Error> {
        let isa = isa_of(info);
        macros::define(info, &isa, macros);
        protection::define_macros(&info.language.control_flow, &isa, macros);
        Ok(())
    }
}
