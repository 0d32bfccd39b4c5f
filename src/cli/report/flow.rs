//! The flow graph that each analysis ran on, with its facts.

use std::io::{self, Write};

use regionflow_ir::printable;

use super::Report;

pub fn write(report: &Report<'_>, out: &mut dyn Write) -> io::Result<()> {
    let module = report.module;
    for analysis in &report.findings {
        let (findings, label) = (&analysis.findings, report.label(analysis));
        let graph = findings.reachability().graph();
        // The code outside all functions is rarely more than their definitions.
        let (top, unit) = graph.units().iter().next().expect("the top level is a unit");
        let computes = unit.all_ops().iter().any(|&op| !module.results(op).is_empty());
        let top = (computes && report.ops.contains(&module.root())).then_some(top);
        for unit in top.into_iter().chain(report.all_ops().filter_map(|op| graph.unit_of(op))) {
            if let Some(text) = findings.flow_graph(unit) {
                let lines = Vec::from_iter(text.split('\n').map(printable));
                writeln!(out, "{label}{}", lines.join("\n"))?;
            }
        }
    }
    Ok(())
}
