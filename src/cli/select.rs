//! Finding the function, value or op that a flag names.

use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;

use regionflow_framework::{Block, Op, Program, Value};
use regionflow_ir::{Item, Module, Position, SourceSpan};
use rustc_hash::FxHashSet;

use super::Failure;

const MOST_CANDIDATES: usize = 20;

/// A module, and the ops in it that a command is about.
pub type Scope<'m> = (&'m Module, Vec<Op>);

/// Something to explain.
#[derive(Clone, Copy)]
pub enum Subject {
    Value(Value),
    /// An op's operand, by its position, where the op reads it.
    Operand(Op, usize),
    /// Whether an op is reached.
    Op(Op),
}

/// A place in the MLIR file: `LINE:COL`, or `LINE` for the start of a line.
#[derive(Clone, Copy)]
pub struct At(Position);

impl FromStr for At {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (line, column) = text.split_once(':').unwrap_or((text, "1"));
        match (line.parse(), column.parse()) {
            (Ok(line @ 1..), Ok(column @ 1..)) => Ok(Self(Position { line, column })),
            _ => Err("expected LINE:COL, both counted from 1"),
        }
    }
}

/// A line of the program that the MLIR was compiled from.
#[derive(Clone)]
pub struct SourcePlace {
    file: String,
    line: u32,
}

impl FromStr for SourcePlace {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let place = text.rsplit_once(':').and_then(|(file, line)| {
            let file = file.trim_start_matches("./").to_owned();
            Some(Self { file, line: line.parse().ok()? }).filter(|place| !place.file.is_empty())
        });
        place.ok_or("expected FILE:LINE")
    }
}

/// A function's name without the sigil and quotes, which a user may or may not type.
pub fn bare_function_name(name: &str) -> &str {
    name.strip_prefix('@').unwrap_or(name).trim_matches('"')
}

/// As [`bare_function_name`], for a value.
pub fn bare_value_name(name: &str) -> &str {
    name.strip_prefix('%').unwrap_or(name)
}

/// The name of the innermost function that is or holds `op`.
pub fn function_of(module: &Module, op: Op) -> Option<&str> {
    module.symbol_name(module.enclosing_function(op)?)
}

/// Each whole module, or the functions called `function`.
pub fn scopes<'m>(
    modules: &'m [Module],
    function: Option<&str>,
) -> Result<Vec<Scope<'m>>, Failure> {
    let found = scopes_by_position(modules, function)?;
    Ok(found.into_iter().map(|(position, ops)| (&modules[position], ops)).collect())
}

/// As [`scopes`], with the position of each module, for a caller that goes on to change it.
pub fn scopes_by_position<'m>(
    modules: &'m [Module],
    function: Option<&str>,
) -> Result<Vec<(usize, Vec<Op>)>, Failure> {
    let Some(name) = function.map(bare_function_name) else {
        return Ok(modules.iter().map(|module| vec![module.root()]).enumerate().collect());
    };
    let functions = |module: &'m Module| {
        module.preorder(module.root()).filter(move |&op| module.is_function(op))
    };
    let named = |(position, module): (usize, &'m Module)| {
        let is_named = |&op: &Op| module.symbol_name(op) == Some(name);
        let outermost = |op: &Op| {
            is_named(op) && !module.ancestors(*op).any(|up| is_named(&up) && module.is_function(up))
        };
        let ops: Vec<_> = functions(module).filter(outermost).collect();
        (!ops.is_empty()).then_some((position, ops))
    };
    let scopes: Vec<_> = modules.iter().enumerate().filter_map(named).collect();
    if scopes.is_empty() {
        let names =
            modules.iter().flat_map(|module| functions(module).map(|op| module.callable_name(op)));
        return Err(Failure::usage(format!(
            "no function is called @{name}{}",
            list("; there are", names)
        )));
    }
    Ok(scopes)
}

/// The one value called `name`.
pub fn value<'m>(scopes: &[Scope<'m>], name: &str) -> Result<(&'m Module, Subject), Failure> {
    let name = bare_value_name(name);
    let (group, index) =
        name.split_once('#').map_or((name, None), |(group, index)| (group, Some(index)));
    let is_named = |module: &Module, value| {
        module.value_name(value).is_some_and(|found| {
            found.name == group
                && index.is_none_or(|index| index.parse() == Ok(found.group_index.unwrap_or(0)))
        })
    };
    let found: Vec<_> = (ops(scopes))
        .flat_map(|(module, op)| definitions(module, op).map(move |value| (module, op, value)))
        .filter(|&(module, _, value)| is_named(module, value))
        .collect();
    match found[..] {
        [] => Err(Failure::usage(format!("no value is called %{name}"))),
        [(module, _, value)] => Ok((module, Subject::Value(value))),
        _ => {
            let candidates = found.iter().map(|&(module, op, value)| {
                let mut text = Program::value_name(module, value);
                text.extend(function_of(module, op).map(|function| format!(" in @{function}")));
                text.extend(module.value_position(value).map(|at| format!(" at {at}")));
                text.extend(module.dump_title().map(|title| format!(", {title}")));
                text
            });
            let advice = "; choose one with --function, --at or its full name";
            Err(Failure::usage(format!("%{name} is ambiguous{}", list(advice, candidates))))
        }
    }
}

/// The definition or use whose name stands at `at`, or else what the op or block there defines.
pub fn at<'m>(scopes: &[Scope<'m>], At(at): At) -> Result<Vec<(&'m Module, Subject)>, Failure> {
    let on_line = |position: Option<Position>| position.filter(|each| each.line == at.line);
    // The last op to start at or before the place, or else the first on its line.
    let positioned =
        || ops(scopes).filter_map(|(module, op)| Some((module.op_position(op)?, module, op)));
    let before = positioned().filter(|&(position, ..)| position <= at).max_by_key(|each| each.0);
    let after =
        positioned().filter(|each| each.0.line == at.line && each.0 > at).min_by_key(|each| each.0);

    let name =
        scopes.first().and_then(|(module, _)| name_at(module.source().line(at.line), at.column));
    let defined: Vec<_> = (ops(scopes))
        .flat_map(|(module, op)| definitions(module, op).map(move |value| (module, value)))
        .filter_map(|(module, value)| Some((on_line(module.value_position(value))?, module, value)))
        .collect();
    let values_from = |columns: RangeInclusive<u32>| -> Vec<_> {
        let chosen = defined.iter().filter(|(position, ..)| columns.contains(&position.column));
        chosen.map(|&(_, module, value)| (module, Subject::Value(value))).collect()
    };
    if let Some((column, name)) = name {
        let defined = values_from(column..=column);
        if !defined.is_empty() {
            return Ok(defined);
        }
        if let Some((_, module, op)) = before {
            let is_named = |&value: &Value| {
                let found = Program::value_name(module, value);
                found.trim_end_matches("#0") == name.trim_end_matches("#0")
            };
            if let Some(position) = module.operands(op).iter().position(is_named) {
                return Ok(vec![(module, Subject::Operand(op, position))]);
            }
        }
    }
    if let Some((_, module, op)) = before.filter(|each| each.0.line == at.line).or(after) {
        return Ok(subjects_of(module, op).collect());
    }
    let arguments = values_from(1..=u32::MAX);
    let labelled = ops(scopes).find(|&(module, op)| {
        module.parent_block(op).is_some_and(|block| on_line(module.block_position(block)).is_some())
    });
    match labelled {
        _ if !arguments.is_empty() => Ok(arguments),
        Some((module, first)) => Ok(vec![(module, Subject::Op(first))]),
        None => Err(Failure::usage(format!("no op or value starts on line {}", at.line))),
    }
}

/// The value name that covers `column` of `line`, and the column where it starts.
fn name_at(line: &str, column: u32) -> Option<(u32, String)> {
    let is_part = |each: &char| each.is_ascii_alphanumeric() || "$._-#".contains(*each);
    let characters: Vec<char> = line.chars().collect();
    let start = characters.get(..column as usize)?.iter().rposition(|each| !is_part(each))?;
    let rest = characters[start + 1..].iter().take_while(|each| is_part(each));
    (characters[start] == '%').then(|| (start as u32 + 1, ['%'].iter().chain(rest).collect()))
}

/// What the ops compiled from `place` define.
pub fn source<'m>(
    scopes: &[Scope<'m>],
    place: &SourcePlace,
) -> Result<Vec<(&'m Module, Subject)>, Failure> {
    let mut subjects = Vec::new();
    let mut files = FxHashSet::default();
    for (module, op) in ops(scopes) {
        let spans = module.location(op).map(|each| module.source_spans(each)).unwrap_or_default();
        files.extend(spans.iter().map(|span| span.file));
        let is_here = |span: &SourceSpan<'_>| {
            let (named, wanted) =
                (Path::new(span.file.trim_start_matches("./")), Path::new(&place.file));
            span.lines().contains(&place.line)
                && (named.ends_with(wanted) || wanted.ends_with(named))
        };
        if spans.iter().any(is_here) {
            subjects.extend(subjects_of(module, op));
        }
    }
    // Integers say the most, and an op without results says only whether the line is reached.
    let rank = |&(module, subject): &(&Module, Subject)| match subject {
        Subject::Value(value) => 1 + u8::from(Program::value_type(module, value).width().is_some()),
        _ => 0,
    };
    let Some(best) = subjects.iter().map(rank).max() else {
        let mut files = Vec::from_iter(files);
        files.sort_unstable();
        let SourcePlace { file, line } = place;
        let known = match list("; locations name these files", files.into_iter().map(Into::into)) {
            known if known.is_empty() => "; print the MLIR with --mlir-print-debuginfo".into(),
            known => known,
        };
        return Err(Failure::usage(format!("no op's location is {file}:{line}{known}")));
    };
    subjects.retain(|subject| rank(subject) == best);
    subjects.truncate(if best == 0 { 1 } else { usize::MAX });
    Ok(subjects)
}

fn ops<'m>(scopes: &[Scope<'m>]) -> impl Iterator<Item = (&'m Module, Op)> {
    scopes.iter().flat_map(|&(module, ref roots)| {
        roots.iter().flat_map(move |&root| module.preorder(root)).map(move |op| (module, op))
    })
}

/// The blocks of all the regions of `op`.
pub fn blocks_of(module: &Module, op: Op) -> impl Iterator<Item = Block> {
    module.regions(op).iter().flat_map(|&region| module.blocks(region))
}

/// `op`, and then its blocks.
pub fn items_of(module: &Module, op: Op) -> impl Iterator<Item = Item> {
    std::iter::once(Item::Op(op)).chain(blocks_of(module, op).map(Item::Block))
}

/// The results of `op`, and the arguments of its blocks.
pub fn definitions(module: &Module, op: Op) -> impl Iterator<Item = Value> {
    items_of(module, op).flat_map(|item| item.definitions(module)).copied()
}

/// The results of `op` and the arguments that its first region starts with, or else the op.
fn subjects_of(module: &Module, op: Op) -> impl Iterator<Item = (&Module, Subject)> {
    let entry = module.regions(op).first().and_then(|&region| module.entry_block(region));
    let arguments = entry.map_or(&[][..], |block| module.arguments(block));
    let mut subjects: Vec<_> =
        module.results(op).iter().chain(arguments).map(|&value| Subject::Value(value)).collect();
    if subjects.is_empty() {
        subjects.push(Subject::Op(op));
    }
    subjects.into_iter().map(move |subject| (module, subject))
}

/// `heading` and the first few of `items` on lines of their own, or nothing if there are none.
pub fn list(heading: &str, mut items: impl Iterator<Item = String>) -> String {
    let shown: String =
        items.by_ref().take(MOST_CANDIDATES).map(|item| format!("\n  {item}")).collect();
    match items.count() {
        _ if shown.is_empty() => shown,
        0 => format!("{heading}:{shown}"),
        rest => format!("{heading}:{shown}\n  and {rest} more"),
    }
}
