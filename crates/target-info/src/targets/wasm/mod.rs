//! WebAssembly.

pub mod rules;

use fact_tables::{FeaturesByRelease, by_release, table};

use crate::{
    Environment, Error, ErrorKind, FeatureNames, FloatFormat, Implications, IntType, Macros, ObjectFormat, Os, Request,
    Scalar, Target, TargetInfo, TargetOptions, Triple, Vendor,
};

table!(pub f = "wasm/feature-names");
table!(cpus = "wasm/cpus");
table!(features = "wasm/features");

pub(crate) struct Wasm;

/// Whether threads take turns instead of running at once.
pub fn has_cooperative_threads(triple: &Triple) -> bool {
    triple.os() == Os::Wasip3 && rules::HAS_COOPERATIVE_THREADS.contains(triple.release())
}

fn data_layout(triple: &Triple) -> &'static str {
    macro_rules! of_width {
        ($wide_types:literal) => {
            match triple.is_64_bit() {
                true => concat!("e-m:e-p:64:64-p10:8:8-p20:8:8-i64:64", $wide_types, "-n32:64-S128-ni:1:10:20"),
                false => concat!("e-m:e-p:32:32-p10:8:8-p20:8:8-i64:64", $wide_types, "-n32:64-S128-ni:1:10:20"),
            }
        };
    }
    match (rules::ALIGNS_INT128.contains(triple.release()), triple.os() == Os::Emscripten) {
        (false, false) => of_width!(""),
        (false, true) => of_width!("-f128:64"),
        (true, false) => of_width!("-i128:128"),
        (true, true) => of_width!("-i128:128-f128:64"),
    }
}

/// Unlike other targets, this one refuses a feature that it does not know.
fn unknown_feature(info: &TargetInfo, request: Request, name: &str) -> Error {
    let release = info.release();
    let message = format!("clang {release} has no WebAssembly feature `{name}`");
    let error = Error::new(ErrorKind::InvalidValue, message).at(request.cause.argument());
    let elsewhere = features::ROWS.iter().filter(|row| Some(row.feature()) == request.known());
    match elsewhere.map(features::Row::releases).reduce(crate::Releases::or) {
        Some(releases) => error.with_help(format!("clang {releases} has it")),
        None => error.suggest(name, features::rows(release).map(|row| f::NAMES.name(row.feature()))),
    }
}

impl Target for Wasm {
    fn feature_names(&self) -> &'static FeatureNames {
        &f::NAMES
    }

    fn implications(&self) -> Option<&'static Implications> {
        Some(&features::IMPLICATIONS)
    }

    fn cpus(&self, triple: &Triple) -> Vec<&'static str> {
        cpus::rows(triple.release()).map(cpus::Row::name).collect()
    }

    fn describe(&self, info: &mut TargetInfo, _: &TargetOptions) -> Result<(), Error> {
        let (triple, types) = (&info.triple, &mut info.types);
        if triple.vendor() != Vendor::Unknown || triple.object_format() != ObjectFormat::Wasm || triple.os() != info.os
        {
            let help = "WebAssembly has no vendor, and its systems are `unknown`, `wasi` and `emscripten`";
            return Err(super::unknown_triple(triple).with_help(help));
        }
        types.set_long_double(Scalar::natural(128), FloatFormat::Quad);
        (types.biggest_align, types.lock_free_width, types.has_int128) = (128, 64, Some(true));
        types.sig_atomic_t = IntType::Long;
        if triple.is_64_bit() {
            (types.long, types.pointer) = (Scalar::natural(64), Scalar::natural(64));
        } else if triple.os() == Os::Linux && triple.environment() == Environment::MuslWali {
            // WALI passes the system calls of a 64-bit Linux through.
            types.long = Scalar::natural(64);
            types.set_pointer_sized(IntType::Int);
        }
        info.data_layout = data_layout(triple).into();
        Ok(())
    }

    fn set_cpu(&self, info: &mut TargetInfo, name: &str) -> bool {
        cpus::find(name, info.release()).is_some()
    }

    fn is_tune_cpu(&self, triple: &Triple, name: &str) -> bool {
        cpus::find(name, triple.release()).is_some()
    }

    fn abis(&self, _: &Triple) -> &'static [&'static str] {
        &["mvp", "experimental-mv"]
    }

    fn init_features(&self, info: &mut TargetInfo, options: &TargetOptions) -> Result<(), Error> {
        let release = info.release();
        if let Some(cpu) = cpus::find(info.cpu_name(), release) {
            info.features.set_all(cpu.features(), true, options.cpu_cause(cpu.name()));
        }
        for request in options.features.iter() {
            match request.known() {
                Some(feature) => {
                    info.features.set_closed(feature, request.on, &features::IMPLICATIONS, release, request.cause)
                }
                None => info.features.apply(request),
            }
        }
        Ok(())
    }

    fn handle_features(&self, info: &mut TargetInfo, options: &TargetOptions) -> Result<(), Error> {
        static KNOWN: FeaturesByRelease = by_release!(features);
        let is_known =
            |request: &Request| request.known().is_some_and(|feature| KNOWN[info.release()].contains(feature));
        match options.features.iter().find(|request| !is_known(request)) {
            Some(request) => Err(unknown_feature(info, request, options.features.name(request))),
            None => Ok(()),
        }
    }

    fn adjust_for_language(&self, info: &mut TargetInfo, _: &TargetOptions) -> Result<(), Error> {
        // Without these the backend strips all that threads need, so their macros would mislead.
        let can_share = info.features.has(f::ATOMICS) || has_cooperative_threads(&info.triple);
        info.language.pthread &= can_share && info.features.has(f::BULK_MEMORY);
        Ok(())
    }

    fn define_macros(&self, info: &TargetInfo, macros: &mut Macros) -> Result<(), Error> {
        macros.define_list(if info.triple.is_64_bit() { "__wasm64 __wasm64__" } else { "__wasm32 __wasm32__" });
        macros.define_list("__wasm __wasm__");
        let enabled = features::rows(info.release()).filter(|row| info.features.has(row.feature()));
        enabled.for_each(|row| macros.define_list(row.macros()));
        // Of the macros that come with another feature, only this one yields to a request against it.
        if info.features.off().contains(f::SIMD128) {
            macros.undefine("__wasm_simd128__");
        }
        macros.define_if(has_cooperative_threads(&info.triple), "__wasm_libcall_thread_context__");
        macros.define_compare_and_swap(64);
        Ok(())
    }
}
