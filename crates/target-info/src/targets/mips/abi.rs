//! The three ABIs, and their layouts.

use super::rules;
use crate::{Environment, FloatFormat, IntType, Os, Scalar, TargetInfo, Triple};

/// A MIPS ABI.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Abi {
    /// 32-bit registers and pointers.
    O32,
    /// 64-bit registers and 32-bit pointers.
    N32,
    /// 64-bit registers and pointers.
    N64,
}

impl Abi {
    /// The ABI that `-target-abi` knows by this name.
    pub fn named(name: &str) -> Option<Abi> {
        [Abi::O32, Abi::N32, Abi::N64].into_iter().find(|abi| abi.name() == name)
    }

    /// Its name in `-target-abi`.
    pub fn name(self) -> &'static str {
        match self {
            Abi::O32 => "o32",
            Abi::N32 => "n32",
            Abi::N64 => "n64",
        }
    }

    /// Whether the triple's environment asks for n32.
    pub fn is_n32(triple: &Triple) -> bool {
        matches!(triple.environment(), Environment::GnuAbiN32 | Environment::MuslAbiN32)
    }

    /// The front end's default.
    pub fn of_triple(triple: &Triple) -> Abi {
        match triple.is_64_bit() {
            false => Abi::O32,
            true if Abi::is_n32(triple) => Abi::N32,
            true => Abi::N64,
        }
    }

    pub(super) fn of(info: &TargetInfo) -> Abi {
        info.abi.and_then(Abi::named).unwrap_or(Abi::O32)
    }

    pub(super) fn apply(self, info: &mut TargetInfo) {
        let (release, os, types) = (info.release(), info.triple.os(), &mut info.types);
        let (width, size) = if self == Abi::N64 { (64, IntType::Long) } else { (32, IntType::Int) };
        (types.long, types.pointer) = (Scalar::natural(width), Scalar::natural(width));
        (types.size_t, types.ptrdiff_t) = (size.unsigned(), size);
        if rules::INTPTR_FOLLOWS_ABI.contains(release) {
            types.intptr_t = size;
        }
        types.int64_t = if self == Abi::N64 && os != Os::Openbsd { IntType::Long } else { IntType::LongLong };
        types.intmax_t = types.int64_t;

        let register = if self == Abi::O32 { 32 } else { 64 };
        (types.lock_free_width, types.biggest_align, types.has_int128) = (register, 2 * register, Some(register == 64));
        match register == 64 && os != Os::Freebsd {
            true => types.set_long_double(Scalar::natural(128), FloatFormat::Quad),
            false => types.set_long_double(Scalar::natural(64), FloatFormat::Double),
        }

        let order = if types.big_endian { "E" } else { "e" };
        let mangling = if self == Abi::O32 { "-m:m" } else { "-m:e" };
        let pointer = if self == Abi::N64 { "" } else { "-p:32:32" };
        let registers = match self {
            Abi::O32 => "-n32-S64",
            _ if rules::ALIGNS_I128.contains(release) => "-i128:128-n32:64-S128",
            _ => "-n32:64-S128",
        };
        info.data_layout = [order, mangling, pointer, "-i8:8:32-i16:16:32-i64:64", registers].concat().into();
        info.abi = Some(self.name());
    }
}
