//! Putting the assumptions of `--assume` in force.

use std::io::{self, Write};

use regionflow_analyses::{Solver, Values, checks};
use regionflow_ir::{Addresses, Assumption, AssumptionError, Module, printable};

use super::args::Common;
use super::{Failure, select};

/// Gives each assumption to the one module that has its names, within `function` if there is one.
pub fn apply(
    modules: &mut [Module],
    common: &Common,
    function: Option<&str>,
) -> Result<(), Failure> {
    let mut read = vec![Vec::new(); modules.len()];
    for text in &common.assume {
        let (position, assumption) = find(modules, text, function)?;
        read[position].push(assumption);
    }
    for (module, assumptions) in modules.iter_mut().zip(read).filter(|it| !it.1.is_empty()) {
        refuse_conflict(module, &assumptions, common)?;
        assumptions.iter().for_each(|assumption| module.assume(assumption.clone()));
        refuse_conflict_across_calls(module, &assumptions, common)?;
    }
    Ok(())
}

fn find(
    modules: &[Module],
    text: &str,
    function: Option<&str>,
) -> Result<(usize, Assumption), Failure> {
    let refused =
        |cause: &dyn std::fmt::Display| Failure::usage(format!("--assume '{text}': {cause}"));
    let (mut found, mut unknown) = (Vec::new(), None);
    for (position, scope) in select::scopes_by_position(modules, function)? {
        match modules[position].read_assumption(text, &scope) {
            Ok(assumption) => found.push((position, assumption)),
            Err(error @ AssumptionError::Unknown(_)) => unknown = Some(error),
            Err(error) => return Err(refused(&error)),
        }
    }
    match (found.pop(), unknown) {
        (Some(only), _) if found.is_empty() => Ok(only),
        (None, Some(error)) => Err(refused(&error)),
        (None, None) => Err(refused(&"the input has no module")),
        _ => Err(refused(
            &"several parts of the input have these names; name the function, as in '@f: %n > 0', \
            the line, as in '%n@12 > 0', or a dump's --part",
        )),
    }
}

/// Refuses assumptions that contradict each other or the program. None is in force yet.
fn refuse_conflict(
    module: &Module,
    assumptions: &[Assumption],
    common: &Common,
) -> Result<(), Failure> {
    let addresses = Addresses::new(module);
    let solution = Solver::parallel(&addresses, common.options(false)).solve_parallel(Values);
    let parts = Vec::from_iter(assumptions.iter().map(Assumption::parts));
    let Some(positions) = checks::conflict(&solution, &parts) else { return Ok(()) };
    let texts = Vec::from_iter(positions.iter().map(|&at| format!("'{}'", assumptions[at].text())));
    Err(Failure::usage(match &texts[..] {
        [only] => {
            format!("the assumption {only} can never hold: it contradicts itself or the program")
        }
        _ => format!("the assumptions {} contradict each other", texts.join(" and ")),
    }))
}

/// Refuses an assumption in force that contradicts what those of other functions lead to.
fn refuse_conflict_across_calls(
    module: &Module,
    assumptions: &[Assumption],
    common: &Common,
) -> Result<(), Failure> {
    let values = assumptions.iter().flat_map(Assumption::parts).filter_map(|it| it.subject.value());
    let function =
        |value| module.enclosing_function(module.block_op(module.defining_block(value)?)?);
    if Vec::from_iter(values.map(function)).windows(2).all(|pair| pair[0] == pair[1]) {
        return Ok(());
    }
    let addresses = Addresses::new(module);
    let solution = Solver::parallel(&addresses, common.options(false)).solve_parallel(Values);
    let is_refuted = |each: &&Assumption| checks::conflict(&solution, &[each.parts()]).is_some();
    assumptions.iter().find(is_refuted).map_or(Ok(()), |each| {
        Err(Failure::usage(format!("the assumption '{}' contradicts the others", each.text())))
    })
}

/// Lists the assumptions in force in `module`, each on a line that starts with `prefix`.
pub fn write(module: &Module, prefix: &str, out: &mut dyn Write) -> io::Result<()> {
    module.assumptions().try_for_each(|text| writeln!(out, "{prefix}assuming {}", printable(text)))
}
