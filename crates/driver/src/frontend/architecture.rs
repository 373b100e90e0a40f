//! The front end's language options that only some architectures act on.

use target_info::{
    BranchProtection, ControlFlowProtection, Error, ErrorKind, Given, LabelScheme, LanguageOptions, Os, SignedReturns,
    Triple,
};

use crate::args::{Args, Opt, opt};

const EABI_VERSIONS: [&str; 4] = ["default", "4", "5", "gnu"];

pub(super) fn read(options: &mut LanguageOptions, args: &Args, triple: &Triple) -> Result<(), Error> {
    options.branch_protection = branch_protection(args)?;
    if let Some(arg) = args.last(opt!("-meabi")).filter(|arg| !EABI_VERSIONS.contains(&arg.value())) {
        return Err(arg.invalid_value(EABI_VERSIONS));
    }
    options.control_flow = control_flow(args);
    options.cmse = args.has(opt!("-mcmse"));
    (options.ropi, options.rwpi) = (args.has(opt!("-fropi")), args.has(opt!("-frwpi")));
    options.ptrauth_intrinsics = args.has(opt!("-fptrauth-intrinsics"));
    options.ptrauth_returns = args.has(opt!("-fptrauth-returns"));
    options.vscale = (vscale(args, opt!("-mvscale-min="))?, vscale(args, opt!("-mvscale-max="))?);
    if let Some(arg) = args.last(opt!("-mvscale-min=")).filter(|_| options.vscale.0 == 0) {
        return Err(arg.error(ErrorKind::InvalidValue, "`-mvscale-min` must be at least 1"));
    }
    let unsafe_math =
        opt!["-funsafe-math-optimizations", "-ffast-math", "-cl-unsafe-math-optimizations", "-cl-fast-relaxed-math"];
    options.unsafe_math = args.last_of(unsafe_math).is_some();

    options.ieee_long_double = args.has(opt!("-mabi=ieeelongdouble"));
    options.extended_vector_abi = args.has(opt!("-mabi=vec-extabi"));
    if let Some(arg) = args.last(opt!("-mabi=quadword-atomics")) {
        if triple.os() != Os::Aix || !triple.is_64_bit() {
            return Err(arg.unsupported(triple));
        }
        options.quadword_atomics = true;
    }
    Ok(())
}

fn branch_protection(args: &Args) -> Result<BranchProtection, Error> {
    let mut protection = BranchProtection {
        with_pc: args.has(opt!("-mbranch-protection-pauth-lr")),
        bti: args.has(opt!("-mbranch-target-enforce")),
        gcs: args.has(opt!("-mguarded-control-stack")),
        ..BranchProtection::default()
    };
    let Some(scope) = args.last(opt!("-msign-return-address=")) else { return Ok(protection) };
    protection.returns =
        SignedReturns::parse(&scope.value().to_ascii_lowercase()).map_err(|error| error.at(scope.value_position))?;
    match args.last(opt!("-msign-return-address-key=")) {
        Some(key) if key.value() == "b_key" => protection.b_key = true,
        Some(key) if key.value() != "a_key" && !key.value().is_empty() => {
            return Err(key.invalid_value(["a_key", "b_key"]));
        }
        _ => {}
    }
    Ok(protection)
}

fn vscale(args: &Args, bound: Opt) -> Result<u32, Error> {
    args.last(bound).map_or(Ok(0), |arg| arg.value().parse().map_err(|_| arg.invalid_value([])))
}

fn control_flow(args: &Args) -> ControlFlowProtection {
    let Some(arg) = args.last(opt!("-fcf-protection=")) else { return ControlFlowProtection::default() };
    let label_scheme = args.last(opt!("-mcf-branch-label-scheme=")).map(|scheme| Given {
        value: match scheme.value() {
            "unlabeled" => LabelScheme::Unlabeled,
            "func-sig" => LabelScheme::FunctionSignature,
            _ => LabelScheme::Unknown,
        },
        argument: scheme.position,
    });
    let [returns, branches] = ["return", "branch"].map(|kind| [kind, "full"].contains(&arg.value()));
    ControlFlowProtection { returns, branches, label_scheme, argument: arg.position }
}
