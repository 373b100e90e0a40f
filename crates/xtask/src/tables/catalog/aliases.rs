//! Builtins that exist to be aliased by a header's functions. Clang's builtin table says little
//! about their features, because the header does the checking.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use fact_tables::Release;

use crate::builtins::dump::Builtin;
use crate::clang::Clangs;

/// Arm's headers declare more as extensions are added. A builtin needs the first step that has it.
const ARM_STEPS: [(&str, &str, &str); 5] = [
    ("arm_mve.h", "+mve", "mve"),
    ("arm_mve.h", "+mve.fp", "mve.fp"),
    ("arm_cde.h", "+cdecp0", ANY_CDE),
    ("arm_cde.h", "+cdecp0+mve", "(cdecp0|cdecp1|cdecp2|cdecp3|cdecp4|cdecp5|cdecp6|cdecp7),mve"),
    ("arm_cde.h", "+cdecp0+mve.fp", "(cdecp0|cdecp1|cdecp2|cdecp3|cdecp4|cdecp5|cdecp6|cdecp7),mve.fp"),
];
const ANY_CDE: &str = "cdecp0|cdecp1|cdecp2|cdecp3|cdecp4|cdecp5|cdecp6|cdecp7";

/// RISC-V's vector headers are a pragma, so they cannot be read. These are the extensions that
/// define each group of mnemonics; the first match counts.
const RISCV_EXTENSIONS: &[(&str, &str)] = &[
    ("nds_vd4dot", "xandesvdot"),
    ("nds_vfncvt nds_vfwcvt", "xandesvbfhcvt"),
    ("nds_vfpmad", "xandesvpackfph"),
    ("nds_vln", "xandesvsintload"),
    ("sf_mm_e", "xsfmm32a8f"),
    ("sf_mm_f_f_w1", "xsfmm32a32f|xsfmm64a64f"),
    ("sf_mm_f_f_w2", "xsfmm32a16f"),
    ("sf_mm_", "xsfmm32a8i"),
    ("sf_vc_", "xsfvcp"),
    ("sf_vfexp_", "xsfvfbfexp16e|xsfvfexp16e|xsfvfexp32e"),
    ("sf_vfexpa", "xsfvfexpa"),
    ("sf_vfnrclip", "xsfvfnrclipxfqf"),
    ("sf_vfwmacc", "xsfvfwmaccqqq"),
    ("sf_vqmacc_2 sf_vqmaccsu_2 sf_vqmaccu_2 sf_vqmaccus_2", "xsfvqmaccdod"),
    ("sf_vqmacc", "xsfvqmaccqoq"),
    ("sf_", "xsfmmbase"),
    ("vabd vabs vwabda", "experimental-zvabd"),
    ("vaes", "zvkned"),
    ("vandn vbrev8 vrev8 vrol vror", "zvkb"),
    ("vbrev vclz vcpop_v vctz vwsll", "zvbb"),
    ("vclmul", "zvbc"),
    ("vdot4a", "experimental-zvdot4a8i"),
    ("vfirst", "zve32x"),
    ("vfncvt_f_f_q vfncvt_sat", "experimental-zvfofp8min"),
    ("vfncvtbf16 vfwcvtbf16", "zvfbfmin|experimental-zvfofp8min"),
    ("vfwmaccbf16", "zvfbfwma"),
    ("vf vmf", "zve32f"),
    ("vghsh vgmul", "zvkg"),
    ("vpair vunzip vzip", "experimental-zvzip"),
    ("vqdot", "experimental-zvqdotq"),
    ("vsha2", "zvknha|zvknhb"),
    ("vsm3", "zvksh"),
    ("vsm4", "zvksed"),
];

/// For each builtin that an Arm header uses: the header, and what it wants before it does so.
pub struct Aliases(BTreeMap<String, (&'static str, &'static str)>);

impl Aliases {
    pub fn read(clangs: &Clangs, release: Release) -> Result<Aliases> {
        let mut aliases = BTreeMap::new();
        for (header, extensions, needs) in ARM_STEPS {
            let source = clangs.source(&format!("#include <{header}>\n"), "c")?;
            let march = format!("-march=armv8.1-m.main{extensions}");
            let flags = ["--target=arm-none-eabihf", &march, "-ffreestanding", "-E", "-P", "-dD", &source];
            let output = clangs.run(release, &flags)?;
            ensure!(output.accepted(), "clang {release} cannot read {header}: {}", output.stderr);
            for (start, _) in output.stdout.match_indices("__builtin_arm_") {
                let name = output.stdout[start..].split([')', '(']).next().unwrap_or_default();
                aliases.entry(name.to_owned()).or_insert((header, needs));
            }
        }
        Ok(Aliases(aliases))
    }

    /// `None` for a builtin that is meant to be called by its own name.
    pub fn header_and_needs(&self, builtin: &Builtin) -> Option<(&'static str, String)> {
        if let Some(mnemonic) = builtin.name.strip_prefix("__builtin_rvv_") {
            let header = match mnemonic.split('_').next() {
                Some("sf") => "sifive_vector.h",
                Some("nds") => "andes_vector.h",
                _ => "riscv_vector.h",
            };
            let is_match = |starts: &str| starts.split(' ').any(|start| mnemonic.starts_with(start));
            let extension = RISCV_EXTENSIONS.iter().find(|(starts, _)| is_match(starts));
            let needs = extension.map_or(&*builtin.needs, |(_, extension)| extension);
            return Some((header, super::x86_headers::all_of([&*builtin.needs, needs])));
        }
        // The polymorphic spellings are aliases of the plain ones, and no header names them.
        let unnamed = [("__builtin_arm_mve_", &ARM_STEPS[0]), ("__builtin_arm_cde_", &ARM_STEPS[2])];
        let (_, (header, _, needs)) = unnamed.into_iter().find(|(prefix, _)| builtin.name.starts_with(prefix))?;
        let (header, needs) = self.0.get(&builtin.name).copied().unwrap_or((header, needs));
        Some((header, needs.to_owned()))
    }
}
