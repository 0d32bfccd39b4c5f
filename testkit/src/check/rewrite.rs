//! Compares a program's run before and after a rewrite.

use regionflow_ir::Module;

use crate::{Ending, Interpreter, Run, parse};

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
    let ends_alike = match (&before.ending, &after.ending) {
        (Ending::AssertionFailed(_), Ending::AssertionFailed(_)) => true,
        (old, new) => old == new,
    };
    if !ends_alike {
        return Err(format!(
            "the run ended with {}, and now ends with {}",
            before.ending, after.ending
        ));
    }
    match (before.output.len(), after.output.len()) {
        (old, new) if old != new => Err(format!("the output had {old} lines, and now has {new}")),
        _ => Ok(()),
    }
}
