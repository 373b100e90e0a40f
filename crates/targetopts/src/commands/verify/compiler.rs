//! Runs the user's compiler, in a folder of its own and for a limited time.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;
use wait_timeout::ChildExt;

use crate::outcome::Failure;

pub struct Compiler {
    program: PathBuf,
    timeout: Duration,
    folder: TempDir,
}

pub struct Run {
    pub succeeded: bool,
    /// Standard output and standard error together.
    pub messages: String,
}

impl Compiler {
    pub fn new(program: &OsStr, timeout: Duration) -> Result<Compiler, Failure> {
        let (program, folder) = (Path::new(program), TempDir::new());
        let folder = folder.map_err(|error| Failure::usage(format!("cannot make a temporary folder: {error}")))?;
        // A bare name is looked up in PATH. Any other must survive the change of folder.
        let absolute = std::path::absolute(program).ok().filter(|_| program.components().count() > 1);
        Ok(Compiler { program: absolute.unwrap_or_else(|| program.to_owned()), timeout, folder })
    }

    pub fn run(&self, arguments: &[impl AsRef<OsStr>]) -> Result<Run, Failure> {
        let failure = |problem: String| Failure::usage(format!("`{}` {problem}", self.program.display()));
        let run = self.try_run(arguments).map_err(|error| failure(format!("cannot be run: {error}")))?;
        run.ok_or_else(|| {
            failure(format!("did not finish in {} seconds; `--timeout` gives it longer", self.timeout.as_secs()))
        })
    }

    fn try_run(&self, arguments: &[impl AsRef<OsStr>]) -> io::Result<Option<Run>> {
        let path = self.folder.path().join("messages");
        let messages = File::create(&path)?;
        let mut command = Command::new(&self.program);
        command.args(arguments).current_dir(&self.folder).stdin(Stdio::null());
        let mut child = command.stdout(messages.try_clone()?).stderr(messages).spawn()?;
        let Some(status) = child.wait_timeout(self.timeout)? else {
            return child.kill().and_then(|()| child.wait()).map(|_| None);
        };
        Ok(Some(Run { succeeded: status.success(), messages: String::from_utf8_lossy(&fs::read(path)?).into_owned() }))
    }

    pub fn write(&self, name: &str, text: &str) -> Result<(), Failure> {
        fs::write(self.folder.path().join(name), text)
            .map_err(|error| Failure::usage(format!("cannot write `{name}`: {error}")))
    }

    /// The IR files that the runs so far have written, which are then deleted.
    pub fn take_modules(&self) -> Result<Vec<String>, Failure> {
        let take = || -> io::Result<Vec<String>> {
            let paths = fs::read_dir(&self.folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
            let modules = paths.iter().filter(|path| path.extension().is_some_and(|extension| extension == "ll"));
            modules.map(|path| fs::read_to_string(path).and_then(|text| fs::remove_file(path).map(|()| text))).collect()
        };
        take().map_err(|error| Failure::usage(format!("cannot read the compiler's output: {error}")))
    }
}
