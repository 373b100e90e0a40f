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
/// The numbers of flags that are added to it, to see that time grows no faster than they do.
const LONG_LINES: [usize; 2] = [20_000, 200_000];
/// The same for plain `explain`, which takes at most 1,000 target flags, and for `verify`, which waits for clang.
const MODEST_LINES: [usize; 2] = [180, 1_800];
const VIEWS: &str = "features enabled triple cpu abi data-layout summary json macros cc1 ir rustflags";

/// A name and the arguments, in which `LINE` stands for [`X86`] and `CLANG` for the reference clang.
const COMMANDS: &[(&str, &str)] = &[
    ("--function-target", "--function-target=arch=skylake,no-avx2 LINE"),
    ("offload line", "LINE -x hip --offload-arch=gfx90a:xnack+ --offload-arch=gfx1100"),
    ("explain FEATURE", "explain ssse3 -- LINE"),
    ("explain", "explain -- LINE"),
    ("diff", "diff -- LINE -- LINE -mavx512f"),
    ("diff --clang", "diff --clang=19,23 -- LINE"),
    ("list cpus", "list cpus --with=avx2 -- LINE"),
    ("list features", "list features -- LINE"),
    ("list targets", "list targets"),
    ("list builtins", "list builtins -- LINE"),
    ("builtin", "builtin _mm256_add_epi32 -- LINE"),
    ("verify", "verify -- CLANG LINE"),
    ("node", "node RCP"),
    ("completions", "completions bash"),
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

/// A response file with this many flags: target flags that undo each other, among folders and definitions.
fn long_line(flags: usize) -> String {
    let features = ["avx2", "fma", "sse4.2", "bmi2", "avx512f", "aes", "popcnt"];
    let flag = |index: usize| match (index % 4, features[index % features.len()]) {
        (0, feature) => format!("-mno-{feature}\n"),
        (1, _) => format!("-Iinclude/{index}\n"),
        (2, _) => format!("-DN{index}=1\n"),
        (_, feature) => format!("-m{feature}\n"),
    };
    (0..flags).map(flag).chain(["-mavx2".to_owned()]).collect()
}

pub(super) fn commands(bench: &Bench) -> Result<()> {
    let (empty, clang) = (crate::build("empty-program", "release")?, bench.clangs.program(RELEASE)?);
    for flags in [LONG_LINES, MODEST_LINES].concat() {
        std::fs::write(bench.clangs.scratch().join(format!("{flags}.rsp")), long_line(flags))?;
    }
    println!("{:20} {:>8} {:>8} {:>9}    ours, with more flags", "command (ms)", "ours", "empty", "of empty");
    let views = VIEWS.split(' ').map(|view| (format!("--print={view}"), format!("--print={view} LINE")));
    for (name, words) in views.chain(COMMANDS.iter().map(|&(name, words)| (name.to_owned(), words.to_owned()))) {
        let words = words.replace("CLANG", &clang.to_string_lossy());
        let command = |program, line: &str| bench.command(program, words.replace("LINE", line).split(' '));
        let [ours, empty] = race([command(&bench.tool, X86), command(&empty, X86)], bench.options.rounds)?;
        let mut rest = String::new();
        if words.contains("LINE") {
            let sizes = if matches!(name.as_str(), "explain" | "verify") { MODEST_LINES } else { LONG_LINES };
            let times = race(sizes.map(|flags| command(&bench.tool, &format!("{X86} @{flags}.rsp"))), 3)?;
            rest.extend(sizes.iter().zip(times).map(|(flags, time)| format!(" {flags:8}: {:6.1}", time * 1e3)));
        }
        print_row(&name, ours, empty, &rest);
    }
    Ok(())
}
