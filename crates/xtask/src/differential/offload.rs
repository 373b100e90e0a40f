//! Asks real clang about a line with several passes: `-###` gives the front-end jobs, and each is then run.

use answers::{Aspect, Line, Reply};
use anyhow::Result;

use crate::clang::Clangs;

/// Options whose value is a file that an earlier job would have written.
const READ_EARLIER_OUTPUT: [&str; 2] = ["-fopenmp-host-ir-file-path", "-fcuda-include-gpubinary"];

pub fn offloads(line: &Line) -> bool {
    let has_openmp = line.words.iter().any(|word| word.starts_with("-fopenmp"));
    let has_device = line.words.iter().any(|word| word.contains("-arch=") || word.contains("-targets="));
    !line.has("-cc1") && (matches!(line.language(), "hip" | "cuda") || (has_openmp && has_device))
}

pub fn read(clangs: &Clangs, line: &Line, aspect: Aspect) -> Result<Reply> {
    let is_openmp = !matches!(line.language(), "hip" | "cuda");
    let source = match is_openmp {
        true => "#pragma omp declare target\nvoid f(void) {}\n#pragma omp end declare target\n",
        false => "__attribute__((host, device)) void f(void) {}\n",
    };
    // The headers of CUDA and HIP define macros of their own.
    let request = ["-###", "-c", "-nogpuinc", &clangs.source(source, "c")?].map(String::from);
    let driver = clangs.run(line.release, &[line.flags(), &request].concat())?;
    if !driver.accepted() {
        return Ok(Reply::read(line, aspect, driver.status, "", &driver.stderr));
    }

    // OpenMP's host is compiled for the devices' sake even when only they are wanted, and again from its IR.
    let is_side = |word: &&String| word.ends_with("-only") && !word.contains("triple") || word.ends_with("host-device");
    let is_device_only = line.words.iter().rfind(is_side).is_some_and(|word| word.ends_with("device-only"));
    let mut jobs = driver.cc1_lines();
    jobs.retain(|job| job.last() == request.last());
    let mut outputs = Vec::new();
    for job in &jobs {
        let output = clangs.run(line.release, &asking(job, aspect))?;
        if !output.accepted() {
            return Ok(Reply::read(line, aspect, output.status, "", &output.stderr));
        }
        let is_device = job.iter().any(|word| word == "-fcuda-is-device" || word == "-fopenmp-is-target-device");
        if is_device || !is_device_only || jobs.len() == 1 {
            outputs.push((if is_device { "device" } else { "host" }, output.stdout));
        }
    }
    // The same labels as targetopts prints.
    let labelled = outputs.iter().map(|(role, text)| format!("; {role} pass\n{text}"));
    Ok(Reply::read(line, aspect, 0, &labelled.collect::<String>(), ""))
}

/// The job, changed to stand alone and to print the aspect. The last action and the last `-o` count.
fn asking(job: &[String], aspect: Aspect) -> Vec<&str> {
    let is_dropped = |index: usize| {
        let around = &job[index.saturating_sub(1)..=index];
        around.iter().any(|word| READ_EARLIER_OUTPUT.contains(&word.as_str()))
            || ["-fembed-offload-object=", "-emit-obj", "-emit-llvm"].iter().any(|start| job[index].starts_with(start))
            || job[index] == "-S"
    };
    let kept = job.iter().enumerate().filter(|(index, _)| !is_dropped(*index)).map(|(_, word)| word.as_str());
    let request = if aspect == Aspect::Macros { ["-dM", "-E"] } else { ["-emit-llvm", "-disable-llvm-passes"] };
    kept.chain(request).chain(["-o", "-"]).collect()
}
