//! One run of the front end: what the driver hands over, or what a `-cc1` line says.

use target_info::{Cause, FeatureRequests, Given, Remark, Step, Triple};

use crate::Role;
use crate::args::{Args, Opt, Shape, opt};

pub(crate) struct Invocation<'a> {
    pub role: Role,
    /// The triple, unless `args` has a `-triple`. The front end normalises it once more.
    pub triple: Given<Triple>,
    /// The driver's `-target-feature` values. Those in `args` come after them.
    pub features: FeatureRequests,
    /// Features that come last of all.
    pub final_features: Vec<(&'static str, bool, Cause)>,
    /// Every other front-end argument.
    pub args: Args<'a>,
    /// How the driver came by features whose cause is `Cause::Earlier`.
    pub steps: Vec<Step>,
    /// The driver's requests that a later one cancelled.
    pub overridden: Vec<Step>,
    pub remarks: Vec<Remark>,
}

/// The words of a `-cc1` line that has the same answer: the arguments that the front end asked for.
pub(crate) fn words(args: &Args, triple: &Triple, features: &FeatureRequests) -> Vec<String> {
    let mut words = vec!["-cc1".to_owned(), "-triple".to_owned(), triple.to_string()];
    let is_rewritten = |opt| [opt!("-triple"), opt!("-target-feature"), Opt::INPUT].contains(&opt);
    for arg in args.iter().filter(|arg| arg.is_claimed() && !is_rewritten(arg.opt)) {
        match arg.opt.row(triple.release()).map(|row| row.shape()) {
            Some(Shape::Separate | Shape::JoinedOrSeparate) => {
                words.extend([arg.name(), arg.value()].map(String::from))
            }
            _ => words.push([arg.name(), arg.value()].concat()),
        }
    }
    for request in features.iter() {
        let sign = if request.on { "+" } else { "-" };
        words.extend(["-target-feature".to_owned(), [sign, features.name(request)].concat()]);
    }
    words
}
