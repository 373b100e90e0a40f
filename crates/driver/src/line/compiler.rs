//! What a compiler's name says: whose it is, its mode, its target and its version.

/// The driver's mode, as `--driver-mode` names it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mode {
    /// `clang`
    #[default]
    Gcc,
    /// `clang++`
    Gxx,
    /// `clang-cpp`
    Cpp,
    /// `clang-cl`
    Cl,
    /// `clang-dxc`
    Dxc,
}

impl Mode {
    pub(crate) fn from_name(name: &str) -> Option<Mode> {
        Some(match name {
            "gcc" => Mode::Gcc,
            "g++" => Mode::Gxx,
            "cpp" => Mode::Cpp,
            "cl" => Mode::Cl,
            "dxc" => Mode::Dxc,
            _ => return None,
        })
    }
}

/// Whose compiler a line is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Brand {
    /// Clang, under any of its names.
    #[default]
    Clang,
    /// `hipcc`, which runs clang and reads C++ sources as HIP.
    Hipcc,
    /// `emcc`, which runs clang and has options of its own.
    Emscripten,
    /// GCC, or a `cc` that may be GCC.
    Gcc,
    /// Microsoft's `cl`.
    Msvc,
    /// NVIDIA's `nvcc`.
    Nvcc,
}

impl Brand {
    /// The name for a message, if clang's rules only approximate this compiler's.
    pub fn approximated(self) -> Option<&'static str> {
        match self {
            Brand::Clang | Brand::Hipcc => None,
            Brand::Emscripten => Some("Emscripten"),
            Brand::Gcc => Some("GCC"),
            Brand::Msvc => Some("MSVC"),
            Brand::Nvcc => Some("nvcc"),
        }
    }
}

/// The compiler that a line names.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Compiler {
    /// Whose it is.
    pub brand: Brand,
    /// The mode that its name selects.
    pub mode: Mode,
    /// The target that its name gives: the `arm-none-eabi` of `arm-none-eabi-gcc`.
    pub target: Option<String>,
    /// The major version in a clang's name: the 20 of `clang++-20`.
    pub major: Option<u32>,
}

/// The names that a compiler's may end in, each before those that it ends in itself.
const NAMES: [(&str, Brand, Mode); 24] = [
    ("clang", Brand::Clang, Mode::Gcc),
    ("clang++", Brand::Clang, Mode::Gxx),
    ("clang-c++", Brand::Clang, Mode::Gxx),
    ("clang-cc", Brand::Clang, Mode::Gcc),
    ("clang-cl", Brand::Clang, Mode::Cl),
    ("clang-cpp", Brand::Clang, Mode::Cpp),
    ("clang-dxc", Brand::Clang, Mode::Dxc),
    ("clang-g++", Brand::Clang, Mode::Gxx),
    ("clang-gcc", Brand::Clang, Mode::Gcc),
    ("amdclang", Brand::Clang, Mode::Gcc),
    ("amdclang++", Brand::Clang, Mode::Gxx),
    ("hipcc", Brand::Hipcc, Mode::Gxx),
    ("emcc", Brand::Emscripten, Mode::Gcc),
    ("em++", Brand::Emscripten, Mode::Gxx),
    ("nvcc", Brand::Nvcc, Mode::Gxx),
    ("gcc", Brand::Gcc, Mode::Gcc),
    ("gcc-posix", Brand::Gcc, Mode::Gcc),
    ("g++", Brand::Gcc, Mode::Gxx),
    ("g++-posix", Brand::Gcc, Mode::Gxx),
    ("cc", Brand::Gcc, Mode::Gcc),
    ("c++", Brand::Gcc, Mode::Gxx),
    ("cpp", Brand::Gcc, Mode::Cpp),
    ("cl", Brand::Msvc, Mode::Cl),
    ("dxc", Brand::Clang, Mode::Dxc),
];

/// A program's name without its folder, in either system's notation, and without `.exe`.
fn stem(path: &str) -> String {
    let mut name = path.rsplit(['/', '\\']).next().unwrap_or(path).to_ascii_lowercase();
    if [".exe", ".bat", ".cmd"].iter().any(|extension| name.ends_with(extension)) {
        name.truncate(name.len() - ".exe".len());
    }
    name
}

/// Visual Studio has one `cl.exe` for each target, in a folder such as `Hostx64\arm64` or `x86_amd64`.
fn msvc_target(path: &str) -> Option<&'static str> {
    Some(match path.rsplit(['/', '\\']).nth(1)?.rsplit('_').next()?.to_ascii_lowercase().as_str() {
        "x64" | "amd64" => "x86_64-pc-windows-msvc",
        "x86" => "i386-pc-windows-msvc",
        "arm64" => "aarch64-pc-windows-msvc",
        "arm" => "thumbv7-pc-windows-msvc",
        _ => return None,
    })
}

impl Compiler {
    /// Whether the word names a program that only runs the compiler after it.
    pub fn is_wrapper(path: &str) -> bool {
        matches!(stem(path).as_str(), "ccache" | "sccache" | "distcc" | "icecc" | "buildcache" | "gomacc")
    }

    /// Reads a program's name or path. `None` if it is no compiler that we know.
    pub fn from_path(path: &str) -> Option<Compiler> {
        let stem = stem(path);
        let name = stem.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '.');
        let version = stem[name.len()..].split('.').next().and_then(|major| major.parse().ok());
        let name = name.strip_suffix('-').unwrap_or(name);
        NAMES.iter().find_map(|&(ending, brand, mode)| {
            let target = match name.strip_suffix(ending)? {
                "" if brand == Brand::Emscripten => Some("wasm32-unknown-emscripten"),
                "" if brand == Brand::Msvc => msvc_target(path),
                "" => None,
                prefix => Some(prefix.strip_suffix('-')?),
            };
            let major = version.filter(|_| brand == Brand::Clang);
            Some(Compiler { brand, mode, target: target.map(str::to_owned), major })
        })
    }
}
