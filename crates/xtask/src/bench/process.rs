//! The time of a whole process.

use anyhow::Result;

use super::{Bench, RELEASE, race};

/// Lines that both programs take as they are.
const LINES: &[(&str, &str)] = &[
    ("-cc1 -emit-llvm", "-cc1 -triple amdgcn--amdhsa -target-cpu fiji -emit-llvm -o - f.c"),
    ("driver", "--target=x86_64-linux-gnu -march=haswell -mno-fma -S -emit-llvm -o - f.c"),
    ("-dM -E", "--target=aarch64-linux-gnu -mcpu=neoverse-v2 -dM -E f.c"),
];

const X86: &str = "--target=x86_64-linux-gnu -march=haswell -mno-fma";
const VIEWS: &str = "features enabled triple cpu abi data-layout summary json macros cc1 ir rustflags";

/// A name and the arguments, in which `LINE` stands for [`X86`] and `CLANG` for the reference clang.
const COMMANDS: &[(&str, &str)] = &[
    ("--function-target", "--function-target=arch=skylake,no-avx2 LINE"),
    ("offload line", "--target=x86_64-linux-gnu -x hip --offload-arch=gfx90a:xnack+ --offload-arch=gfx1100"),
    ("explain FEATURE", "explain ssse3 -- LINE"),
    ("explain", "explain -- LINE"),
    ("diff", "diff -- LINE -- LINE -mavx512f"),
    ("list cpus", "list cpus --with=avx2 -- LINE"),
    ("list builtins", "list builtins -- LINE"),
    ("builtin", "builtin _mm256_add_epi32 -- LINE"),
    ("verify", "verify -- CLANG LINE"),
    ("node", "node RCP"),
];

fn print_row(name: &str, ours: f64, empty: f64, rest: &str) {
    println!("{name:20} {:8.2} {:8.2} {:8.2}x{rest}", ours * 1e3, empty * 1e3, ours / empty);
}

pub(super) fn against_clang(bench: &Bench) -> Result<()> {
    let (empty, clang) = (crate::build("empty-program", "release")?, bench.clangs.program(RELEASE)?);
    println!("{:20} {:>8} {:>8} {:>9} {:>8} {:>9}", "process (ms)", "ours", "empty", "of empty", "clang", "faster");
    for (name, line) in LINES {
        let [ours, empty, clang] = [&bench.tool, &empty, &clang].map(|program| bench.command(program, line.split(' ')));
        // Whatever runs just after clang finds cold caches, so an extra run that does not count comes first.
        let warm_up = bench.command(empty.get_program().as_ref(), [""; 0]);
        let [_, ours, empty, clang] = race([warm_up, ours, empty, clang], bench.options.rounds)?;
        print_row(name, ours, empty, &format!(" {:8.2} {:8.1}x", clang * 1e3, clang / ours));
    }
    Ok(())
}

pub(super) fn commands(bench: &Bench) -> Result<()> {
    let empty = crate::build("empty-program", "release")?;
    println!("{:20} {:>8} {:>8} {:>9}", "command (ms)", "ours", "empty", "of empty");
    let views = VIEWS.split(' ').map(|view| (format!("--print={view}"), format!("--print={view} LINE")));
    for (name, line) in views.chain(COMMANDS.iter().map(|&(name, line)| (name.to_owned(), line.to_owned()))) {
        let line = line.replace("LINE", X86).replace("CLANG", &bench.clangs.program(RELEASE)?.to_string_lossy());
        let commands = [&bench.tool, &empty].map(|program| bench.command(program, line.split(' ')));
        let [ours, empty] = race(commands, bench.options.rounds)?;
        print_row(&name, ours, empty, "");
    }
    Ok(())
}
