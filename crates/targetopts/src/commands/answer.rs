//! `targetopts [OPTIONS] LINE`: one view of one line.

use std::ffi::OsString;

use driver::{Error, Line, Release, Resolver};

use crate::options::Answer;
use crate::outcome::{Outcome, Status, print};
use crate::report;
use crate::views::{self, View};

pub fn run(options: &Answer, words: &[OsString]) -> Outcome {
    let resolver = Resolver {
        function_target: options.function_target.as_deref(),
        record: options.print.is_some_and(View::needs_record),
        ..options.clang.resolver()?
    };
    let line = match Line::read(words, resolver.host) {
        Ok(line) => line,
        Err(error) => return refuse(&error, options, &resolver, None),
    };
    let mut text = String::with_capacity(4096);
    let answered = resolver.resolve(&line).and_then(|resolution| {
        report::remarks(&resolution, &line);
        views::write(&mut text, View::choose(options.print, &resolution), &resolution)
    });
    match answered {
        Ok(()) => print(&text).map(|()| Status::Answer),
        Err(error) => refuse(&resolver.advise(&line, error), options, &resolver, Some(&line)),
    }
}

fn refuse(error: &Error, options: &Answer, resolver: &Resolver, line: Option<&Line>) -> Outcome {
    report::error(error, line);
    if options.print == Some(View::Json) {
        let release = line.and_then(|line| resolver.chosen_release(line).ok()).unwrap_or(resolver.release);
        print(&views::json::rejection(release.unwrap_or(Release::NEWEST), error))?;
    }
    Ok(Status::of(error))
}
