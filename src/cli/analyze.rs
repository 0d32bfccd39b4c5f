//! The `analyze` command.

use regionflow_analyses::checks::Check;
use regionflow_framework::Findings;
use regionflow_framework::control::UnitId;
use regionflow_ir::{Addresses, Module};

use super::args::{Analyze, Format};
use super::failure::say;
use super::report::{self, Report};
use super::solvers::Solvers;
use super::{Cli, Failure, Phases, analyses, assume, check, input, output, parts, select, stats};

pub fn run(cli: &Cli, args: &Analyze, phases: &Phases) -> Result<(), Failure> {
    let common = &args.common;
    if common.split_input_file && args.format == Format::Html {
        return Err(Failure::usage("a page shows one module, so it takes no --split-input-file"));
    }
    let function = args.function.as_deref();
    let mut modules = input::modules(cli, common, function, phases)?;
    let mut checks = match args.format {
        Format::Html => checks_of_page(&mut modules, args, phases)?,
        _ => Vec::new(),
    };
    let scopes = select::scopes(&modules, function)?;
    let views: Vec<_> = scopes.iter().map(|(module, _)| Addresses::new(module)).collect();
    let reports: Vec<_> = (scopes.into_iter().zip(&views))
        .map(|((module, ops), view)| Report {
            module,
            checks: std::mem::take(&mut checks),
            ops,
            findings: solve(cli, args, view, phases),
        })
        .collect();
    let top = UnitId::new(0);
    let mut all = reports.iter().flat_map(|report| &report.findings);
    if args.format == Format::FlowGraph
        && let Some(other) = all.find(|each| each.findings.flow_graph(top).is_none())
    {
        let name = other.name;
        return Err(Failure::usage(format!(
            "'{name}' has no flow graph: it is no sparse forward analysis"
        )));
    }
    let path = common.output.as_deref();
    let is_coloured = output::is_coloured(path);
    phases.print(path, |out| {
        reports.iter().enumerate().try_for_each(|(position, report)| match args.format {
            Format::Text => {
                parts::write_header(report.module, position, common, out)?;
                assume::write(report.module, "// ", out)?;
                report::text::write(report, is_coloured, out)
            }
            Format::Json => report::json::write(report, args.whole_states, out),
            Format::FlowGraph => {
                parts::write_header(report.module, position, common, out)?;
                assume::write(report.module, "// ", out)?;
                report::flow::write(report, out)
            }
            Format::Dot => {
                assume::write(report.module, "// ", out)?;
                report::dot::write(report, out)
            }
            Format::Html => report::html::write(report, out),
        })
    })?;
    if common.stats {
        for Report { module, findings, .. } in &reports {
            findings.iter().for_each(|each| say(stats::work(module, each.name, &*each.findings)));
            say(stats::opaque_ops(module));
        }
    }
    Ok(())
}

/// The checks of the one module that a page shows, as `check` finds them.
fn checks_of_page(
    modules: &mut [Module],
    args: &Analyze,
    phases: &Phases,
) -> Result<Vec<Check>, Failure> {
    let [(position, ops)] = &select::scopes_by_position(modules, args.function.as_deref())?[..]
    else {
        return Err(Failure::usage("a page shows one module; choose one of the dump with --part"));
    };
    // The analysis that the page shows speaks for itself.
    let tell = |module: &Module, values: &dyn Findings| {
        if !args.analysis.iter().any(|name| name == analyses::DEFAULT) {
            check::tell_of_solve(module, values, &args.common);
        }
    };
    Ok(check::find(&mut modules[*position], ops, &args.common, phases, tell))
}

fn solve<'m>(
    cli: &Cli,
    args: &Analyze,
    addresses: &'m Addresses<'m>,
    phases: &Phases,
) -> Vec<report::Named<'m>> {
    let options = args.common.options(args.format == Format::Html);
    let solvers = Solvers::new(addresses, options);
    let mut solved: Vec<report::Named<'m>> = Vec::new();
    for analysis in args.analysis.iter().map(|name| cli.analysis_named(name)) {
        if solved.iter().all(|each| each.name != analysis.name) {
            let findings = analysis.run(&solvers, phases);
            solved.push(report::Named { name: analysis.name, findings });
        }
    }
    solved
}
