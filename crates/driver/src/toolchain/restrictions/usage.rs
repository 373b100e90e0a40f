//! Target flags that every target accepts, but only some use. Clang warns of an unused one, which
//! matters here only where the line makes that warning an error.

use std::cell::Cell;
use std::collections::BTreeSet;

use fact_tables::table;
use target_info::{Release, Remark, Triple, WarningGroup};

use super::coverage::Place;
use crate::args::{Arg, Args, Opt, OptSet, Treatment, opt, options_of};
use crate::toolchain::{Job, offload};
use crate::{Line, warnings};

table!(users = "restrictions/users");

static IN_TABLE: OptSet = options_of!(users);

/// Whether these are used depends on the rest of the line. Our toolchains ask for them just where clang's do.
const USED_IF_CLAIMED: &[Opt] = opt![
    "--cuda-feature=",
    "--gpu-use-aux-triple-only",
    "--no-offload-arch=",
    "--offload-arch=",
    "-cl-ext=",
    "-fcuda-short-ptr",
    "-fgpu-default-stream=",
    "-fgpu-flush-denormals-to-zero",
    "-fno-cuda-short-ptr",
    "-fno-gpu-flush-denormals-to-zero",
    "-maix-shared-lib-tls-model-opt",
    "-maix-small-local-dynamic-tls",
    "-maix-small-local-exec-tls",
    "-mcf-branch-label-scheme=",
    "-mios-simulator-version-min=",
    "-mios-version-min=",
    "-mmacos-version-min=",
    "-mtargetos=",
    "-mtvos-simulator-version-min=",
    "-mtvos-version-min=",
    "-mwatchos-simulator-version-min=",
    "-mwatchos-version-min=",
    "-mzos-target=",
    "/arch:",
];

/// What has become of an argument.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Use {
    NotYet,
    Used,
    /// We cannot tell.
    Doubtful,
    /// Clang reports it as unused, though it has had its effect.
    Overlooked,
}

/// The [`Use`] of each word of the line.
pub(crate) struct Usage(Vec<Cell<Use>>);

impl Usage {
    /// `None` unless an unused argument would be an error.
    pub fn new(args: &Args, line: &Line) -> Option<Usage> {
        let is_fatal = warnings::fatal_by(args, WarningGroup::UnusedArgument).is_some()
            && line.compiler().brand.approximated().is_none();
        (is_fatal && args.peek(opt!("-Qunused-arguments")).is_none())
            .then(|| Usage(vec![Cell::new(Use::NotYet); line.words().len()]))
    }

    fn of_word(&self, arg: &Arg) -> Option<&Cell<Use>> {
        self.0.get(arg.value_position?.0 as usize)
    }

    /// Takes note of the arguments that a pass uses, those from inside wrappers included.
    pub fn note(&self, job: &Job) {
        job.args.iter().filter(|arg| is_used_by(job, arg)).for_each(|arg| self.set(arg, Use::Used));
    }

    /// The same for a host that has no pass, and of which clang works out only the CPU and the features.
    pub fn note_description(&self, job: &Job) {
        let cpu = job.cc1.peek(opt!("-target-cpu")).and_then(|cpu| cpu.position);
        let causes: BTreeSet<_> = job.features.iter().map(|request| request.cause.argument()).chain([cpu]).collect();
        for arg in job.args.iter().filter(|arg| arg.is_claimed() && is_used_by(job, arg)) {
            self.set(arg, if causes.contains(&arg.value_position) { Use::Used } else { Use::Doubtful });
        }
    }

    pub fn set(&self, arg: &Arg, state: Use) {
        self.of_word(arg).into_iter().for_each(|word| word.set(state));
    }

    /// The warning for the first of the line's target flags that no pass has used.
    pub fn first_unused(&self, args: &Args, triple: &Triple) -> Option<Remark> {
        let arg = self.first_left(args, Use::NotYet, triple.release())?;
        let message = format!("`{}` has no use on this line for `{triple}`", arg.text());
        Some(Remark::warning(WarningGroup::UnusedArgument, message, arg.position))
    }

    /// The first of the line's target flags that has come no further than this state.
    pub fn first_left<'a>(&self, args: &'a Args, state: Use, release: Release) -> Option<&'a Arg<'a>> {
        let is_judged = |arg: &Arg| match arg.opt {
            opt if USED_IF_CLAIMED.contains(&opt) || offload::WRAPPERS.contains(&opt) => !arg.is_claimed(),
            opt => IN_TABLE.contains(opt) && users::find(arg.name(), release).is_some(),
        };
        let is_left = |arg: &Arg| match self.of_word(arg).map(Cell::get) {
            Some(Use::Overlooked) => state == Use::NotYet,
            own => own == Some(state) && is_judged(arg),
        };
        args.with_tolerance().find(|&(arg, is_tolerated)| !is_tolerated && is_left(arg)).map(|(arg, _)| arg)
    }
}

fn is_used_by(job: &Job, arg: &Arg) -> bool {
    if !IN_TABLE.contains(arg.opt) {
        let needs_claim = USED_IF_CLAIMED.contains(&arg.opt) || arg.treatment() == Some(Treatment::TargetSpecific);
        return arg.is_claimed() || !needs_claim;
    }
    // CUDA and HIP have an option of their own for this.
    let is_replaced =
        arg.opt == opt!("-cl-denorms-are-zero") && job.device.is_some_and(|side| side.denormals.is_some());
    let (place, mut rows) = (Place::of_job(job), users::named(arg.name()));
    !is_replaced && rows.any(|row| row.holds_in(job.release) && place.is_among(row.architectures(), row.systems()))
}
