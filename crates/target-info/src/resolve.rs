//! Calls a [`Target`] in clang's order.

use crate::{
    CodegenOptions, Error, ErrorKind, FloatFormat, Given, IntType, LanguageOptions, Scalar, Target, TargetInfo,
    TargetOptions, os, targets, unknown_cpu,
};

impl TargetInfo {
    /// Decides everything about a target. `auxiliary` is the other side of an offload compilation,
    /// as [`TargetInfo::create`] gives it.
    pub fn resolve(
        options: &TargetOptions,
        language: LanguageOptions,
        codegen: &CodegenOptions,
        auxiliary: Option<Box<TargetInfo>>,
    ) -> Result<TargetInfo, Error> {
        let mut info = TargetInfo { auxiliary, ..TargetInfo::blank(options, language) };
        info.decide(options, codegen).map(|()| info)
    }

    /// The first half of [`TargetInfo::resolve`]: all that does not depend on the language.
    pub fn create(
        options: &TargetOptions,
        language: LanguageOptions,
        auxiliary: Option<Box<TargetInfo>>,
    ) -> Result<TargetInfo, Error> {
        let mut info = TargetInfo { auxiliary, ..TargetInfo::blank(options, language) };
        info.decide_machine(options).map(|()| info)
    }

    /// [`TargetInfo::resolve`] in place, on a [`TargetInfo::blank`] of the same options.
    pub fn decide(&mut self, options: &TargetOptions, codegen: &CodegenOptions) -> Result<(), Error> {
        self.decide_machine(options)?;
        if let Some(error) = self.layout_dispute.take() {
            return Err(error.at(options.triple.argument));
        }
        let target = self.target()?;
        crate::opencl::check(self)?;
        crate::hlsl::adjust(self, options)?;
        self.adjust_for_language();
        target.adjust_for_language(self, options)?;
        (self.denormals, self.soft_float) = (codegen.denormals, codegen.soft_float);
        target.adjust_target_options(self, options, codegen);
        Ok(())
    }

    /// Sets what follows from the triple alone, and returns the rules that hold from then on.
    pub(crate) fn describe(&mut self, options: &TargetOptions) -> Result<&'static dyn Target, Error> {
        let target = targets::for_triple(&options.triple.value).map_err(|error| error.at(options.triple.argument))?;
        target.describe(self, options).map_err(|error| error.at(options.triple.argument))?;
        // A target may turn out to be another under a second name.
        let target = self.target()?;
        os::describe(self);
        target.describe_on_os(self);
        Ok(target)
    }

    /// [`TargetInfo::create`] in place, on a [`TargetInfo::blank`] of the same options.
    pub fn decide_machine(&mut self, options: &TargetOptions) -> Result<(), Error> {
        let (triple, target) = (&options.triple.value, self.describe(options)?);
        if let Some(cpu) = options.cpu {
            self.cpu = Some(cpu.value.to_owned().into());
            if !target.set_cpu(self, cpu.value) {
                return Err(unknown_cpu(triple, cpu, target.cpus(triple)));
            }
        }
        if let Some(cpu) = options.tune_cpu {
            if !target.is_tune_cpu(triple, cpu.value) {
                let valid = target.cpus(triple).into_iter().filter(|name| target.is_tune_cpu(triple, name));
                return Err(unknown_cpu(triple, cpu, valid));
            }
            self.tune_cpu = Some(cpu.value.to_owned().into());
        }
        if let Some(abi) = options.abi {
            let name = self.choose(abi, target.abis(triple), ErrorKind::UnknownAbi, "ABI")?;
            self.abi = Some(name);
            target.set_abi(self, name);
        }
        if let Some(unit) = options.fp_math {
            self.fp_math =
                Some(self.choose(unit, target.fp_units(), ErrorKind::InvalidValue, "floating-point unit")?);
        }
        target.init_features(self, options)?;
        target.handle_features(self, options)
    }

    /// The rules of this target's family.
    pub fn target(&self) -> Result<&'static dyn Target, Error> {
        targets::for_triple(&self.triple)
    }

    /// The CPU's name, with whatever else tells this pass from the others of an offload line.
    pub fn cpu_label(&self) -> String {
        self.target().map_or_else(|_| self.cpu_name().to_owned(), |target| target.cpu_label(self))
    }

    fn choose(
        &self,
        name: Given<&str>,
        valid: &[&'static str],
        kind: ErrorKind,
        what: &str,
    ) -> Result<&'static str, Error> {
        valid.iter().copied().find(|&known| known == name.value).ok_or_else(|| {
            let message = format!("`{}` has no {what} `{}`", self.triple.arch_name(), name.value);
            let error = Error::new(kind, message).at(name.argument);
            if valid.is_empty() { error } else { error.with_help(format!("it has {}", valid.join(", "))) }
        })
    }

    /// The changes that the language makes to the types of every target.
    fn adjust_for_language(&mut self) {
        let (types, language) = (&mut self.types, &self.language);
        if let Some(size) = language.wchar_size {
            let signed = match size {
                8 => IntType::SignedChar,
                16 => IntType::Short,
                _ => IntType::Int,
            };
            types.wchar_t = if language.signed_wchar == Some(false) { signed.unsigned() } else { signed };
        }
        if language.align_double {
            (types.double.align, types.long_long.align, types.long_double.align) = (64, 64, 64);
        }
        if language.language.is_opencl() {
            // OpenCL fixes the widths of its types, whatever the target's are.
            (types.int, types.long, types.long_long) = (Scalar::natural(32), Scalar::natural(64), Scalar::natural(128));
            (types.half, types.float) = (Scalar::natural(16), Scalar::natural(32));
            if types.double.size != types.float.size {
                (types.double, types.double_format) = (Scalar::natural(64), FloatFormat::Double);
            }
            types.float_format = FloatFormat::Single;
            types.set_long_double(Scalar::natural(128), FloatFormat::Quad);
            types.set_pointer_sized(if types.pointer.size == 32 { IntType::Int } else { IntType::Long });
            (types.intmax_t, types.int64_t) = (IntType::LongLong, IntType::Long);
        }
        if let Some(size @ (32 | 64)) = language.double_size {
            let format = if size == 32 { FloatFormat::Single } else { FloatFormat::Double };
            (types.double.size, types.long_double.size) = (size, size);
            (types.double_format, types.long_double_format) = (format, format);
        }
        match language.long_double_size {
            Some(size) if size == types.double.size => types.set_long_double(types.double, types.double_format),
            Some(128) => types.set_long_double(Scalar::natural(128), FloatFormat::Quad),
            Some(80) => {
                let is_packed = !self.triple.is_msvc() && self.triple.arch() == crate::Arch::X86;
                let layout = if is_packed { Scalar::new(96, 32) } else { Scalar::natural(128) };
                types.set_long_double(layout, FloatFormat::X87);
            }
            _ => {}
        }
        if let Some(bytes) = language.new_align {
            types.new_align = Some(bytes.saturating_mul(8));
        }
    }
}
