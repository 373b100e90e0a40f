//! Reads the generated tables that say on which targets an option works.

use fact_tables::{Feature, FeatureSet, table};
use smallvec::SmallVec;
use target_info::{Arch, Environment, Error, Family, Os, Releases, Triple, Vendor};

use crate::args::{Args, Opt, OptSet, Treatment, options_of};
use crate::toolchain::Job;
use crate::toolchain::platform::Platform;

// The tables keep their lists of architectures, systems and formats as sets of these names.
table!(names = "restrictions/feature-names");
table!(options = "restrictions/options");
table!(position_independent = "restrictions/position-independent");

/// Only OpenCL gets ROCm's toolchain on `amdhsa`.
const ROCM_IS_FOR_OPENCL: Releases = Releases::between(21, 22);

/// The options that the table has, so that the many others cost no look-up.
static RESTRICTED: OptSet = options_of!(options);

/// A triple as the tables know it. A part that no row names is `None`.
#[derive(Clone, Copy)]
pub(super) struct Place {
    architecture: Option<Feature>,
    system: Option<Feature>,
}

impl Place {
    fn new(arch: Arch, system: &str) -> Place {
        Place { architecture: names::NAMES.find(arch.name()), system: names::NAMES.find(system) }
    }

    /// The place of a job's toolchain, in which the language can have a say.
    pub fn of_job(job: &Job) -> Place {
        let is_plain =
            job.triple.os() == Os::Amdhsa && !job.language.is_opencl() && ROCM_IS_FOR_OPENCL.contains(job.release);
        Place::new(job.selected_arch, if is_plain { "amdpal" } else { system_name(&job.triple) })
    }

    /// Whether it is among a row's architectures and systems.
    pub fn is_among(self, architectures: &FeatureSet, systems: &FeatureSet) -> bool {
        has(architectures, self.architecture) && has(systems, self.system)
    }
}

/// A cell is a list of names, `all`, or `all but` and a list.
fn has(cell: &FeatureSet, name: Option<Feature>) -> bool {
    cell.contains(names::ALL) != name.is_some_and(|name| cell.contains(name))
}

/// The kind of system, as far as the driver's restrictions tell systems apart.
fn system_name(triple: &Triple) -> &'static str {
    let (os, environment, platform) = (triple.os(), triple.environment(), Platform::of(triple));
    match os {
        _ if platform == Platform::OpenHarmony => "ohos",
        _ if platform == Platform::MachO => "macho",
        Os::Linux if triple.is_android() => "android",
        Os::Linux | Os::Elfiamcu => "linux",
        Os::Darwin | Os::Macos => "macos",
        Os::Ios if environment == Environment::Macabi => "macos",
        Os::Ios | Os::Tvos | Os::Watchos if environment == Environment::Simulator => "simulator",
        _ if platform == Platform::Apple => "ios",
        Os::Windows if triple.is_msvc() => "msvc",
        Os::Windows if triple.is_mingw() => "mingw",
        Os::Windows if triple.is_cygwin() => "cygwin",
        Os::Windows if environment == Environment::Itanium => "windows-itanium",
        Os::Amdhsa => "amdhsa",
        Os::Amdpal | Os::Mesa3d => "amdpal",
        Os::Shadermodel => "vulkan",
        _ if os.is_wasi() => "wasi",
        Os::Aix | Os::Cuda | Os::Dragonfly | Os::Emscripten | Os::Freebsd | Os::Fuchsia | Os::Haiku | Os::Hurd => {
            os.name()
        }
        Os::Managarm | Os::Netbsd | Os::Openbsd | Os::Ps4 | Os::Ps5 | Os::Serenity | Os::Solaris => os.name(),
        Os::Uefi | Os::Vulkan | Os::Zos => os.name(),
        _ if platform == Platform::BareMetal && environment != Environment::Unknown => "eabi",
        _ if triple.is_bare_eabi() && triple.family() != Family::Powerpc => "eabi",
        Os::Unknown if triple.vendor() == Vendor::Unknown && triple.environment_name() == "elf" => "elf",
        _ if platform == Platform::BareMetal => "elf",
        _ => "other",
    }
}

pub(in crate::toolchain) fn is_pic_by_default(triple: &Triple) -> bool {
    let place = Place::new(triple.arch(), system_name(triple));
    let is_on_android =
        triple.is_android() && matches!(triple.family(), Family::Aarch64 | Family::Arm | Family::Mips | Family::X86);
    is_on_android
        || position_independent::rows(triple.release()).any(|row| place.is_among(row.architectures(), row.systems()))
}

/// Accepts each option of the table where it works, and refuses it elsewhere.
pub(super) fn check_options(job: &Job) -> Result<(), Error> {
    let triple = &job.triple;
    let mut judged = SmallVec::<[Opt; 8]>::new();
    for (index, arg) in job.args.iter().enumerate().rev().filter(|(_, arg)| RESTRICTED.contains(arg.opt)) {
        let rows = options::named(arg.name()).filter(|row| row.holds_in(job.release));
        let Some(first) = rows.clone().next() else { continue };
        // Only an option's last value counts.
        if judged.contains(&arg.opt) {
            continue;
        }
        judged.push(arg.opt);
        let value = if rows.clone().any(|row| row.value() == arg.value()) { arg.value() } else { "" };
        let mut rows = rows.filter(|row| row.value() == value).peekable();
        let (mut place, format) = (Place::of_job(job), names::NAMES.find(triple.object_format().name()));
        // These options are judged before the deployment target is known.
        if job.selected_os == Os::Darwin {
            place.system = Some(names::MACOS);
        }
        let works =
            |row: &options::Row| place.is_among(row.architectures(), row.systems()) && has(row.formats(), format);
        if rows.peek().is_none() || rows.any(works) || is_cancelled(job.args, index, first) {
            job.args.claim(&[arg.opt]);
        } else if arg.treatment() != Some(Treatment::TargetSpecific) {
            // A target-specific option just stays unclaimed, since `-Qunused-arguments` can excuse that.
            return Err(arg.unsupported(triple));
        }
    }
    Ok(())
}

fn is_cancelled(args: &Args, index: usize, row: &options::Row) -> bool {
    args.iter().skip(index + 1).any(|later| row.cancelled_by().split_whitespace().any(|name| name == later.name()))
}
