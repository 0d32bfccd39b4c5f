//! The control flow of a described op.

use regionflow_framework::{
    Branch, Call, Callable, Control, CountedLoop, Counter, Counting, Edge, Formula, Guard, IntOp,
    LoopTest, Predicate, Source, Target,
};

use super::Fit;
use super::bindings::Bindings;
use super::expression::{Expr, Selection};
use super::formula::combine;
use super::load::Description;
use super::syntax::Groups;
use crate::define::forms::Positions;
use crate::dialects::entry_arguments;
use crate::{Module, Op, Region, Type, Value};

pub(super) enum Flow {
    /// The default: on to the next op, or opaque.
    Unsaid,
    /// Along the exits of the parent.
    Yields,
    /// Into the regions, any finite number of times, with values of the op's own making.
    Repeats,
    Edges(Vec<EdgeRule>, Option<LoopRule>),
    /// A function, with the attribute that holds its type.
    Function(Box<str>),
    /// A call, with the attribute that names its callee.
    Call(Box<str>, Selection),
}

pub(super) struct EdgeRule {
    pub to: Destination,
    pub inputs: Vec<Input>,
    pub when: When,
}

#[derive(Clone, Copy)]
pub(super) enum Destination {
    After,
    Return,
    /// Each region of a group.
    Regions(usize),
    /// Each successor of a group.
    Successors(usize),
}

pub(super) enum Input {
    Operands(Selection),
    /// The entry arguments of the region being left.
    Arguments,
    Produced,
}

pub(super) enum When {
    Always,
    Loop(LoopTest),
    Holds(Expr),
    /// No earlier edge's condition holds.
    Otherwise,
}

pub(super) struct LoopRule {
    /// The lower bound, the upper bound and the step.
    pub bounds: [Expr; 3],
    pub counting: Counting,
}

/// The edges from the terminators of a group of regions.
pub(super) struct ExitRule {
    pub regions: usize,
    pub operands: Groups,
    pub edges: Vec<EdgeRule>,
}

impl Description {
    /// Where control goes from `op`, unless the description does not say.
    pub fn control(&self, module: &Module, op: Op) -> Fit<Option<Control>> {
        let mut bindings = Bindings::new(module, op, &self.operands)?;
        let branch = match &self.flow {
            Flow::Unsaid | Flow::Yields => return Ok(None),
            Flow::Function(signature) => return function(&bindings, signature).map(Some),
            Flow::Call(callee, arguments) => return call(&bindings, callee, *arguments).map(Some),
            Flow::Repeats => any_order(module, op).counted(CountedLoop { counters: Vec::new() }),
            Flow::Edges(edges, counted) => {
                let counted =
                    counted.as_ref().map(|rule| counters(&mut bindings, rule)).transpose()?;
                Branch { counted, ..Branch::new(self.edges(&mut bindings, edges)?) }
            }
        };
        Ok(Some(Control::Branch(if self.is_structured { branch.structured() } else { branch })))
    }

    /// Where control goes from `terminator`, which yields in a region of `op`.
    pub fn exit(&self, module: &Module, op: Op, terminator: Op) -> Fit<Option<Control>> {
        if matches!(self.flow, Flow::Repeats) {
            return Ok(Some(Control::Branch(any_order(module, op))));
        }
        let Some(exit) = self.exit_rule(module, op, terminator)? else { return Ok(None) };
        let edges = Bindings::new(module, terminator, &exit.operands).and_then(|mut bindings| {
            bindings.owner = op;
            self.edges(&mut bindings, &exit.edges)
        });
        let name = module.op_name(terminator);
        let edges = edges.map_err(|cause| format!("has a terminator '{name}' that {cause}"))?;
        Ok(Some(Control::edges(edges)))
    }

    fn exit_rule(&self, module: &Module, op: Op, terminator: Op) -> Fit<Option<&ExitRule>> {
        let Some(region) = module.parent_region(terminator) else { return Ok(None) };
        let groups = self.regions.divide(module.regions(op).len(), "region")?;
        Ok(self
            .exits
            .iter()
            .find(|exit| groups[exit.regions].contains(&module.region_index(region))))
    }

    /// The operands in no `*` group, of `owner` or of a terminator in one of its regions.
    pub fn required_operands(&self, module: &Module, owner: Op, op: Op) -> Fit<Positions> {
        let groups = match op == owner {
            true => Some(&self.operands),
            false => self.exit_rule(module, owner, op)?.map(|exit| &exit.operands),
        };
        groups
            .map_or(Ok(Positions::new()), |groups| Ok(Bindings::new(module, op, groups)?.singles()))
    }

    fn edges(&self, bindings: &mut Bindings<'_>, rules: &[EdgeRule]) -> Fit<Vec<Edge>> {
        bindings.result = Type::I1;
        let mut edges = Vec::new();
        // The conditions so far, which `otherwise` denies.
        let mut conditions = Vec::new();
        for rule in rules {
            for (position, (target, successor)) in
                self.targets(bindings, rule.to)?.into_iter().enumerate()
            {
                (bindings.position, bindings.successor) = (position, successor);
                let guard = match &rule.when {
                    When::Always => Guard::Always,
                    When::Loop(test) => Guard::Loop(*test),
                    When::Otherwise => none_of(&conditions),
                    When::Holds(condition) => match bindings.evaluate(condition)?.formula(1)? {
                        Formula::Constant(truth) if truth.is_zero() => continue,
                        Formula::Within(_) => Guard::Always,
                        condition => {
                            conditions.push(condition.clone());
                            guard(condition, true)
                        }
                    },
                };
                edges.push(edge(bindings, target, &rule.inputs)?.when(guard));
            }
        }
        Ok(edges)
    }

    /// The targets that `to` stands for, each with its place among the successors.
    fn targets(
        &self,
        bindings: &Bindings<'_>,
        to: Destination,
    ) -> Fit<Vec<(Target, Option<usize>)>> {
        let (module, op) = (bindings.module, bindings.owner);
        Ok(match to {
            Destination::After => vec![(Target::After(op), None)],
            Destination::Return => vec![(Target::Return, None)],
            Destination::Regions(group) => {
                let regions = module.regions(op);
                let range = self.regions.divide(regions.len(), "region")?.swap_remove(group);
                regions[range].iter().map(|&region| (Target::Region(region), None)).collect()
            }
            Destination::Successors(group) => {
                let blocks = module.successors(op);
                let range = self.successors.divide(blocks.len(), "successor")?.swap_remove(group);
                range.map(|index| (Target::Block(blocks[index]), Some(index))).collect()
            }
        })
    }
}

fn edge(bindings: &Bindings<'_>, target: Target, inputs: &[Input]) -> Fit<Edge> {
    let module = bindings.module;
    let wanted = match target {
        // Control passes straight through a region with no blocks.
        Target::Region(region) if module.entry_block(region).is_none() => {
            return Ok(Edge::to(Target::After(bindings.owner))
                .producing(module.results(bindings.owner).len()));
        }
        Target::Region(region) => Some(entry_arguments(module, region)),
        Target::Block(block) => Some(module.arguments(block)),
        Target::After(op) => Some(module.results(op)),
        Target::Return => None,
    };
    let arguments =
        module.parent_region(bindings.op).map_or(&[][..], |own| entry_arguments(module, own));
    let mut edge = Edge::to(target);
    // The last `produced` stands for as many inputs as the others leave over.
    let mut slack = None;
    for (index, input) in inputs.iter().enumerate() {
        let is_produced = |input: &Input| matches!(input, Input::Produced);
        match input {
            Input::Operands(selection) => edge = edge.forwarding(bindings.positions(*selection)?),
            Input::Arguments => edge = edge.with((0..arguments.len()).map(Source::EntryArgument)),
            Input::Produced if inputs[index + 1..].iter().any(is_produced) => {
                edge = edge.producing(1)
            }
            Input::Produced => slack = Some(edge.inputs.len()),
        }
    }
    let given = edge.inputs.len();
    let takes = wanted.map_or(given + usize::from(slack.is_some()), <[Value]>::len);
    match slack {
        Some(at) if given <= takes => {
            edge.inputs.insert_many(at, vec![Source::Produced; takes - given])
        }
        None if given == takes => {}
        _ => {
            return Err(format!(
                "gives an edge {given} of the {takes} inputs that its target takes"
            ));
        }
    }
    Ok(edge)
}

/// The edges to each region of `op` and past it, which forward nothing.
fn any_order(module: &Module, op: Op) -> Branch {
    let enter = |&region: &Region| {
        let count = module.arguments(module.entry_block(region)?).len();
        Some(Edge::to(Target::Region(region)).producing(count))
    };
    let leave = Edge::to(Target::After(op)).producing(module.results(op).len());
    Branch::new(module.regions(op).iter().filter_map(enter).chain([leave]))
}

/// The simplest guard that says that `condition` has this truth value.
fn guard(condition: Formula, truth: bool) -> Guard {
    let (op, operands) = match &condition {
        Formula::Operand(position) => return Guard::Is(*position, truth.into()),
        Formula::Constant(actual) if actual.is_zero() != truth => return Guard::Always,
        Formula::Apply { op, operands, .. } => (*op, &operands[..]),
        _ => return Guard::Formula(condition.into(), truth),
    };
    match (op, operands) {
        (IntOp::Xor, [inner, Formula::Constant(flip)]) => {
            guard(inner.clone(), truth == flip.is_zero())
        }
        (IntOp::Compare(Predicate::Eq), [Formula::Operand(position), Formula::Constant(value)])
            if truth =>
        {
            Guard::Is(*position, value.clone())
        }
        _ => Guard::Formula(condition.into(), truth),
    }
}

fn none_of(conditions: &[Formula]) -> Guard {
    let cases = conditions.iter().map(|condition| match guard(condition.clone(), true) {
        Guard::Is(position, value) => Some((position, value)),
        _ => None,
    });
    match cases.collect::<Option<Vec<_>>>() {
        Some(cases) if cases.len() > 1 && cases.iter().all(|case| case.0 == cases[0].0) => {
            Guard::IsNoneOf(cases[0].0, cases.into_iter().map(|(_, value)| value).collect())
        }
        _ => combine(IntOp::Or, 1, conditions.to_vec())
            .map_or(Guard::Always, |any| guard(any, false)),
    }
}

/// One counter for each operand of a group that is a bound, or else just one.
fn counters(bindings: &mut Bindings<'_>, rule: &LoopRule) -> Fit<CountedLoop> {
    let module = bindings.module;
    let group = |bound: &Expr| match bound {
        Expr::Operands(selection @ Selection { index: None, .. }) => Some(*selection),
        _ => None,
    };
    let sizes =
        rule.bounds.iter().filter_map(group).map(|each| Ok(bindings.positions(each)?.len()));
    let count = sizes.collect::<Fit<Vec<_>>>()?.into_iter().max().unwrap_or(1);
    let body =
        module.regions(bindings.op).first().map_or(&[][..], |&body| entry_arguments(module, body));
    let variables = body.get(..count).ok_or("lacks an argument of its body to count with")?;
    let mut counters = Vec::new();
    for (index, &variable) in variables.iter().enumerate() {
        bindings.result = module.value_type(variable);
        let width =
            bindings.width(bindings.result).ok_or("counts with an argument that is no integer")?;
        let [lower, upper, step] = rule.bounds.each_ref().map(|bound| {
            let one =
                group(bound).map(|each| Expr::Operands(Selection { index: Some(index), ..each }));
            bindings.evaluate(one.as_ref().unwrap_or(bound))?.formula(width)
        });
        let (lower, upper, step, counting) = (lower?, upper?, step?, rule.counting);
        counters.push(Counter { variable, lower, upper, step, counting });
    }
    Ok(CountedLoop { counters })
}

fn function(bindings: &Bindings<'_>, attribute: &str) -> Fit<Control> {
    let (module, op) = (bindings.module, bindings.op);
    let signature =
        module.as_type(bindings.attribute(attribute)?).and_then(|ty| module.as_function_type(ty));
    let signature = signature.ok_or_else(|| format!("needs a function type in '{attribute}'"))?;
    let &[body] = module.regions(op) else {
        return Err("is described as a function, and so needs one region".to_owned());
    };
    if module.entry_block(body).is_some()
        && module.value_types(entry_arguments(module, body)) != signature.inputs
    {
        return Err(format!("has a body whose arguments differ from those in '{attribute}'"));
    }
    let results = signature.results.iter().map(|&ty| module.solver_type(ty)).collect();
    Ok(Control::Callable(Callable { body, results, callers: module.symbol_callers(op) }))
}

fn call(bindings: &Bindings<'_>, attribute: &str, arguments: Selection) -> Fit<Control> {
    let (module, op) = (bindings.module, bindings.op);
    let callee = module.attr(op, attribute).and_then(|name| module.resolve_symbol(op, name));
    let has_body = |&callee: &Op| matches!(module.regions(callee), &[body] if module.entry_block(body).is_some());
    Ok(Control::Call(Call {
        callee: callee.filter(has_body),
        arguments: bindings.positions(arguments)?,
    }))
}
