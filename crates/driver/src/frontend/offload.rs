//! The front end's options for GPU languages.

use target_info::{Error, ErrorKind, OffloadOptions};

use crate::args::{Args, opt};

/// The spellings of the NVPTX backend's switch for short pointers, as values of `-mllvm`.
pub(crate) const SHORT_POINTERS: [&str; 2] = ["--nvptx-short-ptr", "-nvptx-short-ptr"];
/// How the value of the driver's `-D` for CUDA's architectures starts.
pub(crate) const ARCHITECTURE_LIST: &str = "__CUDA_ARCH_LIST__=";

pub(super) fn options(args: &Args) -> Result<OffloadOptions, Error> {
    let choice = |opt, valid: &[&str]| match args.last(opt) {
        Some(arg) if !valid.contains(&arg.value()) => Err(arg.invalid_value(valid.iter().copied())),
        arg => Ok(arg.map(|arg| arg.value())),
    };
    choice(opt!("-mcode-object-version="), &["none", "4", "5", "6"])?;
    check_ieee_mode(args)?;

    // These two options have other uses, so only the arguments that matter here are claimed.
    let backend_short_pointers = args.peek_all(&[opt!("-mllvm")]).rfind(|arg| SHORT_POINTERS.contains(&arg.value()));
    let list = args.peek_all(&[opt!("-D")]).rfind(|arg| arg.value().starts_with(ARCHITECTURE_LIST));
    backend_short_pointers.into_iter().chain(list).for_each(|arg| arg.claim());
    Ok(OffloadOptions {
        relocatable: args.has(opt!("-fgpu-rdc")),
        stream_per_thread: choice(opt!("-fgpu-default-stream="), &["legacy", "per-thread"])? == Some("per-thread"),
        approximate_transcendentals: args.has(opt!("-fgpu-approx-transcendentals")),
        unsafe_fp_atomics: args.last_of(opt!["-munsafe-fp-atomics", "-fatomic-ignore-denormal-mode"]).is_some(),
        standard_parallelism: args.has(opt!("--hipstdpar")),
        interposes_allocation: args.has(opt!("--hipstdpar-interpose-alloc")),
        short_pointers: args.last(opt!("-fcuda-short-ptr")).and_then(|arg| arg.position),
        backend_short_pointers: backend_short_pointers.and_then(|arg| arg.value_position),
        architecture_list: list.map(|arg| arg.value()[ARCHITECTURE_LIST.len()..].to_owned()),
    })
}

/// Outside its IEEE mode, an AMD GPU does not quiet signalling NaNs, so the code must not have any.
fn check_ieee_mode(args: &Args) -> Result<(), Error> {
    let no_nans =
        opt!["-menable-no-nans", "-ffast-math", "-ffinite-math-only", "-cl-finite-math-only", "-cl-fast-relaxed-math"];
    match args.last(opt!("-mno-amdgpu-ieee")) {
        Some(arg) if args.last_of(no_nans).is_none() => {
            let error =
                arg.error(ErrorKind::Conflict, "`-mno-amdgpu-ieee` is only for code that is assumed to have no NaNs");
            Err(error.with_help("add `-ffinite-math-only`"))
        }
        _ => Ok(()),
    }
}
