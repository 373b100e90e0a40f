//! What one distinct command comes to, and what it would come to without some of its flags.

use std::ops::Range;

use driver::{Brand, Compiler, Error, ErrorKind, Line, Pass, Position, TargetInfo};
use target_info::FeatureSet;

use crate::Options;
use crate::command::Reduced;
use crate::report::Omission;
use crate::setting::{Setting, host_line_of_nvcc};

/// Each flag that is skipped or blamed costs a resolution of the whole line.
const MOST_SKIPPED: usize = 32;
const MOST_FLAGS: usize = 1000;

/// How the flags begin that choose the target, the CPU or the ABI. Without one, an answer is a guess.
const DECISIVE: &[&str] = &[
    "--offload-arch",
    "--target",
    "-arch",
    "-mabi=",
    "-march=",
    "-mcpu=",
    "-mfloat-abi=",
    "-mfpu=",
    "-mmcu=",
    "-target",
    "-triple",
    "/arch:",
];

/// One option with its values.
#[derive(Clone, Debug)]
pub struct Flag {
    pub words: Range<Position>,
    pub text: String,
}

impl Flag {
    /// The flag without what only hands it on.
    pub fn bare(&self) -> &str {
        let prefixes = ["-Xclang ", "/clang:", "-clang:"];
        prefixes.iter().find_map(|prefix| self.text.strip_prefix(prefix)).unwrap_or(&self.text)
    }

    /// The option and its value, if it has one.
    pub fn parts(&self) -> (&str, Option<&str>) {
        self.bare().split_once(['=', ':', ' ']).map_or((self.bare(), None), |(name, value)| (name, Some(value)))
    }

    fn is_decisive(&self) -> bool {
        DECISIVE.iter().any(|start| self.bare().starts_with(start)) && !self.bare().starts_with("-target-feature")
    }

    /// Whether it describes the machine, as opposed to the language or the optimiser.
    pub fn is_about_the_machine(&self) -> bool {
        let starts = ["-m", "-target-", "-tune-cpu", "-ffixed-", "--cuda-gpu-arch", "/vlen", "/tune:"];
        let is_other = ["-mllvm", "-main-file-name"].contains(&self.parts().0);
        self.is_decisive() || (starts.iter().any(|start| self.bare().starts_with(start)) && !is_other)
    }

    /// Whether it names the triple, which gives every other flag its meaning.
    pub fn names_the_target(&self) -> bool {
        matches!(self.parts().0, "--target" | "-target" | "-triple") || self.bare().starts_with("-arch ")
    }

    fn is_native(&self) -> bool {
        self.is_about_the_machine() && self.parts().1.is_some_and(|value| value.split('+').next() == Some("native"))
    }
}

pub struct Rejection {
    pub flag: Option<String>,
    pub error: Error,
}

pub enum Outcome {
    Resolved(Vec<Pass>),
    Rejected(Rejection),
    /// The reason why there is no answer.
    NotModelled(String),
}

pub struct Compilation {
    pub setting: Setting,
    /// The line, less `-Werror` and the flags that had to be skipped.
    pub line: Line,
    /// Its flags that could bear on the target.
    pub flags: Vec<Flag>,
    /// `-march=native` and its kin. They are not on the line, since their meaning is unknown.
    pub native_flags: Vec<Flag>,
    /// A response file that does not exist.
    pub missing_file: Option<String>,
    /// Why the answer may not be the compiler's own.
    pub approximation: Option<String>,
    pub outcome: Outcome,
}

impl Compilation {
    /// Resolves a command, or says why it is not even read.
    pub fn new(command: &Reduced, options: &Options) -> Result<Compilation, (Omission, String)> {
        let program = command.words().next().unwrap_or_default();
        let compiler = Compiler::from_path(program).filter(|_| command.words().nth(1) != Some("-cc1as"));
        let Some(compiler) = compiler else {
            let name = program.rsplit(['/', '\\']).next().unwrap_or_default();
            let tool = if command.words().nth(1) == Some("-cc1as") { "clang -cc1as" } else { name };
            return Err((Omission::Skipped, format!("`{tool}` is not a known C compiler")));
        };
        let setting = Setting::new(&compiler, command, options);
        let words = match compiler.brand {
            Brand::Nvcc => host_line_of_nvcc(command.words()),
            _ => command.words().collect(),
        };
        let unreadable = |error: Error| (Omission::NotModelled, error.to_string());
        let strict_line = Line::read(&words, &setting).map_err(unreadable)?;
        // The findings leave out one flag after another, and a warning must not end those trials.
        let is_strict = |word: &str| word.starts_with("-Werror") || matches!(word, "-WX" | "/WX");
        let is_value =
            |Position(index): Position| strict_line.word(Position(index.saturating_sub(1))).starts_with("-X");
        let strict_words = strict_line.flags().filter(|&(at, word)| is_strict(word) && !is_value(at));
        let strict_words: Vec<_> = strict_words.map(|(at, _)| at..Position(at.0 + 1)).collect();
        let line = strict_line.without(&strict_words);
        let places = setting.resolver().target_flags(&line).map_err(unreadable)?;
        if places.len() > MOST_FLAGS {
            return Err((Omission::NotModelled, format!("the entry exceeds the limit of {MOST_FLAGS} flags")));
        }
        let flag = |words: Range<Position>| {
            let text =
                (words.start.0..words.end.0).map(|index| line.word(Position(index))).collect::<Vec<_>>().join(" ");
            Flag { words, text }
        };
        let mut compilation = Compilation {
            flags: places.into_iter().map(flag).collect(),
            native_flags: Vec::new(),
            missing_file: line.missing_files().first().map(|&at| line.word(at)[1..].to_owned()),
            approximation: setting.foreign_compiler.clone(),
            outcome: Outcome::Resolved(Vec::new()),
            setting,
            line,
        };
        compilation.set_native_flags_aside();
        compilation.outcome = compilation.resolve();
        let is_exact = compilation.approximation.is_none() && compilation.missing_file.is_none();
        if is_exact && !strict_words.is_empty() && !compilation.passes().is_empty() {
            compilation.check_warnings(&strict_line);
        }
        Ok(compilation)
    }

    fn check_warnings(&mut self, strict_line: &Line) {
        if let Some(error) = self.setting.resolver().resolve(strict_line).err().filter(Error::is_rejection) {
            self.outcome = self.rejection(strict_line, error);
        }
    }

    fn flag_at_fault(&self, error: &Error) -> Option<&Flag> {
        error.argument().and_then(|at| self.flags.iter().find(|flag| flag.words.contains(&at)))
    }

    fn rejection(&self, line: &Line, error: Error) -> Outcome {
        let flag = self.flag_at_fault(&error).map(|flag| flag.text.clone());
        Outcome::Rejected(Rejection { flag, error: self.setting.resolver().advise(line, error) })
    }

    fn set_native_flags_aside(&mut self) {
        let is_replaced = |index: usize, flag: &Flag| {
            flag.bare().starts_with("-m")
                && self.flags[index + 1..].iter().any(|later| later.parts().0 == flag.parts().0)
        };
        let native =
            self.flags.iter().enumerate().filter(|&(index, flag)| flag.is_native() && !is_replaced(index, flag));
        self.native_flags = native.map(|(_, flag)| flag.clone()).collect();
        for native in self.native_flags.clone() {
            // An earlier value of the same option must not come back into force.
            let same: Vec<Flag> =
                self.flags.iter().filter(|flag| flag.parts().0 == native.parts().0).cloned().collect();
            same.iter().for_each(|flag| self.skip(flag));
            self.approximation.get_or_insert_with(|| format!("read without `{}`", native.text));
        }
    }

    fn skip(&mut self, flag: &Flag) {
        self.line = self.line.without(std::slice::from_ref(&flag.words));
        self.flags.retain(|kept| kept.words != flag.words);
    }

    /// A flag that clang refuses is skipped, unless the refusal is a finding or the flag is indispensable.
    fn resolve(&mut self) -> Outcome {
        for _ in 0..MOST_SKIPPED {
            let error = match self.setting.resolver().resolve_incomplete(&self.line) {
                Ok(resolution) => return Outcome::Resolved(resolution.passes),
                Err(error) => error,
            };
            let flag = self.flag_at_fault(&error).cloned();
            let is_about_the_target = error.kind() != ErrorKind::UnknownOption
                || flag.as_ref().is_some_and(|flag| flag.is_about_the_machine());
            // What a missing file holds, or `native` stands for, could make the line right.
            let is_whole = self.missing_file.is_none()
                && (self.native_flags.is_empty()
                    || !matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::Conflict));
            if error.is_rejection() && is_about_the_target && is_whole && self.setting.foreign_compiler.is_none() {
                return self.rejection(&self.line, error);
            }
            let Some(flag) = flag.filter(|flag| error.is_rejection() && !flag.is_decisive()) else {
                return Outcome::NotModelled(error.to_string());
            };
            self.skip(&flag);
            self.approximation.get_or_insert_with(|| format!("read without `{}`", flag.text));
        }
        Outcome::NotModelled(format!("clang refuses more than {MOST_SKIPPED} of the entry's flags"))
    }

    pub fn passes(&self) -> &[Pass] {
        if let Outcome::Resolved(passes) = &self.outcome { passes } else { &[] }
    }

    pub fn machine_flags(&self) -> impl DoubleEndedIterator<Item = &Flag> + Clone {
        self.flags.iter().filter(|flag| flag.is_about_the_machine())
    }

    /// The flag by which the code may use whatever the building machine has.
    pub fn native_instructions(&self) -> Option<&Flag> {
        self.native_flags.iter().find(|flag| matches!(flag.parts().0, "-march" | "-mcpu" | "-target-cpu"))
    }

    /// One pass's target for a changed line.
    pub fn target_of(&self, line: &Line, pass: usize) -> Option<TargetInfo> {
        Some(self.setting.resolver().resolve_incomplete(line).ok()?.passes.into_iter().nth(pass)?.target)
    }

    pub fn without<'f>(&self, flags: impl IntoIterator<Item = &'f Flag>) -> Line {
        self.line.without(&flags.into_iter().map(|flag| flag.words.clone()).collect::<Vec<_>>())
    }

    /// The fewest of the suspects that keep `holds` true of a pass. Of equal flags, the last is blamed.
    pub fn blame<'f>(
        &self,
        pass: usize,
        suspects: impl Iterator<Item = &'f Flag>,
        holds: impl Fn(&TargetInfo) -> bool,
    ) -> Option<String> {
        let suspects: Vec<_> =
            suspects.filter(|flag| !flag.names_the_target() && !flag.bare().starts_with("-x")).collect();
        let holds_without = |flags: &[&Flag]| {
            self.target_of(&self.without(flags.iter().copied()), pass).is_some_and(|target| holds(&target))
        };
        let (mut cleared, mut blamed) = (Vec::new(), Vec::new());
        for &flag in &suspects {
            cleared.push(flag);
            if !holds_without(&cleared) {
                blamed.extend(cleared.pop().map(|flag| flag.text.as_str()));
            }
        }
        // A flag that only restores the default is at fault where an earlier one had changed it.
        if blamed.is_empty() {
            blamed.extend(suspects.iter().rfind(|flag| !holds_without(&[flag])).map(|flag| flag.text.as_str()));
        }
        (!blamed.is_empty()).then(|| blamed.join(" "))
    }
}

/// The hardware that code for the target may use.
pub fn instruction_sets(target: &TargetInfo) -> FeatureSet {
    match (target.backend(), target.enabled(None)) {
        (Ok(backend), Ok(enabled)) => backend.instruction_sets(enabled.on()),
        _ => FeatureSet::EMPTY,
    }
}
