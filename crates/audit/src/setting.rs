//! What an entry says of the compiler and the machine that it was written for, which are seldom ours.

use std::io;
use std::path::{Path, PathBuf};

use driver::{Brand, Compiler, Host, Release, Resolver, ThisMachine};

use crate::Options;
use crate::command::Reduced;

pub struct Setting {
    /// The release that reads the entry, if one was chosen in any way.
    release: Option<Release>,
    /// The entry's compiler, if it is not that release of clang.
    pub foreign_compiler: Option<String>,
    default_triple: &'static str,
    directory: PathBuf,
    is_from_windows: bool,
}

impl Setting {
    pub fn new(compiler: &Compiler, command: &Reduced, options: &Options) -> Setting {
        let program = command.words().next().unwrap_or_default();
        let is_xcode = program.contains(".xctoolchain/") || program.contains("/CommandLineTools/");
        let is_for_apple = is_xcode || (compiler.brand != Brand::Nvcc && command.words().any(is_apple_flag));
        let is_apples_clang = is_xcode || (is_for_apple && program.starts_with("/usr/bin/"));

        let major = compiler.major.or_else(|| major_in_path(program)).filter(|_| compiler.brand == Brand::Clang);
        let foreign_compiler = match (compiler.brand.approximated(), major) {
            (Some(_), _) if is_apples_clang => Some("Apple's clang".to_owned()),
            (Some(name), _) => Some(name.to_owned()),
            _ if options.release.is_some() => None,
            _ if is_apples_clang => Some("Apple's clang".to_owned()),
            (None, Some(major)) if Release::new(major).is_none() => Some(format!("clang {major}")),
            _ => None,
        };
        let default_triple = match compiler.brand {
            _ if is_for_apple && command.words().any(is_x86_flag) => "x86_64-apple-darwin",
            _ if is_for_apple => "arm64-apple-darwin",
            _ if !command.is_from_windows => ThisMachine.default_triple(),
            Brand::Gcc => "x86_64-w64-windows-gnu",
            _ if ["mingw", "msys"].iter().any(|name| program.contains(name)) => "x86_64-w64-windows-gnu",
            _ => "x86_64-pc-windows-msvc",
        };
        Setting {
            release: options.release.or(major.map(Release::nearest)).or(options.default_release),
            foreign_compiler,
            default_triple,
            directory: options.folder.join(command.directory.replace('\\', "/")),
            is_from_windows: command.is_from_windows,
        }
    }

    pub fn release(&self) -> Release {
        self.release.unwrap_or(Release::NEWEST)
    }

    pub fn resolver(&self) -> Resolver<'_> {
        Resolver { release: self.release, host: self, ..Resolver::default() }
    }

    fn locate(&self, path: &Path) -> PathBuf {
        match self.is_from_windows {
            true => self.directory.join(path.to_string_lossy().replace('\\', "/")),
            false => self.directory.join(path),
        }
    }
}

/// It has no CPU, so that a report is the same on every machine of one kind.
impl Host for Setting {
    fn default_triple(&self) -> &str {
        self.default_triple
    }

    fn canonical_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.locate(path).canonicalize()
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let path = self.locate(path);
        // Opening a pipe would wait for ever.
        if path.is_file() { ThisMachine.read(&path, limit) } else { Err(io::Error::other("it is not a regular file")) }
    }
}

fn is_apple_flag(word: &str) -> bool {
    word == "-arch" || (word.starts_with("-m") && word.contains("-version-min=")) || word.contains("/MacOSX")
}

fn is_x86_flag(word: &str) -> bool {
    ["-msse", "-mssse", "-mavx", "-march=x86-64", "-march=core", "-march=haswell"]
        .iter()
        .any(|flag| word.starts_with(flag))
}

/// The 20 of `llvm/20/bin/clang`, `llvm-20/bin/clang`, `llvm@20/...` or `clang+llvm-20.1.8-x86_64/...`.
fn major_in_path(program: &str) -> Option<u32> {
    let path = program.to_ascii_lowercase();
    let ends =
        ["llvm", "clang"].into_iter().flat_map(|name| path.match_indices(name).map(|(at, name)| at + name.len()));
    let major_after = |end: usize| {
        let version = path[end..].strip_prefix(['-', '@', '/', '\\']).unwrap_or(&path[end..]);
        // MSYS2's `clang64` and folders named by date are no versions.
        version.split(['.', '-', '/', '\\']).next()?.parse().ok().filter(|major| (3..32).contains(major))
    };
    ends.filter_map(|end| Some((end, major_after(end)?))).max().map(|(_, major)| major)
}

/// The line that nvcc gives its host compiler. Its own passes make no objects that a linker would mix.
pub fn host_line_of_nvcc<'a>(mut words: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let (mut host, mut flags) = ("nvcc", Vec::new());
    while let Some(word) = words.next() {
        let (name, joined) = word.split_once('=').map_or((word, None), |(name, value)| (name, Some(value)));
        let mut value = || joined.or_else(|| words.next()).unwrap_or_default();
        match name {
            "-Xcompiler" | "--compiler-options" => flags.extend(value().split([',', ' ', '"'])),
            "-ccbin" | "--compiler-bindir" => host = value(),
            _ if name.starts_with("-X") => _ = value(),
            _ if name.starts_with("-m") && !name.starts_with("-maxrreg") => flags.push(word),
            _ => {}
        }
    }
    let is_known = Compiler::from_path(host).is_some_and(|compiler| compiler.brand != Brand::Nvcc);
    [if is_known { host } else { "c++" }].into_iter().chain(flags).collect()
}
