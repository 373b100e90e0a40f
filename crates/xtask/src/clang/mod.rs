//! The reference clangs: installs them, runs them, and builds probes against their libraries.

mod output;
mod server;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use fact_tables::{Release, Releases};
use tempfile::TempDir;

pub use output::Output;
use server::Server;

/// The conda-forge build that stands for each release, oldest first.
const VERSIONS: [&str; Release::NEWEST.index() + 1] = ["19.1.7", "20.1.8", "21.1.8", "22.1.5", "23.1.3"];

/// The name of a source file with one empty function, in the folder where clang runs.
pub const EMPTY_FUNCTION: &str = "f.c";

pub struct Clangs {
    /// The releases that the generators of tables ask.
    pub asked: Releases,
    root: PathBuf,
    scratch: TempDir,
    idle: Mutex<Vec<(Release, Server)>>,
    installing: Mutex<()>,
}

impl Clangs {
    pub fn new(root: Option<PathBuf>) -> Result<Clangs> {
        let default = || Some(env::home_dir()?.join(".cache/reference-clangs"));
        let root = std::path::absolute(root.or_else(default).context("no home folder: pass --clangs")?)?;
        let scratch = TempDir::new()?;
        fs::write(scratch.path().join(EMPTY_FUNCTION), "void f(void) {}\n")?;
        Ok(Clangs { asked: Releases::ALL, root, scratch, idle: Mutex::default(), installing: Mutex::default() })
    }

    /// The folder in which clang runs. It is deleted at the end.
    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// Writes a source file into the scratch folder, and returns a name that depends on its text.
    pub fn source(&self, text: &str, extension: &str) -> Result<String> {
        let name = format!("s{:x}.{extension}", digest(text));
        if !self.scratch().join(&name).exists() {
            let draft = tempfile::NamedTempFile::new_in(self.scratch())?;
            fs::write(&draft, text)?;
            draft.persist(self.scratch().join(&name))?;
        }
        Ok(name)
    }

    /// The release's folder, which is installed on first use.
    pub fn prefix(&self, release: Release) -> Result<PathBuf> {
        let prefix = self.root.join(release.to_string());
        let _one_at_a_time = self.installing.lock();
        if !prefix.join(format!("bin/clang-{release}")).exists() {
            let mut install = Command::new("micromamba");
            install.args(["create", "-q", "-y", "-c", "conda-forge", "-p"]).arg(&prefix);
            stdout_of(install.arg(format!("clang-{release}={}", VERSIONS[release.index()])))
                .with_context(|| format!("cannot install clang {release}; name a folder that has it with --clangs"))?;
        }
        Ok(prefix)
    }

    pub fn program(&self, release: Release) -> Result<PathBuf> {
        Ok(self.prefix(release)?.join(format!("bin/clang-{release}")))
    }

    /// Runs the release's clang on these arguments, in the scratch folder.
    pub fn run(&self, release: Release, arguments: &[impl AsRef<str>]) -> Result<Output> {
        self.run_as(release, &format!("clang-{release}"), arguments)
    }

    /// Runs it under another name, such as `arm-none-eabi-clang++`.
    pub fn run_as(&self, release: Release, name: &str, arguments: &[impl AsRef<str>]) -> Result<Output> {
        let program = self.program(release)?;
        let idle = || self.idle.lock().expect("no holder of this lock panics");
        let waiting = {
            let mut idle = idle();
            idle.iter().position(|(served, _)| *served == release).map(|position| idle.swap_remove(position).1)
        };
        let mut server = match waiting {
            Some(server) => server,
            None => Server::start(&program, &self.build("warm-clang.c", &["-shared", "-fPIC"])?, self.scratch())?,
        };
        let name = program.with_file_name(name).display().to_string();
        let words: Vec<&str> = std::iter::once(&*name).chain(arguments.iter().map(AsRef::as_ref)).collect();
        let output = server.run(&words)?;
        idle().push((release, server));
        Ok(output)
    }

    /// Runs a program from `probes/`, linked against the release's libraries, and returns its output.
    /// The macro `RELEASE` tells it the major number.
    pub fn probe(&self, release: Release, file: &str, arguments: &[&str]) -> Result<String> {
        let libraries = self.prefix(release)?.join("lib").display().to_string();
        let flags = [
            &format!("-DRELEASE={release}"),
            &format!("{libraries}/libclang-cpp.so.{release}.1"),
            &format!("{libraries}/libLLVM.so.{release}.1"),
            &format!("-Wl,-rpath,{libraries}"),
            "-Wl,--allow-shlib-undefined",
        ];
        let run = || {
            let output = stdout_of(Command::new(self.build(file, &flags)?).args(arguments))?;
            // A structure that is read with the wrong layout gives this, where it does not crash.
            let is_garbage = |letter: char| letter == '\u{fffd}' || letter.is_control() && !letter.is_whitespace();
            ensure!(!output.contains(is_garbage), "it printed bytes that are not text");
            Ok(output)
        };
        run().with_context(|| format!("crates/xtask/probes/{file} fails with release {release}"))
    }

    /// Runs a probe whose last argument is a file with this text.
    pub fn probe_on(&self, release: Release, file: &str, arguments: &[&str], text: &str) -> Result<String> {
        let input = self.scratch().join(self.source(text, "txt")?).display().to_string();
        self.probe(release, file, &[arguments, &[&input]].concat())
    }

    /// Compiles a file of `probes/` with the system's compiler, unless that was done before.
    fn build(&self, file: &str, flags: &[&str]) -> Result<PathBuf> {
        let probes = crate::workspace().join("crates/xtask/probes");
        let source = probes.join(file);
        let texts = [file, "llvm.h", "clang.h"].map(|name| fs::read(probes.join(name)));
        let texts = texts.into_iter().collect::<Result<Vec<_>, _>>()?;
        let folder = crate::workspace().join("target/probes");
        let built = folder.join(format!("{file}-{:x}", digest((texts, flags))));
        if !built.exists() {
            fs::create_dir_all(&folder)?;
            let draft = TempDir::new_in(&folder)?;
            let compiler = if file.ends_with(".c") { "cc" } else { "c++" };
            stdout_of(Command::new(compiler).arg(&source).args(flags).arg("-o").arg(draft.path().join(file)))?;
            fs::rename(draft.path().join(file), &built)?;
        }
        Ok(built)
    }
}

fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Runs a command that must succeed.
pub fn stdout_of(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run {program}"))?;
    ensure!(output.status.success(), "{program}: {}\n{}", output.status, String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
