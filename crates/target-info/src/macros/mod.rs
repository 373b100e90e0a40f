//! Predefined macros.

mod fractions;
mod integers;
mod language;
mod machine;
mod offload;

use std::fmt::{Display, Write};

use crate::{Error, TargetInfo, os};

/// Room for the macros of most targets. Growing would touch twice the memory.
const USUAL_COUNT: usize = 600;
const USUAL_LENGTH: usize = 16_000;

/// A target's predefined macros, sorted by name.
#[derive(Clone, Debug, Default)]
pub struct Macros {
    /// All names and values, end to end. Two allocations for each macro would cost more than all else.
    text: String,
    /// In the order of their definition. The last for a name counts.
    definitions: Vec<Definition>,
    gnu: bool,
}

/// Where a name starts in the text, where its value does, and where that ends.
#[derive(Clone, Copy, Debug)]
struct Definition([u32; 3]);

impl Definition {
    fn name(self, text: &str) -> &str {
        &text[self.0[0] as usize..self.0[1] as usize]
    }

    fn value(self, text: &str) -> &str {
        &text[self.0[1] as usize..self.0[2] as usize]
    }
}

impl Macros {
    /// Defines a macro as 1.
    pub fn define(&mut self, name: impl AsRef<str>) {
        self.define_text(&[name.as_ref()], &["1"]);
    }

    /// Defines a macro as 1 if the condition holds.
    pub fn define_if(&mut self, condition: bool, name: &str) {
        if condition {
            self.define(name);
        }
    }

    /// Defines a macro. The name of a function-like one includes its parameters.
    pub fn define_as(&mut self, name: impl AsRef<str>, value: impl Display) {
        self.define_value(&[name.as_ref()], &value);
    }

    /// Defines a macro whose name and value come in pieces.
    #[inline(never)]
    fn define_text(&mut self, name: &[&str], value: &[&str]) {
        let start = self.text.len();
        name.iter().for_each(|piece| self.text.push_str(piece));
        let middle = self.text.len();
        value.iter().for_each(|piece| self.text.push_str(piece));
        self.definitions.push(Definition([start, middle, self.text.len()].map(|offset| offset as u32)));
    }

    /// The same for a value that is not text yet.
    #[inline(never)]
    fn define_value(&mut self, name: &[&str], value: &dyn Display) {
        self.define_text(name, &[]);
        // Writing to a string cannot fail.
        let _ = write!(self.text, "{value}");
        if let Some(Definition([.., end])) = self.definitions.last_mut() {
            *end = self.text.len() as u32;
        }
    }

    /// Defines each `NAME` or `NAME=VALUE` of a list with spaces between them, as tables hold it.
    pub fn define_list(&mut self, list: &str) {
        for definition in list.split_ascii_whitespace() {
            let (name, value) = definition.split_once('=').unwrap_or((definition, "1"));
            self.define_text(&[name], &[value]);
        }
    }

    /// Defines `__name` and `__name__`, and in a GNU dialect the bare name too.
    pub fn define_traditional(&mut self, name: &str) {
        self.define_if(self.gnu, name);
        self.define_text(&["__", name], &["1"]);
        self.define_text(&["__", name, "__"], &["1"]);
    }

    /// Defines `__GCC_HAVE_SYNC_COMPARE_AND_SWAP_N` for each size from one byte up to this many bits.
    pub fn define_compare_and_swap(&mut self, bits: u16) {
        for bytes in [1, 2, 4, 8, 16].into_iter().filter(|bytes| bytes * 8 <= bits) {
            self.define(format!("__GCC_HAVE_SYNC_COMPARE_AND_SWAP_{bytes}"));
        }
    }

    /// Removes a macro.
    pub fn undefine(&mut self, name: &str) {
        self.definitions.retain(|definition| definition.name(&self.text) != name);
    }

    /// The macro's value, if it is defined.
    pub fn get(&self, name: &str) -> Option<&str> {
        let newest = self.definitions.iter().rfind(|definition| definition.name(&self.text) == name);
        newest.map(|definition| definition.value(&self.text))
    }

    /// Each macro's name and value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        let name = |Definition([start, end, _]): Definition| &self.text.as_bytes()[start as usize..end as usize];
        let mut definitions = self.definitions.clone();
        // Of those with one name, the newest comes first and stays.
        definitions.sort_unstable_by(|&one, &other| name(one).cmp(name(other)).then(other.0[0].cmp(&one.0[0])));
        definitions.dedup_by_key(|definition| name(*definition));
        definitions.into_iter().map(|definition| (definition.name(&self.text), definition.value(&self.text)))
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
        let (text, definitions) = (String::with_capacity(USUAL_LENGTH), Vec::with_capacity(USUAL_COUNT));
        let mut macros = Macros { text, definitions, gnu: self.language.gnu };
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
