//! Target IDs: a processor and the modes that its code requires, as in `gfx90a:sramecc-:xnack+`.

use std::fmt;

use super::{Processor, f};
use crate::{Arch, Error, ErrorKind, Feature, FeatureMap, Release, ascii};

/// A valid target ID. It prints in canonical form.
///
/// ```
/// use target_info::targets::amdgpu::TargetId;
/// use target_info::{Arch, Release};
///
/// let id = TargetId::parse("gfx90a:xnack+:sramecc-", Arch::Amdgcn, Release::NEWEST)?;
/// assert_eq!(id.to_string(), "gfx90a:sramecc-:xnack+");
/// # Ok::<(), target_info::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct TargetId {
    /// The processor.
    pub processor: &'static Processor,
    /// Whether memory must have error correction, or must not.
    pub sramecc: Option<bool>,
    /// Whether a faulting access must be retried, or must not.
    pub xnack: Option<bool>,
}

impl TargetId {
    /// The ID of a processor with these features. A feature for a mode that it lacks does not count.
    pub fn with_features(processor: &'static Processor, features: &FeatureMap) -> TargetId {
        let setting = |mode, is_offered: bool| features.get(mode).filter(|_| is_offered);
        let (sramecc, xnack) = (setting(f::SRAMECC, processor.sramecc()), setting(f::XNACK, processor.xnack()));
        TargetId { processor, sramecc, xnack }
    }

    /// The part of an ID that names the processor.
    pub fn processor_name(text: &str) -> &str {
        ascii::split_first(text, b':').0
    }

    /// Reads an ID, and checks that its processor has the modes that it sets.
    pub fn parse(text: &str, arch: Arch, release: Release) -> Result<TargetId, Error> {
        let (name, settings) = ascii::split_first(text, b':');
        let processor = Processor::named(name, arch, release).ok_or_else(|| unknown_processor(name, arch, release))?;
        let mut id = TargetId { processor, sramecc: None, xnack: None };
        for setting in settings.split_terminator(':') {
            let invalid = |problem: String| Error::new(ErrorKind::InvalidValue, format!("in `{text}`, {problem}"));
            let signed = |sign: char, on: bool| Some((setting.strip_suffix(sign)?, on));
            let Some((mode, on)) = signed('+', true).or_else(|| signed('-', false)) else {
                return Err(invalid(format!("`{setting}` must end in `+` or `-`")));
            };
            let slot = match mode {
                "sramecc" if processor.sramecc() => &mut id.sramecc,
                "xnack" if processor.xnack() => &mut id.xnack,
                _ => return Err(invalid(format!("`{name}` has no mode `{mode}`")).with_help(list_modes(processor))),
            };
            if slot.replace(on).is_some() {
                return Err(invalid(format!("`{mode}` is set twice")));
            }
        }
        Ok(id)
    }

    /// The modes that it sets, in canonical order.
    pub fn settings(&self) -> impl DoubleEndedIterator<Item = (Feature, bool)> + use<> {
        [(f::SRAMECC, self.sramecc), (f::XNACK, self.xnack)].into_iter().filter_map(|(mode, on)| Some((mode, on?)))
    }
}

impl fmt::Display for TargetId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.processor.name())?;
        self.settings().try_for_each(|(mode, on)| write!(out, ":{}{}", f::NAMES.name(mode), if on { '+' } else { '-' }))
    }
}

fn list_modes(processor: &Processor) -> String {
    let modes: Vec<String> = processor.modes().map(|mode| format!("`{}`", f::NAMES.name(mode))).collect();
    if modes.is_empty() { "it has no modes to set".to_owned() } else { format!("it has {}", modes.join(" and ")) }
}

fn unknown_processor(name: &str, arch: Arch, release: Release) -> Error {
    let message = format!("clang {release} has no processor `{name}` for `{}`", arch.name());
    Error::new(ErrorKind::UnknownCpu, message).suggest(name, Processor::names(arch, release))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn parse(text: &str) -> Result<TargetId, Error> {
        TargetId::parse(text, Arch::Amdgcn, Release::NEWEST)
    }

    #[test]
    fn an_error_names_the_part_at_fault() {
        for (text, expected) in [
            ("gfx90a:xnack", "`xnack` must end in `+` or `-`"),
            ("gfx90a::xnack+", "`` must end in `+` or `-`"),
            ("gfx900:sramecc+", "`gfx900` has no mode `sramecc`"),
            ("gfx90a:xnack+:xnack-", "`xnack` is set twice"),
            ("cedar", "no processor `cedar`"),
        ] {
            let error = parse(text).unwrap_err();
            assert!(error.message().contains(expected), "{text}: {error}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1), cases: 2000, failure_persistence: None, ..ProptestConfig::default()
        })]

        #[test]
        fn any_text_is_refused_or_reads_back_from_its_canonical_form(
            text in "(gfx90a|gfx900|fiji|gfx9-generic|.{0,3})(:?(xnack|sramecc|.{0,2})[+-]?){0,3}"
        ) {
            match parse(&text) {
                Ok(id) => {
                    let again = parse(&id.to_string()).unwrap();
                    prop_assert_eq!(again.processor.name(), id.processor.name());
                    prop_assert_eq!((again.sramecc, again.xnack), (id.sramecc, id.xnack));
                }
                Err(error) => prop_assert!(error.is_rejection()),
            }
        }
    }
}
