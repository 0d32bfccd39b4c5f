//! Appending short texts and numbers.
//!
//! A copy of a length that varies is a call, which costs more than all else in writing a name. So
//! these copy a fixed length, and cut off what is too much.

/// Appends the first `length` bytes of `text`, quickly if `text` goes on after them.
#[inline]
pub(super) fn push_start(out: &mut String, text: &str, length: usize) {
    push_within::<32>(out, text, length);
}

#[inline]
fn push_within<const MOST: usize>(out: &mut String, text: &str, length: usize) {
    match text.get(..MOST) {
        Some(padded) if length <= MOST => {
            let end = out.len() + length;
            out.push_str(padded);
            out.truncate(end);
        }
        _ => out.push_str(&text[..length]),
    }
}

/// `000001002` and so on to `999`.
const TRIPLES: &str = {
    const DIGITS: [u8; 3000] = {
        let (mut digits, mut at) = ([0; 3000], 0);
        while at < digits.len() {
            digits[at] = b'0' + (at / 3 / [100, 10, 1][at % 3] % 10) as u8;
            at += 1;
        }
        digits
    };
    match str::from_utf8(&DIGITS) {
        Ok(text) => text,
        Err(_) => panic!("digits are UTF-8"),
    }
};

/// Appends `number` in decimal.
#[inline]
pub(super) fn push_number(out: &mut String, number: u32) {
    let leading = |out: &mut String, number: usize| {
        let length = 1 + usize::from(number >= 10) + usize::from(number >= 100);
        push_within::<4>(out, &TRIPLES[3 * number + 3 - length..], length);
    };
    match number as usize {
        number @ ..1000 => leading(out, number),
        number @ ..1_000_000 => {
            leading(out, number / 1000);
            out.push_str(&TRIPLES[number % 1000 * 3..][..3]);
        }
        number => out.push_str(itoa::Buffer::new().format(number)),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_are_in_decimal() {
        for number in (0..1_001_000).chain([u32::MAX]) {
            let mut out = "é".to_owned();
            super::push_number(&mut out, number);
            assert_eq!(out, format!("é{number}"));
        }
    }
}
