//! Warnings and notes on an answer.

use std::borrow::Cow;

use crate::Position;

/// How much a [`Remark`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The line probably does not do what its author meant.
    Warning,
    /// Every reader of the answer should know this.
    Note,
    /// An installation that we assume absent would change the answer. Only detailed views show it.
    Assumption,
}

/// A remark on a line that has an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    /// How much it matters.
    pub severity: Severity,
    /// The text, in the style of an error's.
    pub message: Cow<'static, str>,
    /// The argument that it is about.
    pub argument: Option<Position>,
    /// Where clang warns too, the group of its warning. `-Werror` then makes it reject the line.
    pub group: Option<WarningGroup>,
}

impl Remark {
    /// A remark about an argument, or about none.
    pub fn new(severity: Severity, message: impl Into<Cow<'static, str>>, at: impl Into<Option<Position>>) -> Remark {
        Remark { severity, message: message.into(), argument: at.into(), group: None }
    }

    /// A warning that clang gives too.
    pub fn warning(
        group: WarningGroup,
        message: impl Into<Cow<'static, str>>,
        at: impl Into<Option<Position>>,
    ) -> Remark {
        Remark { group: Some(group), ..Remark::new(Severity::Warning, message, at) }
    }
}

macro_rules! warning_groups {
    ($($group:ident = $name:literal,)*) => {
        /// The `-W` option that controls one of clang's warnings.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum WarningGroup {
            /// None does, except `-w` and `-Werror`.
            Unnamed,
            $(#[doc = concat!("`-W", $name, "`")] $group,)*
        }

        impl WarningGroup {
            /// The group with this name after `-W`, if it is one that bears on the target.
            pub fn named(name: &str) -> Option<WarningGroup> {
                match name {
                    $($name => Some(WarningGroup::$group),)*
                    _ => None,
                }
            }

            /// The option's name after `-W`.
            pub fn name(self) -> Option<&'static str> {
                match self {
                    WarningGroup::Unnamed => None,
                    $(WarningGroup::$group => Some($name),)*
                }
            }
        }
    };
}

warning_groups! {
    AvrLibraries = "avr-rtlib-linking-quirks",
    BigEndianRiscv = "riscv-be-experimental",
    BranchProtection = "branch-protection",
    CallerSavedRegister = "hexagon-reserved-caller-saved",
    Deprecated = "deprecated",
    FeatureCombination = "invalid-feature-combination",
    IgnoredAttribute = "ignored-attributes",
    IgnoredOption = "option-ignored",
    InvalidArgument = "invalid-command-line-argument",
    OverriddenDeployment = "overriding-deployment-version",
    OverriddenOption = "overriding-option",
    UnknownArgument = "unknown-argument",
    UnsupportedAbi = "unsupported-abi",
    UnsupportedAbs = "unsupported-abs",
    UnsupportedCompactBranches = "unsupported-cb",
    UnsupportedFloatOption = "unsupported-floating-point-opt",
    UnsupportedGpOpt = "unsupported-gpopt",
    UnsupportedNan = "unsupported-nan",
    UnusedArgument = "unused-command-line-argument",
}
