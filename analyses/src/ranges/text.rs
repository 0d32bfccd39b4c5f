//! The text of a range: each domain is shown only if it adds to those before it.

use std::fmt;

use regionflow_framework::{Bounds, Int, ValueType};

use super::{IntRange, KnownBits};

/// Wider facts show their known bits as two masks rather than one digit a bit.
const MOST_BINARY_DIGITS: u32 = 128;

impl fmt::Display for IntRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.constant() {
            Some(value) => value.fmt(f),
            None if self.is_unknown() => f.write_str("unknown"),
            None => f.write_str(&parts(self).unwrap_or_default().join(" ")),
        }
    }
}

impl fmt::Debug for IntRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")?;
        self.width().map_or(Ok(()), |width| write!(f, " : i{width}"))
    }
}

fn parts(fact: &IntRange) -> Option<Vec<String>> {
    let (bounds, congruence) = (fact.bounds()?, fact.congruence()?);
    let Bounds { smin, smax, umin, umax } = &bounds;
    let (stride, residue) = (congruence.stride.to_unsigned(), congruence.residue.to_unsigned());
    let step = if stride > 1.into() { format!(" step {stride}") } else { String::new() };
    let on_stride = IntRange::with_congruence(&congruence)?;
    let signed = IntRange::within(&Bounds::signed(smin.clone(), smax.clone()))?.meet(&on_stride)?;
    let bounded = IntRange::within(&bounds)?.meet(&on_stride)?;
    let everything = IntRange::unknown(ValueType::Int(smin.width())).bounds()?;
    let unsigned = Bounds { umin: umin.clone(), umax: umax.clone(), ..everything };

    let mut parts = Vec::new();
    let unsigned_says_more = bounded != signed;
    let unsigned_says_all = IntRange::within(&unsigned)?.meet(&on_stride)? == bounded;
    if signed != on_stride && !(unsigned_says_more && unsigned_says_all) {
        parts.push(format!("[{smin}, {smax}]{step}"));
    } else if !step.is_empty() {
        let offset = if residue > 0.into() { format!("{residue} + ") } else { String::new() };
        parts.push(format!("{offset}multiple of {stride}"));
    }
    if unsigned_says_more {
        parts.push(format!("unsigned [{}, {}]", umin.to_unsigned(), umax.to_unsigned()));
    }
    let known = fact.known_bits()?;
    if bounded.known_bits()? != known {
        parts.push(bits_text(&known));
    }
    Some(parts)
}

fn bits_text(KnownBits { zeros, ones }: &KnownBits) -> String {
    let length = zeros.width() - (!zeros).leading_zeros();
    if length > MOST_BINARY_DIGITS {
        return format!("zeros {:#x} ones {:#x}", zeros.to_unsigned(), ones.to_unsigned());
    }
    let has = |mask: &Int, position| mask.shift_right_unsigned(position).trailing_zeros() == 0;
    let digit = |position| match (has(zeros, position), has(ones, position)) {
        (true, _) => '0',
        (_, true) => '1',
        _ => '?',
    };
    let digits: String = (0..length).rev().map(digit).collect();
    // A long run of unknown top bits says nothing.
    match digits.trim_start_matches('?') {
        rest if length == zeros.width() && rest.len() + 4 < digits.len() => {
            format!("bits ...?{rest}")
        }
        _ => format!("bits {digits}"),
    }
}
