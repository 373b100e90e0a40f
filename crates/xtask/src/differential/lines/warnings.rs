//! Another family's line, with options that make errors of clang's warnings.

use super::Draw;

/// Warnings that have nothing to do with the target, or that an installation would end.
const OTHER_GROUPS: &str = "-Wno-deprecated-ofast -Wno-dxil-validation -Wno-missing-sysroot -Wno-overriding-complex-range -Wno-unknown-warning-option";
/// Clang warns of these for the sake of the language, the linker or a missing library, and not in a group of their own.
const OTHER_CAUSES: &[&str] = &[
    "-fapple-kext",
    "-fopenacc",
    "-fuse-ld=",
    "object-size",
    "--rtlib",
    "ieeelongdouble",
    "/std:",
    "/TC",
    "/TP",
    "/Za",
    "-no-pthread",
];
const NOT_MODELLED: &[&str] = &["-Xopenmp-target", "-host-only", "-MT"];
const GROUPS: &str = "unused-command-line-argument option-ignored invalid-command-line-argument deprecated";

pub fn line(draw: &Draw) {
    super::any_family(draw);
    if draw.has_any(OTHER_CAUSES) || draw.has_any(NOT_MODELLED) {
        return;
    }
    draw.add("-Werror");
    draw.up_to(2, || match draw.below(8) {
        0 => draw.word("-w -Wno-error -Wno-everything -Qunused-arguments -Werror").to_owned(),
        _ => [draw.word("-W -Wno- -Werror= -Wno-error="), draw.word(GROUPS)].concat(),
    });
    draw.add(OTHER_GROUPS);
}
