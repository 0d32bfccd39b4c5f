//! The text of a range: the simplest bounds that say it all, and bits only if they add to those.

use std::fmt;

use num_bigint::BigInt;

use super::IntRange;
use super::bits::Bits;
use super::fact::Stored;
use super::product::Product;
use super::progression::Progression;
use super::word::Number;

/// Longer known bits are shown as two masks rather than one digit a bit.
const MOST_BINARY_DIGITS: u32 = 128;

impl fmt::Display for IntRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(value) = self.constant() {
            return value.fmt(f);
        }
        let Some(fact) = (!self.is_unknown()).then(|| BigInt::load(self)).flatten() else {
            return f.write_str("unknown");
        };
        let bounded = fact.map(Some).unwrap_or_else(|| Product::full(fact.width));
        f.write_str(&bounds_text(&bounded))?;
        if bounded.bits != fact.bits {
            write!(f, " {}", bits_text(&fact.bits, fact.width))?;
        }
        Ok(())
    }
}

impl fmt::Debug for IntRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")?;
        self.width().map_or(Ok(()), |width| write!(f, " : i{width}"))
    }
}

fn bounds_text(fact: &Product<BigInt>) -> String {
    let says_it_all = |values: &Progression<BigInt>| {
        Product::wrapping(fact.width, Some(values.clone())).as_ref() == Some(fact)
    };
    let (signed, unsigned) = (fact.signed(), fact.unsigned());
    let Progression { low, high, stride } = &signed;
    let overflows = |value: BigInt| value.wrap(fact.width) != value;
    if !says_it_all(&signed) {
        if says_it_all(&unsigned) {
            return format!("unsigned {}", progression_text(&unsigned));
        }
        let halves: Vec<_> = fact.pieces().map(|piece| progression_text(&piece)).collect();
        halves.join(" or ")
    } else if !stride.is(1) && overflows(low - stride) && overflows(high + stride) {
        match low.modulo(stride) {
            residue if residue.is(0) => format!("multiple of {stride}"),
            residue => format!("{residue} + multiple of {stride}"),
        }
    } else {
        progression_text(&signed)
    }
}

fn progression_text(Progression { low, high, stride }: &Progression<BigInt>) -> String {
    if stride.is(0) {
        low.to_string()
    } else if stride.is(1) {
        format!("[{low}, {high}]")
    } else {
        format!("[{low}, {high}] step {stride}")
    }
}

fn bits_text(bits: &Bits<BigInt>, width: u32) -> String {
    let Bits { ones, unknown } = bits.map(|mask| mask & BigInt::low_bits(width));
    // Top bits that are all zero or all unknown are left out.
    let top_known = (&unknown ^ BigInt::low_bits(width)).length();
    let (prefix, length) =
        if top_known + 4 < width { ("...?", top_known) } else { ("", (&ones | &unknown).length()) };
    if length > MOST_BINARY_DIGITS {
        return format!("ones {ones:#x} unknown {unknown:#x}");
    }
    let digit = |position: u64| match (unknown.bit(position), ones.bit(position)) {
        (true, _) => '?',
        (_, true) => '1',
        _ => '0',
    };
    format!("bits {prefix}{}", (0..length.into()).rev().map(digit).collect::<String>())
}
