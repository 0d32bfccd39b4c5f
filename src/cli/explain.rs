//! The `explain` command.

use std::io::{self, Write};

use regionflow_framework::{Explainer, Explanation, ExplanationLine};
use regionflow_ir::lint::{Anchor, Provenance};
use regionflow_ir::{Addresses, Module, printable};
use serde_json::{Value as Json, json};

use super::args::{Explain, ExplainFormat};
use super::failure::say;
use super::select::{self, Subject};
use super::solvers::Solvers;
use super::{Cli, Failure, Phases, assume, input, stats};

/// One line of a source program can become hundreds of ops.
const MOST_SUBJECTS: usize = 12;

type Explained<'m> = (&'m Module, Subject, Explanation);

pub fn run(cli: &Cli, args: &Explain, phases: &Phases) -> Result<(), Failure> {
    let modules = input::modules(cli, &args.common, args.function.as_deref(), phases)?;
    let scopes = select::scopes(&modules, args.function.as_deref())?;
    let subjects = match (&args.value, args.at, &args.source) {
        (Some(name), ..) => vec![select::value(&scopes, name)?],
        (_, Some(at), _) => select::at(&scopes, at)?,
        (.., place) => select::source(&scopes, place.as_ref().expect("a subject is required"))?,
    };
    let (shown, rest) = subjects.split_at(subjects.len().min(MOST_SUBJECTS));
    let mut explanations = Vec::new();
    for subjects in shown.chunk_by(|(left, _), (right, _)| std::ptr::eq(*left, *right)) {
        explanations.extend(explain(cli, args, subjects, phases)?);
    }
    phases.print(args.common.output.as_deref(), |out| match args.format {
        ExplainFormat::Text => write_text(&explanations, rest.len(), out),
        ExplainFormat::Json => writeln!(out, "{}", document(&explanations, rest.len())),
    })
}

fn write_text(
    explanations: &[Explained<'_>],
    omitted: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    for (position, &(module, _, ref explanation)) in explanations.iter().enumerate() {
        let previous = position.checked_sub(1).map(|it| explanations[it].0);
        if previous.is_some() {
            writeln!(out)?;
        }
        if previous.is_none_or(|it| !std::ptr::eq(it, module)) {
            assume::write(module, "", out)?;
        }
        let title = module.dump_title().map(|title| format!("{title}\n")).unwrap_or_default();
        let text = format!("{title}{explanation}");
        text.lines().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
    }
    if omitted > 0 {
        writeln!(out, "\nand {omitted} more; choose one with --at or --value")?;
    }
    Ok(())
}

fn document(explanations: &[Explained<'_>], omitted: usize) -> Json {
    let entry = |&(module, subject, Explanation { ref loss, ref root }): &Explained<'_>| {
        let (anchor, value) = match subject {
            Subject::Value(value) => (Anchor::Value(value), Some(value)),
            Subject::Operand(op, position) => (Anchor::Op(op), Some(module.operands(op)[position])),
            Subject::Op(op) => (Anchor::Op(op), None),
        };
        let mut entry = json!(Provenance::of(module, anchor));
        entry["value"] = json!(value.map(|it| module.value_text(it)));
        entry["part"] = json!(module.dump_title());
        entry["cause"] = cause(root);
        entry["loss"] = json!(loss.as_ref().map(|(kind, origin)| {
            json!({ "to": kind.summary(), "help": kind.advice(), "cause": cause(origin) })
        }));
        entry
    };
    let modules = explanations.chunk_by(|a, b| std::ptr::eq(a.0, b.0)).map(|run| run[0].0);
    json!({
        "schema": "regionflow-explanations",
        "version": 1,
        "assumptions": Vec::from_iter(modules.flat_map(Module::assumptions)),
        "explanations": Vec::from_iter(explanations.iter().map(entry)),
        "omitted": omitted,
    })
}

fn cause(line: &ExplanationLine) -> Json {
    json!({
        "text": line.text,
        "line": line.source.as_ref().map(|it| it.number),
        "code": line.source.as_ref().map(|it| &it.text),
        "cut": line.is_cut,
        "because": Vec::from_iter(line.because.iter().map(cause)),
    })
}

/// The explanations of subjects that are all in one module.
fn explain<'m>(
    cli: &Cli,
    args: &Explain,
    subjects: &[(&'m Module, Subject)],
    phases: &Phases,
) -> Result<Vec<Explained<'m>>, Failure> {
    let module = subjects[0].0;
    let addresses = Addresses::new(module);
    let solvers = Solvers::new(&addresses, args.common.options(false));
    let analysis = cli.analysis_named(&args.analysis);
    let findings = analysis.run(&solvers, phases);
    if args.common.stats {
        say(stats::work(module, analysis.name, &*findings));
        say(stats::opaque_ops(module));
    }
    let explainer = findings
        .explainer()
        .ok_or_else(|| Failure::usage(format!("{} gives no explanations", analysis.name)))?;
    let explain = |&(_, subject)| (module, subject, explanation(&*explainer, subject, args.causes));
    Ok(phases.run("explain", || subjects.iter().map(explain).collect()))
}

fn explanation(explainer: &dyn Explainer, subject: Subject, causes: usize) -> Explanation {
    let cause = match subject {
        Subject::Value(value) => explainer.why_value(value),
        Subject::Operand(op, position) => explainer.why_operand(op, position),
        Subject::Op(op) => explainer.why_op(op).unwrap_or_else(|| explainer.why_reached(op)),
    };
    Explanation::new(explainer, cause, causes)
}
