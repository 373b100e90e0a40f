//! `-Werror` and its kin, which turn clang's warnings about the target into rejections.

use smallvec::SmallVec;
use target_info::{Error, ErrorKind, Position, Remark, WarningGroup};

use crate::args::{Arg, Args, opt};
use crate::{Line, Mode};

/// What the line's `-W` options make of one group of warnings.
#[derive(Clone, Copy)]
enum Level<'a> {
    Ignored,
    Warning,
    Error(&'a Arg<'a>),
}

/// Whether the text after `-W` or `-Werror=` names the group, or one that contains it.
fn names(text: &str, group: WarningGroup) -> bool {
    group.name() == Some(text) || (group == WarningGroup::IgnoredAttribute && text == "attributes")
}

/// The argument that makes errors of a group's warnings, if one does.
pub(crate) fn fatal_by<'a>(args: &'a Args, group: WarningGroup) -> Option<&'a Arg<'a>> {
    args.peek(opt!("-W"))?;
    let is_silenced = args.peek(opt!("-w")).is_some();
    let (mut level, mut all_fatal, mut is_exempt) = (Level::Warning, None, false);
    for arg in args.peek_all(opt!["-W", "-Wdeprecated", "-Wno-deprecated"]).filter(|_| !is_silenced) {
        let text = if arg.opt == opt!("-W") { arg.value() } else { &arg.name()["-W".len()..] };
        let (text, on) = text.strip_prefix("no-").map_or((text, true), |text| (text, false));
        let of_errors = text.strip_prefix("error=").is_some_and(|name| names(name, group));
        match (on, level) {
            _ if text == "error" => all_fatal = on.then_some(arg),
            (true, _) if of_errors => level = Level::Error(arg),
            (false, Level::Error(_)) if of_errors => (level, is_exempt) = (Level::Warning, true),
            (false, _) if of_errors => is_exempt = true,
            (true, Level::Ignored) if names(text, group) => level = Level::Warning,
            (false, _) if text == "everything" || names(text, group) => level = Level::Ignored,
            _ => {}
        }
    }
    match level {
        Level::Ignored => None,
        Level::Warning => all_fatal.filter(|_| !is_exempt),
        Level::Error(arg) => Some(arg),
    }
}

/// An option about this group that reaches the front end but not the driver, which sets up its
/// warnings before it looks inside `-Xclang` or `/clang:`, and while `-MT` still takes a value.
fn for_front_end_alone<'a>(args: &'a Args, line: &Line, group: WarningGroup) -> Option<&'a Arg<'a>> {
    let is_hidden = |arg: &&Arg| {
        let Some(Position(index)) = arg.position else { return false };
        let follows_mt = line.mode() == Mode::Cl && index > 0 && line.word(Position(index - 1)) == "-MT";
        arg.opt == opt!("-Xclang") || follows_mt || line.word(Position(index))[1..].starts_with("clang:")
    };
    let is_about_group = |arg: &&Arg| {
        let text = if arg.opt == opt!("-Xclang") { arg.value().strip_prefix("-W") } else { Some(arg.value()) };
        let name = text.map(|text| text.trim_start_matches("no-").trim_start_matches("error="));
        [arg.name(), arg.value()].contains(&"-w") || name.is_some_and(|name| name == "error" || names(name, group))
    };
    args.peek_all(opt!["-W", "-w", "-Xclang"]).filter(is_hidden).find(is_about_group)
}

/// Refuses the line if one of these is a warning of clang's that it makes an error.
pub(crate) fn check<'r>(args: &Args, line: &Line, remarks: impl Iterator<Item = &'r Remark>) -> Result<(), Error> {
    let mut harmless = SmallVec::<[WarningGroup; 8]>::new();
    for (remark, group) in remarks.filter_map(|remark| Some((remark, remark.group?))) {
        if harmless.contains(&group) {
            continue;
        }
        let fatal = fatal_by(args, group);
        let matters = |arg: &&Arg| fatal.is_some() || arg.value().contains("error");
        if let Some(arg) = for_front_end_alone(args, line, group).filter(matters) {
            return Err(arg.not_modelled("decides for the front end alone whether a warning is an error"));
        } else if let Some(arg) = fatal {
            let error = Error::new(ErrorKind::Conflict, remark.message.clone()).at(remark.argument);
            let remedy = group.name().map_or(String::new(), |name| format!(", unless `-Wno-error={name}` follows"));
            return Err(error.with_help(format!("`{}` makes an error of this warning{remedy}", arg.text())));
        }
        harmless.push(group);
    }
    Ok(())
}
