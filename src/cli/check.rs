//! The `check` command.

use std::convert::Infallible;
use std::io::{self, Write};

use regionflow_analyses::checks::{self, Check, Kind, Verdict};
use regionflow_analyses::{Solver, Values};
use regionflow_framework::{Findings, Op};
use regionflow_ir::lint::{Alert, Level, Provenance, Report};
use regionflow_ir::{Addresses, Module};
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::args::{self, CheckFormat, Common};
use super::failure::{say, warn};
use super::{Cli, Failure, Phases, assume, input, output, select, stats};

/// A module, and the checks of it that were asked for.
type Checked<'m> = (&'m Module, Vec<Check>);

pub fn run(cli: &Cli, args: &args::Check, phases: &Phases) -> Result<(), Failure> {
    let (common, function) = (&args.common, args.function.as_deref());
    let mut modules = input::modules(cli, common, function, phases)?;
    let mut found = Vec::new();
    for (position, ops) in select::scopes_by_position(&modules, function)? {
        let module = &mut modules[position];
        let tell = |module: &Module, values: &dyn Findings| tell_of_solve(module, values, common);
        let mut checks = find(module, &ops, common, phases, tell);
        checks.retain(|check| args.kind.is_empty() || args.kind.contains(&check.kind));
        if common.stats {
            say(stats::opaque_ops(module));
        }
        found.push((position, checks));
    }
    let checked = Vec::from_iter(found.into_iter().map(|(at, checks)| (&modules[at], checks)));

    let path = common.output.as_deref();
    let printed = phases.print(path, |out| match args.format {
        CheckFormat::Text => write_text(&checked, args.all, output::is_coloured(path), out),
        CheckFormat::Json => write_json(&checked, out),
        CheckFormat::Sarif => {
            let log = report(&checked, args.all).to_sarif(cli.name, env!("CARGO_PKG_VERSION"));
            writeln!(out, "{log}")
        }
    });
    let denied = args.deny.unwrap_or(Verdict::Fails);
    let is_denied = checked.iter().flat_map(|it| &it.1).any(|check| check.verdict <= denied);
    match printed {
        Ok(()) | Err(Failure::ClosedPipe) if is_denied => Err(Failure::Denied),
        printed => printed,
    }
}

/// The checks inside `ops`, in the order of the file. They come from solves of their own, each of
/// which `inspect` sees. The module is left as it was.
pub fn find(
    module: &mut Module,
    ops: &[Op],
    common: &Common,
    phases: &Phases,
    inspect: impl Fn(&Module, &dyn Findings),
) -> Vec<Check> {
    // A verdict is about one target, so the prover need not allow for a narrower one.
    module.set_default_index_width(u64::BITS);
    let mut all = Vec::new();
    let Ok(()) = module.for_each_index_width(|module| {
        let addresses = Addresses::new(module);
        let solve = || Solver::parallel(&addresses, common.options(false)).solve_parallel(Values);
        let solution = phases.run("solve values", solve);
        inspect(module, &solution);
        all.append(&mut phases.run("check", || checks::find(&solution)));
        Ok::<(), Infallible>(())
    });
    module.set_index_width(common.index_bitwidth);
    if ops != [module.root()] {
        let inside = FxHashSet::from_iter(ops.iter().flat_map(|&op| module.preorder(op)));
        all.retain(|check| inside.contains(&check.op));
    }
    all.sort_by_cached_key(|check| (module.op_position(check.op), check.kind));
    all
}

/// Gives the warnings of a solve, and its statistics if they were asked for.
pub fn tell_of_solve(module: &Module, values: &dyn Findings, common: &Common) {
    warn(values.diagnostics());
    if common.stats {
        say(stats::work(module, "values", values));
    }
}

/// The checks that need attention, the gravest first, or with `all` the others too.
fn report<'m>(checked: &[Checked<'m>], all: bool) -> Report<'m> {
    let mut report = Report::default();
    for verdict in Verdict::ALL {
        for (module, checks) in checked {
            let is_shown =
                |check: &&Check| all || verdict < Verdict::Proved || check.kind == Kind::Mask;
            let shown = checks.iter().filter(|check| check.verdict == verdict).filter(is_shown);
            let is_qualified = checked.len() > 1 || has_several_functions(module);
            report.add(module, shown.map(|check| alert(module, check, is_qualified)));
        }
    }
    report
}

pub fn has_several_functions(module: &Module) -> bool {
    let has_body = |op| module.regions(op).iter().any(|&it| module.entry_block(it).is_some());
    let ops = module.preorder(module.root());
    ops.filter(|&op| module.is_function(op) && has_body(op)).nth(1).is_some()
}

/// The assumptions that would prove `check`, with the function's name where others may share theirs.
fn sufficient(module: &Module, check: &Check, is_qualified: bool) -> Vec<String> {
    let qualify =
        |text: &String| match select::function_of(module, check.op).filter(|_| is_qualified) {
            Some(function) => format!("@{function}: {text}"),
            None => text.clone(),
        };
    check.sufficient.iter().map(qualify).collect()
}

/// The same, as flags for a shell. It is empty if there are none.
pub fn sufficient_flags(module: &Module, check: &Check, is_qualified: bool) -> String {
    let flag = |text: &String| format!("--assume '{}'", text.replace('\'', r"'\''"));
    Vec::from_iter(sufficient(module, check, is_qualified).iter().map(flag)).join(" ")
}

fn alert(module: &Module, check: &Check, is_qualified: bool) -> Alert {
    let [fails, may_fail] = match check.kind {
        Kind::Assertion => ["fails", "may fail"],
        Kind::Access => ["is out of bounds", "may be out of bounds"],
        Kind::Overflow => ["overflows", "may overflow"],
        Kind::Division => ["is undefined", "may be undefined"],
        _ => ["shifts too far", "may shift too far"],
    };
    let (level, finding) = match check.verdict {
        Verdict::Fails => (Level::Error, fails),
        Verdict::Unproved => (Level::Warning, may_fail),
        Verdict::Proved if check.kind == Kind::Mask => (Level::Info, "needs no mask"),
        Verdict::Proved => (Level::Info, "is proved"),
        Verdict::Unreachable => (Level::Info, "is unreachable"),
    };
    let part = module.dump_title().map(|title| format!("{title}: ")).unwrap_or_default();
    let message = format!("{part}{} {finding}: {}", module.op_name(check.op), check.reason);
    let alert = Alert::new(level, check.op, message).with_code(check.kind.name());
    let flags = sufficient_flags(module, check, is_qualified);
    if flags.is_empty() { alert } else { alert.with_help(format!("{flags} would prove it")) }
}

fn write_text(
    checked: &[Checked<'_>],
    all: bool,
    is_coloured: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let report = report(checked, all);
    if report.alerts().len() > 0 {
        writeln!(out, "{}", if is_coloured { report.colored() } else { report.to_string() })?;
    }
    checked.iter().try_for_each(|(module, _)| assume::write(module, "", out))?;
    let mut counts = [[0; Verdict::ALL.len()]; Kind::ALL.len()];
    for check in checked.iter().flat_map(|it| &it.1) {
        counts[check.kind as usize][check.verdict as usize] += 1;
    }
    let rows = Vec::from_iter(
        Kind::ALL.iter().zip(counts).filter(|(_, row)| row.iter().any(|&it| it > 0)),
    );
    if rows.is_empty() {
        return writeln!(out, "there is nothing to check");
    }
    writeln!(out, "{:9}  {}", "", Verdict::ALL.map(Verdict::name).join("  "))?;
    rows.into_iter().try_for_each(|(kind, row)| {
        let cells = Verdict::ALL.map(|it| format!("{:1$}", row[it as usize], it.name().len()));
        writeln!(out, "{:9}  {}", kind.name(), cells.join("  "))
    })
}

#[derive(Serialize)]
struct Document<'m> {
    schema: &'static str,
    version: u32,
    assumptions: Vec<&'m str>,
    checks: Vec<Entry<'m>>,
}

#[derive(Serialize)]
struct Entry<'m> {
    kind: &'static str,
    verdict: &'static str,
    op: &'m str,
    #[serde(flatten)]
    provenance: Provenance<'m>,
    part: Option<&'m str>,
    reason: String,
    sufficient: Vec<String>,
}

fn write_json(checked: &[Checked<'_>], out: &mut dyn Write) -> io::Result<()> {
    let entries = checked.iter().flat_map(|&(module, ref checks)| {
        let is_qualified = checked.len() > 1 || has_several_functions(module);
        checks.iter().map(move |check| Entry {
            kind: check.kind.name(),
            verdict: check.verdict.name(),
            op: module.op_name(check.op),
            provenance: Provenance::of(module, check.op),
            part: module.dump_title(),
            reason: match &check.sufficient[..] {
                [] => check.reason.clone(),
                all => format!("{}; it holds if {}", check.reason, all.join(" and ")),
            },
            sufficient: sufficient(module, check, is_qualified),
        })
    });
    let assumptions = checked.iter().flat_map(|(module, _)| module.assumptions()).collect();
    let document = Document {
        schema: "regionflow-checks",
        version: 1,
        assumptions,
        checks: entries.collect(),
    };
    serde_json::to_writer(&mut *out, &document)?;
    writeln!(out)
}
