//! The counted loops of `scf` and `affine`. A parallel loop runs its trips in row-major order.
//!
//! The end of a trip finds the counters in the body's arguments, so only reductions need state.

use num_bigint::BigInt;
use regionflow_ir::Op;

use super::datum::Reading;
use super::elementwise::scalars;
use super::machine::Machine;
use super::memory::{completed, numbers};
use super::reduction::Reduction;
use super::{Datum, Integer, Step, affine, undefined, unsupported};

/// The bounds of one counter.
struct Bounds {
    lower: BigInt,
    upper: BigInt,
    step: BigInt,
}

/// How the counters of one loop run.
struct Counters {
    bounds: Vec<Bounds>,
    reading: Reading,
    width: u32,
}

impl Machine<'_> {
    pub fn start_loop(&mut self, op: Op, mut operands: Vec<Datum>) -> Step<Op> {
        let (module, counters) = (self.module, self.counters(op, &operands)?);
        let initial = match module.op_name(op) {
            "affine.parallel" => (self.reductions(op)?.iter().zip(module.results(op)))
                .map(|(reduction, &result)| reduction.identity(module, module.value_type(result)))
                .collect::<Option<_>>()
                .ok_or_else(|| unsupported(module, op))?,
            "scf.forall" if !module.results(op).is_empty() => return Err(unsupported(module, op)),
            _ => operands.split_off(operands.len() - module.results(op).len()),
        };
        if counters.bounds.iter().any(|bounds| bounds.step <= BigInt::ZERO) {
            return Err(undefined(op, "a step that is not positive"));
        }
        if counters.bounds.iter().any(|bounds| bounds.lower >= bounds.upper) {
            return self.finish(op, initial);
        }
        let first = counters.bounds.into_iter().map(|each| Datum::int(counters.width, each.lower));
        self.start_trip(op, first.collect(), initial)
    }

    fn start_trip(&mut self, op: Op, mut arguments: Vec<Datum>, values: Vec<Datum>) -> Step<Op> {
        if matches!(self.module.op_name(op), "scf.for" | "affine.for") {
            arguments.extend(values);
        } else {
            self.frame.totals.insert(op, values);
        }
        self.enter_region(op, 0, arguments)
    }

    /// Goes on to the next trip of the loop `op`, or past it. `values` are carried or reduced so far.
    pub fn end_trip(&mut self, op: Op, values: Vec<Datum>) -> Step<Op> {
        let (module, Counters { bounds, reading, width }) =
            (self.module, self.counters(op, &self.peek_all(op)?)?);
        let body = module.entry_block(module.regions(op)[0]).expect("a trip has run");
        let counters = module.arguments(body)[..bounds.len()].iter();
        let mut counters: Vec<_> =
            counters.map(|&each| self.peek(op, each)).collect::<Step<_>>()?;
        for (position, Bounds { lower, upper, step }) in bounds.into_iter().enumerate().rev() {
            let next = counters[position].decisive(op)?.read(reading) + step;
            // The op's documentation ends the loop here, but its lowering goes on.
            if !reading.fits(width, &next) {
                return Err(undefined(op, "a loop counter that wraps"));
            }
            if next < upper {
                counters[position] = Datum::int(width, next);
                return self.start_trip(op, counters, values);
            }
            counters[position] = Datum::int(width, lower);
        }
        self.finish(op, values)
    }

    fn take_totals(&mut self, op: Op) -> Vec<Datum> {
        self.frame.totals.remove(&op).expect("each trip starts with totals")
    }

    fn reductions(&self, op: Op) -> Step<Vec<Reduction>> {
        let module = self.module;
        let kinds = module.attr(op, "reductions").and_then(|kinds| module.as_array(kinds));
        let kinds = kinds.unwrap_or_default().iter().map(|&kind| Reduction::of(module, kind));
        kinds.collect::<Option<_>>().ok_or_else(|| unsupported(module, op))
    }

    /// Ends a trip of the `affine.parallel` `op`, which has yielded `values`.
    pub fn reduce_by_kind(&mut self, op: Op, values: &[Datum]) -> Step<Op> {
        let parts = self.reductions(op)?.into_iter().zip(self.take_totals(op)).zip(values);
        let totals = parts.map(|((kind, total), value)| kind.apply(self.module, op, &total, value));
        self.end_trip(op, totals.collect::<Step<_>>()?)
    }

    /// Runs the region at this position of an `scf.reduce`, or ends the trip if there is none.
    pub fn reduce_from(&mut self, reduce: Op, position: usize) -> Step<Op> {
        let op = self.parent(reduce);
        let Some(&value) = self.module.operands(reduce).get(position) else {
            let totals = self.take_totals(op);
            return self.end_trip(op, totals);
        };
        let arguments = vec![self.frame.totals[&op][position].clone(), self.peek(reduce, value)?];
        self.enter_region(reduce, position, arguments)
    }

    /// Runs an `scf.reduce.return` of `total`.
    pub fn finish_reduction(&mut self, terminator: Op, total: Datum) -> Step<Op> {
        let (module, reduce) = (self.module, self.parent(terminator));
        let position = module.region_index(module.parent_region(terminator).expect("it has run"));
        let op = self.parent(reduce);
        self.frame.totals.get_mut(&op).expect("each trip starts with totals")[position] = total;
        self.reduce_from(reduce, position + 1)
    }

    fn counters(&self, op: Op, operands: &[Datum]) -> Step<Counters> {
        let module = self.module;
        let is_unsigned = module.attr(op, "unsignedCmp").is_some();
        let reading = if is_unsigned { Reading::Unsigned } else { Reading::Signed };
        let mut width = affine::index_width(module);
        let [lower, upper, step] = match module.op_name(op) {
            "scf.for" | "scf.parallel" => {
                width = operands[0].decisive(op)?.width();
                let count = (operands.len() - module.results(op).len()) / 3;
                let read = |each: &Datum| Ok(each.decisive(op)?.read(reading));
                let part = |index| operands[index * count..][..count].iter().map(read);
                let part = |index| part(index).collect::<Step<Vec<_>>>();
                [part(0)?, part(1)?, part(2)?]
            }
            "scf.forall" => {
                let mut given =
                    numbers(op, &operands[..operands.len() - module.results(op).len()])?
                        .into_iter();
                ["staticLowerBound", "staticUpperBound", "staticStep"].map(|name| {
                    let written = module.attr(op, name).and_then(|attr| module.as_int_array(attr));
                    let numbers = completed(written.unwrap_or_default(), &mut given);
                    numbers.into_iter().map(BigInt::from).collect()
                })
            }
            "affine.for" => self.affine_for_bounds(op, operands)?,
            _ => self.affine_parallel_bounds(op, operands)?,
        };
        // A bound in an attribute has 64 bits, whatever the width of an index.
        let [lower, upper, step] = [lower, upper, step]
            .map(|part| part.into_iter().map(|each| Integer::wrapping(width, each).read(reading)));
        let all = lower.zip(upper).zip(step);
        let bounds = all.map(|((lower, upper), step)| Bounds { lower, upper, step }).collect();
        Ok(Counters { bounds, reading, width })
    }

    fn affine_for_bounds(&self, op: Op, operands: &[Datum]) -> Step<[Vec<BigInt>; 3]> {
        let (module, give_up) = (self.module, || unsupported(self.module, op));
        let results = |name, segment| {
            let segment = module.operand_segment(op, segment).ok_or_else(give_up)?;
            affine::apply(module, op, name, &operands[segment]).map(Vec::into_iter)
        };
        let step = module.attr(op, "step").and_then(|step| module.as_i64(step));
        Ok([
            vec![results("lowerBoundMap", 0)?.max().ok_or_else(give_up)?],
            vec![results("upperBoundMap", 1)?.min().ok_or_else(give_up)?],
            vec![step.ok_or_else(give_up)?.into()],
        ])
    }

    fn affine_parallel_bounds(&self, op: Op, operands: &[Datum]) -> Step<[Vec<BigInt>; 3]> {
        let (module, give_up) = (self.module, || unsupported(self.module, op));
        let attr = |name: &str| module.attr(op, name).ok_or_else(give_up);
        // The results of one map come in a group for each counter.
        let grouped = |side: &str, operands, extreme: fn(BigInt, BigInt) -> BigInt| {
            let mut results =
                affine::apply(module, op, &format!("{side}BoundsMap"), operands)?.into_iter();
            let sizes =
                scalars(module, attr(&format!("{side}BoundsGroups"))?).ok_or_else(give_up)?;
            let group = |size| results.by_ref().take(size as usize).reduce(extreme);
            numbers(op, &sizes)?.into_iter().map(group).collect::<Option<_>>().ok_or_else(give_up)
        };
        let map = module.as_affine_map(attr("lowerBoundsMap")?).ok_or_else(give_up)?;
        let (lower, upper) = operands.split_at((map.dims + map.symbols) as usize);
        let steps = module.as_array(attr("steps")?).unwrap_or_default().iter();
        Ok([
            grouped("lower", lower, Ord::max)?,
            grouped("upper", upper, Ord::min)?,
            steps.filter_map(|&step| module.as_i64(step)).map(BigInt::from).collect(),
        ])
    }
}
