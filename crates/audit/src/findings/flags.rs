//! Findings that one line shows alone: `rejected`, `host-dependent` and `overridden`.

use super::{Fault, Findings};
use crate::Kind;
use crate::build::Files;
use crate::compilation::{Compilation, Flag, Outcome, Rejection};

/// Flags of which only the last counts. A name that ends in `=` stands for each of its values.
const RIVALS: &[&[&str]] = &[
    &["--target=", "-target="],
    &["-m16", "-m32", "-mx32", "-m64"],
    &["-mabi="],
    &["-march="],
    &["-mbig-endian", "-mlittle-endian"],
    &["-mcmodel="],
    &["-mcpu="],
    &["-mfloat-abi=", "-mhard-float", "-msoft-float"],
    &["-mfpmath="],
    &["-mfpu="],
    &["-mmcu="],
    &["-mthumb", "-marm", "-mno-thumb"],
    &["-mtune="],
    &["/arch=", "-arch="],
];

pub(super) fn check<'a>(compilation: &Compilation, files: &'a Files, found: &mut Findings<'a, '_>) {
    let mut add = |fault| found.add(fault, compilation, files);
    if let Outcome::Rejected(rejection) = &compilation.outcome {
        add(rejected(compilation, rejection));
    }
    compilation.native_flags.iter().map(host_dependent).for_each(&mut add);
    // A front-end line repeats what the driver made of another entry.
    if !compilation.passes().is_empty() && compilation.line.words().all(|word| word != "-cc1") {
        let flags: Vec<&Flag> = compilation.machine_flags().collect();
        for (index, flag) in flags.iter().enumerate() {
            let later = &flags[index + 1..];
            let winner = rival(compilation, flag, later).or_else(|| opposite(compilation, flag, later));
            winner.map(|winner| overridden(flag, winner)).into_iter().for_each(&mut add);
        }
    }
}

fn rejected(compilation: &Compilation, Rejection { flag, error }: &Rejection) -> Fault {
    let what = flag.as_ref().map_or("the line".to_owned(), |flag| format!("`{flag}`"));
    let message = format!("clang {} rejects {what}: {error}", compilation.setting.release());
    let advice: String = error.help().iter().map(|help| format!(" ({help})")).collect();
    Fault {
        kind: Kind::Rejected,
        scope: message.clone(),
        flag: flag.clone(),
        message,
        consequence: "these files do not compile",
        fix: format!("correct or remove {what}{advice}"),
    }
}

fn host_dependent(flag: &Flag) -> Fault {
    let only_tunes = flag.parts().0.contains("tune");
    Fault {
        kind: Kind::HostDependent,
        scope: String::new(),
        flag: Some(flag.text.clone()),
        message: format!("`{}` stands for whatever machine runs the build", flag.text),
        consequence: match only_tunes {
            true => "the objects differ from one build machine to the next",
            false => "the program may crash on any other machine, and the objects are not reproducible",
        },
        fix: "name the oldest processor that the program must run on".to_owned(),
    }
}

fn overridden(flag: &Flag, winner: &Flag) -> Fault {
    Fault {
        kind: Kind::Overridden,
        scope: winner.text.clone(),
        flag: Some(flag.text.clone()),
        message: format!("`{}` is cancelled by the later `{}`", flag.text, winner.text),
        consequence: "the files are not built as the first flag asks",
        fix: "remove the one that is not meant".to_owned(),
    }
}

/// The set of rivals that a flag is in, and what it chooses.
fn choice(flag: &Flag) -> Option<(usize, &str)> {
    let (name, value) = flag.parts();
    let is_it = |rival: &&str| if value.is_some() { rival.strip_suffix('=') == Some(name) } else { *rival == name };
    let chosen = match name {
        // Apple's `-arch` adds a pass.
        "-arch" if flag.names_the_target() => return None,
        "-mhard-float" => "hard",
        "-msoft-float" => "soft",
        "-mno-thumb" => "-marm",
        _ => value.unwrap_or(name),
    };
    Some((RIVALS.iter().position(|rivals| rivals.iter().any(is_it))?, chosen))
}

/// The last flag that chooses the same thing otherwise, if the line is really no different without this one.
fn rival<'f>(compilation: &Compilation, flag: &Flag, later: &[&'f Flag]) -> Option<&'f Flag> {
    let (set, chosen) = choice(flag)?;
    let winner = later.iter().rfind(|other| choice(other).is_some_and(|(other, _)| other == set))?;
    let (target, without) = (&compilation.passes()[0].target, compilation.target_of(&compilation.without([flag]), 0)?);
    let is_idle = target.features.on() == without.features.on() && target.types == without.types;
    (is_idle && choice(winner)?.1 != chosen).then_some(winner)
}

/// For `-mNAME` or `-mno-NAME`, the later flag that leaves the feature the other way.
fn opposite<'f>(compilation: &Compilation, flag: &Flag, later: &[&'f Flag]) -> Option<&'f Flag> {
    let name = flag.bare().strip_prefix("-m")?;
    let (name, wanted) = name.strip_prefix("no-").map_or((name, true), |name| (name, false));
    let mut passes = compilation.passes().iter().map(|pass| &pass.target).enumerate();
    let (pass, target, feature) =
        passes.find_map(|(pass, target)| Some((pass, target, target.features.names().find(name)?)))?;
    if target.features.get(feature) != Some(!wanted) {
        return None;
    }
    let holds_before = |&index: &usize| {
        let shorter = compilation.without(later[index..].iter().copied().filter(|flag| !flag.names_the_target()));
        compilation.target_of(&shorter, pass).is_some_and(|target| target.features.get(feature) == Some(wanted))
    };
    (0..later.len()).rfind(holds_before).map(|index| later[index])
}
