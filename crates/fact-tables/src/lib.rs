//! Facts about clang are kept as TSV tables. This crate turns them into static arrays at build time
//! ([`build`]) and holds the few types that those arrays are made of.
//!
//! # The table format
//!
//! Lines that start with `#` are comments. The first other line names the columns as `name:type`.
//!
//! | Type | Cell | Accessor returns |
//! | --- | --- | --- |
//! | `key` | Text that the table is indexed by. First column only; rows with one key are adjacent. | `&'static str` |
//! | `text` | Any text. | `&'static str`; `NAME_is(text)` compares it faster |
//! | `releases` | `19-23`, or `19,21-22`. | [`Releases`] |
//! | `feature`, `feature?` | A feature's name. | [`Feature`], `Option<Feature>` |
//! | `features` | Names, separated by spaces. | `&'static` [`FeatureSet`] |
//! | `implies` | Like `features`: what the feature in the first column turns on. | The same; adds `IMPLICATIONS` |
//! | `bool` | `yes`, or nothing. | `bool` |
//! | `u8`, `u16`, `u32`, `u64`, `i32` | A number; nothing is 0. | That type |
//! | `Name`, `Name?` | A variant of the enum `Name`, in kebab case. | `Name`, `Option<Name>` |
//!
//! `table!(pub cpus = "x86/cpus")` includes `data/x86/cpus.tsv` as a module with `Row`, `ROWS`,
//! `rows(release)` and, given a key, `find(key, release)` and `named(key)`.
//!
//! A folder's features are all those that its tables name. `table!(pub f = "x86/feature-names")`
//! includes a constant for each (`f::SSE4_2`) and their [`FeatureNames`] as `f::NAMES`.
//!
//! No array holds a pointer per row: each would cost a relocation at every start of the program.

pub mod build;
mod by_release;
mod features;
mod index;
mod release;

pub use by_release::FeaturesByRelease;
pub use features::{Feature, FeatureNames, FeatureSet, Implications};
pub use index::{Index, Text, hash};
pub use release::{Release, Releases, UnknownRelease};

/// Includes a table that [`build::compile_tables`] generated, as a module.
#[macro_export]
macro_rules! table {
    ($(#[$attribute:meta])* $visibility:vis $module:ident = $path:expr) => {
        $(#[$attribute])*
        #[allow(dead_code, missing_docs, unused_imports)]
        $visibility mod $module {
            use super::*;
            include!(concat!(env!("OUT_DIR"), "/", $path, ".rs"));
        }
    };
}
