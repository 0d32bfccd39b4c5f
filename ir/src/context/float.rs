//! The float types, and float constants.

use rustc_apfloat::ieee::{Double, Single};
use rustc_apfloat::{Float as _, FloatConvert};

macro_rules! float_types {
    ($($variant:ident $name:literal $width:literal,)*) => {
        /// A float format.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum FloatType {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl FloatType {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The type's name in text.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// The number of bits.
            pub fn width(self) -> u32 {
                match self { $(Self::$variant => $width,)* }
            }

            /// The format with this name.
            pub fn from_name(name: &str) -> Option<Self> {
                match name { $($name => Some(Self::$variant),)* _ => None }
            }
        }
    };
}

float_types! {
    F4E2M1FN "f4E2M1FN" 4,
    F6E2M3FN "f6E2M3FN" 6,
    F6E3M2FN "f6E3M2FN" 6,
    F8E3M4 "f8E3M4" 8,
    F8E4M3 "f8E4M3" 8,
    F8E4M3B11FNUZ "f8E4M3B11FNUZ" 8,
    F8E4M3FN "f8E4M3FN" 8,
    F8E4M3FNUZ "f8E4M3FNUZ" 8,
    F8E5M2 "f8E5M2" 8,
    F8E5M2FNUZ "f8E5M2FNUZ" 8,
    F8E8M0FNU "f8E8M0FNU" 8,
    BF16 "bf16" 16,
    F16 "f16" 16,
    TF32 "tf32" 19,
    F32 "f32" 32,
    F64 "f64" 64,
    F80 "f80" 80,
    F128 "f128" 128,
    PpcF128 "!llvm.ppc_fp128" 128,
}

/// Evaluates `$body` with `$F` naming the `rustc_apfloat` type of `$format`, if there is one.
macro_rules! with_semantics {
    ($format:expr, $F:ident => $body:expr) => {
        with_semantics!(@each $format, $F, $body, F8E4M3FN Float8E4M3FN, F8E5M2 Float8E5M2,
            BF16 BFloat, F16 Half, F32 Single, F64 Double, F80 X87DoubleExtended, F128 Quad)
    };
    (@each $format:expr, $F:ident, $body:expr, $($variant:ident $semantics:ident),*) => {
        match $format {
            $($crate::FloatType::$variant => {
                type $F = rustc_apfloat::ieee::$semantics;
                Some($body)
            })*
            _ => None,
        }
    };
}

/// A float constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Float {
    format: FloatType,
    encoding: Encoding,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Encoding {
    /// The bit pattern, low half first: a `u128` would double the alignment of every attribute.
    Bits([u64; 2]),
    /// The bits of an `f64` literal, kept unrounded for a format that we cannot compute in.
    Literal(u64),
}

impl Float {
    /// The constant with this bit pattern.
    pub fn from_bits(format: FloatType, bits: u128) -> Self {
        Self { format, encoding: Encoding::Bits([bits as u64, (bits >> 64) as u64]) }
    }

    /// The constant nearest to `number`.
    pub fn from_f64(format: FloatType, number: f64) -> Self {
        let double = Double::from_bits(number.to_bits().into());
        match with_semantics!(format, F => convert::<Double, F>(double).to_bits()) {
            Some(bits) => Self::from_bits(format, bits),
            None => Self { format, encoding: Encoding::Literal(number.to_bits()) },
        }
    }

    /// The format.
    pub fn format(self) -> FloatType {
        self.format
    }

    /// The bit pattern. It is unknown for a decimal literal of `tf32`, of `!llvm.ppc_fp128`, or of
    /// a format of at most 8 bits other than `f8E5M2` and `f8E4M3FN`.
    pub fn bits(self) -> Option<u128> {
        match self.encoding {
            Encoding::Bits([low, high]) => Some(u128::from(high) << 64 | u128::from(low)),
            Encoding::Literal(_) => None,
        }
    }

    /// A finite `f64` from which [`from_f64`](Self::from_f64) gives this constant back, with few digits.
    pub fn to_f64(self) -> Option<f64> {
        let exact = match self.encoding {
            Encoding::Literal(bits) => return Some(f64::from_bits(bits)),
            Encoding::Bits(_) => {
                let bits = self.bits()?;
                with_semantics!(self.format, F => convert::<F, Double>(F::from_bits(bits)))?
            }
        };
        let single = f32::from_bits(convert::<Double, Single>(exact).to_bits() as u32);
        let short = single.to_string().parse().ok();
        let candidates = short.into_iter().chain([f64::from_bits(exact.to_bits() as u64)]);
        candidates
            .filter(|number| number.is_finite())
            .find(|&n| Self::from_f64(self.format, n) == self)
    }
}

/// Rounds to the nearest number of another format.
pub(crate) fn convert<From: FloatConvert<To>, To: rustc_apfloat::Float>(number: From) -> To {
    number.convert(&mut false).value
}
