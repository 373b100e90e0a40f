//! Has clang compile a call to each of thousands of functions in one run, whatever their types.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use anyhow::{Result, ensure};
use fact_tables::Release;

use super::dump::Builtin;
use crate::clang::{Clangs, Output};

/// `Any<N>()` converts to whatever a parameter wants, and to the constant N if that is an integer.
/// `Unknown()` does so without being a constant. Clang declares `__builtin_fprintf` only after `FILE`.
const PRELUDE: &str = "struct FILE; template <int N> struct Any { template <class T> constexpr operator T() const { \
                   if constexpr (__is_integral(T)) return N; else if constexpr (__is_class(T)) return *(T *)0; \
                   else return T(); } }; \
                   struct Unknown { template <class T> operator T &() const; }; \
                   template <class T, int N> using Vector [[gnu::vector_size(N * sizeof(T))]] = T;";

/// What is said of a line on which clang crashes.
pub const CRASH: &str = "a crash";

/// One run finds the calls that are ill-formed, and the next those for which no code can be generated.
const RUNS_TO_SEE_ALL: usize = 2;

/// Each crash costs a run, and crashes come in crowds, so those runs are kept short.
const MOST_CALLS_BESIDE_A_CRASH: usize = 200;

/// A function with one call in it.
#[derive(Clone, Default)]
pub struct Call {
    pub statement: String,
    /// What follows the function's parameters, such as `__arm_streaming`.
    pub attributes: &'static str,
    /// What comes before the function.
    pub declaration: String,
}

impl Call {
    pub fn new(name: &str, arguments: impl Iterator<Item = String>) -> Call {
        Call { statement: format!("{name}({});", arguments.collect::<Vec<_>>().join(", ")), ..Call::default() }
    }

    /// The same call after a condition or an assignment.
    pub fn behind(&self, start: &str) -> Call {
        Call { statement: format!("{start} {}", self.statement), ..self.clone() }
    }

    /// The function is named `call<number>`. Clang stops generating code at the first error, but goes
    /// through all of the inline functions that it has put off until the end.
    fn source(&self, number: usize) -> String {
        let Call { statement, attributes, declaration } = self;
        format!(
            "extern \"C\" {{ {declaration} inline void call{number}() {attributes} {{ {statement} }} auto use{number} = call{number}; }}"
        )
    }
}

/// Clang's errors, by the position of the call that they are about.
pub type Errors = BTreeMap<usize, Vec<String>>;

/// One release of clang, and a target's flags for its driver.
#[derive(Clone)]
pub struct Compiler<'a> {
    pub clangs: &'a Clangs,
    pub release: Release,
    pub flags: Vec<String>,
}

impl<'a> Compiler<'a> {
    pub fn new(clangs: &'a Clangs, release: Release, line: &str) -> Compiler<'a> {
        Compiler { clangs, release, flags: line.split(' ').map(str::to_owned).collect() }
    }

    pub fn with(&self, more: &[impl AsRef<str>]) -> Compiler<'a> {
        let flags = self.flags.iter().cloned().chain(more.iter().map(|flag| flag.as_ref().to_owned())).collect();
        Compiler { flags, ..*self }
    }

    /// Turns on what any of the builtins needs, whether or not a processor has it all. The size of a
    /// wavefront is left alone, since clang refuses to have both.
    pub fn with_features_of(&self, builtins: &[Builtin]) -> Compiler<'a> {
        let names = builtins.iter().flat_map(|builtin| builtin.needs.split([',', '|', '(', ')']));
        let names: BTreeSet<&str> =
            names.filter(|name| !name.is_empty() && !name.starts_with("wavefrontsize")).collect();
        let flags = |name| ["-Xclang".into(), "-target-feature".into(), "-Xclang".into(), format!("+{name}")];
        self.with(&names.into_iter().flat_map(flags).collect::<Vec<String>>())
    }

    /// Runs it on C++.
    pub fn run(&self, action: &[&str], source: &str) -> Result<Output> {
        let file = self.clangs.source(source, "cpp")?;
        let quiet =
            ["-w", "-ferror-limit=0", "-fno-caret-diagnostics", "-fno-spell-checking", "-fno-crash-diagnostics"];
        let flags = self.with(&[action, &quiet, &["-ffreestanding", "-std=c++17", &file]].concat()).flags;
        self.clangs.run(self.release, &flags)
    }

    pub fn preprocess(&self, source: &str) -> Result<String> {
        let output = self.run(&["-E", "-P"], source)?;
        ensure!(output.accepted(), "clang {} {}: {}", self.release, self.flags.join(" "), output.stderr);
        Ok(output.stdout)
    }

    /// The errors of the calls that clang refuses.
    pub fn errors(&self, calls: &[&Call]) -> Result<Errors> {
        let mut errors = Errors::new();
        self.compile(calls, 0..calls.len(), &mut errors, RUNS_TO_SEE_ALL)?;
        Ok(errors)
    }

    /// The IR of the calls that clang accepts.
    pub fn emit_ir(&self, calls: &[&Call]) -> Result<String> {
        self.compile(calls, 0..calls.len(), &mut Errors::new(), usize::MAX)
    }

    /// Whether the back end gives up on the first of these calls that reaches it.
    pub fn fails_in_back_end(&self, calls: &[Call]) -> Result<bool> {
        for call in calls {
            let output = self.run(&["-S", "-o-"], &format!("{PRELUDE}\n{}", call.source(0)))?;
            if output.accepted() || output.stderr.contains("error in backend") {
                return Ok(!output.accepted());
            }
        }
        Ok(false)
    }

    /// Leaves out the calls that fail and starts again, until none fails or `runs` have come to their end.
    fn compile(&self, calls: &[&Call], part: Range<usize>, errors: &mut Errors, mut runs: usize) -> Result<String> {
        loop {
            let is_open = |number: &usize| part.contains(number) && !errors.contains_key(number);
            if runs == 0 || !part.clone().any(|number| is_open(&number)) {
                return Ok(String::new());
            }
            let line = |number| if is_open(&number) { calls[number].source(number) + "\n" } else { "\n".into() };
            let source = format!("{PRELUDE}\n{}", (0..part.end).map(line).collect::<String>());
            let output = self.run(&["-S", "-emit-llvm", "-o-", "-Xclang", "-disable-llvm-passes"], &source)?;
            if output.accepted() {
                return Ok(output.stdout);
            }
            let blamed: Vec<_> = blame(&output.stderr, calls.len()).into_iter().filter(|(it, _)| is_open(it)).collect();
            blamed.iter().for_each(|&(number, message)| errors.entry(number).or_default().push(message.to_owned()));

            if !output.stderr.contains("Stack dump") {
                ensure!(!blamed.is_empty(), "{}: {:.2000}", self.flags.join(" "), output.stderr);
                runs -= 1;
            } else if blamed.is_empty() && part.len() == 1 {
                errors.insert(part.start, vec![CRASH.to_owned()]);
            } else if blamed.is_empty() || part.len() > MOST_CALLS_BESIDE_A_CRASH {
                let middle = part.start.midpoint(part.end);
                let first = self.compile(calls, part.start..middle, errors, runs)?;
                return Ok(first + &self.compile(calls, middle..part.end, errors, runs)?);
            }
        }
    }
}

/// Each error with the number of its call. A header that refuses the target takes all of them with it.
fn blame(stderr: &str, count: usize) -> Vec<(usize, &str)> {
    let errors = || stderr.lines().filter_map(|line| line.split_once(": error: "));
    if errors().any(|(place, message)| place.contains(".h:") && message.starts_with('"')) {
        return (0..count).map(|number| (number, "its header refuses the target")).collect();
    }
    // Made-up arguments crash clang now and then. Its stack dump says where, on a line with a tab.
    let crash = stderr.lines().filter_map(|line| Some((line.split_once(".\t")?.1, CRASH)));
    let number = |place: &str| place.split_once(".cpp:")?.1.split(':').next()?.parse::<usize>().ok()?.checked_sub(2);
    errors()
        .chain(crash)
        .filter_map(|(place, message)| Some((number(place).filter(|&n| n < count)?, message)))
        .collect()
}
