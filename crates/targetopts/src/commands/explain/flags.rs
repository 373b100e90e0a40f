//! What each flag did, in words.

use std::ops::Range;

use driver::{Error, Line, Position, Resolver};
use explain::{Aspect, Difference, Effect};
use serde::Serialize;

use crate::text::{escaped, labelled, shell_words};

/// A longer flag has its effect on the next line.
const FLAG_COLUMNS: usize = 30;
const MOST_NAMES: usize = 24;

#[derive(Serialize)]
pub struct Flag {
    argument: u32,
    flag: String,
    effect: &'static str,
    /// What it did, a phrase each.
    changes: Vec<String>,
}

/// A flag as the user wrote it.
pub fn words_of(line: &Line, words: &Range<Position>) -> String {
    shell_words((words.start.0..words.end.0).map(|index| line.word(Position(index))))
}

fn list(verb: &str, names: Vec<&str>) -> Option<String> {
    let more =
        names.len().checked_sub(MOST_NAMES + 1).map(|extra| format!(" and {} more", extra + 1)).unwrap_or_default();
    (!names.is_empty()).then(|| format!("{verb} {}{more}", names[..names.len().min(MOST_NAMES)].join(" ")))
}

fn phrases(changes: &[Difference]) -> Vec<String> {
    let phrase = |change: &Difference| match &change.values[1] {
        _ if change.name == "data layout" => "changes the data layout".to_owned(),
        Some(value) => format!("{}: {value}", change.name),
        None => format!("{}: none", change.name),
    };
    // Beside another architecture's defaults, a list of differences would say nothing.
    let arch = |triple: &Option<String>| triple.as_deref().and_then(|triple| triple.get(..3)).map(String::from);
    if let Some(triple) =
        changes.iter().find(|change| change.name == "triple" && arch(&change.values[0]) != arch(&change.values[1]))
    {
        return vec![phrase(triple)];
    }
    let named = |aspects: &[Aspect], value: Option<&str>| {
        let of_aspect = changes
            .iter()
            .filter(|change| aspects.contains(&change.aspect) && (change.is_feature || change.aspect == Aspect::Macro));
        of_aspect
            .filter(|change| value.is_none() || change.values[1].as_deref() == value)
            .map(|change| change.name.as_str())
            .collect()
    };
    let mut phrases: Vec<String> =
        changes.iter().filter(|change| !change.is_feature && change.aspect != Aspect::Macro).map(phrase).collect();
    let hardware = [Aspect::Abi, Aspect::InstructionSet];
    phrases.extend(
        list("turns on", named(&hardware, Some("on")))
            .into_iter()
            .chain(list("turns off", named(&hardware, Some("off")))),
    );
    // The lesser changes are told only of a flag that has no other.
    let lesser = [
        list("turns on", named(&[Aspect::Tuning], Some("on"))),
        list("turns off", named(&[Aspect::Tuning], Some("off"))),
        list("changes only clang's feature string, at", named(&[Aspect::FeatureString], None)),
        list("changes the macros", named(&[Aspect::Macro], None)),
    ];
    if phrases.is_empty() { lesser.into_iter().flatten().take(2).collect() } else { phrases }
}

pub fn explain(resolver: &Resolver, line: &Line) -> Result<Vec<Flag>, Error> {
    let flags = explain::effects(resolver, line)?.into_iter().map(|found| {
        let (effect, changes) = match &found.effect {
            Effect::Changes(changes) => ("changes", phrases(changes)),
            Effect::Passes => ("passes", vec!["decides which passes there are".to_owned()]),
            Effect::Needed => ("needed", vec!["the other flags need it".to_owned()]),
            Effect::OverriddenBy(later) => {
                ("overridden", vec![format!("did nothing: overridden by `{}`", words_of(line, later))])
            }
            Effect::Nothing => ("nothing", Vec::new()),
        };
        Flag { argument: found.words.start.0, flag: words_of(line, &found.words), effect, changes }
    });
    Ok(flags.collect())
}

pub fn text(flags: &[Flag]) -> String {
    let (idle, active): (Vec<&Flag>, Vec<&Flag>) = flags.iter().partition(|flag| flag.changes.is_empty());
    let width =
        active.iter().map(|flag| flag.flag.len()).filter(|&width| width <= FLAG_COLUMNS).max().unwrap_or_default() + 2;
    let mut text = String::new();
    for flag in active {
        let fits = flag.flag.len() <= FLAG_COLUMNS;
        if !fits {
            text.extend([&flag.flag, "\n"]);
        }
        for (index, change) in flag.changes.iter().enumerate() {
            text +=
                &labelled(&format!("{:width$}", if fits && index == 0 { &flag.flag } else { "" }), &escaped(change));
        }
    }
    if !idle.is_empty() {
        text += &labelled(
            "did nothing to the target: ",
            &idle.iter().map(|flag| flag.flag.as_str()).collect::<Vec<_>>().join(" "),
        );
    }
    if text.is_empty() {
        "no flag bears on the target: it is this machine's, with its defaults\n".to_owned()
    } else {
        text
    }
}
