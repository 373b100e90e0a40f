//! The macros by which code tells its language and its run-time model.

use crate::{ExceptionModel, Family, Language, Macros, ObjcRuntime, Releases, TargetInfo};

const HAS_PTRAUTH_MACRO: Releases = Releases::since(21);

pub(super) fn define(info: &TargetInfo, macros: &mut Macros) {
    let options = &info.language;
    match options.language {
        Language::Assembly => macros.define("__ASSEMBLER__"),
        Language::ObjC | Language::ObjCxx => define_objc(options.objc_runtime, macros),
        Language::OpenCl | Language::OpenClCxx => {
            macros.define("__opencl_c_int64");
            macros.define_if(!info.types.big_endian, "__ENDIAN_LITTLE__");
            macros.define_if(info.triple.family() == Family::Spirv, "__IMAGE_SUPPORT__");
            if options.language == Language::OpenClCxx {
                macros.define_list("__CL_CPP_VERSION_1_0__=100 __CL_CPP_VERSION_2021__=202100");
            }
        }
        Language::C | Language::Cxx | Language::Cuda | Language::Hip | Language::Hlsl => {}
    }
    macros.define_if(options.ptrauth_intrinsics && HAS_PTRAUTH_MACRO.contains(info.release()), "__PTRAUTH__");

    macros.define_list(match (options.exception_model, info.triple.family()) {
        (Some(ExceptionModel::Sjlj), _) => "__USING_SJLJ_EXCEPTIONS__",
        (Some(ExceptionModel::Seh), _) => "__SEH__",
        (Some(ExceptionModel::Dwarf), Family::Arm) => "__ARM_DWARF_EH__",
        (Some(ExceptionModel::Wasm), Family::Wasm) => "__WASM_EXCEPTIONS__",
        _ => "",
    });
}

fn define_objc(runtime: ObjcRuntime, macros: &mut Macros) {
    macros.define_list(
        "IBAction=void)__attribute__((ibaction) IBInspectable= IB_DESIGNABLE= IBOutlet=__attribute__((iboutlet))
         IBOutletCollection(ClassName)=__attribute__((iboutletcollection(ClassName)))
         __autoreleasing=__attribute__((objc_ownership(autoreleasing)))",
    );
    macros.define_list(match runtime {
        ObjcRuntime::Apple => "__NEXT_RUNTIME__",
        ObjcRuntime::Gnu => "",
        ObjcRuntime::ObjFw => "__OBJFW_RUNTIME_ABI__=800",
    });
}
