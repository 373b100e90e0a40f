//! Random lines for 32-bit ARM.

use super::Draw;

const ARCHITECTURES: &str = "target-info/data/arm/architectures.tsv";
const SPELLINGS: &str = "target-info/data/arm/spellings.tsv";
const CPUS: &str = "target-info/data/arm/cpus.tsv";
const FPUS: &str = "target-info/data/arm/fpus.tsv";
const EXTENSIONS: &str = "target-info/data/arm/extensions.tsv";
const DIVIDERS: &str = "target-info/data/arm/dividers.tsv";
const FEATURES: &str = "target-info/data/arm/backend-features.tsv";

const USUAL_SYSTEMS: &str = "-none-eabi -none-eabihf -linux-gnueabi -linux-gnueabihf -arm-none-eabi";
const OTHER_SYSTEMS: &str = "- -eabi -elf -linux -linux-gnu -linux-eabi -linux-musleabi -linux-musleabihf -linux-musl
    -linux-gnueabit64 -linux-gnueabihft64 -linux-androideabi -linux-android -none-linux-androideabi24 -linux-ohos
    -liteos -liteos-ohos -unknown-freebsd -unknown-freebsd14-gnueabihf -unknown-netbsd -unknown-netbsd-eabi
    -unknown-netbsd-eabihf -unknown-openbsd -unknown-haiku -unknown-fuchsia -unknown-rtems -unknown-rtems-eabi
    -unknown-nacl -unknown-uefi -unknown-solaris -pc-windows-msvc -w64-mingw32 -pc-cygwin -pc-windows-itanium
    -pc-windows-macho -pc-windows-elf -apple-ios9 -apple-ios5 -apple-darwin -apple-macosx10.8 -apple-tvos10
    -apple-watchos4 -apple-none-macho -apple-none-eabi -apple-darwin-eabi -none-macho -none-eabi-macho -none-eabi-coff";
const APPLE_ARCHITECTURES: &str = "arm armv4t armv5 armv6 armv6m armv7 armv7em armv7k armv7m armv7s thumbv7 xscale";
const ENTANGLED_EXTENSIONS: &str = "crypto nocrypto sha2 nosha2 aes noaes fp16 nofp16 fp16fml nofp16fml fp nofp fp.dp
    nofp.dp simd nosimd mve mve.fp nomve nodsp dotprod bf16 i8mm";
const ABIS: &str = "aapcs aapcs-linux aapcs-vfp aapcs16 apcs-gnu atpcs";
const FLOAT_FLAGS: &str = "-mfloat-abi=soft -mfloat-abi=softfp -mfloat-abi=hard -mfloat-abi=hard -msoft-float
    -mhard-float -mfloat-abi= -mfloat-abi=fast";
const OTHER_FLAGS: &str = "-mbig-endian -mlittle-endian -EB -EL -m32 -mcrc -mlong-calls -mno-long-calls -mkernel
    -fapple-kext -munaligned-access -mno-unaligned-access -mstrict-align -mno-strict-align -ffixed-r9 -mtp=soft
    -mtp=cp15 -mtp=auto -mtp=tpidrurw -mtp=tpidruro -mtp=tpidrprw -mtp=el0 -mframe-chain=aapcs -mframe-chain=none
    -mframe-chain=aapcs+leaf -mharden-sls=all -mharden-sls=none -mharden-sls=retbr,nocomdat -mharden-sls=blr
    -mharden-sls=nocomdat,comdat -mharden-sls=all,none -mbranch-protection=standard -mbranch-protection=bti
    -mbranch-protection=pac-ret+leaf -mbranch-protection=pac-ret+b-key+pc -mbranch-protection=gcs
    -mbranch-protection=leaf -mfpmath=neon -mfpmath=vfp -mfpmath=sse -fno-integrated-as -fropi -frwpi -fno-ropi -fPIC
    -fno-pic -fshort-enums -fshort-wchar -fno-short-wchar -fsigned-char -ffast-math -mtune=cortex-a8 -mtune=native
    -mno-implicit-float -mimplicit-it=always -mimplicit-it=maybe -mglobal-merge -mno-soft-float -mgeneral-regs-only
    -fsjlj-exceptions -fdwarf-exceptions -ffp-model=fast -funsafe-math-optimizations -Ofast -Wa,-mcpu=cortex-m3
    -mno-crc -march=native -mcpu=native -mcpu= -march= -O2";
const FRONT_END_FLAGS: &str = "-msoft-float -mcmse -fropi -frwpi -fshort-enums -fwchar-type=short -ffast-math
    -mbranch-target-enforce -msign-return-address=all -msign-return-address=non-leaf -fms-compatibility";
const FRONT_END_FEATURES: &str = "arm thumb soft-float soft-float-abi neon vfp4 mve mve.fp fullfp16 8msecext
    strict-align execute-only hwdiv hwdiv-arm crc aes sha2 dsp fp64 fpregs";

pub fn line(draw: &Draw) {
    if draw.chance(0.2) {
        frontend_line(draw)
    } else {
        driver_line(draw)
    }
    draw.shuffle();
}

fn spelled(draw: &Draw) -> String {
    let version = draw.name(SPELLINGS);
    match draw.below(12) {
        _ if !version.starts_with('v') => version,
        0 => format!("armeb{version}"),
        1 => format!("{}{version}eb", draw.word("arm thumb")),
        2 => format!("thumbeb{version}"),
        3..6 => format!("thumb{version}"),
        _ => format!("arm{version}"),
    }
}

fn triple(draw: &Draw) -> String {
    let system = draw.word(if draw.chance(0.5) { USUAL_SYSTEMS } else { OTHER_SYSTEMS }).trim_end_matches('-');
    let arch = match draw.below(10) {
        _ if (system.contains("apple") || system.contains("macho")) && draw.chance(0.8) => {
            draw.word(APPLE_ARCHITECTURES).into()
        }
        0..3 => draw.word("arm arm arm arm thumb armeb thumbeb xscale armv3 armv7x").into(),
        _ => std::iter::repeat_with(|| spelled(draw).replace('-', ""))
            .find(|name| name.contains('v'))
            .unwrap_or_default(),
    };
    arch + system
}

fn with_extensions(draw: &Draw, name: String) -> String {
    let count = if draw.chance(0.5) { 0 } else { 1 + draw.below(4) };
    (0..count).fold(name, |value, _| match draw.chance(0.6) {
        true => format!("{value}+{}", draw.word(ENTANGLED_EXTENSIONS)),
        false => format!("{value}+{}", draw.name(EXTENSIONS)),
    })
}

fn cpu(draw: &Draw) -> String {
    match draw.below(12) {
        0 => "generic".into(),
        1 => draw.word("cortex-m55 cortex-m85 cortex-m33 cortex-r52 cortex-a710 neoverse-v1").into(),
        _ => draw.name(CPUS),
    }
}

fn driver_line(draw: &Draw) {
    match draw.below(40) {
        0..2 => {
            let system = draw.word("x86_64-apple-darwin arm64-apple-ios7 x86_64-apple-macosx10.9 arm-apple-none-macho");
            draw.add(format!("--target={system} -arch {}", draw.word(APPLE_ARCHITECTURES)));
        }
        2 => draw
            .add(format!("--target={} -m32", draw.word("aarch64-linux-gnu aarch64_be-none-elf arm64-linux-android"))),
        _ => draw.add(format!("--target={}", triple(draw))),
    }
    draw.sometimes(0.05, format!("-x {}", draw.word("objective-c c++")));
    let architecture = if draw.chance(0.7) { draw.name(ARCHITECTURES) } else { spelled(draw) };
    draw.sometimes(0.45, format!("-march={}", with_extensions(draw, architecture)));
    draw.sometimes(0.4, format!("-mcpu={}", with_extensions(draw, cpu(draw))));
    draw.sometimes(0.3, format!("-mfpu={}", draw.name(FPUS)));
    draw.sometimes(0.3, draw.word(FLOAT_FLAGS));
    draw.sometimes(0.2, draw.word("-mthumb -mthumb -marm -mno-thumb"));
    draw.sometimes(0.08, format!("-mhwdiv={}", draw.name(DIVIDERS)));
    draw.sometimes(0.08, format!("-mabi={}", draw.word(ABIS)));
    draw.sometimes(0.25, draw.option("arm-features"));
    if draw.chance(0.5) {
        draw.up_to(3, || draw.word(OTHER_FLAGS));
    }
    if draw.chance(0.03) {
        draw.add("-mstack-protector-guard=tls");
        draw.sometimes(0.9, "-mstack-protector-guard-offset=16");
    }
    draw.sometimes(0.02, format!("-meabi {}", draw.word("default 4 5 gnu 6")));
    draw.sometimes(0.05, draw.xclang(feature(draw)));
}

fn frontend_line(draw: &Draw) {
    draw.add(format!("-cc1 -triple {}", triple(draw)));
    draw.sometimes(0.6, format!("-target-cpu {}", cpu(draw)));
    draw.sometimes(0.1, format!("-tune-cpu {}", cpu(draw)));
    draw.sometimes(0.3, format!("-target-abi {}", draw.word(ABIS)));
    draw.sometimes(0.1, format!("-mfloat-abi {}", draw.word("soft hard softfp")));
    draw.sometimes(0.08, format!("-mfpmath {}", draw.word("neon vfp vfp3 sse")));
    draw.up_to(4, || feature(draw));
    draw.sometimes(0.3, draw.word(FRONT_END_FLAGS));
}

fn feature(draw: &Draw) -> String {
    let name = if draw.chance(0.6) { draw.word(FRONT_END_FEATURES).into() } else { draw.name(FEATURES) };
    format!("-target-feature {}{name}", draw.sign())
}
