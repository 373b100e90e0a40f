//! `-fcf-protection`: shadow stacks for returns, and landing pads for indirect branches.

use super::{Isa, f, rules};
use crate::{ControlFlowProtection, Error, ErrorKind, LabelScheme, Macros};

pub(super) fn check(protection: &ControlFlowProtection, isa: &Isa) -> Result<(), Error> {
    let release = isa.release;
    let refuse = |message: String| Err(Error::new(ErrorKind::Unsupported, message).at(protection.argument));
    if (protection.returns || protection.branches) && !rules::HAS_PROTECTION.contains(release) {
        return refuse(format!("clang {release} has no control-flow protection for RISC-V"));
    }
    let needed =
        if rules::SHADOW_STACK_NEEDS_ONLY_ZIMOP.contains(release) { f::ZIMOP } else { f::EXPERIMENTAL_ZICFISS };
    if protection.returns && !isa.has(needed) {
        return refuse(format!(
            "the protection of returns needs the extension `{}`",
            super::isa::extension_name(needed)
        ));
    }
    match protection.label_scheme.filter(|_| protection.branches) {
        Some(scheme) if scheme.value == LabelScheme::Unknown => {
            let error = Error::new(ErrorKind::InvalidValue, "there is no such scheme for the labels of landing pads");
            Err(error.at(scheme.argument).with_help("`-mcf-branch-label-scheme=` takes unlabeled, func-sig"))
        }
        _ if protection.branches && !is_unlabeled(protection) && rules::HAS_ONLY_UNLABELED_PADS.contains(release) => {
            refuse(format!("clang {release} protects branches only with `-mcf-branch-label-scheme=unlabeled`"))
        }
        _ => Ok(()),
    }
}

fn is_unlabeled(protection: &ControlFlowProtection) -> bool {
    protection.label_scheme.is_some_and(|scheme| scheme.value == LabelScheme::Unlabeled)
}

pub(super) fn define_macros(protection: &ControlFlowProtection, isa: &Isa, macros: &mut Macros) {
    if rules::HAS_PROTECTION_MACROS.contains(isa.release) {
        macros.define_if(protection.returns && isa.has(f::EXPERIMENTAL_ZICFISS), "__riscv_shadow_stack");
        macros.define_if(protection.branches, "__riscv_landing_pad");
        macros.define_if(protection.branches && is_unlabeled(protection), "__riscv_landing_pad_unlabeled");
    }
}
