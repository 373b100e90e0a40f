//! A set of extensions: what it brings along, whether it holds together, and what follows from it.

use fact_tables::{FeaturesByRelease, by_release};

use super::implications::IMPLICATIONS;
use super::{conflicts, extensions, f, implications, needs, rules};
use crate::{Cause, Error, ErrorKind, Feature, FeatureSet, Position, Release, Triple};

static EXTENSIONS: FeaturesByRelease = by_release!(extensions);
static EXPERIMENTAL: FeaturesByRelease = by_release!(extensions, |row| if row.experimental());
static ONLY_RV32: FeaturesByRelease = by_release!(extensions, |row| if row.only_rv32());
static BUNDLES: FeaturesByRelease = by_release!(implications, |row| if row.bundle());

/// The extensions that promise vectors of 32 bits, 64 bits and so on.
#[rustfmt::skip]
const VECTOR_LENGTHS: [Feature; 12] = [
    f::ZVL32B, f::ZVL64B, f::ZVL128B, f::ZVL256B, f::ZVL512B, f::ZVL1024B, f::ZVL2048B, f::ZVL4096B, f::ZVL8192B,
    f::ZVL16384B, f::ZVL32768B, f::ZVL65536B,
];

/// The features that are extensions in this release. The others are tuning and code generation.
pub fn all_extensions(release: Release) -> &'static FeatureSet {
    &EXTENSIONS[release]
}

/// The name of an extension in an ISA string.
pub(super) fn extension_name(feature: Feature) -> &'static str {
    f::NAMES.name(feature).trim_start_matches("experimental-")
}

/// The width of the integer registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Xlen {
    Rv32 = 32,
    Rv64 = 64,
}

impl Xlen {
    /// The width that a triple names.
    pub fn of(triple: &Triple) -> Xlen {
        if triple.is_64_bit() { Xlen::Rv64 } else { Xlen::Rv32 }
    }

    /// The width with this many bits, as the tables give it.
    pub fn from_bits(bits: u8) -> Option<Xlen> {
        [Xlen::Rv32, Xlen::Rv64].into_iter().find(|xlen| xlen.bits() == bits)
    }

    /// 32 or 64.
    pub fn bits(self) -> u8 {
        self as u8
    }
}

/// An instruction set: a width and some extensions, the base among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Isa {
    pub xlen: Xlen,
    pub extensions: FeatureSet,
    pub release: Release,
}

impl Isa {
    /// The extensions among these features, with one base: `e` if it is there, or else `i`.
    pub fn new(xlen: Xlen, features: &FeatureSet, release: Release) -> Isa {
        let mut isa = Isa { xlen, extensions: *features & *all_extensions(release), release };
        isa.choose_base();
        isa
    }

    fn choose_base(&mut self) {
        if self.has(f::E) { self.extensions.remove(f::I) } else { self.extensions.insert(f::I) }
    }

    /// Whether the extension is present.
    #[inline]
    pub fn has(&self, extension: Feature) -> bool {
        self.extensions.contains(extension)
    }

    /// The extensions that get a `+` in a list of features.
    pub fn listed(&self) -> FeatureSet {
        if rules::LISTS_BASE.contains(self.release) { self.extensions } else { self.extensions - f::I.into() }
    }

    /// The extensions that get a `-` in a full list of features.
    pub fn absent(&self) -> FeatureSet {
        *all_extensions(self.release) - self.extensions
    }

    /// One of the extensions that need `-menable-experimental-extensions`, if there is any.
    pub fn experimental(&self) -> Option<&'static str> {
        (self.extensions & EXPERIMENTAL[self.release]).iter().next().map(extension_name)
    }

    /// Adds all that the extensions bring along, and reports each addition with its cause.
    pub fn complete(&mut self, mut report: impl FnMut(&FeatureSet, Cause)) {
        let release = self.release;
        let mut add = |isa: &mut Isa, features: FeatureSet, cause: Cause| {
            let new = features - isa.extensions;
            if !new.is_empty() {
                isa.extensions |= new;
                report(&new, cause);
            }
        };
        for extension in self.extensions.iter() {
            add(self, *IMPLICATIONS.implied(extension, release), Cause::Follows(extension));
        }
        self.choose_base();
        self.complete_compressed(&mut add);

        let is_due = |isa: &Isa, bundle| isa.extensions.contains_all(IMPLICATIONS.direct(bundle, release));
        while let Some(bundle) = (BUNDLES[release] - self.extensions).iter().find(|&one| is_due(self, one)) {
            add(self, bundle.into(), Cause::Rule("all the extensions that it stands for are on", None));
        }
    }

    /// What `c` and `zce` consist of depends on the width, the base and the floating-point extensions.
    fn complete_compressed(&mut self, add: &mut impl FnMut(&mut Isa, FeatureSet, Cause)) {
        // On the capability base, loads and stores of pointers take the encodings of one float width.
        let (is_rv32, has_capabilities) = (self.xlen == Xlen::Rv32, self.has(f::EXPERIMENTAL_Y));
        let lacks_zcd_encodings = !is_rv32 && has_capabilities;
        let zcf_applies = self.has(f::F) && is_rv32 && !has_capabilities;
        let zcd_applies = self.has(f::D) && !lacks_zcd_encodings;

        let c_brings_floats = self.has(f::C) && rules::C_BRINGS_FLOAT_FORMS.contains(self.release);
        if c_brings_floats && zcd_applies {
            add(self, f::ZCD.into(), Cause::Follows(f::C));
        }
        if c_brings_floats && zcf_applies {
            add(self, f::ZCF.into(), Cause::Follows(f::C));
        }
        if self.has(f::ZCE) && zcf_applies {
            add(self, f::ZCF.into(), Cause::Follows(f::ZCE));
        }

        if rules::COMPRESSED_PARTS_COMBINE.contains(self.release)
            && self.has(f::ZCA)
            && (self.has(f::ZCF) || !zcf_applies)
        {
            let cause = Cause::Rule("all its parts that apply to this ISA are on", None);
            if self.has(f::ZCD) || !zcd_applies {
                add(self, f::C.into(), cause);
            }
            if self.extensions.contains_all(IMPLICATIONS.direct(f::ZCE, self.release)) && !lacks_zcd_encodings {
                add(self, f::ZCE.into(), cause);
            }
        }
    }

    /// Refuses a complete set that does not hold together. `blame` finds an extension's argument.
    pub fn check(&self, blame: impl Fn(Feature) -> Option<Position>) -> Result<(), Error> {
        let (release, name) = (self.release, extension_name);
        let misplaced = (self.extensions & ONLY_RV32[release]).iter().next();
        if let Some(extension) = misplaced.filter(|_| self.xlen != Xlen::Rv32) {
            let message = format!("the extension `{}` exists only on RV32", name(extension));
            return Err(Error::new(ErrorKind::Unsupported, message).at(blame(extension)));
        }

        let is_unmet = |row: &&needs::Row| self.has(row.feature()) && !self.extensions.intersects(row.any_of());
        // The one that implies the most is the one that was written.
        let reach = |row: &&needs::Row| IMPLICATIONS.implied(row.feature(), release).len();
        if let Some(row) = needs::rows(release).filter(is_unmet).max_by_key(reach) {
            let choices: Vec<&str> = row.any_of().iter().map(name).collect();
            let message = format!("the extension `{}` needs `{}`", name(row.feature()), choices.join("` or `"));
            let error = Error::new(ErrorKind::Conflict, message).at(blame(row.feature()));
            return Err(
                error.with_help(format!("clang {release} does not add it: name it, or an extension that has it"))
            );
        }

        // Even where `c` does not bring `zcd` along, it takes those encodings.
        let mut present = self.extensions;
        if self.has(f::C) && self.has(f::D) && !rules::C_BRINGS_FLOAT_FORMS.contains(release) {
            present.insert(f::ZCD);
        }
        let rows =
            conflicts::rows(release).filter(|row| present.contains(row.feature()) && row.xlen() == self.xlen.bits());
        let Some((one, other)) =
            rows.filter_map(|row| Some((row.feature(), (present & *row.with()).iter().next()?))).next()
        else {
            return Ok(());
        };
        let message = format!("the extensions `{}` and `{}` exclude each other", name(one), name(other));
        let mut error = Error::new(ErrorKind::Conflict, message).at(blame(other)).at(blame(one));
        if [one, other].contains(&f::ZCD) && self.has(f::C) {
            error = error.with_help("`c` with `d` includes `zcd`; `zca` is `c` without it");
        }
        Err(error)
    }

    /// The ABI that uses the widest floating-point registers that there are.
    pub fn default_abi(&self) -> &'static str {
        let names = match [f::E, f::D, f::F].into_iter().find(|&extension| self.has(extension)) {
            Some(f::E) => ["ilp32e", "lp64e"],
            Some(f::D) => ["ilp32d", "lp64d"],
            Some(_) => ["ilp32f", "lp64f"],
            None => ["ilp32", "lp64"],
        };
        names[usize::from(self.xlen == Xlen::Rv64)]
    }

    /// The least length of a vector register in bits, or 0 without vectors.
    pub fn min_vector_length(&self) -> u32 {
        VECTOR_LENGTHS.iter().rposition(|&length| self.has(length)).map_or(0, |steps| 32 << steps)
    }

    /// Whether atomic operations as wide as a register need no lock.
    pub fn is_lock_free(&self) -> bool {
        self.has(f::A) || (self.has(f::ZALRSC) && rules::ZALRSC_IS_LOCK_FREE.contains(self.release))
    }
}
