//! Target options that the driver takes everywhere, but warns of as unused on some targets.

use anyhow::Result;

use super::coverage::{self, Pair};
use super::options::{Trial, known, parts, sift};
use super::{Driver, Table};

/// An option as it is tried, and those that clang asks for along with it. They all go on one line.
const TRIALS: &[Trial] = &[
    ("-cl-denorms-are-zero", ""),
    ("-fno-aapcs-bitfield-width", "-faapcs-bitfield-load -faapcs-bitfield-width"),
    ("-fno-stack-protector", "-fstack-protector -fstack-protector-all -fstack-protector-strong"),
    ("-fno-zvector", ""),
    ("-masm=att", ""),
    ("-mcode-object-version=5", ""),
    ("-mfentry", ""),
    ("-mfpxx", ""),
    ("-mno-3dnow", "-m3dnow -m3dnowa -mno-3dnowa"),
    ("-mno-amdgpu-precise-memory-op", "-mamdgpu-precise-memory-op"),
    ("-mamdgpu-ieee", "-mno-amdgpu-ieee"),
    ("-mno-backchain", "-mbackchain"),
    ("-mno-branch-likely", "-mbranch-likely"),
    ("-mcumode", "-mno-cumode"),
    ("-mno-execute-only", "-mexecute-only"),
    ("-mno-fmv", ""),
    ("-mno-global-merge", "-mglobal-merge"),
    ("-mno-implicit-float", "-mimplicit-float"),
    ("-mno-lsx", "-mlasx -mlsx -mno-lasx"),
    ("-mno-lvi-cfi", "-mlvi-cfi -mlvi-hardening -mno-lvi-hardening"),
    ("-mno-memops", "-mcabac -mmemops -mno-nvj -mno-nvs -mno-packets -mnvj -mnvs -mpackets"),
    ("-mno-odd-spreg", "-modd-spreg"),
    ("-mno-packed-stack", "-mpacked-stack"),
    ("-mno-red-zone", "-mred-zone"),
    ("-mno-relax", "-mrelax"),
    ("-mno-relax-pic-calls", "-mrelax-pic-calls"),
    ("-mno-retpoline", "-mretpoline"),
    ("-mno-seses", "-mseses"),
    ("-mno-skip-rax-setup", "-mskip-rax-setup"),
    ("-mno-sramecc", "-msramecc"),
    ("-mno-tgsplit", "-mtgsplit"),
    ("-mno-tls-direct-seg-refs", "-mtls-direct-seg-refs"),
    ("-mno-unsafe-fp-atomics", "-munsafe-fp-atomics"),
    ("-mno-wavefrontsize64", "-mwavefrontsize64"),
    ("-mno-xnack", "-mxnack"),
    ("-mnop-mcount", "-mrecord-mcount"),
    ("-msign-return-address=none", ""),
    ("-msoft-float", ""),
    ("-msse4.2", ""),
    ("-mthumb", ""),
    ("-mtune=generic", ""),
];

pub fn table() -> Table {
    Table::new(
        "driver/data/restrictions/users.tsv",
        "Options that the driver uses only for these architectures on these systems, and elsewhere warns of.",
        "option:key architectures:features systems:features",
    )
}

pub fn add_rows(driver: &Driver, pairs: &[Pair], table: &mut Table) -> Result<()> {
    let trials = known(driver, &pairs[0], TRIALS)?;
    let answers = sift(driver, pairs, &trials)?;
    for (trial, siblings) in trials {
        // An option that was refused has at least been looked at.
        let is_used = answers.iter().map(|(_, answer)| !answer.unused.iter().any(|unused| unused == trial));
        for [architectures, systems] in coverage::rows(pairs.iter().copied().zip(is_used)) {
            for option in siblings.split_whitespace().chain([parts(trial).0]) {
                table.add(driver.release, &[option, &architectures, &systems]);
            }
        }
    }
    Ok(())
}
