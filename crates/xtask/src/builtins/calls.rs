//! Has clang compile a call to each of thousands of functions in one run, whatever their types.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use fact_tables::Release;

use crate::clang::{Clangs, Output};

/// `Any<N>()` converts to whatever a parameter wants, and to the constant N if that is an integer.
/// `Unknown()` does so without being a constant.
const ANY: &str = "template <int N> struct Any { template <class T> constexpr operator T() const { \
                   if constexpr (__is_integral(T)) return N; else return T(); } }; \
                   struct Unknown { template <class T> operator T() const; };";

/// A call of `name`, as a statement.
pub fn call(name: &str, parameter_count: usize, constant: i32) -> String {
    format!("{name}({});", vec![format!("Any<{constant}>()"); parameter_count].join(", "))
}

/// A function `call<number>` around the statement. Clang stops generating code at the first error,
/// but goes through all of the inline functions that it has put off until the end.
pub fn deferred(number: usize, statement: &str) -> String {
    format!("extern \"C\" {{ inline void call{number}() {{ {statement} }} void use{number}() {{ call{number}(); }} }}")
}

/// Clang's errors, by the position of the line that they are about.
pub type Errors = BTreeMap<usize, Vec<String>>;

/// Compiles C++ in which each line is about one name.
pub struct Calls<'a> {
    pub clangs: &'a Clangs,
    pub release: Release,
    /// The target's flags, for the driver.
    pub flags: Vec<&'a str>,
}

pub const CHECK_SYNTAX: &[&str] = &["-fsyntax-only"];
pub const EMIT_IR: &[&str] = &["-S", "-emit-llvm", "-o-", "-Xclang", "-disable-llvm-passes"];

impl Calls<'_> {
    /// Compiles the lines that clang accepts, and returns the errors of the others.
    pub fn compile(&self, action: &[&str], mut lines: Vec<String>) -> Result<(Output, Errors)> {
        let mut errors = Errors::new();
        loop {
            let (output, more) = self.attempt(action, &lines)?;
            if more.keys().all(|position| errors.contains_key(position)) {
                ensure!(output.accepted(), "clang {} {}: {}", self.release, self.flags.join(" "), output.stderr);
                return Ok((output, errors));
            }
            more.keys().for_each(|&position| lines[position].clear());
            errors.extend(more);
            if action == CHECK_SYNTAX && output.status == 1 {
                return Ok((output, errors));
            }
        }
    }

    fn attempt(&self, action: &[&str], lines: &[String]) -> Result<(Output, Errors)> {
        let file = self.clangs.source(&format!("{ANY}\n{}\n", lines.join("\n")), "cpp")?;
        let quiet = ["-w", "-ferror-limit=0", "-fno-caret-diagnostics", "-fno-spell-checking", "-std=c++17", &file];
        let output = self.clangs.run(self.release, &[&self.flags[..], action, &quiet].concat())?;
        // Made-up arguments crash clang now and then. Its stack dump says where, on a line with a tab.
        let crash = output.stderr.lines().filter_map(|line| Some((line.split_once(".\t")?.1, "a crash")));
        let mut errors = Errors::new();
        for (place, message) in output.stderr.lines().filter_map(|line| line.split_once(": error: ")).chain(crash) {
            let line = place.strip_prefix(&file).and_then(|place| place.split(':').nth(1)?.parse::<usize>().ok());
            if let Some(position) = line.and_then(|line| line.checked_sub(2)).filter(|&position| position < lines.len())
            {
                errors.entry(position).or_default().push(message.to_owned());
            }
        }
        Ok((output, errors))
    }
}
