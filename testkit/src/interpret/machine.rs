//! The state of a run, and its main loop.

use std::collections::hash_map::Entry;
use std::ops::Range;

use regionflow_ir::{Module, Op, Value};
use rustc_hash::FxHashMap;

use super::control::body;
use super::inputs::Inputs;
use super::{
    Datum, Ending, Observer, Run, Start, Step, affine, elementwise, undefined, unsupported,
};

/// A list of data. An array spares the most common ops an allocation.
pub(super) trait Data: IntoIterator<Item = Datum, IntoIter: ExactSizeIterator> {}

impl<T: IntoIterator<Item = Datum, IntoIter: ExactSizeIterator>> Data for T {}

/// One call of a function.
#[derive(Default)]
pub(super) struct Frame {
    values: FxHashMap<Value, Datum>,
    /// The buffers that end with the call.
    pub stack_buffers: Vec<usize>,
    /// What each parallel loop that is under way has reduced so far.
    pub totals: FxHashMap<Op, Vec<Datum>>,
}

pub(super) struct Machine<'a> {
    pub module: &'a Module,
    pub observer: &'a mut dyn Observer,
    pub frame: Frame,
    /// The calls that are under way, and the frames that they go back to.
    pub callers: Vec<(Op, Frame)>,
    /// The cells of each buffer, until it is freed.
    pub buffers: Vec<Option<Vec<Datum>>>,
    /// The buffer of each `memref.global` that was used.
    pub globals: FxHashMap<Op, usize>,
    /// Where values from outside come from, if the run may take any.
    pub inputs: Option<Inputs>,
    symbols: FxHashMap<Op, Op>,
    /// The result of each `arith.constant` that has run.
    constants: FxHashMap<Op, Datum>,
    output: Vec<String>,
}

impl<'a> Machine<'a> {
    pub fn new(module: &'a Module, observer: &'a mut dyn Observer) -> Self {
        Self {
            module,
            observer,
            frame: Frame::default(),
            callers: Vec::new(),
            buffers: Vec::new(),
            globals: FxHashMap::default(),
            inputs: None,
            symbols: FxHashMap::default(),
            constants: FxHashMap::default(),
            output: Vec::new(),
        }
    }

    pub fn run(mut self, start: &Start<'_>, fuel: u64) -> Run {
        let mut next = self.start(start);
        let mut steps = 0;
        let ending = loop {
            match next {
                Err(ending) => break ending,
                Ok(_) if steps == fuel => break Ending::OutOfFuel,
                Ok(op) => next = self.step(op),
            }
            steps += 1;
        };
        Run { output: self.output, ending, steps }
    }

    fn start(&mut self, start: &Start<'_>) -> Step<Op> {
        let module = self.module;
        match *start {
            Start::Named(name, ref arguments) => match module.find_symbol(module.root(), name) {
                Some(function) => self.start_function(function, arguments.clone()),
                None => Err(Ending::Unsupported(format!("a module without @{name}"))),
            },
            Start::Random { function, seed } => {
                self.inputs = Some(Inputs::new(module, function, seed));
                let parameters =
                    body(module, function).map_or(&[][..], |body| module.arguments(body));
                let arguments =
                    parameters.iter().map(|&each| self.input(function, module.value_type(each)));
                let arguments = arguments.collect::<Step<_>>()?;
                self.start_function(function, arguments)
            }
        }
    }

    /// Runs `op`, and returns the op that runs next.
    fn step(&mut self, op: Op) -> Step<Op> {
        self.observer.op(op);
        let (module, name) = (self.module, self.module.op_name(op));
        if name == "arith.constant" {
            let datum = match self.constants.entry(op) {
                Entry::Occupied(known) => known.get().clone(),
                Entry::Vacant(new) => {
                    new.insert(elementwise::evaluate(module, op, 0, &[])?).clone()
                }
            };
            return self.finish(op, [datum]);
        }
        let results = match name.split_once('.').unwrap_or_default() {
            _ if self.inputs.is_some() && self.is_unknown(op) => {
                self.read_all(op)?;
                self.any_results(op)?
            }
            ("func", "constant") => vec![Datum::Function(self.symbol(op, "value")?)],
            ("func" | "cf" | "scf", _)
            | ("affine", "for" | "parallel" | "if" | "yield")
            | ("memref", "alloca_scope" | "alloca_scope.return") => return self.control_op(op),
            ("affine", "apply" | "min" | "max") => {
                vec![affine::evaluate(module, op, &self.read_all(op)?)?]
            }
            ("affine", "delinearize_index") => {
                affine::delinearize(module, op, &self.read_all(op)?)?
            }
            ("affine", "linearize_index") => {
                vec![affine::linearize(module, op, &self.read_all(op)?)?]
            }
            ("memref", "extract_strided_metadata") => {
                let source = self.read(op, 0)?;
                self.metadata(op, &source)?
            }
            ("memref" | "affine", _) => {
                let operands = self.read_all(op)?;
                self.memory_op(op, &operands)?.into_iter().collect()
            }
            ("test", "with_bounds") => vec![self.input_within_bounds(op)?],
            ("test", "reflect_bounds") => self.read_all(op)?,
            ("vector", "print") if module.operands(op).len() == 1 => {
                let datum = self.read(op, 0)?;
                self.output.push(elementwise::printed(module, op, &datum)?);
                Vec::new()
            }
            _ if module.results(op).is_empty() => return Err(unsupported(module, op)),
            _ => {
                let operands =
                    if name == "arith.select" { self.read_select(op)? } else { self.read_all(op)? };
                let result = |result| elementwise::evaluate(module, op, result, &operands);
                match module.results(op).len() {
                    1 => return self.finish(op, [result(0)?]),
                    count => (0..count).map(result).collect::<Step<_>>()?,
                }
            }
        };
        self.finish(op, results)
    }

    /// Whether nothing is known of `op`, except that it is no terminator.
    fn is_unknown(&self, op: Op) -> bool {
        self.module.op_def(op).is_none() && self.module.next_op(op).is_some()
    }

    /// Gives `op` its results, and returns the op after it.
    pub fn finish(&mut self, op: Op, results: impl Data) -> Step<Op> {
        self.define(op, self.module.results(op), results)?;
        self.module.next_op(op).ok_or(undefined(op, "a block without a terminator"))
    }

    /// Sets the values that `op` hands control to.
    pub fn define(&mut self, op: Op, values: &[Value], data: impl Data) -> Step<()> {
        let data = data.into_iter();
        if values.len() != data.len() {
            return Err(undefined(op, "the wrong number of values"));
        }
        for (&value, mut datum) in values.iter().zip(data) {
            self.observer.alter(value, &mut datum);
            self.observer.defined(value, &datum);
            self.frame.values.insert(value, datum);
        }
        Ok(())
    }

    /// What `value` holds, without telling the observer.
    pub fn peek(&self, op: Op, value: Value) -> Step<Datum> {
        self.frame.values.get(&value).cloned().ok_or(undefined(op, "a use before the definition"))
    }

    pub fn peek_all(&self, op: Op) -> Step<Vec<Datum>> {
        self.module.operands(op).iter().map(|&value| self.peek(op, value)).collect()
    }

    pub fn read(&mut self, op: Op, operand: usize) -> Step<Datum> {
        let datum = self.peek(op, self.module.operands(op)[operand])?;
        self.observer.used(op, operand, &datum);
        Ok(datum)
    }

    pub fn read_range(&mut self, op: Op, operands: Range<usize>) -> Step<Vec<Datum>> {
        let mut data = Vec::with_capacity(operands.len());
        for operand in operands {
            data.push(self.read(op, operand)?);
        }
        Ok(data)
    }

    pub fn read_all(&mut self, op: Op) -> Step<Vec<Datum>> {
        self.read_range(op, 0..self.module.operands(op).len())
    }

    fn read_select(&mut self, op: Op) -> Step<Vec<Datum>> {
        let (condition, operands) = (self.read(op, 0)?, self.peek_all(op)?);
        for (operand, truth) in [(1, true), (2, false)] {
            if let Some(part) = elementwise::chosen_part(op, &condition, truth, &operands[operand])
            {
                self.observer.used(op, operand, &part);
            }
        }
        Ok(operands)
    }

    /// The op that the attribute `name` of `op` refers to.
    pub fn symbol(&mut self, op: Op, name: &str) -> Step<Op> {
        if let Some(&known) = self.symbols.get(&op) {
            return Ok(known);
        }
        let found =
            self.module.attr(op, name).and_then(|attr| self.module.resolve_symbol(op, attr));
        let found = found.ok_or(undefined(op, "a symbol that is not defined"))?;
        self.symbols.insert(op, found);
        Ok(found)
    }
}
