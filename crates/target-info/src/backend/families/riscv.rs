//! The RISC-V backend.

use super::*;
use crate::FeatureSet;
use crate::targets::riscv::f;

backend!("riscv", build);

const COMPLETES_COMPRESSED: Releases = Releases::since(23);

const PARTS_OF_ZCE: FeatureSet = FeatureSet::of(&[f::ZCA, f::ZCB, f::ZCMP, f::ZCMT]);

fn build(subtarget: &mut Subtarget) {
    let generic = if subtarget.triple.is_64_bit() { "generic-rv64" } else { "generic-rv32" };
    subtarget.start_from(if subtarget.is_generic() { generic } else { subtarget.cpu });
    subtarget.apply_written();
    if COMPLETES_COMPRESSED.contains(subtarget.release()) {
        complete_compressed(subtarget);
    }
}

/// What C and Zce consist of depends on the other extensions, so no table of implications holds it.
fn complete_compressed(subtarget: &mut Subtarget) {
    // Capability loads and stores take the encodings of the widest compressed float ones.
    let (is_64_bit, has_capabilities) = (subtarget.has(f::_64BIT), subtarget.has(f::EXPERIMENTAL_Y));
    let wants_zcd = subtarget.has(f::D) && !(has_capabilities && is_64_bit);
    let wants_zcf = subtarget.has(f::F) && !has_capabilities && !is_64_bit;
    if wants_zcd && subtarget.has(f::C) {
        subtarget.complete(f::ZCD, "C and D together bring it");
    }
    if wants_zcf && (subtarget.has(f::C) || subtarget.has(f::ZCE)) {
        subtarget.complete(f::ZCF, "F with C or Zce brings it on RV32");
    }
    let has_floats = !wants_zcf || subtarget.has(f::ZCF);
    if subtarget.has(f::ZCA) && has_floats && (!wants_zcd || subtarget.has(f::ZCD)) {
        subtarget.complete(f::C, "all of its parts are on");
    }
    if subtarget.features.on().contains_all(&PARTS_OF_ZCE) && has_floats {
        subtarget.complete(f::ZCE, "all of its parts are on");
    }
}
