//! The Motorola 68000 series.

use fact_tables::table;

use super::plain::{BARE, Plain, include_feature_macros};

table!(pub f = "m68k/feature-names");
include_feature_macros!("m68k/feature-macros");

pub(crate) const M68K: Plain = Plain { names: &f::NAMES, define: define_feature_macros, ..BARE };
