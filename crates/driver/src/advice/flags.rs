//! The flags of a line that could bear on its target.

use std::ops::Range;

use target_info::{Error, Position, Release};

use crate::args::{Arg, Opt, Shape, opt, options};
use crate::resolver::{grammar, parse};
use crate::{Line, Resolver};

/// The option table's groups for search paths, macros, dependency files, warnings and debugging.
fn is_about_something_else(arg: &Arg) -> bool {
    let groups = ["I", "I-i", "i", "clang-i", "M", "Preprocessor", "W", "W-with-value", "d", "g", "gN", "action"];
    groups.contains(&arg.group()) || [Opt::INPUT, opt!("-o"), opt!("-###"), opt!("--driver-mode=")].contains(&arg.opt)
}

fn takes_next_word(name: &str, release: Release) -> bool {
    options::named(name)
        .any(|row| row.holds_in(release) && matches!(row.shape(), Shape::Separate | Shape::JoinedOrSeparate))
}

impl Resolver<'_> {
    /// The words of each flag that could bear on the target, in order.
    /// `-Xclang -target-feature -Xclang +avx` is one flag.
    pub fn target_flags(&self, line: &Line) -> Result<Vec<Range<Position>>, Error> {
        let release = self.chosen_release(line)?.unwrap_or(Release::NEWEST);
        let args = parse(line, grammar(line)?, release)?;
        let (mut flags, mut awaits_value): (Vec<Range<Position>>, _) = (Vec::new(), false);
        for arg in args.iter().filter(|arg| !is_about_something_else(arg) && arg.opt != opt!("/clang:")) {
            let (Some(start), Some(Position(last))) = (arg.position, arg.value_position) else { continue };
            let is_passed = arg.opt == opt!("-Xclang");
            match flags.last_mut() {
                Some(flag) if awaits_value && is_passed => (flag.end, awaits_value) = (Position(last + 1), false),
                _ => {
                    flags.push(start..Position(last + 1));
                    awaits_value = is_passed && takes_next_word(arg.value(), release);
                }
            }
        }
        flags.sort_by_key(|flag| flag.start);
        Ok(flags)
    }
}
