//! Integer and float literals, which mean something only once their type is known.

use num_bigint::{BigInt, BigUint};
use regionflow_framework::Int;

use super::Parser;
use crate::limits::MAX_INTEGER_WIDTH;
use crate::{Attr, AttrKind, Float, FloatType, Result, Signedness, Type, TypeKind};

#[derive(Clone, Copy)]
pub(super) struct Number<'a> {
    offset: usize,
    negative: bool,
    /// The text without the sign or `0x`.
    digits: &'a str,
    pub(super) form: Form,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Decimal,
    Hexadecimal,
    Float,
}

impl Number<'_> {
    fn radix(self) -> u32 {
        if self.form == Form::Hexadecimal { 16 } else { 10 }
    }

    /// The value, if it is an integer whose magnitude fits 64 bits.
    #[inline]
    fn small(self) -> Option<i128> {
        let magnitude = i128::from(u64::from_str_radix(self.digits, self.radix()).ok()?);
        Some(if self.negative { -magnitude } else { magnitude })
    }

    fn big(self) -> Option<BigInt> {
        // Conversion is quadratic, and no type has room for more digits than this.
        let too_long = self.digits.trim_start_matches('0').len() > MAX_INTEGER_WIDTH as usize / 3;
        let digits = Some(self.digits.as_bytes()).filter(|_| !too_long)?;
        let magnitude = BigInt::from(BigUint::parse_bytes(digits, self.radix())?);
        Some(if self.negative { -magnitude } else { magnitude })
    }
}

/// Numbers.
impl<'a> Parser<'a> {
    /// Whether a number is next.
    pub fn at_number(&self) -> bool {
        self.peek().is_ascii_digit() || (self.at("-") && !self.at("->"))
    }

    pub(super) fn digits_end(&self, mut offset: usize) -> usize {
        while self.byte_at(offset).is_ascii_digit() {
            offset += 1;
        }
        offset
    }

    #[inline]
    pub(super) fn number(&mut self) -> Result<Number<'a>> {
        let offset = self.position;
        let negative = self.eat("-");
        let (mut start, mut end) = (self.position, self.digits_end(self.position));
        let mut form = Form::Decimal;
        if start == end {
            return Err(self.expected("a number"));
        } else if self.at("0x") && self.byte_at(start + 2).is_ascii_hexdigit() {
            start += 2;
            end =
                start + self.rest()[2..].iter().take_while(|byte| byte.is_ascii_hexdigit()).count();
            form = Form::Hexadecimal;
        } else if self.byte_at(end) == b'.' {
            end = self.digits_end(end + 1);
            let exponent = end + 1 + usize::from(matches!(self.byte_at(end + 1), b'+' | b'-'));
            if matches!(self.byte_at(end), b'e' | b'E') && self.byte_at(exponent).is_ascii_digit() {
                end = self.digits_end(exponent);
            }
            form = Form::Float;
        }
        self.advance(end - self.position);
        Ok(Number { offset, negative, digits: &self.text[start..end], form })
    }

    /// Takes an integer that fits `T`.
    pub fn integer<T: TryFrom<i128>>(&mut self) -> Result<T> {
        let number = self.number()?;
        if number.form == Form::Float {
            return Err(self.error_at(number.offset, "expected an integer, found a float"));
        }
        let value = number.small().and_then(|value| T::try_from(value).ok());
        value.ok_or_else(|| self.error_at(number.offset, "this integer is out of range"))
    }

    /// Takes a number, `true` or `false`, with no type after it, as an attribute of type `ty`.
    pub fn scalar(&mut self, ty: Type) -> Result<Attr> {
        if let word @ ("true" | "false") = self.peek_word() {
            if self.module.int_width(ty) != Some(1) {
                return Err(
                    self.error(format!("{word} is not a value of {}", self.module.type_text(ty)))
                );
            }
            self.advance(word.len());
            return Ok(self.module.i64_attr(ty, (word == "true").into()));
        }
        let number = self.number()?;
        self.number_attr(number, ty)
    }

    #[inline]
    pub(super) fn number_attr(&mut self, number: Number<'_>, ty: Type) -> Result<Attr> {
        let kind = match *self.module.type_kind(ty) {
            TypeKind::Float(format) => {
                float(number, format).map(|value| AttrKind::Float(value, ty))
            }
            _ if number.form == Form::Float => Err("is a float, not a value of"),
            TypeKind::Integer { width, .. } if width > MAX_INTEGER_WIDTH => {
                let message = format!("constants are limited to {MAX_INTEGER_WIDTH} bits");
                return Err(self.error_at(number.offset, message));
            }
            TypeKind::Integer { width, signedness } => {
                int(number, width, signedness).map(|value| AttrKind::Integer(value, ty))
            }
            TypeKind::Index => {
                int(number, 64, Signedness::Signless).map(|value| AttrKind::Integer(value, ty))
            }
            _ => Err("cannot be a value of"),
        };
        match kind {
            Ok(kind) => Ok(self.module.intern_attr(kind)),
            Err(problem) => {
                let message = format!("this number {problem} {}", self.module.type_text(ty));
                Err(self.error_at(number.offset, message))
            }
        }
    }
}

const OUT_OF_RANGE: &str = "is out of range for";

#[inline]
fn int(number: Number<'_>, width: u32, signedness: Signedness) -> Result<Int, &'static str> {
    // The number of bits besides the sign.
    let (value, negative, bits) = match number.small() {
        Some(value) if width <= 64 => {
            let bits = 128 - (if value < 0 { !value } else { value }).leading_zeros();
            (Int::from_u64(width, value as u64), value < 0, u64::from(bits))
        }
        _ => {
            let value = number.big().ok_or(OUT_OF_RANGE)?;
            let negative = value < BigInt::ZERO;
            (Int::from_big(width, &value), negative, (if negative { !value } else { value }).bits())
        }
    };
    let needs_sign = negative || (signedness == Signedness::Signed && bits > 0);
    let fits = bits + u64::from(needs_sign) <= u64::from(width);
    if fits && !(negative && signedness == Signedness::Unsigned) {
        Ok(value)
    } else {
        Err(OUT_OF_RANGE)
    }
}

fn float(number: Number<'_>, format: FloatType) -> Result<Float, &'static str> {
    match number.form {
        Form::Decimal => Err("needs a decimal point to be a value of"),
        Form::Hexadecimal => {
            let bits = u128::from_str_radix(number.digits, 16).map_err(|_| OUT_OF_RANGE)?;
            let fits = !number.negative && 128 - bits.leading_zeros() <= format.width();
            fits.then(|| Float::from_bits(format, bits)).ok_or(OUT_OF_RANGE)
        }
        Form::Float => {
            let value: f64 = number.digits.parse().map_err(|_| OUT_OF_RANGE)?;
            Ok(Float::from_f64(format, if number.negative { -value } else { value }))
        }
    }
}
