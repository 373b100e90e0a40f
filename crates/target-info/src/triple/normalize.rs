//! Puts the parts of a triple in their places: `x86_64-linux-gnu` is `x86_64-unknown-linux-gnu`.

use smallvec::SmallVec;

use super::{Arch, Environment, Known, ObjectFormat, Os, Triple, Vendor, Version};
use crate::{Error, ErrorKind, Release, Releases, ascii};

const MSYS_IS_CYGWIN: Releases = Releases::since(21);
const FIRMWARE_NEEDS_APPLE: Releases = Releases::since(23);
const HAS_SHADER_MODEL_6_9: Releases = Releases::since(22);

const ARCH: usize = 0;
const VENDOR: usize = 1;
const OS: usize = 2;
const ENVIRONMENT: usize = 3;

/// The parts of a triple while they are being moved, and what was last read for each slot.
struct Slots<'a> {
    release: Release,
    parts: SmallVec<[&'a str; 6]>,
    /// Slots whose part is recognised, and has not been respelled since. Those never move.
    settled: [bool; 4],
    arch: Arch,
    vendor: Vendor,
    os: Os,
    /// The environment that an OS name such as `mingw32` stands for.
    windows_flavor: Option<&'static str>,
    environment: Environment,
    format: Option<ObjectFormat>,
}

impl<'a> Slots<'a> {
    fn is_settled(&self, slot: usize) -> bool {
        self.settled.get(slot) == Some(&true)
    }

    /// Reads a part as a value for the slot, and says whether it is one.
    fn read(&mut self, slot: usize, part: &str) -> bool {
        match slot {
            ARCH => {
                self.arch = Arch::parse(part, self.release);
                self.arch != Arch::Unknown
            }
            VENDOR => {
                self.vendor = Vendor::parse(part, self.release);
                self.vendor != Vendor::Unknown
            }
            OS => {
                let is_msys = part.starts_with("msys") && MSYS_IS_CYGWIN.contains(self.release);
                let cygwin = (part.starts_with("cygwin") || is_msys).then_some("cygnus");
                self.windows_flavor = cygwin.or(part.starts_with("mingw").then_some("gnu"));
                self.os = Os::parse(part, self.release);
                self.os != Os::Unknown
            }
            _ => {
                self.environment = Environment::parse(part, self.release);
                self.environment != Environment::Unknown
            }
        }
    }

    /// Like `read`, but also takes what is not a value of the slot's own: MinGW, or an object format.
    fn fits(&mut self, slot: usize, part: &str) -> bool {
        self.read(slot, part)
            || match slot {
                OS => self.windows_flavor.is_some(),
                ENVIRONMENT => {
                    self.format = ObjectFormat::parse(part);
                    self.format.is_some()
                }
                _ => false,
            }
    }

    /// Puts a part at `slot`. Whatever was there goes on to the next free slot, and so on until an
    /// empty one takes it.
    fn insert(&mut self, mut slot: usize, mut carried: &'a str) {
        loop {
            while self.is_settled(slot) {
                slot += 1;
            }
            match self.parts.get_mut(slot) {
                Some(part) => std::mem::swap(part, &mut carried),
                None => return self.parts.push(carried),
            }
            if carried.is_empty() {
                return;
            }
            slot += 1;
        }
    }

    fn settle(&mut self, slot: usize) {
        let found = (0..self.parts.len()).find(|&from| !self.is_settled(from) && self.fits(slot, self.parts[from]));
        let Some(mut from) = found else { return };
        if from > slot {
            let part = std::mem::take(&mut self.parts[from]);
            self.insert(slot, part);
        }
        while from < slot {
            self.insert(from, "");
            from = (from + 1..).find(|&next| !self.is_settled(next)).unwrap_or(slot);
        }
        self.settled[slot] = true;
    }

    fn spell_windows(&mut self) {
        let other_format = self.format.filter(|&format| format != ObjectFormat::Coff).map(ObjectFormat::name);
        let (environment, format) = match (self.os, self.windows_flavor) {
            (Os::Windows, _) if self.environment == Environment::Unknown => (other_format.unwrap_or("msvc"), None),
            (Os::Windows, _) => (self.parts[ENVIRONMENT], other_format),
            (_, Some(flavor)) => (flavor, other_format),
            (_, None) => return,
        };
        self.settled[OS..].fill(false);
        self.parts.truncate(OS);
        self.parts.extend(["windows", environment].into_iter().chain(format));
    }
}

pub(super) fn normalize(text: &str, release: Release) -> Result<Triple, Error> {
    let (android, dxil);
    let mut slots = Slots {
        release,
        parts: SmallVec::new(),
        settled: [false; 4],
        arch: Arch::Unknown,
        vendor: Vendor::Unknown,
        os: Os::Unknown,
        windows_flavor: None,
        environment: Environment::Unknown,
        format: None,
    };
    ascii::split(text, b'-').for_each(|part| slots.parts.push(part));
    for slot in 0..slots.parts.len().min(4) {
        slots.settled[slot] = slots.read(slot, slots.parts[slot]);
    }
    slots.format = slots.parts.get(4).and_then(|part| ObjectFormat::parse(part));
    for slot in [ARCH, VENDOR, OS, ENVIRONMENT] {
        if !slots.settled[slot] {
            slots.settle(slot);
        }
    }

    // In `arm-none-eabi`, `none` is the OS.
    if slots.settled == [true, false, false, true] && slots.parts[VENDOR..=OS] == ["none", ""] {
        slots.parts.swap(VENDOR, OS);
    }
    slots.parts.iter_mut().filter(|part| part.is_empty()).for_each(|part| *part = "unknown");

    if let Some(level) = slots.parts.get(ENVIRONMENT).and_then(|part| part.strip_prefix("androideabi")) {
        android = ["android", level].concat();
        slots.parts[ENVIRONMENT] = &android;
    }
    if slots.vendor == Vendor::Suse && slots.environment == Environment::GnuEabi {
        (slots.parts[ENVIRONMENT], slots.settled[ENVIRONMENT]) = ("gnueabihf", false);
    }
    slots.spell_windows();

    if slots.parts[ARCH] == "dxil" {
        slots.parts.truncate(4);
        if slots.os == Os::Shadermodel {
            dxil = format!("dxilv1.{}", dxil_minor(slots.parts[OS], release)?);
            (slots.parts[ARCH], slots.settled[ARCH]) = (&dxil, false);
        }
    }
    if FIRMWARE_NEEDS_APPLE.contains(release)
        && slots.parts.get(OS) == Some(&"firmware")
        && slots.parts[VENDOR] != "apple"
    {
        return Err(Error::new(ErrorKind::UnknownTriple, "the OS `firmware` needs the vendor `apple`"));
    }
    let (text, ends) = super::joined(&slots.parts);
    let known = Known {
        ends: Some(ends),
        arch: slots.settled[ARCH].then_some(slots.arch),
        arm_version: None,
        vendor: Some(slots.vendor),
        os: slots.settled[OS].then_some(slots.os),
        environment: slots.settled[ENVIRONMENT].then_some(slots.environment),
    };
    Ok(Triple::read(&text, known, release))
}

/// Whether it is plain from the parsed parts that normalising would change nothing.
pub(super) fn leaves_alone(triple: &Triple) -> bool {
    let (os, environment) = (triple.os_name(), triple.environment_name());
    let has_environment = triple.environment() != Environment::Unknown && !environment.is_empty();
    let is_os_in_place = match triple.os() {
        Os::Unknown => matches!(os, "unknown" | "none"),
        Os::Windows => os == "windows" && has_environment,
        other => other != Os::Firmware,
    };
    !matches!(triple.arch(), Arch::Unknown | Arch::Dxil)
        && (!matches!(triple.vendor(), Vendor::Unknown | Vendor::Suse) || triple.vendor_name() == "unknown")
        && is_os_in_place
        && (has_environment || triple.as_str().ends_with(os) && environment.is_empty())
        && !environment.starts_with("androideabi")
        && !environment.as_bytes().contains(&b'-')
}

/// Shader model 6.N is carried by DXIL 1.N.
fn dxil_minor(os: &str, release: Release) -> Result<u32, Error> {
    let newest = if HAS_SHADER_MODEL_6_9.contains(release) { 9 } else { 8 };
    let model = os.strip_prefix("shadermodel").unwrap_or_default();
    match Version::in_triple(model).numbers() {
        [6, minor, ..] if *minor > newest => {
            Err(Error::new(ErrorKind::UnknownTriple, format!("the newest shader model is 6.{newest}")))
        }
        [6, minor, ..] => Ok(*minor),
        _ => Ok(if model == "6.x" { newest } else { 0 }),
    }
}
