//! Random lines for the small families, and the shape of line that the middle-sized ones share with them.

use super::Draw;

const CPUS: &str = "target-info/data/plain/cpus.tsv";
const AVR_DEVICES: &str = "target-info/data/avr/devices.tsv";
const CSKY_CPUS: &str = "target-info/data/csky/cpus.tsv";

/// Flags that every family reads, or that some family refuses.
const COMMON_FLAGS: &str = "-m32 -m64 -mlittle-endian -mbig-endian -msoft-float -mhard-float -mfloat-abi=soft
    -mfloat-abi=hard -mfloat-abi=softfp -mfloat-abi= -fshort-wchar -fshort-enums -funsigned-char -fsigned-char -O2
    -std=c11 -std=gnu99 -xc++ -mtune=generic -march=native -mcpu=native -mtune=native -mabi=32 -mlong-calls -G8
    -mdouble=64 -mstrict-align -ffixed-r19 -ffixed-a0 -ffixed-g1 -mmcu=avr5 -fPIC -fzvector";

/// The words that one family's lines are made of.
pub struct Vocabulary<'a> {
    pub architectures: &'a str,
    /// What may follow the architecture. A lone `-` stands for nothing.
    pub systems: &'a str,
    /// The driver's option that names a CPU.
    pub cpu_option: &'a str,
    pub cpu: &'a dyn Fn() -> String,
    pub flag: &'a dyn Fn() -> String,
    pub features: &'a str,
    /// Front-end arguments, with `=` between an option and a separate value.
    pub frontend_flags: &'a str,
}

impl Vocabulary<'_> {
    pub fn line(&self, draw: &Draw) {
        let triple = [draw.word(self.architectures), draw.word(self.systems).trim_end_matches('-')].concat();
        let feature = || format!("-target-feature {}{}", draw.sign(), draw.word(self.features));
        if draw.chance(0.3) {
            draw.add(format!("-cc1 -triple {triple}"));
            draw.sometimes(0.6, format!("-target-cpu {}", (self.cpu)()));
            draw.sometimes(0.1, format!("-tune-cpu {}", (self.cpu)()));
            draw.sometimes(0.3, draw.word(self.frontend_flags).replacen("abi=", "abi ", 1));
            draw.up_to(4, feature);
        } else {
            draw.add(format!("--target={triple}"));
            draw.sometimes(0.65, format!("{}{}", self.cpu_option, (self.cpu)()));
            draw.sometimes(0.1, format!("-mtune={}", (self.cpu)()));
            draw.up_to(4, self.flag);
            draw.sometimes(0.25, draw.word(COMMON_FLAGS));
            draw.sometimes(0.1, draw.xclang(feature()));
        }
        draw.shuffle();
    }
}

/// One of an architecture's CPUs in the shared table. Now and then it is any architecture's.
pub fn cpu_of(draw: &Draw, architecture: &str) -> String {
    let own = draw.column_where(CPUS, "name", ("architecture", architecture));
    if own.is_empty() || draw.chance(0.05) { draw.name(CPUS) } else { draw.pick(&own).to_owned() }
}

pub fn line(draw: &Draw) {
    let family = draw.word("avr avr bpf bpf csky csky lanai m68k m68k msp430 msp430 ve xtensa others");
    let name = |table| draw.name(table);
    let cpu = || match family {
        "avr" if draw.chance(0.1) => draw.word("avr1 attiny11 at90s1200").to_owned(),
        "avr" => name(AVR_DEVICES),
        "bpf" => cpu_of(draw, "bpfel"),
        "csky" => name(CSKY_CPUS),
        "m68k" if draw.chance(0.5) => draw.word("68000 m68010 68020 m68030 68040 68060 common 68050").to_owned(),
        "msp430" => name("target-info/data/msp430/devices.tsv"),
        "ve" | "others" => draw.word("generic v11").to_owned(),
        _ => cpu_of(draw, family),
    };
    let flag = || match family {
        "csky" if draw.chance(0.3) => format!("-mfpu={}", name("target-info/data/csky/fpus.tsv")),
        "csky" if draw.chance(0.2) => format!("-march={}", draw.pick(&draw.column(CSKY_CPUS, "architecture"))),
        "m68k" if draw.chance(0.3) => draw.option("m68k-features").to_owned(),
        _ => draw.word(flags_of(family)).to_owned(),
    };
    let vocabulary = Vocabulary {
        architectures: match family {
            "bpf" => "bpf bpfel bpfeb bpf_be bpf_le",
            "others" => "arc xcore xcore tce tcele tcele64 le32 le64 renderscript32 renderscript64 kalimba shave hsail",
            _ => family,
        },
        systems: "- - - -elf -none-elf -unknown-unknown -linux-gnu -unknown-linux-musl -netbsd -rtems -nacl -freebsd",
        cpu_option: match family {
            "avr" | "msp430" => "-mmcu=",
            "ve" | "others" if draw.chance(0.9) => "-DCPU_",
            _ => "-mcpu=",
        },
        cpu: &cpu,
        flag: &flag,
        features: "alu32 dwarfris isa-68881 isa-68882 hard-float vdspv1 vdspv2 dspv2 3e3r1 hwmult16 mul vpu other",
        frontend_flags: "-target-abi=abiv1 -target-abi=abiv2 -mdouble=32 -mdouble=64 -msoft-float -std=c99 -xc++ -xcl",
    };
    vocabulary.line(draw);
}

fn flags_of(family: &str) -> &'static str {
    match family {
        "avr" => "-mdouble=32 -mdouble=64 -mrelax -mno-relax -Os -fno-short-enums",
        "bpf" => "-mbig-endian -mlittle-endian -O2 -g",
        "csky" => "-msoft-float -mhard-float -mfloat-abi=soft -mfloat-abi=softfp -mfloat-abi=hard",
        "lanai" => "-mregparm=4 -mregparm=2 -mregparm=x -O1 -g -fshort-wchar",
        "m68k" => "-msoft-float -mhard-float -m68881 -mrtd",
        "msp430" => "-mhwmult=none -mhwmult=auto -mhwmult=16bit -mhwmult=32bit -mhwmult=f5series -mhwmult=8bit -Os",
        "ve" => "-mvevpu -mno-vevpu",
        _ => "-O2 -g -fno-signed-char",
    }
}
