//! Target flags that every target accepts, but only some use. Clang warns of an unused one, which
//! matters here only where the line makes that warning an error.

use std::cell::Cell;

use fact_tables::table;
use target_info::{Remark, Triple, WarningGroup};

use super::coverage::Place;
use crate::args::{Arg, Args, Opt, OptSet, opt, options_of};
use crate::toolchain::{Job, offload};
use crate::{Line, warnings};

table!(users = "restrictions/users");

static IN_TABLE: OptSet = options_of!(users);

/// Whether these are used depends on the rest of the line. Our toolchains ask for them just where clang's do.
const USED_IF_CLAIMED: &[Opt] = opt![
    "--cuda-feature=",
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

/// For each word of the line, whether a pass has used it.
pub(crate) struct Usage(Vec<Cell<bool>>);

impl Usage {
    /// `None` unless an unused argument would be an error.
    pub fn new(args: &Args, line: &Line) -> Option<Usage> {
        let is_fatal = warnings::fatal_by(args, WarningGroup::UnusedArgument).is_some()
            && line.compiler().brand.approximated().is_none();
        (is_fatal && args.peek(opt!("-Qunused-arguments")).is_none())
            .then(|| Usage(vec![Cell::new(false); line.words().len()]))
    }

    fn of_word(&self, arg: &Arg) -> Option<&Cell<bool>> {
        self.0.get(arg.value_position?.0 as usize)
    }

    /// Takes note of the arguments that a pass uses, those from inside wrappers included.
    pub fn note(&self, job: &Job) {
        for arg in job.args.iter() {
            // CUDA and HIP have an option of their own for this.
            let is_replaced =
                arg.opt == opt!("-cl-denorms-are-zero") && job.device.is_some_and(|side| side.denormals.is_some());
            let is_used = if IN_TABLE.contains(arg.opt) {
                let (place, mut rows) = (Place::of_job(job), users::named(arg.name()));
                !is_replaced
                    && rows.any(|row| row.holds_in(job.release) && place.is_among(row.architectures(), row.systems()))
            } else {
                arg.is_claimed() || !USED_IF_CLAIMED.contains(&arg.opt)
            };
            self.of_word(arg).into_iter().for_each(|used| used.set(used.get() || is_used));
        }
    }

    /// The warning for the first of the line's target flags that no pass has used.
    pub fn first_unused(&self, args: &Args, triple: &Triple) -> Option<Remark> {
        let is_judged = |arg: &Arg| match arg.opt {
            opt if USED_IF_CLAIMED.contains(&opt) => !arg.is_claimed(),
            opt if offload::WRAPPERS.contains(&opt) => opt != opt!("-Xarch_host"),
            opt => IN_TABLE.contains(opt) && users::find(arg.name(), triple.release()).is_some(),
        };
        let is_unused = |arg: &Arg| is_judged(arg) && self.of_word(arg).is_some_and(|used| !used.get());
        let (arg, _) = args.with_tolerance().find(|&(arg, is_tolerated)| !is_tolerated && is_unused(arg))?;
        let message = format!("`{}` has no use on this line for `{triple}`", arg.text());
        Some(Remark::warning(WarningGroup::UnusedArgument, message, arg.position))
    }
}
