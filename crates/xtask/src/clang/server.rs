//! Talks to a clang that `probes/warm-clang.c` has turned into a server.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, bail};

use super::Output;

pub struct Server {
    process: Child,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
}

impl Server {
    pub fn start(clang: &Path, preload: &Path, folder: &Path) -> Result<Server> {
        let mut process = Command::new(clang)
            .current_dir(folder)
            .env("LD_PRELOAD", preload)
            // Binding every symbol once spares each fork from doing it again.
            .env("LD_BIND_NOW", "1")
            .env("LLVM_DISABLE_SYMBOLIZATION", "1")
            .env("CLANG_CRASH_DIAGNOSTICS_DIR", folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start {}", clang.display()))?;
        let requests = process.stdin.take().context("no pipe to clang")?;
        let replies = BufReader::new(process.stdout.take().context("no pipe from clang")?);
        Ok(Server { process, requests, replies })
    }

    /// Runs a command line whose first word is the program's name.
    pub fn run(&mut self, words: &[&str]) -> Result<Output> {
        self.requests.write_all(format!("{}\0{}\0", words.len(), words.join("\0")).as_bytes())?;
        let mut header = String::new();
        self.replies.read_line(&mut header)?;
        let [status, stdout, stderr] = header.split_whitespace().collect::<Vec<_>>()[..] else {
            bail!("the clang server stopped");
        };
        Ok(Output { status: status.parse()?, stdout: self.text(stdout.parse()?)?, stderr: self.text(stderr.parse()?)? })
    }

    fn text(&mut self, length: usize) -> Result<String> {
        let mut bytes = vec![0; length];
        self.replies.read_exact(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // Either fails only if the server is gone already.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
