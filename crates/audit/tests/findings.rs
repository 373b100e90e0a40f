//! Each finding is planted in a database, next to near misses that must stay quiet.

use audit::{Build, Options, Pattern};
use serde_json::json;

const X86: &str = "clang --target=x86_64-linux-gnu";
const M4: &str = "arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb";
const M4_HARD: &str = "-mfloat-abi=hard -mfpu=fpv4-sp-d16";
const QUIET: [&str; 0] = [];

/// Each finding as `kind flag: files`, for pairs of a file and its command.
fn audit(entries: &[(&str, String)], options: &Options) -> Vec<String> {
    let entry = |(file, command): &(&str, String)| json!({"directory": "/src", "file": file, "command": format!("{command} -o {file}.o -c {file}")});
    let database = entries.iter().map(entry).collect::<serde_json::Value>().to_string();
    let build = Build::read(database.as_bytes(), options).unwrap();
    let report = build.audit(options).unwrap();
    assert!(report.unchecked.is_empty(), "{:?}", report.unchecked);
    let describe = |found: &audit::Finding| {
        format!("{} {}: {}", found.kind.name(), found.flag.as_deref().unwrap_or("-"), found.files.join(" "))
    };
    report.findings.iter().map(describe).collect()
}

/// Three files with the usual flags, and `odd.c` with others.
fn one_of_four(compiler: &str, usual: &str, odd: &str) -> Vec<(&'static str, String)> {
    let files = [("a.c", usual), ("b.c", usual), ("odd.c", odd), ("c.c", usual)];
    files.map(|(file, flags)| (file, format!("{compiler} {flags}"))).into()
}

fn odd(compiler: &str, usual: &str, odd: &str) -> Vec<String> {
    audit(&one_of_four(compiler, usual, odd), &Options::default())
}

fn alone(compiler: &str, flags: &str) -> Vec<String> {
    audit(&[("a.c", format!("{compiler} {flags}"))], &Options::default())
}

fn baseline(flags: &str) -> Options {
    Options { baseline: Some(flags.into()), ..Options::default() }
}

#[test]
fn rejected_follows_the_release_and_only_concerns_clang() {
    let line = "--target=x86_64-linux-gnu -mavx10.2";
    assert_eq!(alone("clang-19", line), ["rejected -mavx10.2: /src/a.c"]);
    assert_eq!(alone("/opt/llvm/19/bin/clang", line), ["rejected -mavx10.2: /src/a.c"]);
    assert_eq!(alone("clang-22", line), QUIET);
    assert_eq!(alone(X86, "-march=skylak"), ["rejected -march=skylak: /src/a.c"]);
    assert_eq!(alone(X86, "-fconserve-stack"), QUIET);
    assert_eq!(alone("clang-14", "--target=x86_64-linux-gnu -mavx512er"), QUIET);
    assert_eq!(alone("x86_64-linux-gnu-gcc", "-mavx512er -mfpmath=both -mpreferred-stack-boundary=3"), QUIET);
}

#[test]
fn a_warning_is_a_rejection_only_where_the_entry_makes_it_an_error() {
    let line = "--target=aarch64-linux-gnu -Wall -msoft-float";
    assert_eq!(alone("clang-22 -Werror", line), ["rejected -msoft-float: /src/a.c"]);
    assert_eq!(alone("clang-22 -Werror -Wno-unused-command-line-argument", line), QUIET);
    assert_eq!(alone("clang-22 -Werror=format", line), QUIET);
    assert_eq!(alone("clang-14 -Werror", line), QUIET);
    assert_eq!(alone("clang-30 -Werror", "--target=wasm32-wasi"), QUIET);
}

#[test]
fn abi_mismatch_names_the_minority_and_its_flag() {
    let softfp = "-mfloat-abi=softfp -mfpu=fpv4-sp-d16";
    assert_eq!(odd(M4, M4_HARD, ""), ["abi-mismatch -: /src/odd.c"]);
    assert_eq!(odd(M4, softfp, M4_HARD), ["abi-mismatch -mfloat-abi=hard: /src/odd.c"]);
    let undone = format!("{M4_HARD} -mfloat-abi=softfp");
    assert_eq!(odd(M4, M4_HARD, &undone)[0], "abi-mismatch -mfloat-abi=softfp: /src/odd.c");
    assert_eq!(odd(M4, softfp, "-mfloat-abi=soft"), QUIET);

    let riscv = "clang --target=riscv64-linux-gnu -march=rv64gc";
    assert_eq!(odd(riscv, "", "-mabi=lp64"), ["abi-mismatch -mabi=lp64: /src/odd.c"]);
    assert_eq!(odd(riscv, "", "-mabi=lp64d"), QUIET);
    for flag in ["-fshort-wchar", "-mlong-double-64", "-fshort-enums", "-fpack-struct=2"] {
        assert_eq!(odd(X86, "", flag), [format!("abi-mismatch {flag}: /src/odd.c")]);
    }
    assert_eq!(odd(X86, "-m32", "-m32 -mregparm=3"), ["abi-mismatch -mregparm=3: /src/odd.c"]);
    assert_eq!(odd(M4, "", "-fno-short-enums"), ["abi-mismatch -fno-short-enums: /src/odd.c"]);
    assert_eq!(odd(M4, "", "-fshort-enums"), QUIET);
}

#[test]
fn files_that_never_meet_in_one_program_may_differ() {
    assert_eq!(odd(X86, "", "-m32"), QUIET);
    assert_eq!(odd(X86, "", "--target=x86_64-linux-android29"), ["overridden --target=x86_64-linux-gnu: /src/odd.c"]);
    assert_eq!(odd("clang", "--target=x86_64-linux-gnu", "--target=x86_64-pc-windows-msvc"), QUIET);
    assert_eq!(odd(X86, "-nostdinc -fshort-wchar -mno-sse -msoft-float", ""), QUIET);

    let (hard, soft) = (format!("{M4} {M4_HARD}"), M4.to_owned());
    let both_ways = [("a.c", &hard), ("b.c", &hard), ("c.c", &hard), ("a.c", &soft), ("b.c", &soft)];
    assert_eq!(audit(&both_ways.map(|(file, line)| (file, line.clone())), &Options::default()), QUIET);
    assert_eq!(audit(&[("a.c", hard.clone()), ("b.c", hard), ("start.S", soft)], &Options::default()), QUIET);
}

#[test]
fn beyond_baseline_counts_instruction_sets_of_its_own_architecture() {
    let all = |flags: &str| [("a.c", format!("{X86} {flags}")), ("arm.c", format!("{M4} {M4_HARD}"))];
    let v2 = baseline("-march=x86-64-v2");
    assert_eq!(audit(&all("-msse4.2 -mavx2"), &v2), ["beyond-baseline -mavx2: /src/a.c"]);
    assert_eq!(audit(&all("-msse4.2 -mtune=znver4 -mretpoline"), &v2), QUIET);
    assert_eq!(audit(&all("-march=native"), &v2)[0], "beyond-baseline -march=native: /src/a.c");
    assert_eq!(audit(&all("-mavx2"), &baseline("-mcpu=cortex-m4")), QUIET);
    assert_eq!(audit(&all("-mavx2"), &baseline("-mcpu=cortex-m7")), QUIET);
    assert!(audit(&all(""), &baseline("-mcpu=cortex-m0"))[0].ends_with(": /src/arm.c"));
    assert_eq!(audit(&all("-mavx2"), &baseline("-march=rv64gc")), QUIET);
}

#[test]
fn a_baseline_that_no_target_takes_is_an_error() {
    for flags in ["-march=x86-64-v9", "haswell", "-mavx3"] {
        let options = baseline(flags);
        assert!(Build::read(&b"[]"[..], &options).unwrap().audit(&options).is_err(), "{flags}");
    }
}

#[test]
fn wider_than_peers_needs_a_few_files_with_more() {
    assert_eq!(odd(X86, "", "-mavx2 -mfma"), ["wider-than-peers -mavx2 -mfma: /src/odd.c"]);
    assert_eq!(odd(X86, "-mavx2", "-mavx2 -mtune=znver3"), QUIET);
    assert_eq!(odd(X86, "-mavx2", ""), QUIET);
    assert_eq!(audit(&one_of_four(X86, "", "-mavx2"), &baseline("-march=x86-64-v3")), QUIET);
}

#[test]
fn allow_takes_whole_paths_and_only_excuses_instruction_sets() {
    let allowing = |glob| Options { allow: vec![Pattern::new(glob).unwrap()], ..baseline("-march=x86-64") };
    let entries = one_of_four(X86, "", "-mavx2 -fshort-wchar");
    assert_eq!(audit(&entries, &allowing("*odd*")), ["abi-mismatch -fshort-wchar: /src/odd.c"]);
    assert_eq!(audit(&entries, &allowing("odd.c")).len(), 3);
}

#[test]
fn exceeds_cpu_spares_levels_and_optional_units() {
    assert_eq!(alone(M4, "-mfloat-abi=hard -mfpu=fpv5-d16"), ["exceeds-cpu -mfpu=fpv5-d16: /src/a.c"]);
    assert_eq!(alone(M4, M4_HARD), QUIET);
    assert_eq!(alone("arm-none-eabi-gcc", "-mcpu=cortex-m7 -mfloat-abi=hard -mfpu=fpv5-d16"), QUIET);
    assert_eq!(alone("arm-none-eabi-gcc", "-mcpu=cortex-m33 -mcmse -mfloat-abi=hard -mfpu=fpv5-sp-d16"), QUIET);
    assert_eq!(alone("arm-linux-gnueabihf-gcc", "-mcpu=cortex-a7 -mfpu=neon-vfpv4"), QUIET);
    assert_eq!(alone("arm-none-eabi-gcc", "-mcpu=arm926ej-s -mfloat-abi=softfp -mfpu=vfp"), QUIET);
    assert_eq!(alone(X86, "-march=haswell -mavx512f"), ["exceeds-cpu -mavx512f: /src/a.c"]);
    assert_eq!(alone(X86, "-march=x86-64 -mavx512f"), QUIET);
    let aarch64 = "clang --target=aarch64-linux-gnu";
    assert_eq!(alone(aarch64, "-mcpu=cortex-a53+sve"), ["exceeds-cpu -mcpu=cortex-a53+sve: /src/a.c"]);
    assert_eq!(alone(aarch64, "-mcpu=cortex-a55+crypto"), QUIET);
}

#[test]
fn host_dependent_is_the_same_on_every_machine() {
    assert_eq!(odd(X86, "", "-march=native"), ["host-dependent -march=native: /src/odd.c"]);
    assert_eq!(alone("aarch64-linux-gnu-gcc", "-mcpu=native"), ["host-dependent -mcpu=native: /src/a.c"]);
    assert_eq!(alone(X86, "-march=native -march=x86-64"), ["overridden -march=native: /src/a.c"]);
    assert_eq!(alone(X86, "-I -march=native -DARCH=native"), QUIET);
}

#[test]
fn denormal_mismatch_is_within_one_target() {
    let flush = "-fdenormal-fp-math=preserve-sign";
    assert_eq!(odd(X86, "", flush), [format!("denormal-mismatch {flush}: /src/odd.c")]);
    assert_eq!(odd(X86, flush, "-fdenormal-fp-math=dynamic"), QUIET);
    let (hip, flush) = (format!("{X86} -x hip"), "-fgpu-flush-denormals-to-zero");
    let on = |gpu: &str| odd(&hip, "--offload-arch=gfx90a", &format!("--offload-arch={gpu} {flush}"));
    assert_eq!(on("gfx90a"), [format!("denormal-mismatch {flush}: /src/odd.c")]);
    assert_eq!(on("gfx1100"), QUIET);
}

#[test]
fn overridden_is_cancelling_and_not_repeating_or_refining() {
    assert_eq!(alone(X86, "-mavx2 -O2 -mno-avx"), ["overridden -mavx2: /src/a.c"]);
    assert_eq!(alone(X86, "-mno-avx -mavx2"), ["overridden -mno-avx: /src/a.c"]);
    assert_eq!(alone(X86, "-march=haswell -march=x86-64"), ["overridden -march=haswell: /src/a.c"]);
    assert_eq!(alone(M4, "-mfloat-abi=soft -mhard-float"), ["overridden -mfloat-abi=soft: /src/a.c"]);
    for flags in ["-mavx2 -mavx2", "-msse4.2 -mavx2", "-march=haswell -mno-avx2", "-march=haswell -march=haswell"] {
        assert_eq!(alone(X86, flags), QUIET, "{flags}");
    }
}

#[test]
fn files_with_one_cause_are_one_finding_in_any_order() {
    let mut entries = vec![
        ("b.c", format!("{X86} -march=native -mavx")),
        ("sub/../a.c", format!("{X86} -march=native")),
        ("/src/a.c", format!("{X86} -march=native -O2")),
    ];
    for _ in 0..2 {
        assert_eq!(audit(&entries, &Options::default()), ["host-dependent -march=native: /src/a.c /src/b.c"]);
        entries.reverse();
    }
}
