//! The driver's rules for WebAssembly.

mod rules;

use target_info::targets::wasm::{f, has_cooperative_threads};
use target_info::{Cause, Environment, Error, ErrorKind, Feature, Os, WarningGroup};

use super::{Job, Toolchain};
use crate::args::{Arg, Opt, opt};

/// A feature that something needs, with its two flags.
type Need = (Feature, &'static [Opt; 2]);

const ATOMICS: Need = (f::ATOMICS, opt!["-matomics", "-mno-atomics"]);
const MUTABLE_GLOBALS: Need = (f::MUTABLE_GLOBALS, opt!["-mmutable-globals", "-mno-mutable-globals"]);
const FOR_ANY_THREADS: [Need; 3] = [
    (f::BULK_MEMORY, opt!["-mbulk-memory", "-mno-bulk-memory"]),
    MUTABLE_GLOBALS,
    (f::SIGN_EXT, opt!["-msign-ext", "-mno-sign-ext"]),
];
const FOR_EXCEPTIONS: [Need; 3] = [
    (f::EXCEPTION_HANDLING, opt!["-mexception-handling", "-mno-exception-handling"]),
    (f::MULTIVALUE, opt!["-mmultivalue", "-mno-multivalue"]),
    (f::REFERENCE_TYPES, opt!["-mreference-types", "-mno-reference-types"]),
];

/// The backend's options for exceptions and `setjmp` that JavaScript carries out.
const EMULATED_EXCEPTIONS: &str = "-enable-emscripten-cxx-exceptions";
const EMULATED_SETJMP: &str = "-enable-emscripten-sjlj";
const EMULATION_LIST: &str = "-emscripten-cxx-exceptions-allowed";

pub(super) struct Wasm;

impl Toolchain for Wasm {
    fn translate(&self, job: &mut Job) -> Result<(), Error> {
        match job.args.last(opt!("-mcpu=")) {
            Some(arg) => job.pass(opt!("-target-cpu"), arg.value(), arg.position),
            None => job.pass(opt!("-target-cpu"), "generic", None),
        }
        if job.triple.os() == Os::Wasi && rules::DEPRECATES_PLAIN_WASI.contains(job.release) {
            job.warn(WarningGroup::Deprecated, "the system `wasi` is now called `wasip1`", job.triple_argument);
        }
        // Any Linux but WALI gets the toolchain of Linux, which knows none of these needs.
        if job.triple.os() != Os::Linux || job.triple.environment() == Environment::MuslWali {
            request_for_threads(job)?;
            if let Some(arg) = job.last_pic_option().filter(|_| job.is_pic()) {
                require(job, &[MUTABLE_GLOBALS], Cause::Rule("position-independent code needs it", arg.position))?;
            }
            request_for_exceptions(job)?;
        }
        job.request_group("wasm-features");
        Ok(())
    }
}

/// Asks for features, and refuses a flag that turns one of them off.
fn require(job: &mut Job, needs: &[Need], cause: Cause) -> Result<(), Error> {
    for &(feature, flags) in needs {
        if let (Some(arg), Cause::Rule(reason, _)) = (job.args.last_of(flags).filter(|arg| arg.opt == flags[1]), cause)
        {
            let message = format!("`{}` cannot be turned off: {reason}", f::NAMES.name(feature));
            return Err(arg.error(ErrorKind::Conflict, message));
        }
        job.features.push(feature, true, cause);
    }
    Ok(())
}

fn request_for_threads(job: &mut Job) -> Result<(), Error> {
    let triple = &job.triple;
    let is_cooperative = has_cooperative_threads(triple);
    let in_triple = triple.os().is_wasi()
        && triple.environment_name() == "threads"
        && rules::TRIPLE_ASKS_FOR_THREADS.contains(job.release);
    let cause = match job.args.enabling(opt!["-pthread", "-no-pthread"]) {
        Some(arg) => Cause::Rule("`-pthread` needs it", arg.position),
        None if in_triple || is_cooperative => Cause::Rule("the threads of this target need it", job.triple_argument),
        None => return Ok(()),
    };
    if !is_cooperative {
        require(job, &[ATOMICS], cause)?;
    }
    require(job, &FOR_ANY_THREADS, cause)
}

fn request_for_exceptions(job: &mut Job) -> Result<(), Error> {
    let (args, is_unified) = (job.args, rules::UNIFIES_EXCEPTION_OPTIONS.contains(job.release));
    let backend_option =
        |is_wanted: &dyn Fn(&str) -> bool| args.all(&[opt!("-mllvm")]).find(|arg| is_wanted(arg.value()));
    let exactly = |names: &[&str]| backend_option(&|value| names.contains(&value));
    let starting = |names: &[&str]| backend_option(&|value| names.iter().any(|name| value.starts_with(name)));

    if let Some(list) = starting(&[EMULATION_LIST]).filter(|_| exactly(&[EMULATED_EXCEPTIONS]).is_none()) {
        return Err(list.error(ErrorKind::Conflict, format!("`{}` needs `-mllvm {EMULATED_EXCEPTIONS}`", list.text())));
    }
    let flag = args.last(opt!("-fwasm-exceptions"));
    let setjmp = starting(&["-wasm-enable-sjlj"]);
    let other = starting(&["-wasm-enable-eh", "-wasm-use-legacy-eh"]).filter(|_| is_unified);
    let Some(native) = flag.or(setjmp).or(other) else { return Ok(()) };

    let emulated: Option<&Arg> = match () {
        _ if is_unified => exactly(&[EMULATED_EXCEPTIONS, EMULATED_SETJMP, EMULATION_LIST]),
        _ if setjmp.is_some() => exactly(&[EMULATED_EXCEPTIONS, EMULATED_SETJMP]),
        _ => exactly(&[EMULATED_EXCEPTIONS]),
    };
    if let Some(emulated) = emulated {
        return Err(emulated.conflicts_with(native));
    }
    require(job, &FOR_EXCEPTIONS, Cause::Rule("WebAssembly's own exceptions need it", native.position))?;
    job.pass(opt!("-exception-model"), "wasm", native.position);
    Ok(())
}
