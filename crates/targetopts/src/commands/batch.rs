//! `targetopts batch`: one line in, one line out.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::PathBuf;

use driver::{Error, ErrorKind, Line, Release, Resolver};

use crate::options::Answer;
use crate::outcome::{Failure, Outcome, Status, print};
use crate::text::escaped;
use crate::views::{self, View};

const BUFFER: usize = 1 << 16;
/// The limit of one command line. The rest of a longer one is passed over, and never held.
const LONGEST_LINE: usize = 64 << 20;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    answer: Answer,
    /// Shell-quoted command lines, one on each line [default: standard input]
    file: Option<PathBuf>,
}

pub fn run(options: &Options) -> Outcome {
    let path = options.file.as_ref().filter(|path| path.as_os_str() != "-");
    let unreadable = |error: io::Error| {
        let name = path.map_or("standard input".to_owned(), |path| format!("`{}`", path.display()));
        Failure::usage(format!("cannot read {name}: {error}"))
    };
    let source: Box<dyn Read> = match path {
        Some(path) => Box::new(File::open(path).map_err(unreadable)?),
        None => Box::new(io::stdin()),
    };
    let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new();
    let mut input = BufReader::with_capacity(BUFFER, decoder.utf8_passthru(true).strip_bom(true).build(source));

    let Answer { clang, print: view, function_target } = &options.answer;
    let record = view.is_some_and(View::needs_record);
    let resolver = Resolver { function_target: function_target.as_deref(), record, ..clang.resolver()? };
    let (mut bytes, mut out) = (Vec::new(), String::with_capacity(2 * BUFFER));
    loop {
        // All whole lines that have arrived are taken together; failing that, one more is waited for.
        let arrived = input.fill_buf().map_err(unreadable)?;
        let end = memchr::memrchr(b'\n', arrived).map_or(0, |last| last + 1);
        bytes.clear();
        bytes.extend_from_slice(&arrived[..end]);
        input.consume(end);
        if end == 0
            && input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut bytes).map_err(unreadable)? == 0
        {
            return Ok(Status::Answer);
        }
        if bytes.len() > LONGEST_LINE && !bytes.ends_with(b"\n") {
            input.skip_until(b'\n').map_err(unreadable)?;
            let message = format!("the line exceeds the limit of {} MiB", LONGEST_LINE >> 20);
            write_error(&mut out, *view, resolver.release, &Error::new(ErrorKind::Limit, message));
        } else {
            let text = encoding_rs::UTF_8.decode_without_bom_handling(bytes.strip_suffix(b"\n").unwrap_or(&bytes)).0;
            for line in lines(&text) {
                answer(&mut out, *view, &resolver, line);
                if out.len() >= BUFFER {
                    print(&out)?;
                    out.clear();
                }
            }
        }
        // Whoever writes the next line may be waiting for these answers first.
        print(&out)?;
        out.clear();
    }
}

fn read_line(text: &str, resolver: &Resolver) -> Result<Line, Error> {
    let text = text.trim_end_matches('\r');
    let bytes = text.as_bytes();
    if memchr::memchr3(b'"', b'\'', b'\\', bytes).or_else(|| memchr::memchr2(b'#', b'\t', bytes)).is_none() {
        return Line::read_unquoted(text, resolver.host);
    }
    let unbalanced = || Error::new(ErrorKind::Unreadable, "the line ends inside quotes or after a backslash");
    Line::read(&shlex::split(text).ok_or_else(unbalanced)?, resolver.host)
}

fn answer(out: &mut String, explicit: Option<View>, resolver: &Resolver, text: &str) {
    let read = read_line(text, resolver);
    let line = match &read {
        Ok(line) => line,
        Err(error) => return write_error(out, explicit, resolver.release, error),
    };
    let start = out.len();
    let written = resolver
        .resolve(line)
        .and_then(|resolution| views::write(out, View::choose(explicit, &resolution), &resolution));
    if let Err(error) = written {
        out.truncate(start);
        return write_error(out, explicit, resolver.chosen_release(line).unwrap_or(resolver.release), &error);
    }
    if out.len() > start {
        out.pop();
    }
    if let Some(first) = memchr::memchr(b'\n', &out.as_bytes()[start..]) {
        let rest = out.split_off(start + first);
        lines(&rest[1..]).for_each(|line| out.extend(["\\n", line]));
    }
    out.push('\n');
}

/// Splits at `\n`, faster than `str` does.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let (ends, mut start) = (memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]), 0);
    ends.map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
}

fn write_error(out: &mut String, view: Option<View>, release: Option<Release>, error: &Error) {
    if view == Some(View::Json) {
        out.push_str(&views::json::rejection(release.unwrap_or(Release::NEWEST), error));
    } else {
        let kind = if error.is_rejection() { "error: " } else { "error: no answer: " };
        out.extend([kind, &escaped(error.message())]);
        error.help().iter().for_each(|help| out.extend(["; ", &escaped(help)]));
        out.push('\n');
    }
}
