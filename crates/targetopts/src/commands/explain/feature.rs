//! Why one feature is on or off, in words.

use annotate_snippets::{Group, Level};
use driver::{Error, Line, Pass, Resolution, Resolver};
use explain::{Link, Reason};
use serde::Serialize;
use target_info::{Cause, Feature, FeatureNames};

use crate::excerpt::{self, Mark};
use crate::report::{message, rendered};
use crate::text::shell_words;
use crate::views;

const MOST_CPUS: usize = 8;

#[derive(Serialize)]
pub struct Explanation {
    /// Which pass it is, if there are several.
    pass: Option<String>,
    feature: &'static str,
    on: bool,
    kind: Option<&'static str>,
    description: Option<&'static str>,
    cause: Option<Origin>,
    overrode: Option<Origin>,
    /// Its sign in clang's feature string.
    listed: Option<char>,
    decided_by: &'static str,
    /// The flags that would turn it on.
    enable_with: Option<Vec<String>>,
    /// The CPUs that have it, if no flag turns it on.
    cpus: Vec<&'static str>,
}

/// A reason, spelled out.
#[derive(Serialize)]
struct Origin {
    argument: Option<u32>,
    word: Option<String>,
    /// From the feature that the cause names to the one in question.
    chain: Vec<&'static str>,
    #[serde(skip)]
    label: String,
    because: Vec<String>,
}

impl Origin {
    fn new(reason: &Reason, on: bool, names: &FeatureNames, line: &Line) -> Origin {
        let (first, state) = (names.name(reason.first), if on { "on" } else { "off" });
        let has = if on { "has" } else { "lacks" };
        let (label, sentence) = match reason.cause {
            Cause::Preset(name, Some(_)) => (format!("{name} {has} {first}"), None),
            Cause::Preset(name, None) => {
                (String::new(), Some(format!("the default for this target, {name}, {has} {first}")))
            }
            Cause::Rule(rule, _) if reason.links.is_empty() => (format!("turns it {state}"), Some(rule.to_owned())),
            Cause::Rule(rule, _) => (format!("turns {state} {first}"), Some(format!("{first} is {state}: {rule}"))),
            _ => (format!("turns {state} {first}"), None),
        };
        let (mut because, mut chain) = (Vec::from_iter(sentence), vec![first]);
        let is_implication = |link: &Link| matches!(link, Link::Implication(_));
        for run in reason.links.chunk_by(|a, b| is_implication(a) && is_implication(b)) {
            let start = chain.len() - 1;
            chain
                .extend(run.iter().map(|(Link::Implication(feature) | Link::Companion(feature))| names.name(*feature)));
            let way = &chain[start..];
            because.push(match (run[0], on) {
                (Link::Companion(_), _) => format!("clang turns {state} {} along with {}", way[1], way[0]),
                (_, true) => format!("{} implies {}", way[0], way[1..].join(" -> ")),
                (_, false) => {
                    let needed: Vec<&str> = way.iter().rev().copied().collect();
                    format!("{} needs {}", needed[0], needed[1..].join(" -> "))
                }
            });
        }
        let argument = reason.cause.argument();
        Origin {
            argument: argument.map(|at| at.0),
            word: argument.map(|at| line.word(at).to_owned()),
            chain,
            label,
            because,
        }
    }

    fn mark(&self, is_primary: bool) -> Option<Mark> {
        let label = if is_primary { self.label.clone() } else { format!("{} (overridden)", self.label) };
        Some(Mark { position: driver::Position(self.argument?), label, is_primary })
    }
}

fn explain_pass(
    resolver: &Resolver,
    line: &Line,
    (index, pass): (usize, &Pass),
    feature: Feature,
) -> Option<Explanation> {
    let (target, why) = (&pass.target, explain::why(pass, feature)?);
    let names = target.features.names();
    let about = target.backend().ok().and_then(|backend| backend.about(feature));
    let enable_with = if why.on { None } else { resolver.flags_to_enable(line, index, feature) };
    let needs_cpu = !why.on && enable_with.is_none();
    Some(Explanation {
        pass: None,
        feature: names.name(feature),
        on: why.on,
        kind: about.map(|about| about.kind.name()),
        description: about.map(|about| about.description).filter(|text| !text.is_empty()),
        cause: why.reason.map(|reason| Origin::new(&reason, why.on, names, line)),
        overrode: why.overrode.map(|reason| Origin::new(&reason, !why.on, names, line)),
        listed: why.listed.map(|on| if on { '+' } else { '-' }),
        decided_by: if why.by_backend { "backend" } else { "clang" },
        enable_with,
        cpus: if needs_cpu { explain::cpus_with(target, &feature.into()).unwrap_or_default() } else { Vec::new() },
    })
}

/// One explanation for each pass whose target has a feature of this name.
pub fn explain(
    resolver: &Resolver,
    line: &Line,
    resolution: &Resolution,
    name: &str,
) -> Result<Vec<Explanation>, Error> {
    let (mut explanations, mut unknown) = (Vec::new(), None);
    for (index, pass) in resolution.passes.iter().enumerate() {
        match explain::find_feature(&pass.target, name) {
            Ok(feature) => {
                let label = (resolution.passes.len() > 1).then(|| views::label(pass));
                let found = explain_pass(resolver, line, (index, pass), feature);
                explanations.extend(found.map(|found| Explanation { pass: label, ..found }));
            }
            Err(error) => {
                unknown = unknown.filter(|kept: &Error| kept.help().len() > error.help().len()).or(Some(error))
            }
        }
    }
    unknown.filter(|_| explanations.is_empty()).map_or(Ok(explanations), Err)
}

impl Explanation {
    fn notes(&self) -> Vec<String> {
        let mut notes = self.cause.as_ref().map_or_else(
            || vec!["no flag asks for it, and it does not come with the CPU or the target".to_owned()],
            |cause| cause.because.clone(),
        );
        if let Some(earlier) =
            self.overrode.as_ref().filter(|earlier| earlier.argument.is_none() || earlier.chain.len() > 1)
        {
            notes.push(format!("it had been {}: {}", if self.on { "off" } else { "on" }, earlier.because.join("; ")));
        }
        match (self.decided_by, self.on, self.listed) {
            ("backend", true, None) => {
                notes.push("clang's feature string leaves it out, but the backend uses it".to_owned())
            }
            ("backend", true, Some('-')) | ("backend", false, Some('+')) => {
                notes.push("clang's feature string says the opposite, but the backend has the last word".to_owned());
            }
            _ => {}
        }
        notes
    }

    fn help(&self) -> Option<String> {
        match (&self.enable_with, self.cpus.len()) {
            (Some(flags), _) => Some(format!("add `{}` to turn it on", shell_words(flags))),
            (None, 0) => None,
            (None, count) => {
                let more = if count > MOST_CPUS { format!(" and {} more", count - MOST_CPUS) } else { String::new() };
                Some(format!("it takes another CPU: {}{more}", self.cpus[..count.min(MOST_CPUS)].join(", ")))
            }
        }
    }

    pub fn text(&self, line: &Line) -> String {
        let description = self.description.map(|text| format!(" ({text})")).unwrap_or_default();
        let pass = self.pass.as_ref().map(|label| format!("{label}: ")).unwrap_or_default();
        let title = format!("{pass}{} is {}{description}", self.feature, if self.on { "on" } else { "off" });
        let marks = [(&self.cause, true), (&self.overrode, false)].into_iter();
        let marks = marks.filter_map(|(origin, is_primary)| origin.as_ref()?.mark(is_primary)).collect();
        let group = Group::with_title(Level::NOTE.no_name().primary_title(title));
        let group = excerpt::draw(group, line, marks)
            .elements(self.notes().iter().map(|note| Level::NOTE.message(message(note))));
        rendered(group.elements(self.help().map(|help| Level::HELP.message(message(&help)))))
    }
}
