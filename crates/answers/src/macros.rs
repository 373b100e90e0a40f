//! Tells the macros that describe the target from those that describe the compiler or the language.

use crate::Line;

/// Names, separated by spaces. A final `*` stands for any ending.
const NOT_ABOUT_THE_TARGET: &[&str] = &[
    // Which compiler this is, or pretends to be.
    "__APPLE_CC__ __GNUC_* __GNUG__ __GXX_* __PRAGMA_REDEFINE_EXTNAME __VERSION__ __clang* __llvm__ _MSC_* _MSVC_*",
    // C and C++ dialects.
    "__BOOL_DEFINED __DEPRECATED __EXCEPTIONS __GLIBCXX_* __STDC* __STRICT_ANSI__ __cplusplus __cpp_*",
    "__private_extern__ _CPPRTTI _CPPUNWIND _GNU_SOURCE _HAS_CHAR16_T_* _NATIVE_* _OPENMP _RVALUE_REFERENCES_*",
    "_WCHAR_T_DEFINED",
    // Objective-C and Apple's extensions.
    "OBJC_* __BLOCKS__ __CONSTANT_CFSTRINGS__ __OBJC* __PASCAL_STRINGS__ __block __nonnull __null_unspecified",
    "__nullable __strong __unsafe_unretained __weak",
    // GPU languages.
    "CL_VERSION_* __HIP_MEMORY_SCOPE_* __HLSL_VERSION __OPENCL_* __SHADER_STAGE_* __cl_clang_* __hlsl_* cl_clang_*",
    // Enumerators with one value on every target.
    "__ATOMIC_ACQUIRE __ATOMIC_ACQ_REL __ATOMIC_CONSUME __ATOMIC_RELAXED __ATOMIC_RELEASE __ATOMIC_SEQ_CST",
    "__FPCLASS_* __MEMORY_SCOPE_*",
    // How the code is optimised.
    "__FAST_MATH__ __FAST_RELAXED_MATH__ __FINITE_MATH_ONLY__ __NO_INLINE__ __NO_MATH_ERRNO__ __OPTIMIZE* _M_FP_*",
    // How it is relocated, hardened and linked.
    "__DYNAMIC__ __GCC_HAVE_DWARF2_CFI_ASM __PIC__ __PIE__ __SANITIZE_* __SSP* __STATIC__ __pic__ __pie__",
    "_DEBUG _DLL _FORTIFY_SOURCE _MT _REENTRANT _THREAD_SAFE",
];

/// Whether both programs must agree on the macro. The line's own `-D` and `-U` are not the target's.
pub fn is_about_the_target(name: &str, line: &Line) -> bool {
    let matches = |pattern: &str| pattern.strip_suffix('*').map_or(pattern == name, |start| name.starts_with(start));
    !NOT_ABOUT_THE_TARGET.iter().flat_map(|names| names.split(' ')).any(matches) && !is_named_by(line, name)
}

fn is_named_by(line: &Line, name: &str) -> bool {
    let mut pieces = line.words.iter().flat_map(|word| word.split(','));
    while let Some(piece) = pieces.next() {
        let Some(joined) = ["-D", "-U", "/D", "/U"].iter().find_map(|flag| piece.strip_prefix(flag)) else { continue };
        let definition = if joined.is_empty() { pieces.next().unwrap_or_default() } else { joined };
        if definition.split('=').next() == Some(name) {
            return true;
        }
    }
    false
}
