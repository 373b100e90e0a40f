//! Clang's builtins and the functions of x86's intrinsic headers.

use std::fmt;

use fact_tables::{Releases, table};

use crate::pattern::Pattern;
use crate::{Family, Name, Requirement};

table!(builtins = "builtins");

/// Parts of the names of builtins that need a type, a run-time library or a calling convention
/// which some targets lack.
const TARGET_DEPENDENT_PARTS: &[&str] = &[
    "_cpu_",
    "f128",
    "f16",
    "jmp",
    "_ms_va_",
    "_zos_",
    "ptrauth",
    "arithmetic_fence",
    "CFString",
    "flt_rounds",
    "dwarf",
    "eh_return",
    "thread_pointer",
    "GetExceptionInfo",
    "interlockedbittest",
];

impl Pattern for builtins::Row {
    const SEPARATOR: char = '_';

    fn with_stem(stem: &str) -> impl Iterator<Item = &'static Self> {
        builtins::named(stem)
    }

    fn stem_and_endings(&self) -> (&'static str, &'static str) {
        (self.stem(), self.endings())
    }
}

/// How a name comes to be declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    /// Clang declares it.
    Builtin,
    /// Clang declares it when Microsoft's extensions are on.
    Microsoft,
    /// Clang knows it so that a header's functions can be aliases of it.
    Alias,
    /// A header defines it, as an inline function or a macro.
    Function,
    /// Clang declares it, and `__has_builtin` may be 1, but no call compiles.
    Stub,
}

/// Which of a family's architectures a target has. The width is the one in its name: x32 is 64 bits wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Variant {
    Bits32,
    Bits64,
    Amdgcn,
    R600,
}

impl fmt::Display for Variant {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Variant::Bits32 => "32-bit",
            Variant::Bits64 => "64-bit",
            Variant::Amdgcn => "amdgcn",
            Variant::R600 => "r600",
        })
    }
}

/// A type that only some of a family's targets have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SpecialType {
    /// A `long double` that is IBM's pair of doubles.
    DoubleDouble,
    /// AMDGPU's descriptors of buffers and textures.
    Resource,
}

/// The function that wants to make a call.
pub struct Caller<'a> {
    /// `None` for an architecture whose builtins are not catalogued.
    pub family: Option<Family>,
    /// Its architecture within the family.
    pub variant: Variant,
    /// Whether `-fms-extensions` is in force.
    pub microsoft_extensions: bool,
    /// The one that the target has, if any.
    pub special_type: Option<SpecialType>,
    /// Whether clang's front end has a feature on.
    pub has: &'a dyn Fn(&str) -> bool,
}

/// Why clang refuses a call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The name belongs to this other architecture.
    Family(Family),
    /// The name exists only on this variant.
    Variant(Variant),
    /// Clang has no code for the name.
    Stub,
    /// The name exists only with Microsoft's extensions.
    MicrosoftExtensions,
    /// The name works on this type.
    Type(SpecialType),
    /// These features are missing.
    Features(Requirement),
}

impl fmt::Display for Obstacle {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Obstacle::Family(family) => write!(out, "is for {family}"),
            Obstacle::Variant(variant) => write!(out, "is for {variant} targets"),
            Obstacle::Stub => write!(out, "is only declared: clang has no code for it"),
            Obstacle::MicrosoftExtensions => write!(out, "needs Microsoft's extensions"),
            Obstacle::Type(SpecialType::Resource) => write!(out, "needs a type for buffers or textures"),
            Obstacle::Type(SpecialType::DoubleDouble) => write!(out, "needs IBM's format of long double"),
            Obstacle::Features(missing) => write!(out, "needs {missing}"),
        }
    }
}

/// Builtins with equal conditions meet the same obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Conditions {
    needs: &'static str,
    family: Option<Family>,
    form: Form,
    variant: Option<Variant>,
    special_type: Option<SpecialType>,
}

/// What a name means in one family and some releases.
#[derive(Clone, Copy, Debug)]
pub struct Builtin(&'static builtins::Row);

impl Builtin {
    /// Every meaning of the name, in any family and release.
    pub fn named(name: &str) -> impl Iterator<Item = Builtin> {
        builtins::Row::matching(name).map(Builtin)
    }

    /// Every meaning of every name. Many names share one [`Builtin`].
    pub fn all() -> impl Iterator<Item = Builtin> {
        builtins::ROWS.iter().map(Builtin)
    }

    /// Whether a builtin that every target declares is one that only some of them can call.
    pub fn varies_by_target(name: &str) -> bool {
        TARGET_DEPENDENT_PARTS.iter().any(|part| name.contains(part))
    }

    /// The names that have this meaning.
    pub fn names(self) -> impl Iterator<Item = Name> {
        self.0.names()
    }

    /// The releases in which it holds.
    pub fn releases(self) -> Releases {
        self.0.releases()
    }

    /// `None` for a builtin of every target.
    pub fn family(self) -> Option<Family> {
        self.0.family()
    }

    /// How it comes to be declared.
    pub fn form(self) -> Form {
        self.0.form()
    }

    /// The one variant of its family that has it, if not all do.
    pub fn variant(self) -> Option<Variant> {
        self.0.only()
    }

    /// The header to include, for a function or an alias.
    pub fn header(self) -> Option<&'static str> {
        Some(self.0.header()).filter(|header| !header.is_empty())
    }

    /// The features that it needs.
    pub fn requirement(self) -> Requirement {
        Requirement::parse(self.0.needs())
    }

    /// The same in clang's notation, such as `avx512vl,avx512vnni|avxvnni`.
    pub fn expression(self) -> &'static str {
        self.0.needs()
    }

    /// The builtin that a function calls, or the intrinsic that a builtin becomes, if there is just one.
    /// An intrinsic's name may end with the types of an overload.
    pub fn becomes(self) -> Option<&'static str> {
        Some(self.0.becomes()).filter(|name| !name.is_empty())
    }

    /// All that decides who can call it.
    pub fn conditions(self) -> Conditions {
        let (needs, special_type) = (self.0.needs(), self.0.special_type());
        Conditions { needs, family: self.family(), form: self.form(), variant: self.variant(), special_type }
    }

    /// Why clang refuses the call, or `None` if it accepts it.
    pub fn obstacle(self, caller: &Caller) -> Option<Obstacle> {
        let Conditions { needs, family, form, variant, special_type } = self.conditions();
        if let Some(family) = family.filter(|&family| caller.family != Some(family)) {
            Some(Obstacle::Family(family))
        } else if form == Form::Stub {
            Some(Obstacle::Stub)
        } else if let Some(variant) = variant.filter(|&variant| caller.variant != variant) {
            Some(Obstacle::Variant(variant))
        } else if form == Form::Microsoft && !caller.microsoft_extensions {
            Some(Obstacle::MicrosoftExtensions)
        } else if let Some(wanted) = special_type.filter(|&wanted| caller.special_type != Some(wanted)) {
            Some(Obstacle::Type(wanted))
        } else {
            Requirement::parse(needs).missing(caller.has).map(Obstacle::Features)
        }
    }
}
