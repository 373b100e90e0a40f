//! The sizes and alignments of C's types, and what its standard typedefs stand for.

/// The size and alignment of a type, in bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scalar {
    /// `sizeof`, in bits.
    pub size: u16,
    /// `_Alignof`, in bits.
    pub align: u16,
}

impl Scalar {
    /// A type with this size and alignment.
    pub const fn new(size: u16, align: u16) -> Scalar {
        Scalar { size, align }
    }

    /// A type that is aligned to its size.
    pub const fn natural(size: u16) -> Scalar {
        Scalar { size, align: size }
    }
}

/// One of C's standard integer types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum IntType {
    SignedChar,
    UnsignedChar,
    Short,
    UnsignedShort,
    Int,
    UnsignedInt,
    Long,
    UnsignedLong,
    LongLong,
    UnsignedLongLong,
}

impl IntType {
    /// Whether it has negative values.
    pub fn is_signed(self) -> bool {
        self != self.unsigned()
    }

    /// The unsigned type of the same rank.
    pub fn unsigned(self) -> IntType {
        use IntType::*;
        match self {
            SignedChar | UnsignedChar => UnsignedChar,
            Short | UnsignedShort => UnsignedShort,
            Int | UnsignedInt => UnsignedInt,
            Long | UnsignedLong => UnsignedLong,
            LongLong | UnsignedLongLong => UnsignedLongLong,
        }
    }
}

/// How a floating-point type is encoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FloatFormat {
    /// IEEE 754 binary16.
    Half,
    /// IEEE 754 binary32.
    Single,
    /// IEEE 754 binary64.
    Double,
    /// The x87's 80 bits.
    X87,
    /// IBM's pair of doubles.
    DoubleDouble,
    /// IEEE 754 binary128.
    Quad,
}

impl FloatFormat {
    /// The encoding in a word or two.
    pub fn name(self) -> &'static str {
        match self {
            FloatFormat::Half => "half",
            FloatFormat::Single => "single",
            FloatFormat::Double => "double",
            FloatFormat::X87 => "x87",
            FloatFormat::DoubleDouble => "double-double",
            FloatFormat::Quad => "quad",
        }
    }
}

/// The layout of C's scalar types. A field is named for its type: `size_t` is the type of `size_t`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct TypeLayout {
    pub big_endian: bool,
    pub bool: Scalar,
    pub short: Scalar,
    pub int: Scalar,
    pub long: Scalar,
    pub long_long: Scalar,
    pub int128: Scalar,
    pub pointer: Scalar,
    pub half: Scalar,
    pub float: Scalar,
    pub double: Scalar,
    pub long_double: Scalar,
    pub float128: Scalar,
    pub float_format: FloatFormat,
    pub double_format: FloatFormat,
    pub long_double_format: FloatFormat,

    pub size_t: IntType,
    pub ptrdiff_t: IntType,
    pub intptr_t: IntType,
    pub intmax_t: IntType,
    pub int16_t: IntType,
    pub int64_t: IntType,
    /// Where it is not the narrowest type of that width. `int_fast64_t` is the same.
    pub int_least64_t: Option<IntType>,
    pub wchar_t: IntType,
    pub wint_t: IntType,
    pub char16_t: IntType,
    pub char32_t: IntType,
    pub sig_atomic_t: IntType,

    /// The alignment that suits any type, in bits: `__BIGGEST_ALIGNMENT__`.
    pub biggest_align: u16,
    /// The alignment of `operator new`, in bits, where it is not that of the widest scalar.
    pub new_align: Option<u16>,
    /// The widest atomic access that needs no lock, in bits.
    pub lock_free_width: u16,
    /// Whether `__int128` exists. Where this is not set, it does if pointers have 64 bits.
    pub has_int128: Option<bool>,
    pub has_float16: bool,
    pub has_bfloat16: bool,
    pub has_float128: bool,
}

impl TypeLayout {
    /// Where every target starts: 32-bit `int`, `long` and pointers, and typedefs that say `long`.
    pub const ILP32: TypeLayout = TypeLayout {
        big_endian: false,
        bool: Scalar::natural(8),
        short: Scalar::natural(16),
        int: Scalar::natural(32),
        long: Scalar::natural(32),
        long_long: Scalar::natural(64),
        int128: Scalar::natural(128),
        pointer: Scalar::natural(32),
        half: Scalar::natural(16),
        float: Scalar::natural(32),
        double: Scalar::natural(64),
        long_double: Scalar::natural(64),
        float128: Scalar::natural(128),
        float_format: FloatFormat::Single,
        double_format: FloatFormat::Double,
        long_double_format: FloatFormat::Double,
        size_t: IntType::UnsignedLong,
        ptrdiff_t: IntType::Long,
        intptr_t: IntType::Long,
        intmax_t: IntType::LongLong,
        int16_t: IntType::Short,
        int64_t: IntType::LongLong,
        int_least64_t: None,
        wchar_t: IntType::Int,
        wint_t: IntType::Int,
        char16_t: IntType::UnsignedShort,
        char32_t: IntType::UnsignedInt,
        sig_atomic_t: IntType::Int,
        biggest_align: 64,
        new_align: None,
        lock_free_width: 0,
        has_int128: None,
        has_float16: false,
        has_bfloat16: false,
        has_float128: false,
    };

    /// Makes `long` and pointers 64 bits wide, and `int64_t` and `intmax_t` a `long`.
    pub fn make_lp64(&mut self) {
        (self.long, self.pointer) = (Scalar::natural(64), Scalar::natural(64));
        (self.int64_t, self.intmax_t) = (IntType::Long, IntType::Long);
    }

    /// Sets `ptrdiff_t` and `intptr_t` to a signed type, and `size_t` to its unsigned twin.
    pub fn set_pointer_sized(&mut self, signed: IntType) {
        (self.size_t, self.ptrdiff_t, self.intptr_t) = (signed.unsigned(), signed, signed);
    }

    /// Sets the layout and the encoding of `long double`.
    pub fn set_long_double(&mut self, layout: Scalar, format: FloatFormat) {
        (self.long_double, self.long_double_format) = (layout, format);
    }

    /// The layout of an integer type.
    pub fn of(&self, integer: IntType) -> Scalar {
        match integer.unsigned() {
            IntType::UnsignedChar => Scalar::natural(8),
            IntType::UnsignedShort => self.short,
            IntType::UnsignedInt => self.int,
            IntType::UnsignedLong => self.long,
            _ => self.long_long,
        }
    }
}
