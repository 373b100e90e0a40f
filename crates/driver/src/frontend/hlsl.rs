//! The front end's options for HLSL.

use target_info::{Error, HlslOptions, Position, Release};

use crate::args::{Args, opt};

/// The version that plain `-std=hlsl` behaves as.
const OLDEST_VERSION: u16 = 2015;

pub(super) fn options(args: &Args, release: Release) -> Result<HlslOptions, Error> {
    let position = |opt| args.last(opt).map(|arg| arg.position.unwrap_or(Position(0)));
    let mut options = HlslOptions {
        version: None,
        native_half: position(opt!("-fnative-half-type")),
        native_int16: position(opt!("-fnative-int16-type")),
    };
    // Unlike other standards, this one decides whether the target may have 16-bit types.
    if let Some(arg) = args.last(opt!("-std=")) {
        let standards = arg.opt.row(release).map_or("", |row| row.choices()).split(' ');
        let standards = standards.filter(|name| name.starts_with("hlsl"));
        if !standards.clone().any(|name| name == arg.value()) {
            return Err(arg.invalid_value(standards));
        }
        let year = &arg.value()["hlsl".len()..];
        options.version = if year.is_empty() { Some(OLDEST_VERSION) } else { year.parse().ok() };
    }
    Ok(options)
}
