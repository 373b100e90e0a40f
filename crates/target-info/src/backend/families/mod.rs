//! Each backend's tables, and the order in which it reads a CPU, a triple and a feature string.

use super::{About, Backend, Cpu, Kind, Subtarget};
use crate::{Arch, Family, Releases, Triple};

/// Defines `BACKEND` from a folder's tables of features, CPUs and kinds. The family's `f` must be in scope.
macro_rules! backend {
    ($folder:literal, $build:expr) => {
        backend!($folder, "", $build);
    };
    ($folder:literal, $variant:literal, $build:expr) => {
        fact_tables::table!(features = concat!($folder, "/", $variant, "backend-features"));
        fact_tables::table!(cpus = concat!($folder, "/", $variant, "backend-cpus"));
        fact_tables::table!(kinds = concat!($folder, "/backend-kinds"));

        pub static BACKEND: Backend = Backend {
            names: &f::NAMES,
            implications: &features::IMPLICATIONS,
            features: |release| features::rows(release).map(features::Row::feature).collect(),
            cpu: |name, release| {
                let row = cpus::find(name, release)?;
                Some(Cpu { name: row.name(), features: row.features(), tuning: row.tuning() })
            },
            cpus: |release| cpus::rows(release).map(cpus::Row::name).collect(),
            about: |feature| {
                let row = &kinds::ROWS[kinds::ROWS.binary_search_by_key(&feature, kinds::Row::feature).ok()?];
                Some(About { feature, kind: row.kind(), description: row.description(), is_bundle: row.bundle() })
            },
            build: $build,
        };
    };
}

mod aarch64;
mod amdgpu;
mod arm;
mod hexagon;
mod riscv;
mod small;
mod x86;

const BY_TRIPLE: &str = "the backend takes it from the triple";
const HAS_SPIRV: Releases = Releases::since(20);

pub(super) fn for_triple(triple: &Triple) -> Option<&'static Backend> {
    Some(match triple.family() {
        Family::Aarch64 => &aarch64::BACKEND,
        Family::Amdgpu if triple.arch() == Arch::R600 => &small::r600::BACKEND,
        Family::Amdgpu => &amdgpu::BACKEND,
        Family::Arm => &arm::BACKEND,
        Family::Avr => &small::avr::BACKEND,
        Family::Bpf => &small::bpf::BACKEND,
        Family::Hexagon => &hexagon::BACKEND,
        Family::Lanai => &small::FEATURELESS,
        Family::Loongarch => &small::loongarch::BACKEND,
        Family::Mips => &small::mips::BACKEND,
        Family::Msp430 => &small::msp430::BACKEND,
        Family::Nvptx => &small::nvptx::BACKEND,
        Family::Powerpc => &small::powerpc::BACKEND,
        Family::Riscv => &riscv::BACKEND,
        Family::Sparc => &small::sparc::BACKEND,
        Family::Spirv if matches!(triple.arch(), Arch::Spir | Arch::Spir64) => return None,
        Family::Spirv if HAS_SPIRV.contains(triple.release()) => &small::FEATURELESS,
        Family::Systemz => &small::systemz::BACKEND,
        Family::Ve => &small::ve::BACKEND,
        Family::Wasm => &small::wasm::BACKEND,
        Family::X86 => &x86::BACKEND,
        Family::Xcore => &small::FEATURELESS,
        _ => return None,
    })
}
