//! The way in: chooses the release, parses the line, and sends it to the driver or the front end.

use target_info::{Error, ErrorKind, FeatureRequests, Given, Release, Remark, Severity, Triple};

use crate::args::{Arg, Args, Grammar, Opt, opt};
use crate::invocation::Invocation;
use crate::{Host, Line, Mode, Pass, Resolution, Role, ThisMachine, Wanted, frontend, toolchain, warnings};

/// Resolves command lines.
///
/// ```
/// use driver::{Line, Release, Resolver};
///
/// let resolver = Resolver { release: Release::new(20), ..Resolver::default() };
/// let line = Line::read(&["--target=thumbv7em-none-eabihf", "-mcpu=cortex-m4"], resolver.host)?;
/// let target = &resolver.resolve(&line)?.passes[0].target;
/// assert!(target.features.has_named("vfp4d16sp"));
/// assert_eq!(target.data_layout, "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64");
/// # Ok::<(), driver::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Resolver<'a> {
    /// The release that answers, whatever the compiler's name says.
    pub release: Option<Release>,
    /// The release for a compiler whose name has no version. With none chosen in any way, the answer
    /// is the newest release's, plus the denormal-feature rule.
    pub default_release: Option<Release>,
    /// Answer for a function with `__attribute__((target(...)))` and this text.
    pub function_target: Option<&'a str>,
    /// Keep each pass's [`crate::Record`], and the steps of its feature map.
    pub record: bool,
    /// The machine that clang would run on.
    pub host: &'a dyn Host,
}

impl Default for Resolver<'_> {
    fn default() -> Self {
        Resolver { release: None, default_release: None, function_target: None, record: false, host: &ThisMachine }
    }
}

/// What holds for every pass of one line.
pub(crate) struct Context<'a> {
    pub line: &'a Line,
    pub host: &'a dyn Host,
    pub release: Release,
    /// Whether no release was chosen, so that the denormal-feature rule holds.
    pub denormal_features: bool,
    pub function_target: Option<&'a str>,
    pub record: bool,
    pub usage: Option<toolchain::Usage>,
}

impl Context<'_> {
    /// Whether the line is for another compiler, so that flags which clang lacks are skipped.
    pub fn is_approximate(&self) -> bool {
        self.line.compiler().brand.approximated().is_some()
    }
}

impl Resolver<'_> {
    /// The release that was chosen for a line, if any was.
    pub fn chosen_release(&self, line: &Line) -> Result<Option<Release>, Error> {
        let (None, Some(major)) = (self.release, line.compiler().major) else {
            return Ok(self.release.or(self.default_release));
        };
        let release = major.to_string().parse::<Release>();
        release
            .map(Some)
            .map_err(|error| Error::new(ErrorKind::NotModelled, error.to_string()).at(line.compiler_position()))
    }

    /// What clang decides for the line.
    pub fn resolve(&self, line: &Line) -> Result<Resolution, Error> {
        match line.missing_files().first() {
            Some(&at) => {
                let message = format!("cannot find the response file `{}`", &line.word(at)[1..]);
                Err(Error::new(ErrorKind::Unreadable, message).at(at))
            }
            None => self.resolve_incomplete(line),
        }
    }

    /// The same, as if the line's missing response files were empty.
    pub fn resolve_incomplete(&self, line: &Line) -> Result<Resolution, Error> {
        let chosen = self.chosen_release(line)?;
        let release = chosen.unwrap_or(Release::NEWEST);
        let grammar = grammar(line)?;
        let mut args = parse(line, grammar, release)?;
        let wanted = wanted(&args);
        let context = Context {
            line,
            host: self.host,
            release,
            denormal_features: chosen.is_none(),
            function_target: self.function_target,
            record: self.record || wanted == Some(Wanted::Cc1),
            usage: toolchain::Usage::new(&args, line),
        };

        let mut remarks = Vec::new();
        if let Some(compiler) = line.compiler().brand.approximated() {
            let message = format!("this answer is approximate: a line for {compiler} is read by clang's rules");
            remarks.push(Remark::new(Severity::Note, message, None));
        }
        let passes = match grammar {
            Grammar::Cc1 => front_end_line(&mut args, &context)?,
            _ => toolchain::resolve(&args, &context, &mut remarks)?,
        };
        if !context.is_approximate() {
            warnings::check(&args, line, remarks.iter().chain(passes.iter().flat_map(|pass| &pass.target.remarks)))?;
        }
        Ok(Resolution { release, passes, wanted, approximate: context.is_approximate(), remarks })
    }
}

/// A line is the front end's if it has `-cc1`, or a `-triple` or `-target-cpu` that is no other option's value.
pub(crate) fn grammar(line: &Line) -> Result<Grammar, Error> {
    let mut is_value = false;
    for (position, word) in line.flags_that_may_choose_a_program() {
        if let Some(name) = word.strip_prefix("--driver-mode=").filter(|name| Mode::from_name(name).is_none()) {
            let kind = if name == "flang" { ErrorKind::NotModelled } else { ErrorKind::InvalidValue };
            let error = Error::new(kind, format!("`{name}` is not a driver mode that is modelled")).at(position);
            return Err(error.with_help("the modes are gcc, g++, cpp, cl and dxc"));
        }
        if !is_value && (matches!(word, "-cc1" | "-triple" | "-target-cpu") || word.starts_with("-triple=")) {
            return Ok(Grammar::Cc1);
        }
        is_value = word.starts_with("-X") || matches!(word, "-mllvm" | "-o" | "-I" | "-D" | "-include");
    }
    Ok(match line.mode() {
        Mode::Cl => Grammar::Cl,
        Mode::Dxc => Grammar::Dxc,
        Mode::Gcc | Mode::Gxx | Mode::Cpp => Grammar::Driver,
    })
}

pub(crate) fn parse(line: &Line, grammar: Grammar, release: Release) -> Result<Args<'_>, Error> {
    let mut args = Args::for_words(line.words().len())?;
    args.parse(line.flags().filter(|(_, word)| grammar != Grammar::Cc1 || *word != "-cc1"), grammar, release)?;
    if args.peek(opt!("/clang:")).is_some() {
        let passed = args.peek_all(&[opt!("/clang:")]).filter_map(|arg| {
            let word = line.word(arg.position?);
            Some((arg.position?, &word[word.len() - arg.value().len()..]))
        });
        args.parse(passed.collect::<Vec<_>>(), Grammar::Driver, release)?;
    }
    if line.compiler().brand == crate::Brand::Hipcc {
        args = toolchain::respell_for_hipcc(args);
    }
    Ok(args)
}

fn wanted(args: &Args) -> Option<Wanted> {
    let has = |opts: &[Opt]| args.peek_last_of(opts).is_some();
    if has(&[opt!("-###")]) {
        Some(Wanted::Cc1)
    } else if has(&[opt!("-dM")]) && has(opt!["-E", "/EP", "/P"]) {
        Some(Wanted::Macros)
    } else {
        has(&[opt!("-emit-llvm")]).then_some(Wanted::Ir)
    }
}

fn front_end_line(args: &mut Args, context: &Context) -> Result<Vec<Pass>, Error> {
    // No release's front end has this flag, so the option table does not either.
    let is_flush = |arg: &Arg| arg.opt == Opt::UNKNOWN && arg.value() == "-cl-denorms-are-zero";
    let flush = args.peek_all(&[Opt::UNKNOWN]).rfind(|arg| is_flush(arg)).and_then(|arg| arg.position);
    if flush.is_some() && context.denormal_features {
        args.retain(|arg| !is_flush(arg));
        args.push(Arg::new(opt!("-cl-denorms-are-zero"), "", flush));
    }
    let is_device = args.peek_last_of(opt!["-fcuda-is-device", "-fopenmp-is-target-device"]).is_some();
    let invocation = Invocation {
        role: if is_device { Role::Device } else { Role::Host },
        triple: Given::by_default(Triple::new(context.host.default_triple(), context.release)),
        features: &mut FeatureRequests::default(),
        final_features: &[],
        host_features: None,
        args,
        steps: &[],
        overridden: &[],
        remarks: Vec::new(),
    };
    let mut passes = Vec::new();
    frontend::resolve(invocation, context, &mut passes).map(|()| passes)
}
