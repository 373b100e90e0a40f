//! Random lines with the flags that all families share, and that depend on the system or the target.

use super::Draw;

const RESTRICTED: &str = "driver/data/restrictions/options.tsv";
const SANITIZERS: &str = "driver/data/restrictions/sanitizers.tsv";
const APPLE_ARCHITECTURES: &str = "driver/data/apple/architectures.tsv";

const TRIPLES: &str = "x86_64-linux-gnu i686-linux-gnu x86_64-linux-android29 x86_64-pc-windows-msvc i686-w64-mingw32
    x86_64-pc-cygwin x86_64-unknown-freebsd x86_64-unknown-openbsd i386-unknown-netbsd x86_64-pc-solaris
    x86_64-unknown-fuchsia x86_64-scei-ps4 x86_64-sie-ps5 x86_64-unknown-uefi x86_64-unknown-haiku x86_64-elf
    x86_64-apple-macos13 aarch64-linux-gnu aarch64-linux-android aarch64-linux-ohos aarch64-none-elf
    aarch64-unknown-fuchsia aarch64-pc-windows-msvc aarch64-w64-mingw32 aarch64-unknown-openbsd arm64-apple-ios15
    arm64-apple-ios15-simulator arm64_32-apple-watchos armv7-linux-gnueabihf armv7-linux-androideabi
    armv7-unknown-netbsd-eabi thumbv7m-none-eabi armv6k-none-eabi armv7-apple-ios9 armv7m-apple-none-macho
    riscv32-unknown-elf riscv64-linux-gnu powerpc-linux-gnu powerpc64le-linux-gnu powerpc-ibm-aix powerpc64-ibm-aix7.3
    s390x-linux-gnu s390x-ibm-zos mips-linux-gnu mips64el-linux-gnuabi64 sparc-sun-solaris sparcv9-linux-gnu
    loongarch64-linux-gnu wasm32-wasi wasm32-unknown-emscripten hexagon-unknown-elf avr msp430 bpf lanai ve xcore
    m68k-linux-gnu spirv64";

const DIALECT_FLAGS: &str = "-fsigned-char -funsigned-char -fno-signed-char -fno-unsigned-char -fshort-wchar
    -fno-short-wchar -fshort-enums -fno-short-enums -mlong-double-64 -mlong-double-80 -mlong-double-128 -mdouble=32
    -mdouble=64 -malign-double -fforce-enable-int128 -ffixed-point -fchar8_t -fno-char8_t -xc++ -xobjective-c -ansi
    -pthread -ffreestanding -undef -fms-extensions -fno-ms-extensions -fms-compatibility -fno-ms-compatibility
    -fms-volatile -fno-ms-volatile -fdeclspec -fno-declspec -fborland-extensions -fgnuc-version=0 -fgnuc-version=9.1
    -fmsc-version=1900 -fmsc-version=192930133 -fmsc-version=x -fms-compatibility-version=19.40 -fno-rtti -municode
    -fms-compatibility-version=18 -fsjlj-exceptions -fseh-exceptions -fdwarf-exceptions -fdefine-target-os-macros
    -fno-define-target-os-macros -ffuchsia-api-level=12 -fprofile-generate -fprofile-instr-generate -fopenacc
    -fgnu-runtime -fnext-runtime -fobjc-runtime=objfw -ffast-math -funsafe-math-optimizations -fno-fast-math -Ofast";

const CHECKED_FLAGS: &str = "-fPIC -fpie -fno-pic -fno-PIE -fropi -frwpi -static -mkernel -fapple-kext -mdynamic-no-pic
    -mpic-data-is-text-relative -mno-pic-data-is-text-relative -mcmodel=tiny -mcmodel=small -mcmodel=kernel
    -mcmodel=medium -mcmodel=large -mcmodel=medlow -mcmodel=medany -mcmodel=medmid -mcmodel=normal -mcmodel=extreme
    -fcf-protection -fcf-protection=none -fcf-protection=branch -fcf-protection=return -mtls-dialect=gnu2
    -mtls-dialect=desc -mtls-dialect=trad -mstack-protector-guard=tls -mstack-protector-guard=global
    -mstack-protector-guard=sysreg -mstack-protector-guard-offset=8 -mstack-protector-guard-offset=-8
    -mstack-protector-guard-reg=gs -mstack-protector-guard-reg=sp_el0 -mstack-protector-guard-reg=tpidr_el0
    -mstack-protector-guard-reg=tp -mstack-protector-guard-reg=r13 -mfunction-return=thunk-extern -mrtd -mregparm=3
    -fprotect-parens -fc++-abi=itanium -fc++-abi=arm -fc++-abi=ios -fc++-abi=microsoft -gsplit-dwarf -ffixed-x18
    -fno-xray-instrument -fno-split-machine-functions -gdwarf-4 -gdwarf-2 -Qunused-arguments -fuse-ld=bfd -flto -m32 -m64";

/// A value for each option of the table that takes any.
const VALUES: [(&str, &str); 12] = [
    ("-b", " map"),
    ("-fextend-arguments=", "64"),
    ("-fpatchable-function-entry=", "2"),
    ("-fsymbol-partition=", "name"),
    ("-mdefault-visibility-export-mapping=", "all"),
    ("-mdouble=", "64"),
    ("-mguard=", "cf"),
    ("-mlarge-data-threshold=", "1"),
    ("-mlinker-version=", "700"),
    ("-mthread-model", " single"),
    ("-mtls-size=", "24"),
    ("-mxcoff-build-id=", "0x12"),
];

const APPLE_VERSIONS: &str = "1 2.0 4.3 5 7.1 9 10.4 10.8 10.15.7 10.16 11 12.0 13.1 14 16 17.2 19 26.0 10.5.x 100";

pub fn line(draw: &Draw) {
    if draw.chance(0.25) {
        apple_target(draw);
    } else {
        draw.add(format!("--target={}", draw.word(TRIPLES)));
    }
    draw.up_to(3, || draw.word(DIALECT_FLAGS));
    checked_flags(draw);
    draw.shuffle();
}

/// One family's line, with shared flags after it, whose fate can depend on the CPU or the ABI.
pub fn crossed_line(draw: &Draw) {
    super::any_family(draw);
    if !draw.has_any(&["-cc1", "--driver-mode"]) {
        // These would clash with the family's own language.
        let flag = draw.word(DIALECT_FLAGS);
        draw.sometimes(0.5, if flag.starts_with("-x") || matches!(flag, "-ansi" | "-undef") { "" } else { flag });
        checked_flags(draw);
    }
}

pub fn checked_flags(draw: &Draw) {
    draw.up_to(1, || draw.word(CHECKED_FLAGS));
    draw.sometimes(0.15, draw.word(CHECKED_FLAGS));
    draw.sometimes(0.25, restricted(draw));
    if draw.chance(0.2) {
        // Without its list of exceptions, which is not packaged, clang refuses control-flow integrity.
        let name = || Some(draw.name(SANITIZERS)).filter(|name| !name.starts_with("cfi")).unwrap_or("address".into());
        draw.add(format!("-fsanitize={}", name()));
        draw.sometimes(0.2, format!("-f{}sanitize={}", draw.pick(&["", "no-"]), name()));
    }
}

fn restricted(draw: &Draw) -> String {
    let option = draw.pick(&draw.column(RESTRICTED, "option"));
    let listed = draw.column_where(RESTRICTED, "value", ("option", option));
    let value = VALUES.iter().find(|(known, _)| *known == option).map(|(_, value)| *value);
    [option, value.unwrap_or_else(|| if listed.is_empty() { "" } else { draw.pick(&listed) })].concat()
}

fn apple_target(draw: &Draw) {
    let arch = draw.word("x86_64 x86_64 arm64 arm64 arm64e arm64_32 i386 armv7 armv7k armv7s armv6 armv7m");
    let os =
        draw.word("darwin darwin darwin darwin10 darwin23 macos macos11 ios ios9 ios14.0 tvos watchos xros none-macho");
    draw.add(format!("--target={arch}-apple-{os}"));
    draw.sometimes(0.3, format!("-arch {}", draw.name(APPLE_ARCHITECTURES)));
    draw.sometimes(0.03, "-arch x86_64");
    draw.sometimes(
        0.1,
        format!("-Xarch_{arch} {}", draw.word("-funsigned-char -mmacosx-version-min=10.13 -mavx -m64")),
    );
    let systems = "macosx macos iphoneos ios ios-simulator tvos tvos-simulator watchos watchos-simulator";
    draw.sometimes(0.5, format!("-m{}-version-min={}", draw.word(systems), draw.word(APPLE_VERSIONS)));
    let (system, variant) = (draw.word("macos ios tvos watchos xros"), draw.pick(&["", "", "-simulator", "-macabi"]));
    draw.sometimes(0.1, format!("-mtargetos={system}{}{variant}", draw.word(APPLE_VERSIONS)));
    let sdks = "MacOSX iPhoneOS iPhoneSimulator AppleTVOS WatchSimulator XROS DriverKit";
    draw.sometimes(0.15, format!("-isysroot /SDKs/{}{}.sdk", draw.word(sdks), draw.word(APPLE_VERSIONS)));
}
