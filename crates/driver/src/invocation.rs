//! One run of the front end: what the driver hands over, or what a `-cc1` line says.

use target_info::{Cause, FeatureRequests, Given, Remark, Step, Triple};

use crate::Role;
use crate::args::{Args, Opt, Shape, opt};

pub(crate) struct Invocation<'a> {
    pub role: Role,
    /// The triple, unless `args` has a `-triple`. The front end normalises it once more.
    pub triple: Given<Triple>,
    /// The driver's `-target-feature` values. Those in `args` come after them.
    pub features: &'a mut FeatureRequests,
    /// Features that come last of all.
    pub final_features: &'a [(&'static str, bool, Cause)],
    /// The driver's `-aux-target-feature` values. Those in `args` come after them.
    pub host_features: Option<&'a FeatureRequests>,
    /// Every other front-end argument.
    pub args: &'a Args<'a>,
    /// How the driver came by features whose cause is `Cause::Earlier`.
    pub steps: &'a [Step],
    /// The driver's requests that a later one cancelled.
    pub overridden: &'a [Step],
    pub remarks: Vec<Remark>,
}

/// The words of a `-cc1` line that has the same answer: the arguments that the front end asked for.
pub(crate) fn words(
    args: &Args,
    triple: &Triple,
    features: &FeatureRequests,
    host_features: Option<&FeatureRequests>,
) -> Vec<String> {
    let mut words = vec!["-cc1".to_owned(), "-triple".to_owned(), triple.to_string()];
    host_features.into_iter().for_each(|features| push_requests(&mut words, "-aux-target-feature", features));
    let is_rewritten = |opt| [opt!("-triple"), opt!("-target-feature"), Opt::INPUT].contains(&opt);
    for arg in args.iter().filter(|arg| arg.is_claimed() && !is_rewritten(arg.opt)) {
        match arg.opt.row(triple.release()).map(|row| row.shape()) {
            Some(Shape::Separate | Shape::JoinedOrSeparate) => {
                words.extend([arg.name(), arg.value()].map(String::from))
            }
            _ => words.push([arg.name(), arg.value()].concat()),
        }
    }
    push_requests(&mut words, "-target-feature", features);
    words
}

fn push_requests(words: &mut Vec<String>, option: &str, features: &FeatureRequests) {
    for request in features.iter() {
        let sign = if request.on { "+" } else { "-" };
        words.extend([option.to_owned(), [sign, features.name(request)].concat()]);
    }
}
