//! What an audit found, as plain data. It serialises as the JSON report.

use serde::{Serialize, Serializer};

/// The result of an audit. Every list has an order that the same database always gives.
#[derive(Debug, Serialize)]
pub struct Report<'a> {
    /// The number of entries in the database.
    pub entries: usize,
    /// The targets of the build.
    pub groups: Vec<Group<'a>>,
    /// Errors, then warnings.
    pub findings: Vec<Finding<'a>>,
    /// The entries for which no finding does not mean no fault.
    pub unchecked: Vec<Unchecked<'a>>,
    /// Remarks on the audit itself.
    pub notes: Vec<String>,
}

impl Report<'_> {
    /// The number of findings at a level.
    pub fn count(&self, level: Level) -> usize {
        self.findings.iter().filter(|finding| finding.level == level).count()
    }
}

/// Entries that resolve to one target. An offload entry is in a group for each of its passes.
#[derive(Debug, Serialize)]
#[allow(missing_docs)]
pub struct Group<'a> {
    /// `host` or `device`.
    pub role: &'static str,
    pub triple: &'a str,
    pub cpu: Option<&'a str>,
    pub abi: Option<&'static str>,
    pub float_abi: Option<&'static str>,
    /// The `"target-features"` string.
    pub features: String,
    /// The machine flags of one of the entries.
    pub flags: Vec<&'a str>,
    /// The release that read the entries.
    pub clang: u32,
    /// Why the target may not be the compiler's own: its name, or a flag that was passed over.
    pub approximate: Option<&'a str>,
    pub entries: usize,
    /// In the database's order, within each set of flags.
    pub files: Vec<&'a str>,
}

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// The build fails, or its product does.
    Error,
    /// It may well be meant.
    Warning,
}

impl Level {
    /// `error` or `warning`.
    pub fn name(self) -> &'static str {
        match self {
            Level::Error => "error",
            Level::Warning => "warning",
        }
    }
}

/// The kinds of finding. [`Kind::summary`] says what each means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Kind {
    Rejected,
    AbiMismatch,
    BeyondBaseline,
    WiderThanPeers,
    ExceedsCpu,
    HostDependent,
    DenormalMismatch,
    Overridden,
}

impl Kind {
    /// The name in reports.
    pub fn name(self) -> &'static str {
        self.describe().0
    }

    /// The level of every finding of this kind.
    pub fn level(self) -> Level {
        self.describe().1
    }

    /// One sentence on when it is found.
    pub fn summary(self) -> &'static str {
        self.describe().2
    }

    fn describe(self) -> (&'static str, Level, &'static str) {
        use Level::{Error, Warning};
        match self {
            Kind::Rejected => ("rejected", Error, "The chosen clang rejects a target flag."),
            Kind::AbiMismatch => ("abi-mismatch", Error, "Files disagree on a calling convention or a type's layout."),
            Kind::BeyondBaseline => ("beyond-baseline", Error, "A file may use instructions that the baseline lacks."),
            Kind::WiderThanPeers => {
                ("wider-than-peers", Warning, "A few files enable more instructions than the rest.")
            }
            Kind::ExceedsCpu => ("exceeds-cpu", Warning, "A flag enables what the named CPU cannot have."),
            Kind::HostDependent => ("host-dependent", Warning, "The code depends on the machine that builds it."),
            Kind::DenormalMismatch => {
                ("denormal-mismatch", Warning, "Files of one target disagree on a denormal mode.")
            }
            Kind::Overridden => ("overridden", Warning, "A later flag cancels a target flag."),
        }
    }
}

/// One cause, with all the files that it touches. Its texts may quote the user's, control characters included.
#[derive(Debug, Serialize)]
pub struct Finding<'a> {
    /// What was found.
    pub kind: Kind,
    /// The kind's level.
    pub level: Level,
    /// The flags at fault. There are none if the fault is a default, or a flag that is missing.
    pub flag: Option<String>,
    /// What is so.
    pub message: String,
    /// What follows from it.
    pub consequence: &'static str,
    /// What to do.
    pub fix: String,
    /// Whether it rests on an entry that was read approximately.
    pub approximate: bool,
    /// Whole paths, sorted, each once.
    pub files: Vec<&'a str>,
}

/// Why entries were not checked in full.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Omission {
    /// A response file is missing.
    Incomplete,
    /// We cannot tell the target.
    NotModelled,
    /// The program is not a C compiler.
    Skipped,
}

impl Omission {
    /// The name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Omission::Incomplete => "incomplete",
            Omission::NotModelled => "not-modelled",
            Omission::Skipped => "skipped",
        }
    }
}

/// Entries that were not checked in full, for one reason.
#[derive(Debug, Serialize)]
#[allow(missing_docs)]
pub struct Unchecked<'a> {
    pub kind: Omission,
    pub reason: String,
    pub entries: usize,
    /// Whole paths, sorted, each once.
    pub files: Vec<&'a str>,
}

macro_rules! serialize_by_name {
    ($($type:ty),+) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }
    )+};
}
serialize_by_name!(Kind, Level, Omission);
