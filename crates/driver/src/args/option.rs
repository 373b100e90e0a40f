//! Clang's option table.

use fact_tables::table;
use target_info::Release;

table!(pub(crate) options = "options");

/// How an option takes its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// `-c`
    Flag,
    /// `-march=VALUE`
    Joined,
    /// `-target VALUE`
    Separate,
    /// `-Wa,A,B`
    CommaJoined,
    /// `-sectcreate A B C`
    Several,
    /// `-IVALUE` or `-I VALUE`
    JoinedOrSeparate,
    /// `-Xarch_A B`
    JoinedAndSeparate,
    /// `-- A B ...`
    Rest,
    /// `/linkA B ...`
    JoinedAndRest,
}

impl Shape {
    /// Whether the word may go on after the option's name.
    pub const fn joins(self) -> bool {
        !matches!(self, Shape::Flag | Shape::Separate | Shape::Several | Shape::Rest)
    }
}

/// What the driver does with an option that it parses but may not want.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Treatment {
    /// Refused everywhere.
    Unsupported,
    /// Accepted, and without effect.
    Ignored,
    /// Refused unless the target's toolchain asks for it.
    TargetSpecific,
}

/// The program whose options are meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grammar {
    Driver,
    Cl,
    Dxc,
    Cc1,
}

impl Grammar {
    pub fn has(self, row: &options::Row, release: Release) -> bool {
        row.holds_in(release)
            && match self {
                Grammar::Driver => row.driver(),
                Grammar::Cl => row.cl(),
                Grammar::Dxc => row.dxc(),
                Grammar::Cc1 => row.cc1(),
            }
    }
}

/// An option, whichever alias spells it. Write one as `opt!("-march=")`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Opt(pub(super) u16);

impl Opt {
    /// An input file.
    pub const INPUT: Opt = Opt(u16::MAX);
    /// A word that looks like an option and is none.
    pub const UNKNOWN: Opt = Opt(u16::MAX - 1);

    /// For [`opt!`], which makes a misspelt option, or one that is only an alias, fail to compile.
    pub const fn spelled(spelling: &str) -> Opt {
        let (mut first, mut end) = (0, options::ROWS.len());
        while first < end {
            let middle = (first + end) / 2;
            if precedes(options::ROWS[middle].spelling(), spelling) { first = middle + 1 } else { end = middle }
        }
        let mut row = first;
        while row < options::ROWS.len() && !precedes(spelling, options::ROWS[row].spelling()) {
            if options::ROWS[row].means().is_empty() {
                return Opt(first as u16);
            }
            row += 1;
        }
        panic!("no release has this option, or it is only an alias");
    }

    /// The option that a row spells or stands for. `first` is the first row with its spelling.
    pub(super) fn of(row: &options::Row, first: usize) -> Opt {
        let meant = if row.means_is("") { Some(first) } else { options::position(row.means().as_bytes()) };
        meant.map_or(Opt::UNKNOWN, |position| Opt(position as u16))
    }

    /// Its own spelling, such as `-march=`.
    pub fn name(self) -> &'static str {
        options::ROWS.get(usize::from(self.0)).map_or("", options::Row::spelling)
    }

    /// Its own row in a release, if that has the option.
    pub fn row(self, release: Release) -> Option<&'static options::Row> {
        let first = usize::from(self.0).min(options::ROWS.len());
        options::starting_at(first).find(|row| row.holds_in(release) && row.means().is_empty())
    }
}

/// A set of options that is known at compile time.
pub(crate) struct OptSet([u64; options::ROWS.len().div_ceil(64)]);

impl OptSet {
    pub const EMPTY: OptSet = OptSet([0; options::ROWS.len().div_ceil(64)]);

    pub const fn insert(&mut self, opt: Opt) {
        self.0[opt.0 as usize / 64] |= 1 << (opt.0 % 64);
    }

    pub fn contains(&self, opt: Opt) -> bool {
        self.0.get(usize::from(opt.0 / 64)).is_some_and(|word| word >> (opt.0 % 64) & 1 != 0)
    }
}

/// The [`OptSet`] of a table whose rows have an `option`.
macro_rules! options_of {
    ($table:ident) => {{
        let (mut set, mut index) = ($crate::args::OptSet::EMPTY, 0);
        while index < $table::ROWS.len() {
            set.insert($crate::args::Opt::spelled($table::ROWS[index].option()));
            index += 1;
        }
        set
    }};
}
pub(crate) use options_of;

/// The number of bytes that both start with.
pub(super) const fn shared_length(left: &[u8], right: &[u8]) -> usize {
    let mut index = 0;
    while index < left.len() && index < right.len() && left[index] == right[index] {
        index += 1;
    }
    index
}

const fn precedes(left: &str, right: &str) -> bool {
    let (left, right) = (left.as_bytes(), right.as_bytes());
    let index = shared_length(left, right);
    index < right.len() && (index == left.len() || left[index] < right[index])
}

/// The [`Opt`] with this spelling; or, given several, a slice of them.
macro_rules! opt {
    ($spelling:literal) => {
        const { $crate::args::Opt::spelled($spelling) }
    };
    ($($spelling:literal),+ $(,)?) => {
        &const { [$($crate::args::Opt::spelled($spelling)),+] }
    };
}
pub(crate) use opt;
