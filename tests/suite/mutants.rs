//! Small random changes to the range cases, each checked against the interpreter.
//!
//! The solver knows many shapes of loops and guards that a random program seldom has. A near miss of
//! such a shape, with a wrong sign, a wrapping step or a broken promise, is where it could be wrong.

use fastrand::Rng;
use regionflow_analyses::{Constants, IntRange, Ranges};
use regionflow_framework::Solver;
use regionflow_ir::Module;
use regionflow_testkit::Trace;

use crate::ranges::programs_in;

/// Words that can stand for each other.
const FAMILIES: [&str; 6] = [
    "eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge,",
    "arith.addi arith.subi arith.muli arith.minsi arith.maxsi arith.minui arith.maxui",
    "arith.andi arith.ori arith.xori arith.addi arith.remui arith.remsi arith.shrui arith.divsi",
    "arith.extsi arith.extui",
    "arith.index_cast arith.index_castui",
    "true false",
];
const NUMBERS: [i64; 16] = [0, 1, -1, 2, -2, 3, 7, -7, 64, 100, 120, 126, 127, -120, -127, -128];

/// The same program on bytes, where loops are short and wrap soon.
fn on_bytes(text: &str) -> String {
    let line = |line: &str| match line.split_once("arith.constant ") {
        Some((name, rest)) if let Some(number) = rest.strip_suffix(" : i32") => {
            format!("{name}arith.constant {} : i8", number.parse::<i64>().unwrap_or(0) as i8)
        }
        _ => line.replace("i32", "i8").replace("%i8", "%i32"),
    };
    text.lines().map(line).collect::<Vec<_>>().join("\n")
}

fn mutate(words: &mut [String], random: &mut Rng) -> Option<()> {
    let at = random.usize(3..words.len() - 1);
    let word = words[at].trim_end().to_owned();
    let new = if words[at - 1].trim() == "arith.constant" && word.parse::<i64>().is_ok() {
        random.choice(NUMBERS)?.to_string()
    } else if word == ":" && ["arith.addi", "arith.subi"].contains(&words[at - 3].trim()) {
        format!("overflow<{}> :", random.choice(["nsw", "nuw"])?)
    } else if word.starts_with('%') && words[at + 1].trim() != "=" && random.u8(..4) == 0 {
        let name = |word: &str| word.trim_end().trim_end_matches([',', ':', ')']).to_owned();
        let other = name(&words[random.usize(..at)]);
        other.starts_with('%').then(|| word.replacen(&name(&word), &other, 1))?
    } else {
        let families = FAMILIES.iter().filter(|family| family.split(' ').any(|each| each == word));
        let others: Vec<_> = families.flat_map(|family| family.split(' ')).collect();
        random.choice(others)?.to_owned()
    };
    words[at] = words[at].replacen(&word, &new, 1);
    Some(())
}

fn mutant(text: &str, random: &mut Rng) -> String {
    let text = if random.u8(..4) == 0 { text.to_owned() } else { on_bytes(text) };
    let words = text.split_inclusive([' ', '\n']).filter(|word| !word.trim().is_empty());
    let mut words: Vec<_> = words.map(str::to_owned).collect();
    let count = random.usize(1..5);
    (0..500).filter_map(|_| mutate(&mut words, random)).take(count).for_each(drop);
    words.concat()
}

fn check(module: &Module) -> Result<(), String> {
    let (trace, solver) = (Trace::record(module), Solver::new(module));
    trace.check(&solver.solve(Ranges), |fact: &IntRange, datum| {
        datum.ints().all(|int| fact.contains(&int))
    })?;
    trace.check(&solver.solve(Constants), |fact, datum| {
        fact.int().is_none_or(|only| datum.ints().all(|int| int == *only))
    })
}

/// `REGIONFLOW_MUTANTS` sets how many mutants each case gets.
#[test]
fn near_misses_of_the_cases_are_sound() {
    let count = std::env::var("REGIONFLOW_MUTANTS").map_or(4, |count| count.parse().unwrap());
    let (mut tried, mut valid) = (0, 0);
    for (name, text) in programs_in("ranges") {
        for seed in 0..count {
            let text = mutant(&text, &mut Rng::with_seed(seed << 16 | text.len() as u64));
            tried += 1;
            let Ok(module) = Module::parse(&text) else { continue };
            valid += 1;
            check(&module).unwrap_or_else(|fault| panic!("{name}, mutant {seed}: {fault}\n{text}"));
        }
    }
    assert!(valid * 2 > tried, "only {valid} of {tried} mutants are valid");
}
