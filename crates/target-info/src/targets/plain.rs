//! Families that tables describe almost in full. Each is a `Plain` with the few rules of its own.

use fact_tables::table;

use super::unknown_triple;
use crate::{
    Arch, Error, FeatureNames, FloatFormat, IntType, Macros, Os, Releases, Scalar, Target, TargetInfo, TargetOptions,
    Triple, TypeLayout, attribute,
};

table!(layouts = "plain/layouts");
table!(architecture_macros = "plain/macros");
table!(cpus = "plain/cpus");
table!(pub bpf = "bpf/feature-names");
table!(pub ve = "ve/feature-names");

/// C names get an underscore in Mach-O objects, whatever the architecture.
const MACH_O_ALWAYS_PREFIXES: Releases = Releases::since(22);
/// TCE numbers its address spaces as SPIR does.
const TCE_HAS_SPIR_SPACES: Releases = Releases::since(23);

/// What sets a family apart from its rows in `data/plain`.
pub(crate) struct Plain {
    pub names: &'static FeatureNames,
    /// Whether `-tune-cpu` and the `target` attribute take only the family's CPUs. Otherwise any name passes.
    pub checks_cpus: bool,
    /// Changes the layout that the table has.
    pub adjust: fn(&mut TargetInfo) -> Result<(), Error>,
    /// Turns on the features that come with the CPU.
    pub preset: fn(&mut TargetInfo, &TargetOptions),
    /// Draws the consequences of the features.
    pub follow: fn(&mut TargetInfo),
    /// Defines the macros that the tables of the architecture and the CPU lack.
    pub define: fn(&TargetInfo, &mut Macros),
}

/// A family with no CPU, no feature and no rule.
pub(crate) const BARE: Plain = Plain {
    names: &FeatureNames::NONE,
    checks_cpus: false,
    adjust: |_| Ok(()),
    preset: |_, _| {},
    follow: |_| {},
    define: |_, _| {},
};

/// A family that has CPUs, and nothing else.
pub(crate) const WITH_CPUS: Plain = Plain { checks_cpus: true, ..BARE };

pub(crate) const BPF: Plain = Plain { names: &bpf::NAMES, ..WITH_CPUS };
pub(crate) const VE: Plain = Plain { names: &ve::NAMES, ..BARE };
pub(crate) const TCE: Plain = Plain {
    adjust: |info| {
        info.address_spaces = match TCE_HAS_SPIR_SPACES.contains(info.release()) {
            true => &[("opencl_global", 1), ("opencl_local", 3), ("opencl_constant", 2), ("opencl_generic", 1)],
            false => &[("opencl_global", 3), ("opencl_local", 4), ("opencl_constant", 5), ("opencl_generic", 1)],
        };
        Ok(())
    },
    ..BARE
};

fn find_cpu(triple: &Triple, name: &str) -> Option<&'static cpus::Row> {
    cpus::named(name).find(|cpu| cpu.holds_in(triple.release()) && cpu.architecture() == triple.arch().name())
}

impl Target for Plain {
    fn feature_names(&self) -> &'static FeatureNames {
        self.names
    }

    fn cpus(&self, triple: &Triple) -> Vec<&'static str> {
        let rows = cpus::rows(triple.release());
        rows.filter(|cpu| cpu.architecture() == triple.arch().name()).map(cpus::Row::name).collect()
    }

    fn describe(&self, info: &mut TargetInfo, _: &TargetOptions) -> Result<(), Error> {
        describe(info)?;
        (self.adjust)(info)
    }

    fn set_cpu(&self, info: &mut TargetInfo, name: &str) -> bool {
        let cpu = find_cpu(&info.triple, name);
        info.types.has_float16 = cpu.is_some_and(cpus::Row::has_float16);
        cpu.is_some()
    }

    fn is_tune_cpu(&self, triple: &Triple, name: &str) -> bool {
        !self.checks_cpus || find_cpu(triple, name).is_some()
    }

    fn init_features(&self, info: &mut TargetInfo, options: &TargetOptions) -> Result<(), Error> {
        (self.preset)(info, options);
        info.features.apply_all(options.features);
        Ok(())
    }

    fn handle_features(&self, info: &mut TargetInfo, _: &TargetOptions) -> Result<(), Error> {
        (self.follow)(info);
        Ok(())
    }

    fn apply_function_target(&self, info: &mut TargetInfo, options: &TargetOptions, spec: &str) -> Result<(), Error> {
        attribute::apply_plain(self, info, options, spec)
    }

    fn define_macros(&self, info: &TargetInfo, macros: &mut Macros) -> Result<(), Error> {
        let architecture = architecture_macros::find(info.triple.arch().name(), info.release());
        let architecture = architecture.ok_or_else(|| unknown_triple(&info.triple))?;
        let cpu = find_cpu(&info.triple, info.cpu_name());
        macros.define_list(architecture.macros());
        macros.define_list(cpu.map_or(architecture.without_cpu(), cpus::Row::macros));
        if info.language.gnu {
            macros.define_list(architecture.gnu_macros());
            macros.define_list(cpu.map_or("", cpus::Row::gnu_macros));
        }
        (self.define)(info, macros);
        Ok(())
    }
}

/// Sets the layouts that the table has for the architecture.
pub(super) fn describe(info: &mut TargetInfo) -> Result<(), Error> {
    // PNaCl's architecture exists on its own system alone.
    let exists = info.triple.arch() != Arch::Le32 || info.os == Os::Nacl;
    let row = layouts::find(info.triple.arch().name(), info.release()).filter(|_| exists);
    let row = row.ok_or_else(|| unknown_triple(&info.triple))?;
    info.types = TypeLayout {
        big_endian: row.big_endian(),
        short: Scalar::new(row.short_size(), row.short_align()),
        int: Scalar::new(row.int_size(), row.int_align()),
        long: Scalar::new(row.long_size(), row.long_align()),
        long_long: Scalar::new(row.long_long_size(), row.long_long_align()),
        int128: Scalar::new(row.int128_size(), row.int128_align()),
        pointer: Scalar::new(row.pointer_size(), row.pointer_align()),
        half: Scalar::new(row.half_size(), row.half_align()),
        float: Scalar::new(row.float_size(), row.float_align()),
        double: Scalar::new(row.double_size(), row.double_align()),
        long_double: Scalar::new(row.long_double_size(), row.long_double_align()),
        double_format: row.double_format(),
        long_double_format: row.long_double_format(),
        size_t: row.size_t(),
        ptrdiff_t: row.ptrdiff_t(),
        intptr_t: row.intptr_t(),
        intmax_t: row.intmax_t(),
        int16_t: row.int16_t(),
        int64_t: row.int64_t(),
        wchar_t: row.wchar_t(),
        wint_t: row.wint_t(),
        char16_t: row.char16_t(),
        char32_t: row.char32_t(),
        sig_atomic_t: row.sig_atomic_t(),
        biggest_align: row.biggest_align(),
        lock_free_width: row.lock_free_width(),
        has_float16: row.has_float16(),
        ..TypeLayout::ILP32
    };
    (info.tls, info.data_layout) = (row.tls(), row.data_layout().into());
    set_label_prefix(info);
    Ok(())
}

/// Sets the label prefix of a family that has no Mach-O conventions of its own.
pub(super) fn set_label_prefix(info: &mut TargetInfo) {
    if info.triple.is_macho() && MACH_O_ALWAYS_PREFIXES.contains(info.release()) {
        info.label_prefix = "_";
    }
}

/// Includes a family's `feature-macros` table as the function `define_feature_macros`.
macro_rules! include_feature_macros {
    ($path:literal) => {
        fact_tables::table!(feature_macros = $path);

        fn define_feature_macros(info: &$crate::TargetInfo, macros: &mut $crate::Macros) {
            let rows = feature_macros::rows(info.release()).filter(|row| info.features.has(row.feature()));
            rows.for_each(|row| macros.define_list(row.macros()));
        }
    };
}
pub(super) use include_feature_macros;
