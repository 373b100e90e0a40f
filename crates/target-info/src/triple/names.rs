//! Reads and spells the parts of a triple, and answers questions about a single part.

use fact_tables::table;

use super::{Arch, Environment, Family, ObjectFormat, Os, Vendor};
use crate::{Release, Releases, targets};

table!(architectures = "triple/architectures");
table!(arch_names = "triple/arch-names");
table!(vendors = "triple/vendors");
table!(systems = "triple/systems");
table!(environments = "triple/environments");

/// Any name that starts with `amdgpu` is AMDGCN, and may carry a processor: `amdgpu9.0a`.
const AMDGPU_PREFIX: Releases = Releases::since(23);

impl Arch {
    /// The architecture that a triple's first part names.
    pub fn parse(name: &str, release: Release) -> Arch {
        match arch_names::find(name, release) {
            Some(row) => row.arch(),
            None if name.starts_with("kalimba") => Arch::Kalimba,
            None if name.starts_with("amdgpu") && AMDGPU_PREFIX.contains(release) => Arch::Amdgcn,
            None if ["arm", "thumb", "aarch64"].iter().any(|prefix| name.starts_with(prefix)) => {
                targets::arm::arch_of_name(name, release)
            }
            None => Arch::Unknown,
        }
    }

    /// Every fixed spelling that the release knows, with its architecture.
    pub fn spellings(release: Release) -> impl Iterator<Item = (&'static str, Arch)> {
        arch_names::rows(release).map(|row| (row.name(), row.arch()))
    }

    /// Every architecture that the release has a name for.
    pub fn all(release: Release) -> impl Iterator<Item = Arch> {
        let all = architectures::ROWS.iter().map(architectures::Row::arch);
        all.filter(move |&arch| arch != Arch::Unknown && Arch::parse(arch.name(), release) == arch)
    }

    fn row(self) -> &'static architectures::Row {
        &architectures::ROWS[self as usize]
    }

    /// LLVM's own spelling.
    pub fn name(self) -> &'static str {
        self.row().name()
    }

    /// The family whose rules apply.
    pub fn family(self) -> Family {
        self.row().family()
    }

    /// 16, 32 or 64. An ABI such as x32 can still have narrower pointers.
    pub fn bits(self) -> u8 {
        self.row().bits()
    }

    /// Whether the most significant byte comes first.
    pub fn is_big_endian(self) -> bool {
        self.row().big_endian()
    }

    /// The 32-bit counterpart, which may be this one.
    pub fn narrow(self) -> Option<Arch> {
        self.row().narrow()
    }

    /// The 64-bit counterpart, which may be this one.
    pub fn wide(self) -> Option<Arch> {
        self.row().wide()
    }

    /// The counterpart with the other byte order, if the release has one.
    pub fn swapped(self, release: Release) -> Option<Arch> {
        self.row().swapped().filter(|other| arch_names::find(other.name(), release).is_some())
    }
}

impl Vendor {
    /// The vendor that a part of a triple names.
    pub fn parse(name: &str, release: Release) -> Vendor {
        vendors::find(name, release).map_or(Vendor::Unknown, vendors::Row::value)
    }

    /// LLVM's own spelling.
    pub fn name(self) -> &'static str {
        vendors::ROWS.iter().find(|row| row.value() == self && !row.is_alias()).map_or("unknown", vendors::Row::name)
    }
}

/// The value of the row with the longest name that a part starts with. Rows are sorted by name, so
/// that is the last match among those with the same first letter.
macro_rules! longest_prefix {
    ($table:ident, $part:expr, $release:expr) => {{
        /// For each byte, the number of rows whose names start with a smaller one.
        static STARTS: [u8; 257] = {
            let (mut starts, mut byte, mut row) = ([0; 257], 0, 0);
            while byte < starts.len() {
                while row < $table::ROWS.len() && ($table::ROWS[row].name().as_bytes()[0] as usize) < byte {
                    row += 1;
                }
                (starts[byte], byte) = (row as u8, byte + 1);
            }
            starts
        };
        let first = usize::from($part.bytes().next().unwrap_or_default());
        let candidates = $table::ROWS[STARTS[first].into()..STARTS[first + 1].into()].iter().rev();
        let is_prefix = |name: &str| name.len() <= $part.len() && name.bytes().zip($part.bytes()).all(|(a, b)| a == b);
        candidates.filter(|row| row.holds_in($release)).find(|row| is_prefix(row.name())).map($table::Row::value)
    }};
}

/// The name in the first row of a table with the value that is no alias, found without a search.
macro_rules! own_name {
    ($table:ident, $value:expr, |$row:ident| $is_alias:expr) => {{
        static ROW_OF: [u8; 256] = {
            let (mut row_of, mut index) = ([u8::MAX; 256], $table::ROWS.len());
            while index > 0 {
                index -= 1;
                let $row = &$table::ROWS[index];
                if !$is_alias {
                    row_of[$row.value() as usize] = index as u8;
                }
            }
            row_of
        };
        $table::ROWS.get(usize::from(ROW_OF[$value as usize])).map_or("unknown", $table::Row::name)
    }};
}

impl Os {
    /// The system that a part of a triple starts with; a version may follow.
    pub fn parse(name: &str, release: Release) -> Os {
        longest_prefix!(systems, name, release).unwrap_or(Os::Unknown)
    }

    /// LLVM's own spelling.
    pub fn name(self) -> &'static str {
        own_name!(systems, self, |row| row.is_alias())
    }

    /// `Unknown`, then every system that the release has a name for.
    pub fn all(release: Release) -> impl Iterator<Item = Os> {
        let named = systems::rows(release).filter(|row| !row.is_alias()).map(systems::Row::value);
        std::iter::once(Os::Unknown).chain(named)
    }

    /// Whether this is one of Apple's systems.
    pub fn is_darwin(self) -> bool {
        use Os::*;
        matches!(self, Darwin | Macos | Ios | Tvos | Watchos | Bridgeos | Driverkit | Xros | Firmware)
    }

    /// Whether a release treats it as one, in a triple with this vendor.
    pub(super) fn is_darwin_for(self, vendor: Vendor, release: Release) -> bool {
        const BRIDGEOS_IS_DARWIN: Releases = Releases::since(21);
        match self {
            Os::Bridgeos => BRIDGEOS_IS_DARWIN.contains(release),
            Os::Firmware => vendor == Vendor::Apple,
            _ => self.is_darwin(),
        }
    }

    /// Whether this is any version of WASI.
    pub fn is_wasi(self) -> bool {
        matches!(self, Os::Wasi | Os::Wasip1 | Os::Wasip2 | Os::Wasip3)
    }
}

impl Environment {
    /// The environment that a part of a triple starts with; a version may follow.
    pub fn parse(name: &str, release: Release) -> Environment {
        longest_prefix!(environments, name, release).unwrap_or(Environment::Unknown)
    }

    /// LLVM's own spelling.
    pub fn name(self) -> &'static str {
        own_name!(environments, self, |row| false)
    }

    /// Whether this is one of the `gnu*` environments that LLVM counts as GNU.
    pub fn is_gnu(self) -> bool {
        use Environment::*;
        matches!(self, Gnu | GnuT64 | GnuAbiN32 | GnuAbi64 | GnuF32 | GnuF64 | GnuSf | GnuX32)
            || matches!(self, GnuEabi | GnuEabiT64 | GnuEabiHf | GnuEabiHfT64)
    }

    /// Whether the C library is musl, which OpenHarmony's is.
    pub fn is_musl(self) -> bool {
        use Environment::*;
        matches!(self, Musl | MuslAbiN32 | MuslAbi64 | MuslEabi | MuslEabiHf | MuslF32 | MuslSf | MuslX32)
            || matches!(self, MuslWali | Ohos)
    }
}

impl ObjectFormat {
    /// The format that a triple's last part ends with.
    pub fn parse(name: &str) -> Option<ObjectFormat> {
        use ObjectFormat::*;
        [Xcoff, Coff, Elf, Goff, MachO, Wasm, Spirv].into_iter().find(|format| name.ends_with(format.name()))
    }

    /// LLVM's own spelling.
    pub fn name(self) -> &'static str {
        match self {
            ObjectFormat::Coff => "coff",
            ObjectFormat::DxContainer => "dxcontainer",
            ObjectFormat::Elf => "elf",
            ObjectFormat::Goff => "goff",
            ObjectFormat::MachO => "macho",
            ObjectFormat::Spirv => "spirv",
            ObjectFormat::Wasm => "wasm",
            ObjectFormat::Xcoff => "xcoff",
        }
    }

    /// The format of a triple that names none.
    pub(super) fn default_for(arch: Arch, vendor: Vendor, os: Os, release: Release) -> ObjectFormat {
        const MIPSEL_WINDOWS_IS_COFF: Releases = Releases::since(20);
        use Arch::*;
        let follows_os = matches!(arch, Unknown | Aarch64 | Aarch64Ilp32 | Arm | Thumb | X86 | X86_64);
        match (arch, os) {
            (_, Os::Windows | Os::Uefi) if follows_os => ObjectFormat::Coff,
            (Mipsel, Os::Windows) if MIPSEL_WINDOWS_IS_COFF.contains(release) => ObjectFormat::Coff,
            _ if os.is_darwin_for(vendor, release) && (follows_os || matches!(arch, Ppc | Ppc64)) => {
                ObjectFormat::MachO
            }
            (Ppc | Ppc64, Os::Aix) => ObjectFormat::Xcoff,
            (Systemz, Os::Zos) => ObjectFormat::Goff,
            (Wasm32 | Wasm64, _) => ObjectFormat::Wasm,
            (Spirv | Spirv32 | Spirv64, _) => ObjectFormat::Spirv,
            (Dxil, _) => ObjectFormat::DxContainer,
            _ => ObjectFormat::Elf,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tables_are_in_the_order_that_look_ups_rely_on() {
        assert!(architectures::ROWS.iter().enumerate().all(|(position, row)| row.arch() as usize == position));
        assert_eq!(architectures::ROWS.len(), Arch::Xtensa as usize + 1);
        assert!(systems::ROWS.is_sorted_by_key(systems::Row::name));
        assert!(environments::ROWS.is_sorted_by_key(environments::Row::name));
    }
}
