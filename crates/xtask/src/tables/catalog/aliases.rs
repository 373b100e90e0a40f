//! Builtins that exist to be aliased by a header's functions. Clang's builtin table says little
//! about their features, because the header does the checking.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use fact_tables::{Release, Releases};

use super::x86_headers::all_of;
use crate::builtins::dump::Builtin;
use crate::clang::Clangs;

/// Arm's headers declare more as extensions are added. A builtin needs the first step that has it.
const ARM_STEPS: [(&str, &str, &str); 5] = [
    ("arm_mve.h", "+mve", "armv8.1-m.main,mve"),
    ("arm_mve.h", "+mve.fp", "armv8.1-m.main,mve.fp"),
    ("arm_cde.h", "+cdecp0", ANY_CDE),
    ("arm_cde.h", "+cdecp0+mve", "(cdecp0|cdecp1|cdecp2|cdecp3|cdecp4|cdecp5|cdecp6|cdecp7),armv8.1-m.main,mve"),
    ("arm_cde.h", "+cdecp0+mve.fp", "(cdecp0|cdecp1|cdecp2|cdecp3|cdecp4|cdecp5|cdecp6|cdecp7),armv8.1-m.main,mve.fp"),
];
const ANY_CDE: &str = "cdecp0|cdecp1|cdecp2|cdecp3|cdecp4|cdecp5|cdecp6|cdecp7";

/// RISC-V's vector headers are a pragma, so they cannot be read. This is the least that some function
/// of each group of mnemonics needs, for its instruction and for its element types. The first match counts.
const RISCV_EXTENSIONS: &[(&str, &str)] = &[
    ("nds_vd4dot", "xandesvdot"),
    ("nds_vfncvt nds_vfwcvt", "xandesvbfhcvt"),
    ("nds_vfpmad", "xandesvpackfph,zvfhmin"),
    ("nds_vln", "xandesvsintload"),
    ("sf_mm_e", "xsfmm32a8f"),
    ("sf_mm_f_f_w1", "xsfmm32a32f|xsfmm64a64f"),
    ("sf_mm_f_f_w2", "xsfmm32a16f,(zvfhmin|zvfbfmin)"),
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
    ("vclmul", "zvbc,zve64x"),
    ("vdot4a", "experimental-zvdot4a8i"),
    ("vfirst vfmv_s_x", "zve32x"),
    ("vfncvt_f_f_q vfncvt_sat_f_f_q", "experimental-zvfofp8min"),
    (
        "vfncvt_sat vfncvt_f_f_w_alt vfncvt_f_f_w_rm_alt vfwcvt_f_f_v_alt",
        "experimental-zvfofp8min,(zvfbfmin|experimental-zvfbfa)",
    ),
    ("vfncvt_f_f_w vfwcvt_f_f_v", "zve64d|zvfhmin|experimental-zvfbfa|(experimental-zvfofp8min,zvfbfmin)"),
    ("vfncvt_f_x vfwcvt_x vfwcvt_rtz", "zve32f,(zve64x|zvfh)"),
    ("vfncvtbf16_f_f_w_rm vfwcvtbf16", "zvfbfmin"),
    ("vfncvtbf16", "zvfbfmin|experimental-zvfbfa"),
    ("vfwcvt_f_x", "zve32f"),
    ("vfwmaccbf16", "zvfbfwma"),
    ("vfwred", "zve64d|zvfh"),
    ("vfw vfncvt_rod", "zve64d|zvfh|experimental-zvfbfa"),
    ("vf vmf", "zve32f"),
    ("vghsh vgmul", "zvkg"),
    ("vpair vunzip vzip", "experimental-zvzip"),
    ("vqdot", "experimental-zvqdotq"),
    ("vsext_vf8 vzext_vf8", "zve64x"),
    ("vsha2", "zvknha|zvknhb"),
    ("vsm3", "zvksh"),
    ("vsm4", "zvksed"),
];

/// What differs in older releases: which they are, a part of the above, and what they have in its place.
const RISCV_BEFORE: &[(Releases, &str, &str)] = &[
    (BEFORE_NARROW_FLOATS, "|experimental-zvfbfa", ""),
    (BEFORE_NARROW_FLOATS, "|(experimental-zvfofp8min,zvfbfmin)", ""),
];
const BEFORE_NARROW_FLOATS: Releases = Releases::until(21);
/// The extensions of cryptography were ratified, but their functions not yet.
const EXPERIMENTAL_CRYPTOGRAPHY: Releases = Releases::only(19);

fn riscv_needs(mnemonic: &str, release: Release) -> String {
    let is_match = |starts: &str| starts.split(' ').any(|start| mnemonic.starts_with(start));
    let extension = RISCV_EXTENSIONS.iter().find(|(starts, _)| is_match(starts)).map(|(_, extension)| *extension);
    // Loads and stores have the width of their elements or indices in their name.
    let of_width =
        || [("ei64", "64bit,zve64x"), ("e64", "zve64x")].into_iter().find(|(part, _)| mnemonic.contains(part));
    let needs = extension.or_else(|| Some(of_width()?.1)).unwrap_or_default();
    let older = RISCV_BEFORE.iter().filter(|(releases, ..)| releases.contains(release));
    let needs = older.fold(needs.to_owned(), |needs, (_, part, replacement)| needs.replace(part, replacement));
    let is_cryptography = ["zvk", "zvbb", "zvbc"].iter().any(|start| needs.starts_with(start));
    all_of([&*needs, if is_cryptography && EXPERIMENTAL_CRYPTOGRAPHY.contains(release) { "experimental" } else { "" }])
}

pub fn riscv_header(mnemonic: &str) -> &'static str {
    match mnemonic.split('_').next() {
        Some("sf") => "sifive_vector.h",
        Some("nds") => "andes_vector.h",
        _ => "riscv_vector.h",
    }
}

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
    pub fn header_and_needs(&self, builtin: &Builtin, release: Release) -> Option<(&'static str, String)> {
        if let Some(mnemonic) = builtin.name.strip_prefix("__builtin_rvv_") {
            return Some((riscv_header(mnemonic), all_of([&*builtin.needs, &riscv_needs(mnemonic, release)])));
        }
        self.0.get(&builtin.name).map(|&(header, needs)| (header, needs.to_owned()))
    }
}
