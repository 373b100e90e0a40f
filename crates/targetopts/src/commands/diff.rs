//! `targetopts diff`.

use std::ffi::OsString;

use driver::{Line, Pass, Release, Resolution, Resolver};
use explain::{Aspect, Difference, Effect, FlagEffect};
use serde::Serialize;
use target_info::Cause;

use super::explain::words_of;
use crate::options::{Clang, Format};
use crate::outcome::{Failure, Outcome, Status, print};
use crate::text::{escaped, labelled, shell_word};
use crate::views::{self, json};

#[derive(clap::Args)]
#[command(
    override_usage = "targetopts diff [OPTIONS] -- LINE -- LINE\n       targetopts diff --clang=A,B [OPTIONS] -- LINE"
)]
pub struct Options {
    /// The clang release, or one for each side
    #[arg(long = "clang", value_name = "N[,N]", value_delimiter = ',')]
    releases: Vec<Release>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// One line, or two with `--` between them
    #[arg(last = true, value_name = "LINE")]
    words: Vec<OsString>,
}

struct Side {
    line: Line,
    resolution: Resolution,
    /// The flags that the other side lacks, with what they did.
    own_flags: Vec<FlagEffect>,
}

#[derive(Serialize)]
struct Row {
    pass: Option<String>,
    aspect: &'static str,
    name: String,
    first: Option<String>,
    second: Option<String>,
    cause: Option<String>,
    #[serde(skip)]
    is_name_only: bool,
}

pub fn run(options: &Options) -> Outcome {
    let lines = match options.words.iter().position(|word| word == "--") {
        Some(middle) => [&options.words[..middle], &options.words[middle + 1..]],
        None if options.releases.len() == 2 => [&options.words[..]; 2],
        None => {
            return Err(Failure::usage("give two lines, `-- LINE -- LINE`, or two releases, `--clang=19,23 -- LINE`"));
        }
    };
    if options.releases.len() > 2 {
        return Err(Failure::usage("`--clang` takes one release or two"));
    }
    let releases = [options.releases.first(), options.releases.last()];
    let side = |index: usize| {
        let resolver = Resolver { record: true, ..Clang { release: releases[index].copied() }.resolver()? };
        let (line, resolution) = super::resolve(&resolver, lines[index])?;
        let mut own_flags =
            if lines[0] == lines[1] { Vec::new() } else { explain::effects(&resolver, &line).unwrap_or_default() };
        own_flags.retain(|flag| {
            (flag.words.start.0..flag.words.end.0)
                .any(|at| !lines[1 - index].iter().any(|word| word == line.word(driver::Position(at))))
        });
        Ok::<_, Failure>(Side { line, resolution, own_flags })
    };
    let rows = rows(&[side(0)?, side(1)?]);
    print(&match options.format {
        Format::Text => text(&rows),
        Format::Json => json::line(&serde_json::json!({"equal": rows.is_empty(), "differences": rows})),
    })?;
    Ok(Status::found_if(!rows.is_empty()))
}

/// Pairs passes for the same processor first, and then the others of one role in their order.
fn pair(sides: &[Side; 2]) -> Vec<[Option<&Pass>; 2]> {
    let [first, second] = sides.each_ref().map(|side| &side.resolution.passes);
    let mut pairs: Vec<[Option<&Pass>; 2]> = first.iter().map(|pass| [Some(pass), None]).collect();
    let mut unpaired: Vec<&Pass> = second.iter().collect();
    let tests: [fn(&Pass, &Pass) -> bool; 2] =
        [|a, b| a.role == b.role && a.target.cpu == b.target.cpu, |a, b| a.role == b.role];
    for is_alike in tests {
        for (pass, [_, other]) in first.iter().zip(&mut pairs).filter(|(_, pair)| pair[1].is_none()) {
            let found =
                unpaired.iter().position(|candidate| is_alike(pass, candidate) || first.len() + second.len() == 2);
            *other = found.map(|index| unpaired.remove(index));
        }
    }
    pairs.into_iter().chain(unpaired.into_iter().map(|pass| [None, Some(pass)])).collect()
}

fn rows(sides: &[Side; 2]) -> Vec<Row> {
    let (pairs, mut rows) = (pair(sides), Vec::new());
    for passes in &pairs {
        let [Some(first), Some(second)] = *passes else {
            let [first, second] = passes.map(|pass| pass.map(views::label));
            rows.push(Row {
                pass: None,
                aspect: "passes",
                name: "pass".into(),
                first,
                second,
                cause: None,
                is_name_only: false,
            });
            continue;
        };
        rows.extend(explain::differences([&first.target, &second.target]).into_iter().map(|difference| {
            let cause = cause(&difference, sides, [first, second]);
            let Difference { aspect, name, is_feature, values: [before, after] } = difference;
            let is_name_only = is_feature || (aspect == Aspect::Macro && before.is_some() != after.is_some());
            let pass = (pairs.len() > 1).then(|| views::label(second));
            Row { pass, aspect: aspect.name(), name, first: before, second: after, cause, is_name_only }
        }));
    }
    rows
}

fn cause(difference: &Difference, sides: &[Side; 2], passes: [&Pass; 2]) -> Option<String> {
    // Macros follow from all the rest, which has its causes already.
    if difference.aspect == Aspect::Macro {
        return None;
    }
    let changes_it = |flag: &&FlagEffect| match &flag.effect {
        Effect::Changes(changes) => changes.iter().any(|change| change.name == difference.name),
        _ => false,
    };
    let of_flag = |side: &Side| side.own_flags.iter().rfind(changes_it).map(|flag| words_of(&side.line, &flag.words));
    let releases = sides.each_ref().map(|side| side.resolution.release);
    let in_release = |index: usize| {
        if releases[0] == releases[1] { String::new() } else { format!(" in clang {}", releases[index]) }
    };
    let of_feature = |index: usize| {
        let feature = passes[index].target.features.names().find(&difference.name).filter(|_| difference.is_feature)?;
        let text = match explain::why(passes[index], feature)?.reason?.cause {
            Cause::Preset(name, None) => format!("the default, {name}"),
            Cause::Rule(rule, None) => rule.to_owned(),
            cause => shell_word(sides[index].line.word(cause.argument()?)).into_owned(),
        };
        Some(text + &in_release(index))
    };
    let is_on = |index: &usize| difference.values[*index].as_deref() == Some("on");
    let fallback = || {
        if releases[0] == releases[1] { "the target's default".to_owned() } else { format!("changed{}", in_release(1)) }
    };
    let of_flags = of_flag(&sides[1]).or_else(|| of_flag(&sides[0]).map(|flag| format!("without {flag}")));
    Some(
        of_flags
            .or_else(|| [1, 0].into_iter().filter(is_on).chain([1, 0]).find_map(of_feature))
            .unwrap_or_else(fallback),
    )
}

fn sign(row: &Row) -> &'static str {
    match (row.first.as_deref(), row.second.as_deref()) {
        (_, Some("off")) | (Some(_), None) if row.first.as_deref() != Some("off") => "-",
        (Some("off"), None) => "~",
        _ => "+",
    }
}

fn text(rows: &[Row]) -> String {
    let mut text = String::new();
    for section in rows.chunk_by(|a, b| (&a.pass, a.aspect) == (&b.pass, b.aspect)) {
        text += &format!(
            "{}{}:\n",
            section[0].aspect,
            section[0].pass.as_ref().map(|pass| format!(" ({pass})")).unwrap_or_default()
        );
        let because = |row: &Row| row.cause.as_ref().map(|cause| format!("  ({cause})")).unwrap_or_default();
        let (mut names, valued): (Vec<&Row>, Vec<&Row>) = section.iter().partition(|row| row.is_name_only);
        for row in valued {
            let [first, second] = [&row.first, &row.second].map(|value| value.as_deref().unwrap_or("none"));
            text += &labelled(
                &format!("  {}: ", escaped(&row.name)),
                &escaped(&format!("{first} -> {second}{}", because(row))),
            );
        }
        names.sort_by_key(|row| (sign(row), &row.cause));
        for alike in names.chunk_by(|a, b| (sign(a), &a.cause) == (sign(b), &b.cause)) {
            let listed: Vec<&str> = alike.iter().map(|row| row.name.as_str()).collect();
            let label =
                if sign(alike[0]) == "~" { "  no longer `-`: ".to_owned() } else { format!("  {} ", sign(alike[0])) };
            text += &labelled(&label, &escaped(&(listed.join(" ") + &because(alike[0]))));
        }
    }
    if text.is_empty() { "the two resolve alike\n".to_owned() } else { text }
}
