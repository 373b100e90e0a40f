//! `cargo xtask dist`: an archive with the command, its manual page, completions and docs.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result};

use crate::clang::stdout_of;

/// Each generated file, with the arguments that print it.
const GENERATED: [(&str, &[&str]); 4] = [
    ("share/man/man1/targetopts.1", &["man"]),
    ("share/bash-completion/completions/targetopts", &["completions", "bash"]),
    ("share/zsh/site-functions/_targetopts", &["completions", "zsh"]),
    ("share/fish/vendor_completions.d/targetopts.fish", &["completions", "fish"]),
];

pub fn run() -> Result<()> {
    let (root, binary, staging) = (crate::workspace(), crate::build("targetopts", "release")?, tempfile::tempdir()?);
    let name = format!("targetopts-{}-{}-{}", env!("CARGO_PKG_VERSION"), std::env::consts::ARCH, std::env::consts::OS);
    let place = |path: &str| -> Result<_> {
        let path = staging.path().join(&name).join(path);
        fs::create_dir_all(path.parent().context("a file without a folder")?)?;
        Ok(path)
    };

    fs::copy(&binary, place("bin/targetopts")?)?;
    for (path, arguments) in GENERATED {
        fs::write(place(path)?, stdout_of(Command::new(&binary).args(arguments))?)?;
    }
    let docs = stdout_of(Command::new("git").current_dir(root).args([
        "ls-files",
        "README.md",
        "CHANGELOG.md",
        "LICENSE",
        "docs",
    ]))?;
    for path in docs.lines() {
        fs::copy(root.join(path), place(&format!("share/doc/targetopts/{path}"))?)?;
    }

    let archive = root.join(format!("target/dist/{name}.tar.gz"));
    fs::create_dir_all(root.join("target/dist"))?;
    stdout_of(Command::new("tar").arg("-czf").arg(&archive).arg("-C").arg(staging.path()).arg(&name))?;
    println!("{}", archive.display());
    Ok(())
}
