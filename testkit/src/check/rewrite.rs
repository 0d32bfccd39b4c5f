//! Compares a program's run before and after a rewrite.

use regionflow_ir::Module;

use crate::{Datum, Ending, Interpreter, Run, parse};

/// How many times more steps a program may take after a rewrite, such as a lowering.
const SLOWDOWN: u64 = 50;

/// Checks that a rewritten copy of `module` passes the verifier, reads back from its text, prints
/// the same and ends the same way. Returns whether the rewrite changed the text.
pub fn check_rewrite(module: &Module, rewrite: impl FnOnce(&mut Module)) -> Result<bool, String> {
    let before = Interpreter::new(module).run();
    if !before.ending.is_defined() {
        return Err(format!(
            "the program proves nothing, since its run ends with {}",
            before.ending
        ));
    }
    let mut rewritten = module.clone();
    rewrite(&mut rewritten);
    let verdict = rewritten.verify().map_err(|error| error.to_string());
    let text = rewritten.to_string();
    let verdict = match verdict.and_then(|()| parse(&text)) {
        Ok(mut reread) => {
            reread.set_index_width(rewritten.index_width());
            compare(&before, &Interpreter::new(&reread).fuel(before.steps * SLOWDOWN).run())
        }
        Err(error) => Err(format!("the rewritten program is invalid: {error}")),
    };
    verdict.map_err(|message| format!("{message}\n\nAfter the rewrite:\n{text}"))?;
    Ok(text != module.to_string())
}

fn compare(before: &Run, after: &Run) -> Result<(), String> {
    let mut lines = before.output.iter().zip(&after.output).zip(1..);
    if let Some(((old, new), line)) = lines.find(|((old, new), _)| old != new) {
        return Err(format!("line {line} of the output was {old}, and is now {new}"));
    }
    match (&before.ending, &after.ending) {
        (Ending::AssertionFailed(_), Ending::AssertionFailed(_)) => {}
        (Ending::Returned(old), Ending::Returned(new)) if all_refined(old, new) => {}
        (Ending::Returned(old), Ending::Returned(new)) => {
            let [old, new] = [old, new].map(|data| Datum::Vector(data[..].into()));
            return Err(format!("the run returned {old}, and now returns {new}"));
        }
        (old, new) => return Err(format!("the run ended with {old}, and now ends with {new}")),
    }
    match (before.output.len(), after.output.len()) {
        (old, new) if old != new => Err(format!("the output had {old} lines, and now has {new}")),
        _ => Ok(()),
    }
}

/// Whether a rewrite may turn `old` into `new`. Poison may become anything, and a NaN any NaN.
fn all_refined(old: &[Datum], new: &[Datum]) -> bool {
    let is_refined = |pair| match pair {
        (&Datum::Poison(_), _) => true,
        (&Datum::F32(old), &Datum::F32(new)) if old.is_nan() => new.is_nan(),
        (&Datum::F64(old), &Datum::F64(new)) if old.is_nan() => new.is_nan(),
        (Datum::Vector(old), Datum::Vector(new)) => all_refined(old, new),
        (old, new) => old == new,
    };
    old.len() == new.len() && old.iter().zip(new).all(is_refined)
}
