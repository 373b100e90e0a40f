//! One generator of random command lines per family.

mod aarch64;
mod amdgpu;
mod arm;
mod common;
mod hexagon;
mod loongarch;
mod mips;
mod nvptx;
mod offload;
mod plain;
mod powerpc;
mod riscv;
mod shaders;
mod sparc;
mod systemz;
mod toolchains;
mod triples;
mod warnings;
mod wasm;
mod x86;

use answers::Line;
use anyhow::Result;
use clap::builder::PossibleValuesParser;
use fact_tables::Release;
use fastrand::Rng;

pub use super::draw::Draw;

#[rustfmt::skip]
const FAMILIES: &[Family] = &[
    Family("aarch64", aarch64::line),
    Family("powerpc", powerpc::line),
    Family("arm", arm::line),
    Family("shaders", shaders::line),
    Family("common", common::line),
    Family("triples", triples::line),
    Family("amdgpu", amdgpu::driver_line),
    Family("amdgpu-cc1", amdgpu::frontend_line),
    Family("nvptx", nvptx::line),
    Family("offload", offload::line),
    Family("mips", mips::line),
    Family("systemz", systemz::line),
    Family("sparc", sparc::line),
    Family("hexagon", hexagon::line),
    Family("plain", plain::line),
    Family("riscv", riscv::line),
    Family("wasm", wasm::line),
    Family("loongarch", loongarch::line),
    Family("clang-cl", x86::cl_line),
    Family("x86", x86::line),
    Family("crossed", common::crossed_line),
    Family("toolchains", toolchains::line),
    Family("warnings", warnings::line),
];

/// Draws the line of one of the families that do not build on others. Shaders have a grammar of their own,
/// and `toolchains` is about triples that nobody builds for.
fn any_family(draw: &Draw) {
    let others: Vec<_> = FAMILIES
        .iter()
        .filter(|family| !matches!(family.0, "crossed" | "shaders" | "toolchains" | "warnings"))
        .collect();
    draw.pick(&others).1(draw);
}

/// A name, and the function that draws one line.
pub struct Family(pub &'static str, fn(&Draw));

impl Family {
    pub fn name_parser() -> PossibleValuesParser {
        PossibleValuesParser::new(FAMILIES.iter().map(|family| family.0))
    }

    /// The families with these names, or all of them if there is no name.
    pub fn chosen(names: &[String]) -> impl Iterator<Item = &'static Family> {
        FAMILIES.iter().filter(|family| names.is_empty() || names.iter().any(|name| name == family.0))
    }

    /// An endless run of lines that takes the releases in turn.
    pub fn lines(&self, seed: u64, releases: &[Release]) -> impl Iterator<Item = Result<Line>> {
        let mut seeds = Rng::with_seed(seed);
        releases.iter().cycle().map(move |&release| {
            let draw = Draw::new(release, seeds.u64(..));
            self.1(&draw);
            draw.finish()
        })
    }
}
