//! Near misses of a given program.
//!
//! A program that was written to set off one rule of an analysis is close to many in which the rule
//! must not fire. A generator that starts from nothing seldom finds those.

use fastrand::Rng;

use crate::parse;

/// Words that may stand in for each other.
const ALTERNATIVES: [&str; 9] = [
    "eq ne slt sle sgt sge ult ule ugt uge",
    "arith.addi arith.subi arith.muli arith.shli arith.xori",
    "arith.andi arith.ori arith.xori arith.minsi arith.minui arith.maxsi arith.maxui",
    "arith.divsi arith.divui arith.remsi arith.remui arith.shrsi arith.shrui arith.floordivsi",
    "arith.extsi arith.extui",
    "arith.index_cast arith.index_castui",
    "affine.min affine.max",
    "mod floordiv ceildiv",
    "true false",
];
const WITH_FLAGS: [&str; 5] =
    ["arith.addi", "arith.subi", "arith.muli", "arith.shli", "arith.trunci"];
/// How many edits are tried for each that is wanted. Most that change a name are invalid.
const TRIES: usize = 8;

/// A valid program that differs from the valid `text` in a few constants, predicates, ops, flags,
/// operands or widths. It depends only on the arguments, and may never end or be undefined.
///
/// ```
/// let text = "func.func @f(%x: i32) -> i32 {
///               %c = arith.constant 7 : i32
///               %y = arith.addi %x, %c : i32
///               return %y : i32
///             }";
/// assert_ne!(regionflow_testkit::mutate(text, 1), regionflow_testkit::mutate(text, 2));
/// ```
pub fn mutate(text: &str, seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let mut words = words(text);
    // In a narrow type, loops get as far as wrapping and random arguments hit every case.
    let narrows = rng.u8(..4) != 0;
    for round in usize::from(!narrows)..=rng.usize(1..=4) {
        let edited = (0..TRIES).find_map(|_| {
            let mut edited = words.clone();
            if round == 0 { narrow(&mut edited, &mut rng) } else { edit(&mut edited, &mut rng) }?;
            parse(&edited.concat()).is_ok().then_some(edited)
        });
        words = edited.unwrap_or(words);
    }
    words.concat()
}

/// The names, numbers and keywords of `text`, and what stands between them, less its comment lines.
fn words(text: &str) -> Vec<String> {
    let lines = text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//"));
    let characters: Vec<char> = lines.flat_map(str::chars).collect();
    let is_in_word = |each: &char| each.is_alphanumeric() || "%^_.#-".contains(*each);
    characters.chunk_by(|a, b| is_in_word(a) && is_in_word(b)).map(String::from_iter).collect()
}

fn width_of(word: &str) -> Option<u32> {
    word.strip_prefix('i')?.parse().ok().filter(|width| (2..=64).contains(width))
}

/// Makes one integer type narrower throughout. A number keeps its sign and its low bits.
fn narrow(words: &mut [String], rng: &mut Rng) -> Option<()> {
    let old = rng.choice(words.iter().filter_map(|word| width_of(word)).collect::<Vec<_>>())?;
    let new = rng.choice([3, 4, 5, 6, 8, 8, 9]).filter(|&new| new < old)?;
    let low_bits = (1 << (new - 1)) - 1;
    for line in words.split_mut(|word| word == "\n") {
        if !line.iter().any(|word| width_of(word) == Some(old)) {
            continue;
        }
        for word in line {
            if let Ok(number) = word.parse::<i128>() {
                *word = if number < 0 { number | !low_bits } else { number & low_bits }.to_string();
            } else if width_of(word) == Some(old) {
                *word = format!("i{new}");
            }
        }
    }
    Some(())
}

/// Changes one word, or two that are swapped.
fn edit(words: &mut [String], rng: &mut Rng) -> Option<()> {
    let positions = |test: &dyn Fn(&str) -> bool| -> Vec<usize> {
        (0..words.len()).filter(|&position| test(&words[position])).collect()
    };
    let group = |word: &str| ALTERNATIVES.iter().find(|all| all.split(' ').any(|it| it == word));
    match rng.u8(..12) {
        0..=2 => {
            let is_constant = |&at: &usize| at >= 2 && words[at - 2] != "=";
            let numbers = positions(&|word| word.parse::<i64>().is_ok());
            let at = rng.choice(numbers.into_iter().filter(is_constant).collect::<Vec<_>>())?;
            let width = words[at..].iter().take(5).find_map(|word| width_of(word));
            words[at] = other_number(words[at].parse().ok()?, width.unwrap_or(64), rng).to_string();
        }
        3..=6 => {
            let at = rng.choice(positions(&|word| group(word).is_some()))?;
            words[at] = rng.choice(group(&words[at])?.split(' ').collect::<Vec<_>>())?.to_owned();
        }
        7 => {
            let at =
                rng.choice(positions(&|word| WITH_FLAGS.contains(&word) || word == "scf.for"))?;
            if words[at] == "scf.for" {
                words[at].push_str(" unsigned");
            } else {
                let colon = words[at..].iter_mut().find(|word| *word == ":")?;
                *colon = format!("overflow<{}> :", rng.choice(["nsw", "nuw", "nsw, nuw"])?);
            }
        }
        kind => {
            let sigil = if rng.u8(..6) == 0 { '^' } else { '%' };
            let names = positions(&|word| word.starts_with(sigil));
            let index = rng.choice(0..names.len())?;
            if kind == 8 {
                words.swap(names[index], *names.get(index + 1)?);
            } else {
                let nearby = &names[index.saturating_sub(12)..names.len().min(index + 4)];
                words[names[index]] = words[*rng.choice(nearby)?].clone();
            }
        }
    }
    Some(())
}

fn other_number(number: i128, width: u32, rng: &mut Rng) -> i128 {
    let sign_bit = 1 << (width - 1);
    match rng.u8(..8) {
        0 => -number,
        1 | 2 => number + [-1, 1][rng.usize(..2)],
        3 | 4 => rng.i128(-3..=4),
        5 => sign_bit - rng.i128(1..=4),
        6 => rng.i128(0..=3) - sign_bit,
        _ => rng.i128(-sign_bit..sign_bit),
    }
}
