//! Predefined macros.

mod fractions;
mod integers;
mod language;
mod machine;
mod offload;

use std::fmt::{Display, Write};
use std::ops::Range;

use crate::{Error, TargetInfo, os};

/// A target's predefined macros, sorted by name.
#[derive(Clone, Debug, Default)]
pub struct Macros {
    /// All names and values, end to end. Two allocations for each macro would cost more than all else.
    text: String,
    /// Each name and value in `text`, in the order of their definition. The last for a name counts.
    definitions: Vec<[Range<usize>; 2]>,
    gnu: bool,
}

impl Macros {
    /// Defines a macro as 1.
    pub fn define(&mut self, name: impl AsRef<str>) {
        self.define_as(name, 1);
    }

    /// Defines a macro as 1 if the condition holds.
    pub fn define_if(&mut self, condition: bool, name: &str) {
        if condition {
            self.define(name);
        }
    }

    /// Defines a macro. The name of a function-like one includes its parameters.
    pub fn define_as(&mut self, name: impl AsRef<str>, value: impl Display) {
        let (start, middle) = (self.text.len(), self.text.len() + name.as_ref().len());
        self.text.push_str(name.as_ref());
        // Writing to a string cannot fail.
        let _ = write!(self.text, "{value}");
        self.definitions.push([start..middle, middle..self.text.len()]);
    }

    /// Defines each `NAME` or `NAME=VALUE` of a list with spaces between them, as tables hold it.
    pub fn define_list(&mut self, list: &str) {
        for definition in list.split_whitespace() {
            let (name, value) = definition.split_once('=').unwrap_or((definition, "1"));
            self.define_as(name, value);
        }
    }

    /// Defines `__name` and `__name__`, and in a GNU dialect the bare name too.
    pub fn define_traditional(&mut self, name: &str) {
        self.define_if(self.gnu, name);
        self.define(format!("__{name}"));
        self.define(format!("__{name}__"));
    }

    /// Defines `__GCC_HAVE_SYNC_COMPARE_AND_SWAP_N` for each size from one byte up to this many bits.
    pub fn define_compare_and_swap(&mut self, bits: u16) {
        for bytes in [1, 2, 4, 8, 16].into_iter().filter(|bytes| bytes * 8 <= bits) {
            self.define(format!("__GCC_HAVE_SYNC_COMPARE_AND_SWAP_{bytes}"));
        }
    }

    /// Removes a macro.
    pub fn undefine(&mut self, name: &str) {
        self.definitions.retain(|[own, _]| self.text[own.clone()] != *name);
    }

    /// The macro's value, if it is defined.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.newest_first().find(|(own, _)| *own == name).map(|(_, value)| value)
    }

    /// Each macro's name and value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        let mut definitions: Vec<(&str, &str)> = self.newest_first().collect();
        definitions.sort_by_key(|(name, _)| *name);
        definitions.dedup_by_key(|(name, _)| *name);
        definitions.into_iter()
    }

    fn newest_first(&self) -> impl Iterator<Item = (&str, &str)> {
        self.definitions.iter().rev().map(|[name, value]| (&self.text[name.clone()], &self.text[value.clone()]))
    }
}

impl TargetInfo {
    /// Only the macros of the architecture, its features and its ABI.
    pub fn architecture_macros(&self) -> Result<Macros, Error> {
        let mut macros = Macros { gnu: self.language.gnu, ..Macros::default() };
        self.target()?.define_macros(self, &mut macros)?;
        Ok(macros)
    }

    /// The macros that clang predefines for this target.
    pub fn macros(&self) -> Result<Macros, Error> {
        let mut macros = Macros { gnu: self.language.gnu, ..Macros::default() };
        self.language.announcements.iter().for_each(|definition| macros.define_list(definition));
        if self.language.no_predefined_macros {
            return Ok(macros);
        }
        for info in self.auxiliary.as_deref().into_iter().chain([self]) {
            // In clang's order, so that a family can redefine a shared macro.
            machine::define(info, &mut macros);
            integers::define(info, &mut macros);
            fractions::define(info, &mut macros);
            language::define(info, &mut macros);
            info.target()?.define_macros(info, &mut macros)?;
            os::define_macros(info, &mut macros)?;
        }
        crate::opencl::define_macros(self, &mut macros);
        crate::hlsl::define_macros(self, &mut macros);
        offload::define(self, &mut macros);
        Ok(macros)
    }
}
