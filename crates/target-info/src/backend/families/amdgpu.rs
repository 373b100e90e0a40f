//! The backend of AMD GPUs since GCN.

use super::*;
use crate::Cause;
use crate::targets::amdgpu::Processor;
use crate::targets::amdgpu::f;

backend!("amdgpu", build);

const HAS_DEFAULT_WAVE: Releases = Releases::since(20);
const HAS_DEFAULT_GENERATION: Releases = Releases::since(22);
const SETTLES_TWO_WAVES: Releases = Releases::since(22);

/// The generations whose default wavefront has 32 lanes.
const NARROW_GENERATIONS: [crate::Feature; 4] = [f::GFX10, f::GFX11, f::GFX12, f::GFX13];

fn build(subtarget: &mut Subtarget) {
    let release = subtarget.release();
    subtarget.start_from_cpu_or(Processor::of_backend(subtarget.triple).map_or("", Processor::name));
    subtarget.apply_written();

    if subtarget.features.on().is_empty() && HAS_DEFAULT_GENERATION.contains(release) {
        subtarget.complete(f::SOUTHERN_ISLANDS, "the backend assumes the oldest generation when nothing is on");
    }
    match (subtarget.has(f::WAVEFRONTSIZE32), subtarget.has(f::WAVEFRONTSIZE64)) {
        (false, false) if HAS_DEFAULT_WAVE.contains(release) => {
            let is_narrow = NARROW_GENERATIONS.into_iter().any(|generation| subtarget.has(generation));
            let wave = if is_narrow { f::WAVEFRONTSIZE32 } else { f::WAVEFRONTSIZE64 };
            subtarget.complete(wave, "it is the generation's default wavefront size");
        }
        (true, true) if SETTLES_TWO_WAVES.contains(release) => {
            let reason = "of two wavefront sizes the backend keeps 64";
            let permissive = !subtarget.has(f::ASSEMBLER_PERMISSIVE_WAVESIZE);
            subtarget.features.set(f::ASSEMBLER_PERMISSIVE_WAVESIZE, permissive, Cause::Rule(reason, None));
            subtarget.features.set(f::WAVEFRONTSIZE32, false, Cause::Rule(reason, None));
        }
        _ => {}
    }
}
