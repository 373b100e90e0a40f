//! The build-time half: call [`compile_tables`] from a `build.rs`.

mod features;
mod rows;
mod source;
mod tsv;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use features::Universe;
pub use tsv::Tsv;

/// Generates a module in `OUT_DIR` for each table below the crate's `data` folder.
pub fn compile_tables() -> io::Result<()> {
    println!("cargo::rerun-if-changed=data");
    let output = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("not run by cargo"))?;
    compile_folder(Path::new("data"), Path::new(&output))
}

fn compile_folder(folder: &Path, output: &Path) -> io::Result<()> {
    fs::create_dir_all(output)?;
    let mut tables: Vec<(PathBuf, Tsv)> = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (path, generated) = (entry.path(), output.join(entry.file_name()));
        if path.is_dir() {
            compile_folder(&path, &generated)?;
        } else if path.extension().is_some_and(|extension| extension == "tsv") {
            tables.push((generated.with_extension("rs"), Tsv::read(&path)?));
        }
    }

    let failure = |path: &Path, problem: String| io::Error::other(format!("{}: {problem}", path.display()));
    let universe = Universe::of(tables.iter().map(|(_, table)| table)).map_err(|problem| failure(folder, problem))?;
    fs::write(output.join("feature-names.rs"), universe.module().map_err(|problem| failure(folder, problem))?)?;
    for (path, table) in &tables {
        fs::write(path, rows::module(table, &universe).map_err(|problem| failure(path, problem))?)?;
    }
    Ok(())
}
