//! Arguments: words parsed against clang's option table.
//!
//! Asking for an option *claims* its arguments, as in clang. A target-specific argument that nobody
//! claims is refused, so a toolchain accepts exactly the flags that it asks about.

mod option;
mod parse;

use std::borrow::Cow;
use std::cell::Cell;

pub(crate) use option::{Grammar, Opt, OptSet, Shape, Treatment, opt, options, options_of};
use target_info::{Cause, Error, ErrorKind, Given, Position, Triple, ascii};

/// One option with its values, or one input.
#[derive(Clone, Debug)]
pub(crate) struct Arg<'a> {
    pub opt: Opt,
    value: Cow<'a, str>,
    /// The separate value of an option that also has a joined one: the `B` of `-Xarch_A B`.
    pub second_value: &'a str,
    /// The word with the option's name. An argument that the driver made up may have none.
    pub position: Option<Position>,
    /// The word with the value, or with the second value.
    pub value_position: Option<Position>,
    /// The row of the spelling that was used.
    pub row: Option<&'static options::Row>,
    claimed: Cell<bool>,
    /// The argument before it in its chain of [`Args::chains`].
    earlier: Link,
}

/// The number of an argument in its list, counted from 1. Zero is none.
type Link = u32;

impl<'a> Arg<'a> {
    pub fn new(opt: Opt, value: impl Into<Cow<'a, str>>, position: impl Into<Option<Position>>) -> Arg<'a> {
        let (value, position) = (value.into(), position.into());
        let claimed = Cell::new(false);
        Arg { opt, value, second_value: "", position, value_position: position, row: None, claimed, earlier: 0 }
    }

    #[inline]
    fn join_chain(&mut self, chains: &mut [Link; CHAINS], own: Link) {
        self.earlier = std::mem::replace(&mut chains[usize::from(self.opt.0) % CHAINS], own);
    }

    /// The option's own spelling, even if an alias was written.
    pub fn name(&self) -> &'static str {
        self.opt.name()
    }

    pub fn value(&self) -> &str {
        &self.value
    }

    /// The values of a comma-joined option. Clang drops empty ones.
    pub fn values(&self) -> impl Iterator<Item = &str> + Clone {
        ascii::split(&self.value, b',').filter(|value| !value.is_empty())
    }

    pub fn given(&self) -> Given<&str> {
        Given { value: self.value(), argument: self.value_position }
    }

    /// The cause of a feature that this argument asks for by name.
    pub fn cause(&self) -> Cause {
        self.value_position.map_or(Cause::Rule("the driver passes it", None), Cause::Argument)
    }

    /// The `group` column of the option table, such as `x86-features`.
    pub fn group(&self) -> &'static str {
        self.row.map_or("", options::Row::group)
    }

    #[inline]
    pub fn is_in(&self, group: &str) -> bool {
        self.row.is_some_and(|row| row.group_is(group))
    }

    pub fn treatment(&self) -> Option<Treatment> {
        self.row.and_then(options::Row::treatment)
    }

    /// `-mavx2` is `("avx2", true)`, and `-mno-avx2` is `("avx2", false)`.
    pub fn as_feature(&self) -> (&'static str, bool) {
        let name = self.name().get(2..).unwrap_or_default();
        name.strip_prefix("no-").map_or((name, true), |name| (name, false))
    }

    pub fn claim(&self) {
        self.claimed.set(true);
    }

    pub fn is_claimed(&self) -> bool {
        self.claimed.get()
    }

    /// The argument much as it was written, for a message.
    pub fn text(&self) -> String {
        match self.row {
            Some(row) if row.shape() == Shape::Flag => row.spelling().to_owned(),
            Some(row) if row.shape() == Shape::JoinedAndSeparate => {
                format!("{}{} {}", row.spelling(), self.value, self.second_value)
            }
            Some(row) if self.position != self.value_position => {
                format!("{} {}", row.spelling(), self.value)
            }
            row => format!("{}{}", row.map_or(self.name(), options::Row::spelling), self.value),
        }
    }

    /// An error that marks this argument.
    pub fn error(&self, kind: ErrorKind, message: impl Into<String>) -> Error {
        Error::new(kind, message).at(self.value_position)
    }

    /// The error for a value that is none of the valid ones. Pass none if they cannot be listed.
    pub fn invalid_value<'v>(&self, valid: impl IntoIterator<Item = &'v str>) -> Error {
        let name = self.row.map_or(self.name(), options::Row::spelling);
        let error = self.error(ErrorKind::InvalidValue, format!("`{}` is not a value of `{name}`", self.value));
        let valid: Vec<&str> = valid.into_iter().collect();
        match valid.len() {
            1..=8 => error.with_help(format!("it takes {}", valid.join(", "))),
            _ => error.suggest(&self.value, valid),
        }
    }

    /// The error for an option that the target lacks.
    pub fn unsupported(&self, triple: &Triple) -> Error {
        let message = format!("`{}` does not apply to the target `{triple}`", self.text());
        Error::new(ErrorKind::Unsupported, message).at(self.position)
    }

    /// The error for an argument that excludes another.
    pub fn conflicts_with(&self, other: &Arg) -> Error {
        self.error(ErrorKind::Conflict, format!("`{}` cannot be combined with `{}`", self.text(), other.text()))
    }

    /// The error for an argument whose effect we cannot tell. `why` completes "it ...".
    pub fn not_modelled(&self, why: &str) -> Error {
        self.error(ErrorKind::NotModelled, format!("`{}` is not modelled: it {why}", self.text()))
    }
}

/// The arguments of a line, in order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Args<'a> {
    list: Vec<Arg<'a>>,
    /// A bit for each option present, modulo its size. Most questions are about absent options.
    filter: [u64; 16],
    /// The last argument among the options with one remainder, so that a search meets few others.
    chains: [Link; CHAINS],
}

const CHAINS: usize = 32;

impl<'a> Args<'a> {
    pub fn with_capacity(capacity: usize) -> Args<'a> {
        Args { list: Vec::with_capacity(capacity), ..Args::default() }
    }

    /// Room for the arguments of a line, or an error where the longest lines would end the process.
    pub fn for_words(count: usize) -> Result<Args<'a>, Error> {
        let mut args = Args::default();
        match args.list.try_reserve_exact(count) {
            Ok(()) => Ok(args),
            Err(_) => Err(Error::new(ErrorKind::Limit, format!("the line's {count} words exceed the limit on memory"))),
        }
    }

    #[inline]
    pub fn push(&mut self, mut arg: Arg<'a>) {
        self.filter[usize::from(arg.opt.0 / 64 % 16)] |= 1 << (arg.opt.0 % 64);
        arg.join_chain(&mut self.chains, self.list.len() as Link + 1);
        self.list.push(arg);
    }

    /// Drops the arguments for which `keep` does not hold.
    pub fn retain(&mut self, keep: impl FnMut(&Arg<'a>) -> bool) {
        self.list.retain(keep);
        self.chains = [0; CHAINS];
        (1..).zip(&mut self.list).for_each(|(link, arg)| arg.join_chain(&mut self.chains, link));
    }

    /// Every argument, without claiming any.
    pub fn iter(&self) -> std::slice::Iter<'_, Arg<'a>> {
        self.list.iter()
    }

    /// Every argument, and whether it stands after `--start-no-unused-arguments` and before its end.
    pub fn with_tolerance(&self) -> impl Iterator<Item = (&Arg<'a>, bool)> {
        self.iter().scan(false, |is_tolerated, arg| {
            *is_tolerated |= arg.opt == opt!("--start-no-unused-arguments");
            *is_tolerated &= arg.opt != opt!("--end-no-unused-arguments");
            Some((arg, *is_tolerated))
        })
    }

    /// Whether any of the options may be present. Inlined, this is one test of a bit for each.
    #[inline(always)]
    fn may_have(&self, opts: &[Opt]) -> bool {
        let mut bits = 0;
        for opt in opts {
            bits |= self.filter[usize::from(opt.0 / 64 % 16)] & 1 << (opt.0 % 64);
        }
        bits != 0
    }

    /// The arguments of these options, without claiming them.
    #[inline(always)]
    pub fn peek_all<'s>(&'s self, opts: &[Opt]) -> impl DoubleEndedIterator<Item = &'s Arg<'a>> + Clone {
        let candidates = if self.may_have(opts) { &self.list[..] } else { &[] };
        candidates.iter().filter(move |arg| opts.contains(&arg.opt))
    }

    /// The last argument of any of these options, without claiming it.
    #[inline(always)]
    pub fn peek_last_of(&self, opts: &[Opt]) -> Option<&Arg<'a>> {
        if self.may_have(opts) { self.search(opts, false) } else { None }
    }

    /// The option's last argument, without claiming it.
    #[inline(always)]
    pub fn peek(&self, opt: Opt) -> Option<&Arg<'a>> {
        self.peek_last_of(&[opt])
    }

    /// Kept off the usual path, since a pass asks some 300 questions and few of them come this far.
    #[cold]
    #[inline(never)]
    fn search(&self, opts: &[Opt], claims: bool) -> Option<&Arg<'a>> {
        let at = |link: Link| self.list.get((link as usize).wrapping_sub(1));
        let mut last = 0;
        for opt in opts {
            let mut link = self.chains[usize::from(opt.0) % CHAINS];
            while let Some(arg) = at(link) {
                let is_wanted = arg.opt == *opt;
                arg.claimed.set(arg.is_claimed() | (claims & is_wanted));
                last = last.max(link * Link::from(is_wanted));
                link = arg.earlier;
            }
        }
        at(last)
    }

    /// The arguments of these options, each claimed as it is reached.
    #[inline(always)]
    pub fn all<'s>(&'s self, opts: &[Opt]) -> impl DoubleEndedIterator<Item = &'s Arg<'a>> + Clone {
        self.peek_all(opts).inspect(|arg| arg.claim())
    }

    /// The arguments in a group of the option table, each claimed as it is reached.
    pub fn in_group<'s>(&'s self, group: &str) -> impl DoubleEndedIterator<Item = &'s Arg<'a>> + Clone {
        self.list.iter().filter(move |arg| arg.is_in(group)).inspect(|arg| arg.claim())
    }

    /// The last argument of any of these options. Claims them all.
    #[inline(always)]
    pub fn last_of(&self, opts: &[Opt]) -> Option<&Arg<'a>> {
        if self.may_have(opts) { self.search(opts, true) } else { None }
    }

    /// The option's last argument. Claims them all.
    #[inline(always)]
    pub fn last(&self, opt: Opt) -> Option<&Arg<'a>> {
        self.last_of(&[opt])
    }

    /// Whether the option is present. Claims it.
    #[inline(always)]
    pub fn has(&self, opt: Opt) -> bool {
        self.last(opt).is_some()
    }

    /// The last value of the option. Claims it.
    #[inline(always)]
    pub fn value(&self, opt: Opt) -> Option<&str> {
        self.last(opt).map(Arg::value)
    }

    /// Whether the last of a pair such as `-mfoo`, `-mno-foo` is the first. Claims both.
    #[inline(always)]
    pub fn switch(&self, pair: &[Opt; 2]) -> Option<bool> {
        self.last_of(pair).map(|arg| arg.opt == pair[0])
    }

    /// The last of such a pair, if it is the first. Claims both.
    #[inline(always)]
    pub fn enabling(&self, pair: &[Opt; 2]) -> Option<&Arg<'a>> {
        self.last_of(pair).filter(|arg| arg.opt == pair[0])
    }

    /// Accepts these options, though they change nothing that we report.
    #[inline(always)]
    pub fn claim(&self, opts: &[Opt]) {
        self.last_of(opts);
    }

    /// Refuses the first unknown option.
    pub fn refuse_unknown(&self) -> Result<(), Error> {
        let unknown = self.peek_all(&[Opt::UNKNOWN]).next();
        unknown
            .map_or(Ok(()), |arg| Err(arg.error(ErrorKind::UnknownOption, format!("unknown option `{}`", arg.value))))
    }
}
