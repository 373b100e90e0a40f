//! One front-end run while the driver puts it together.

use std::borrow::Cow;

use target_info::{
    Arch, Cause, Error, ErrorKind, Feature, FeatureRequests, Given, Language, Os, Position, Release, Remark, Severity,
    Step, Triple, WarningGroup, targets,
};

use super::offload::DeviceSide;
use super::{floating_point, platform, restrictions};
use crate::args::{Arg, Args, Grammar, Opt, opt};
use crate::invocation::Invocation;
use crate::{Context, Pass, Role, frontend, language};

pub(crate) struct Job<'a> {
    pub context: &'a Context<'a>,
    pub release: Release,
    /// The driver's arguments for this pass.
    pub args: &'a Args<'a>,
    pub language: Language,
    pub role: Role,
    /// Set for a device pass of an offload line.
    pub device: Option<DeviceSide<'a>>,
    /// At first the triple that selected the toolchain; once that has adjusted it, the effective one.
    pub triple: Triple,
    /// The system of the triple that selected the toolchain. Plain `darwin` later becomes a particular one.
    pub selected_os: Os,
    /// Its architecture. `-mthumb` and `-mbig-endian` change 32-bit ARM's only later.
    pub selected_arch: Arch,
    /// The argument that named the target.
    pub triple_argument: Option<Position>,
    /// The `-target-feature` values, in the order in which clang pushes them. Only the last of each is kept.
    pub features: FeatureRequests,
    /// The few features that clang passes after the `-Xclang` arguments.
    pub final_features: Vec<(&'static str, bool, Cause)>,
    /// The steps of a `FeatureMap` that the toolchain worked in, for requests with `Cause::Earlier`.
    pub steps: Vec<Step>,
    /// The requests that a later one cancelled, if a record is kept.
    overridden: Vec<Step>,
    /// The other front-end arguments.
    pub cc1: Args<'a>,
    pub remarks: Vec<Remark>,
}

impl<'a> Job<'a> {
    pub fn new(context: &'a Context<'a>, args: &'a Args<'a>, triple: Given<Triple>, language: Language) -> Job<'a> {
        Job {
            context,
            release: context.release,
            args,
            language,
            role: Role::Host,
            device: None,
            selected_os: triple.value.os(),
            selected_arch: triple.value.arch(),
            triple: triple.value,
            triple_argument: triple.argument,
            features: FeatureRequests::default(),
            final_features: Vec::new(),
            steps: Vec::new(),
            overridden: Vec::new(),
            cc1: Args::with_capacity(12),
            remarks: Vec::new(),
        }
    }

    /// Lets the OS, the family and the shared rules have their say, in clang's order.
    pub fn run(&mut self) -> Result<(), Error> {
        let toolchain = targets::for_triple(&self.triple).and_then(|_| super::for_triple(&self.triple));
        let toolchain = toolchain.map_err(|error| error.at(self.triple_argument))?;
        let deployment = platform::Deployment::of(self)?;
        toolchain.effective_triple(self)?;
        platform::effective_triple(self, deployment)?;

        let toolchain = super::for_triple(&self.triple)?;
        self.features = FeatureRequests::new(targets::for_triple(&self.triple)?.feature_names());
        toolchain.translate(self)?;
        if self.context.record {
            self.overridden = self.features.overridden();
        }
        self.features.keep_last_of_each();
        super::cl::translate(self)?;
        let of_language = self.device.and_then(|device| device.denormals);
        floating_point::translate(self, of_language.or_else(|| toolchain.default_denormals(self)))?;
        platform::translate(self)?;
        self.forward_shared();
        restrictions::check(self)
    }

    /// Appends `-Xclang` arguments, which beat all that the driver decided, and lets the front end add its pass.
    #[inline(always)]
    pub fn finish(mut self, passes: &mut Vec<Pass>) -> Result<(), Error> {
        self.append_passed()?;
        if let Some(usage) = &self.context.usage {
            usage.note(&self);
        }
        let invocation = Invocation {
            role: self.role,
            triple: Given { value: self.triple, argument: self.triple_argument },
            features: &mut self.features,
            final_features: &self.final_features,
            host_features: self.device.and_then(|device| device.host_features),
            args: &self.cc1,
            steps: &self.steps,
            overridden: &self.overridden,
            remarks: self.remarks,
        };
        frontend::resolve(invocation, self.context, passes)
    }

    fn append_passed(&mut self) -> Result<(), Error> {
        let passed = self.args.all(&[opt!("-Xclang")]).filter_map(|arg| Some((arg.value_position?, arg.value())));
        self.cc1.parse(passed, Grammar::Cc1, self.release)?;
        self.pass(opt!("-x"), language::name(self.language), None);
        Ok(())
    }

    fn forward_shared(&mut self) {
        if let Some(unit) = self.args.last(opt!("-mfpmath=")) {
            self.pass(opt!("-mfpmath"), unit.value(), unit.position);
        }
        match self.args.last_of(opt!["-std=", "-ansi"]) {
            Some(arg) if arg.opt == opt!("-std=") => self.forward(opt!("-std=")),
            Some(arg) => self.pass(opt!("-std="), if self.language.is_cxx() { "c++98" } else { "c89" }, arg.position),
            None => {}
        }
        // Clang passes on a single value of `-cl-ext`, and none beside `-cl-std`.
        if let Some(arg) = (!self.args.has(opt!("-cl-std="))).then(|| self.args.last(opt!("-cl-ext="))).flatten() {
            self.pass(arg.opt, arg.values().next().unwrap_or_default(), arg.position);
        }
        // These are for Thumb code, yet every target takes them.
        self.args.claim(opt!["-mrestrict-it", "-mno-restrict-it"]);
        for &opt in opt!["-cl-std=", "-pthread", "-ffreestanding", "-malign-double"] {
            self.forward(opt);
        }
    }

    /// Gives the front end an option with a value.
    pub fn pass(&mut self, opt: Opt, value: impl Into<Cow<'a, str>>, because: Option<Position>) {
        self.pass_text(opt, value.into(), because);
    }

    #[inline(never)]
    fn pass_text(&mut self, opt: Opt, value: Cow<'a, str>, because: Option<Position>) {
        self.cc1.push(Arg::new(opt, value, because));
    }

    /// Gives the front end an option without a value.
    pub fn pass_flag(&mut self, opt: Opt, because: Option<Position>) {
        self.pass(opt, "", because);
    }

    /// Gives the front end the last argument of an option that both programs have.
    #[inline(always)]
    pub fn forward(&mut self, opt: Opt) {
        self.forward_last_of(&[opt]);
    }

    /// Gives the front end the last argument of any of these options, which both programs have.
    #[inline(always)]
    pub fn forward_last_of(&mut self, opts: &[Opt]) {
        if let Some(arg) = self.args.last_of(opts) {
            self.pass(arg.opt, arg.value(), arg.value_position);
        }
    }

    /// Gives the front end the first of a pair such as `-ffoo`, `-fno-foo`, if it comes last.
    #[inline(always)]
    pub fn forward_if_on(&mut self, pair: &[Opt; 2]) {
        if let Some(arg) = self.args.enabling(pair) {
            self.pass_flag(arg.opt, arg.position);
        }
    }

    /// Asks for a feature as the last of a pair such as `-mrelax`, `-mno-relax` says, if either is there.
    #[inline(always)]
    pub fn switch_feature(&mut self, pair: &[Opt; 2], feature: Feature) {
        if let Some(arg) = self.args.last_of(pair) {
            self.features.push(feature, arg.opt == pair[0], arg.cause());
        }
    }

    /// Asks for `+name` for each `-mname` in a group of the option table, and `-name` for each `-mno-name`.
    pub fn request_group(&mut self, group: &str) {
        for arg in self.args.in_group(group) {
            let (name, on) = arg.as_feature();
            self.features.push_named(name, on, arg.cause());
        }
    }

    /// Asks for the feature `PREFIX` + `NAME` for each `-ffixed-NAME` that `is_own` picks.
    pub fn reserve_registers(&mut self, prefix: &str, is_own: impl Fn(&Arg, &str) -> bool) {
        for arg in self.args.iter() {
            if let Some(register) = arg.name().strip_prefix("-ffixed-").filter(|register| is_own(arg, register)) {
                arg.claim();
                self.features.push_named(&[prefix, register].concat(), true, arg.cause());
            }
        }
    }

    /// Whether the last flag about unaligned accesses forbids them, and that flag.
    pub fn strict_alignment(&self) -> Option<(bool, &'a Arg<'a>)> {
        let flags = opt!["-mstrict-align", "-mno-unaligned-access", "-mno-strict-align", "-munaligned-access"];
        self.args.last_of(flags).map(|arg| (flags[..2].contains(&arg.opt), arg))
    }

    /// The error for `native` on a family whose CPUs we cannot detect. On a machine of another
    /// family, clang takes that machine's CPU and then refuses it.
    pub fn foreign_native(&self, arg: &Arg) -> Error {
        if Triple::new(self.context.host.default_triple(), self.release).family() == self.triple.family() {
            return arg.not_modelled("depends on this machine's CPU");
        }
        let message =
            format!("`{}` names this machine's CPU, which cannot run `{}`", arg.text(), self.triple.arch_name());
        arg.error(ErrorKind::UnknownCpu, message)
    }

    /// Refuses split debug information, for a target whose linker may still shorten the code.
    pub fn refuse_split_dwarf(&self) -> Result<(), Error> {
        let last = self.args.last_of(opt!["-gsplit-dwarf", "-gsplit-dwarf=", "-gno-split-dwarf"]);
        let Some(arg) = last.filter(|arg| arg.opt != opt!("-gno-split-dwarf")) else { return Ok(()) };
        let message = format!("`{}` cannot be combined with linker relaxation in clang {}", arg.text(), self.release);
        Err(arg.error(ErrorKind::Conflict, message).with_help("add `-mno-relax`"))
    }

    /// Reports something that clang warns about, in our own words.
    pub fn warn(&mut self, group: WarningGroup, message: impl Into<Cow<'static, str>>, at: Option<Position>) {
        self.remarks.push(Remark::warning(group, message, at));
    }

    /// Warns of something that clang passes over in silence.
    pub fn caution(&mut self, message: impl Into<Cow<'static, str>>, at: Option<Position>) {
        self.remarks.push(Remark::new(Severity::Warning, message, at));
    }

    /// Warns that clang ignores an argument for this target.
    pub fn warn_ignored(&mut self, group: WarningGroup, arg: &Arg) {
        self.warn(group, format!("clang ignores `{}` for the target `{}`", arg.text(), self.triple), arg.position);
    }
}
