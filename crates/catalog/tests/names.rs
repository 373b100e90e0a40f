//! Builtins and intrinsics: their look-up, their signatures, and the links between them.

use catalog::{Builtin, Caller, Family, Form, Intrinsic, Mismatch, ValueType, Variant};
use fact_tables::Release;

fn types(text: &str) -> Vec<ValueType> {
    text.split_whitespace().map(|name| name.parse().unwrap()).collect()
}

fn mangled(name: &str, given: &str) -> Result<String, String> {
    let intrinsic = Intrinsic::named(name).last().unwrap();
    let instance = intrinsic.signature.instantiate(&types(given)).map_err(|mismatch| mismatch.to_string())?;
    Ok(format!("{}{}{}", intrinsic.name, instance.suffix, instance.signature))
}

#[test]
fn every_name_is_found_with_one_meaning_per_family_and_form() {
    for builtin in Builtin::all() {
        // The first and last endings stand for those between them.
        for name in builtin.names().take(1).chain(builtin.names().last()).map(|name| name.to_string()) {
            let release = builtin.releases().iter().next().unwrap();
            let is_same = |other: &Builtin| (other.family(), other.form()) == (builtin.family(), builtin.form());
            let found = Builtin::named(&name).filter(|other| is_same(other) && other.releases().contains(release));
            assert_eq!(found.map(Builtin::expression).collect::<Vec<_>>(), [builtin.expression()], "{name}");
        }
    }
    for name in ["", "_", "__builtin_sve_svadd", "__builtin_sve_svadd_", "_mm256_add"] {
        assert_eq!(Builtin::named(name).count(), 0, "{name}");
    }
}

#[test]
fn every_link_leads_to_a_name_of_the_same_release() {
    for builtin in Builtin::all() {
        let Some(name) = builtin.becomes() else { continue };
        for release in builtin.releases().iter() {
            let exists = match builtin.form() {
                Form::Function => Builtin::named(name).any(|other| other.releases().contains(release)),
                _ => [name, Intrinsic::demangle(name).map_or(name, |(base, _)| base)]
                    .into_iter()
                    .flat_map(Intrinsic::named)
                    .any(|other| other.releases.contains(release)),
            };
            assert!(exists, "{name} in {release}");
        }
    }
}

#[test]
fn obstacles_are_named_in_order() {
    let obstacle = |name, family, variant, on: &[&str]| {
        let builtin = Builtin::named(name).find(|builtin| builtin.releases().contains(Release::NEWEST)).unwrap();
        let has = |feature: &str| on.contains(&feature);
        let caller =
            Caller { family: Some(family), variant, microsoft_extensions: false, special_type: None, has: &has };
        builtin.obstacle(&caller).map_or(String::new(), |obstacle| obstacle.to_string())
    };
    assert_eq!(obstacle("__builtin_ia32_crc32di", Family::Arm, Variant::Bits32, &[]), "is for x86");
    assert_eq!(obstacle("__builtin_ia32_crc32di", Family::X86, Variant::Bits32, &[]), "is for 64-bit targets");
    assert_eq!(obstacle("__builtin_ia32_crc32di", Family::X86, Variant::Bits64, &[]), "needs crc32");
    assert_eq!(obstacle("__builtin_ia32_crc32di", Family::X86, Variant::Bits64, &["crc32"]), "");
    assert_eq!(obstacle("__builtin_divde", Family::Powerpc, Variant::Bits32, &["extdiv"]), "is for 64-bit targets");
    assert_eq!(
        obstacle("__builtin_ppc_maxfe", Family::Powerpc, Variant::Bits64, &[]),
        "needs IBM's format of long double"
    );
    assert_eq!(obstacle("__builtin_r600_read_tgid_x", Family::Amdgpu, Variant::Amdgcn, &[]), "is for r600 targets");
    assert_eq!(obstacle("_umul128", Family::X86, Variant::Bits64, &[]), "needs Microsoft's extensions");
    assert_eq!(
        obstacle("__builtin_arm_mve_vaddq_f32", Family::Arm, Variant::Bits32, &["armv8.1-m.main", "mve"]),
        "needs mve.fp"
    );
    assert_eq!(obstacle("__builtin_rvv_vaesdf_vv", Family::Riscv, Variant::Bits64, &["zve32x"]), "needs zvkned");
}

#[test]
fn all_of_amdil_is_found_by_both_names_and_held_to_its_classes() {
    let amdil: Vec<Intrinsic> = Intrinsic::all().filter(Intrinsic::is_retired).collect();
    assert_eq!(amdil.len(), 88);
    assert_eq!(amdil.iter().filter(|intrinsic| intrinsic.memory() == "none").count(), 79);
    for intrinsic in amdil {
        let builtin = intrinsic.builtins().next().unwrap();
        for name in [builtin, &intrinsic.name] {
            assert_eq!(Intrinsic::named(name).map(|found| found.name).collect::<Vec<_>>(), [&*intrinsic.name]);
        }
        let is_float: Vec<bool> =
            intrinsic.signature.overloads().map(|class| class.to_string().contains("float")).collect();
        let choose = |flipped: usize| -> Vec<&str> {
            let name = |(slot, &is_float): (usize, &bool)| if is_float != (slot == flipped) { "v4f32" } else { "i32" };
            is_float.iter().enumerate().map(name).collect()
        };
        let fitting = choose(usize::MAX);
        let expected = [&[&*intrinsic.name][..], &fitting].concat().join(".") + "(";
        assert!(mangled(builtin, &fitting.join(" ")).unwrap().starts_with(&expected), "{builtin}");
        for wrong in 0..is_float.len() {
            let refusal = intrinsic.signature.instantiate(&types(&choose(wrong).join(" ")));
            assert!(matches!(refusal, Err(Mismatch::Class { slot, .. }) if slot == wrong), "{builtin}");
        }
        assert!(mangled(builtin, "f32 f32 i32 i32").is_err(), "{builtin}");
    }
}

#[test]
fn overloads_resolve_to_their_names_in_ir() {
    let cases = [
        ("__amdil_mad", "v4f32", "llvm.AMDIL.mad.v4f32(v4f32, v4f32, v4f32) -> v4f32"),
        ("__amdil_ldexp", "f64 f32 i32", "llvm.AMDIL.ldexp.f64.f32.i32(f32, i32) -> f64"),
        ("__amdil_frexp", "", "llvm.AMDIL.frexp.f64(f64) -> v2i64"),
        ("llvm.amdgcn.fdot2", "", "llvm.amdgcn.fdot2(v2f16, v2f16, f32, i1) -> f32"),
        ("llvm.sadd.with.overflow", "v2i8", "llvm.sadd.with.overflow.v2i8(v2i8, v2i8) -> {v2i8, v2i1}"),
        ("llvm.aarch64.sve.sdot", "nxv4i32", "llvm.aarch64.sve.sdot.nxv4i32(nxv4i32, nxv16i8, nxv16i8) -> nxv4i32"),
        ("llvm.memcpy", "p0 p3 i64", "llvm.memcpy.p0.p3.i64(p0, p3, i64, i1) -> void"),
    ];
    for (name, given, expected) in cases {
        assert_eq!(mangled(name, given).as_deref(), Ok(expected));
    }
    assert_eq!(mangled("__amdil_mad", "i32"), Err("T0 must be a float or a vector of floats, not i32".into()));
    assert_eq!(Intrinsic::demangle("llvm.amdgcn.rcp.f32"), Some(("llvm.amdgcn.rcp", types("f32"))));
    assert_eq!(Intrinsic::demangle("llvm.amdgcn.fdot2.f32"), None);
}

#[test]
fn every_signature_has_an_overload() {
    let candidates = types("nxv16i32 nxv16f32 nxv16p0 i32 f32 p0");
    for intrinsic in Intrinsic::all() {
        let mut chosen = vec![0; intrinsic.signature.overloads().count()];
        loop {
            let given: Vec<ValueType> = chosen.iter().map(|&choice| candidates[choice]).collect();
            match intrinsic.signature.instantiate(&given) {
                Ok(_) => break,
                Err(Mismatch::Class { slot, .. }) if chosen[slot] + 1 < candidates.len() => chosen[slot] += 1,
                // Sixteen lanes cannot be shared among three, five, six or seven.
                Err(Mismatch::Derived(term)) if term.starts_with("part") => break,
                Err(mismatch) => panic!("{}: {mismatch}", intrinsic.name),
            }
        }
    }
}
