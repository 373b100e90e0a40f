//! Replaces the parts of a triple, as the driver does.

use super::{Arch, Environment, Known, ObjectFormat, Triple, joined, part};
use crate::ascii;

impl Triple {
    /// Replaces one of the four parts, and reads it. Like LLVM, this pads a short triple to three.
    fn set_part(&mut self, index: usize, name: &str) {
        let mut parts = [0, 1, 2, 3].map(|index| part(&self.text, self.ends, index));
        if parts[index] == name && !parts[2].is_empty() && (index < 2 || !parts[3].is_empty()) {
            return;
        }
        parts[index] = name;
        let has_fourth = index == 3 || !parts[3].is_empty() || (index < 2 && self.ends[2] < self.text.len());
        let (text, ends) = joined(&parts[..3 + usize::from(has_fourth)]);
        // A dash in the new part pushes the later ones along.
        let is_one_part = ascii::position(name.as_bytes(), b'-').is_none();
        let is_kept = |other: usize| other < index || (other > index && is_one_part);
        let known = Known {
            ends: (index == 3 || is_kept(3)).then_some(ends),
            arch: is_kept(0).then_some(self.arch),
            arm_version: is_kept(0).then_some(self.arm_version),
            vendor: is_kept(1).then_some(self.vendor),
            os: is_kept(2).then_some(self.os),
            environment: (is_kept(3) && has_fourth).then_some(self.environment),
        };
        *self = Triple::read(&text, known, self.release);
    }

    /// Replaces the first part. Like LLVM, this pads a short triple: `x86_64` becomes `i386--`.
    pub fn set_arch_name(&mut self, name: &str) {
        self.set_part(0, name);
    }

    /// Replaces the architecture with its twin of another width or byte order, and keeps MIPS's release.
    pub fn set_arch(&mut self, arch: Arch) {
        self.set_arch_name(match (arch, self.is_mips_release_6()) {
            (Arch::Mips, true) => "mipsisa32r6",
            (Arch::Mipsel, true) => "mipsisa32r6el",
            (Arch::Mips64, true) => "mipsisa64r6",
            (Arch::Mips64el, true) => "mipsisa64r6el",
            _ => arch.name(),
        });
    }

    /// Replaces the second part.
    pub fn set_vendor_name(&mut self, name: &str) {
        self.set_part(1, name);
    }

    /// Replaces the third part.
    pub fn set_os_name(&mut self, name: &str) {
        self.set_part(2, name);
    }

    /// Replaces all that follows the third part.
    pub fn set_environment_name(&mut self, name: &str) {
        self.set_part(3, name);
    }

    /// Replaces the environment, and keeps an object format that is not the default.
    pub fn set_environment(&mut self, environment: Environment) {
        match self.format == ObjectFormat::default_for(self.arch, self.vendor, self.os, self.release) {
            true => self.set_environment_name(environment.name()),
            false => self.set_environment_name(&[environment.name(), self.format.name()].join("-")),
        }
    }

    /// Names the object format after the environment.
    pub fn set_object_format(&mut self, format: ObjectFormat) {
        match self.environment {
            Environment::Unknown => self.set_environment_name(format.name()),
            environment => self.set_environment_name(&[environment.name(), format.name()].join("-")),
        }
    }
}
