//! Random lines for AArch64.

use super::Draw;

const ARCHITECTURES: &str = "target-info/data/aarch64/architectures.tsv";
const CPUS: &str = "target-info/data/aarch64/cpus.tsv";
const EXTENSIONS: &str = "target-info/data/aarch64/extensions.tsv";
const MODIFIERS: &str = "target-info/data/aarch64/modifiers.tsv";

const COMMON_TRIPLES: &str = "aarch64 aarch64-linux-gnu aarch64-linux-gnu aarch64-linux-musl aarch64-none-elf
    aarch64_be-linux-gnu aarch64-linux-android29 aarch64-pc-windows-msvc aarch64-w64-mingw32 arm64-apple-macos14
    arm64-apple-ios17 arm64e-apple-ios17 arm64_32-apple-watchos9 aarch64-linux-pauthtest aarch64-unknown-fuchsia";
const RARE_TRIPLES: &str = "aarch64-linux aarch64-linux-android aarch64-linux-android22 aarch64-linux-android23
    aarch64-linux-ohos aarch64-liteos aarch64-linux-gnu_ilp32 aarch64-none-pauthtest aarch64-none-eabi aarch64-elf
    aarch64_be-none-elf aarch64_be-netbsd aarch64-freebsd14 aarch64-netbsd aarch64-openbsd aarch64-haiku
    aarch64-hurd-gnu aarch64-managarm-mlibc aarch64-serenity aarch64-solaris aarch64_lfi-linux arm64-linux-gnu
    arm64e-linux arm64_32-linux arm64ec-pc-windows-msvc arm64ec-w64-mingw32 aarch64-windows-itanium
    aarch64-windows-elf aarch64-apple-darwin20 arm64e-apple-macos14 arm64-apple-ios18 arm64-apple-ios26
    arm64e-apple-ios26 arm64-apple-ios17-simulator arm64-apple-ios17-macabi arm64-apple-tvos26 arm64-apple-watchos26
    arm64e-apple-watchos10 arm64_32-apple-watchos26 arm64-apple-xros2 arm64-apple-driverkit21
    aarch64-apple-none-macho arm64e-apple-none-macho arm64_32-apple-none-macho aarch64-none-macho";
const ODD_ARCHITECTURES: &str = "armv8 armv9 armv8l armv8r armv8.2 v8.2a v9-a thumbv8a aarch64 aarch64v8.1a arm64v8
    armebv8a armv8.0-a armv8-m.main armv7-a native";
/// Modifiers with rules of their own, which an even draw would seldom combine.
const ENTANGLED: &str = "crypto aes sha2 sha3 sm4 fp simd fp16 fp16fml sve sve2 sve2-aes sve2-bitperm sve2-sha3
    sve2-sm4 sve-aes sve-bitperm sve-sha3 sme bf16 i8mm pauth-lr crc rcpc rcpc3";
const ABIS: &str = "aapcs aapcs-soft darwinpcs pauthtest pauthtest lp64";
const PROTECTIONS: &str = "none standard bti gcs pac-ret pac-ret+leaf pac-ret+b-key+pc bti+pac-ret+leaf+gcs
    pac-ret+bti+leaf standard+bti";
const OTHER_FLAGS: &str = "-mgeneral-regs-only -mcrc -mnocrc -mstrict-align -mno-strict-align -munaligned-access
    -mno-unaligned-access -mexecute-only -mno-execute-only -moutline-atomics -mno-outline-atomics -mno-fmv
    -mbig-endian -mlittle-endian -m64 -mno-neg-immediates -mno-bti-at-return-twice -mrestrict-it -mfpu=neon
    -mfloat-abi=hard -msoft-float -fshort-wchar -fshort-enums -fsigned-char -ffast-math -mcmodel=large -O2";
const POINTER_AUTHENTICATION: &str = "intrinsics intrinsics returns returns calls auth-traps init-fini elf-got
    init-fini-address-discrimination function-pointer-type-discrimination objc-isa";
const FRONTEND_FLAGS: &str = "-msign-return-address=all -msign-return-address=non-leaf -mbranch-target-enforce
    -msign-return-address-key=b_key -mbranch-protection-pauth-lr -mguarded-control-stack -mvscale-min=2
    -mvscale-max=2 -mvscale-max=4 -fptrauth-intrinsics -ffast-math -fshort-enums -mcmodel=tiny";

pub fn line(draw: &Draw) {
    let triple = draw.word(if draw.chance(0.6) { COMMON_TRIPLES } else { RARE_TRIPLES });
    if draw.chance(0.2) {
        frontend_line(draw, triple)
    } else {
        driver_line(draw, triple)
    }
    draw.shuffle();
}

fn driver_line(draw: &Draw, triple: &str) {
    draw.add(format!("--target={triple}"));
    draw.sometimes(0.5, format!("-march={}{}", architecture(draw), modifiers(draw)));
    draw.sometimes(0.45, format!("-mcpu={}{}", any_case(draw, draw.name(CPUS)), modifiers(draw)));
    draw.sometimes(0.15, format!("-mtune={}", any_case(draw, draw.name(CPUS))));
    draw.up_to(2, || draw.word(OTHER_FLAGS));
    draw.sometimes(0.15, draw.option("aarch64-features"));
    draw.sometimes(0.1, format!("-ffixed-x{}", 1 + draw.below(31)));
    draw.sometimes(0.15, format!("--rtlib={}", draw.word("compiler-rt compiler-rt libgcc libgcc platform other")));
    draw.sometimes(0.07, format!("-mabi={}", draw.word(ABIS)));
    draw.sometimes(0.15, format!("-mbranch-protection={}", draw.word(PROTECTIONS)));
    draw.sometimes(0.04, format!("-msign-return-address={}", draw.word("none non-leaf all leaf")));
    draw.sometimes(0.1, format!("-f{}ptrauth-{}", draw.pick(&["", "", "no-"]), draw.word(POINTER_AUTHENTICATION)));
    draw.sometimes(0.05, format!("-mtp={}", draw.word("el0 el1 el2 el3 tpidr_el0 tpidr_el3 tpidrro_el0 cp15")));
    draw.sometimes(0.05, format!("-mharden-sls={}", draw.word("none all blr retbr,nocomdat nocomdat,comdat return")));
    let streaming = draw.pick(&["", "", "", "streaming-"]);
    draw.sometimes(0.07, format!("-msve-{streaming}vector-bits={}", draw.word("128 256 2048 512+ scalable 384")));
    draw.sometimes(0.07, draw.xclang(feature(draw)));
}

fn frontend_line(draw: &Draw, triple: &str) {
    draw.add(format!("-cc1 -triple {triple}"));
    draw.sometimes(0.5, format!("-target-cpu {}", draw.name(CPUS)));
    draw.sometimes(0.15, format!("-tune-cpu {}", draw.name(CPUS)));
    draw.sometimes(0.2, format!("-target-abi {}", draw.word(ABIS)));
    draw.up_to(6, || feature(draw));
    draw.up_to(2, || draw.word(FRONTEND_FLAGS));
}

fn architecture(draw: &Draw) -> String {
    match draw.below(10) {
        0 => draw.word(ODD_ARCHITECTURES).into(),
        1 => any_case(draw, draw.name(ARCHITECTURES).replace('-', "")),
        _ => draw.name(ARCHITECTURES),
    }
}

fn modifiers(draw: &Draw) -> String {
    let modifier = |_| {
        let name = if draw.chance(0.5) { draw.word(ENTANGLED).into() } else { draw.name(MODIFIERS) };
        format!("+{}{name}", if draw.chance(0.4) { "no" } else { "" })
    };
    (0..draw.below(5)).map(modifier).collect()
}

fn any_case(draw: &Draw, name: String) -> String {
    if draw.chance(0.05) { name.to_uppercase() } else { name }
}

fn feature(draw: &Draw) -> String {
    let name = match draw.below(4) {
        0 => draw.pick(&draw.column_of_any_release(ARCHITECTURES, "feature")).into(),
        1 => draw.word("fp-armv8 neon sve sve2 fullfp16 bf16 i8mm aes sha2 fmv strict-align outline-atomics").into(),
        _ => draw.name(EXTENSIONS),
    };
    format!("-target-feature {}{name}", draw.sign())
}
