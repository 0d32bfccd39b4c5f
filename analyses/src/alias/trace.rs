//! Following one op's operands back: to sums for integers, and to addresses for pointers.

use regionflow_framework::control::{SegmentId, Unit};
use regionflow_framework::{
    Access, Axis, Constant, Effects, Element, Formula, Meaning, Op, Place, Pointer, Program, Value,
};
use smallvec::{SmallVec, smallvec};

use super::index::{Index, Interval, Run};
use super::location::{Address, Extent, Measure, Origin, Shift, WindowAxis};
use super::sums::{Number, Sum};
use super::{Aliases, Buffer, MemoryLocation};

/// The home of a value that is used before it is defined, in a graph region: later than any loop.
const UNSEEN: SegmentId = SegmentId::new(u32::MAX as usize - 1);

/// An index, and how many bits it has.
#[derive(Clone, Copy)]
struct Evaluated {
    index: Index,
    width: u32,
}

pub(super) struct Tracer<'a> {
    pub aliases: &'a mut Aliases,
    pub program: &'a dyn Program,
    pub op: Op,
    pub operands: &'a [Value],
}

impl Tracer<'_> {
    /// Records what the op's results equal, or where they point.
    pub fn define_results(&mut self, effects: &Effects) {
        let results = self.program.results(self.op);
        for (position, &result) in results.iter().enumerate() {
            self.aliases.values[result].distinct_by =
                (effects.pointer == Pointer::Distinct).then_some(self.op);
            // A view of the program may show a pointer as an integer.
            if let Some(width) = self.width(result).filter(|_| effects.pointer.base().is_none()) {
                let sum = self.sum_of_result(position, width);
                self.aliases.sums.define(result, sum);
            }
        }
        let Some(&first) = results.first() else { return };
        let address = self.derive(first, &effects.pointer);
        if address.is_some() || self.aliases.addresses[first].is_some() {
            self.aliases.addresses[first] = address;
        }
        for effect in &effects.memory {
            if let (Access::Allocate, &Place::Result(position)) = (effect.access, &effect.place)
                && let Some(&result) = results.get(position)
            {
                let origin =
                    Origin { pointer: None, ..self.own(result, Buffer::Allocation(result)) };
                self.aliases.addresses[result] = Some(Address { origin, shift: Shift::None });
                self.aliases.values[result].escapes |= self.program.may_be_shared(result);
            }
        }
    }

    /// Records that the op's only result is `value`, which is defined before it.
    pub fn equate(&mut self, value: Value) {
        let result = self.program.results(self.op)[0];
        if self.width(value).is_some() {
            let sum = self.aliases.sums.of(value, self.home(value));
            self.aliases.sums.define(result, Some(sum));
        }
        self.aliases.addresses[result] = Some(self.address(value));
    }

    fn width(&self, value: Value) -> Option<u32> {
        self.program.value_type(value).width().filter(|width| (1..=u64::BITS).contains(width))
    }

    fn home(&self, value: Value) -> SegmentId {
        self.aliases.values[value].home.unwrap_or(UNSEEN)
    }

    fn sum_of_result(&mut self, position: usize, width: u32) -> Option<Sum> {
        match self.program.meaning(self.op, position) {
            Meaning::Constant(Constant::Int(value)) => value.to_i64().map(Sum::constant),
            // Truth values are many, and are hardly ever indices.
            Meaning::Int(op, flags) if width > 1 => {
                let mut operands = SmallVec::<[_; 3]>::new();
                for position in 0..self.operands.len() {
                    operands.push(self.number(position)?);
                }
                Some(self.aliases.sums.apply(op, flags, width, &operands))
            }
            Meaning::Formula(formula) => Some(self.evaluate(&formula)?.index.sum),
            _ => None,
        }
    }

    fn number(&mut self, position: usize) -> Option<Number> {
        let value = *self.operands.get(position)?;
        let (width, home) = (self.width(value)?, self.home(value));
        Some(Number { sum: self.aliases.sums.of(value, home), width })
    }

    fn evaluate(&mut self, formula: &Formula) -> Option<Evaluated> {
        let (sum, bounds, width) = match *formula {
            Formula::Operand(position) => {
                let Number { sum, width } = self.number(position)?;
                let bounds = self.aliases.bounds.get(&self.op).and_then(|all| all.get(position));
                (sum, bounds.copied().unwrap_or(Interval::FULL), width)
            }
            Formula::Constant(ref value) => {
                (Sum::constant(value.to_i64()?), Interval::FULL, value.width())
            }
            Formula::Apply { op, flags, width, ref operands } if width <= u64::BITS => {
                let (mut numbers, mut bounds) = <(SmallVec<[_; 3]>, SmallVec<[_; 3]>)>::default();
                for operand in operands {
                    let Evaluated { index, width } = self.evaluate(operand)?;
                    numbers.push(Number { sum: index.sum, width });
                    bounds.push(index.bounds);
                }
                let sum = self.aliases.sums.apply(op, flags, width, &numbers);
                (sum, Interval::apply(op, &bounds), width)
            }
            _ => return None,
        };
        (width <= u64::BITS).then(|| Evaluated { index: Index::new(sum, bounds, width), width })
    }

    /// `pointer` itself, as the origin of what is derived from it.
    fn own(&self, pointer: Value, buffer: Buffer) -> Origin {
        let distinct = self.program.has_distinct_elements(pointer);
        Origin { buffer, pointer: Some(pointer), home: self.home(pointer), distinct, user: None }
    }

    fn address(&self, pointer: Value) -> Address {
        match &self.aliases.addresses[pointer] {
            Some(address) => address.clone(),
            None => Address {
                origin: self.own(pointer, self.aliases.buffer(pointer)),
                shift: Shift::None,
            },
        }
    }

    /// Where `result` points.
    fn derive(&mut self, result: Value, pointer: &Pointer) -> Option<Address> {
        if let Pointer::Global(variable) = *pointer {
            let own = self.own(result, Buffer::Global(variable));
            let origin = Origin { pointer: None, home: Unit::ENTRY, ..own };
            return Some(Address { origin, shift: Shift::None });
        }
        let Address { origin, shift } = self.address(*self.operands.get(pointer.base()?)?);
        let shift = match pointer {
            Pointer::Same(_) => Some(shift),
            Pointer::Offset { bytes, .. } => self.offset(&shift, bytes),
            Pointer::Slice { axes, .. } => self.slice(&shift, axes),
            _ => None,
        };
        Some(match shift {
            Some(shift) => Address { origin, shift },
            None => Address { origin: self.own(result, origin.buffer), shift: Shift::None },
        })
    }

    fn offset(&mut self, shift: &Shift, bytes: &Formula) -> Option<Shift> {
        let Evaluated { index, width } = self.evaluate(bytes)?;
        start_in_bytes(shift)?.add_scaled(index, 1, width, &mut self.aliases.sums).map(Shift::Bytes)
    }

    fn slice(&mut self, shift: &Shift, axes: &[Axis]) -> Option<Shift> {
        let offsets: SmallVec<[_; 4]> =
            axes.iter().map(|axis| self.evaluate(&axis.offset)).collect::<Option<_>>()?;
        let starts = self.in_origin(shift, &offsets)?;
        let mut strides = axes.iter().map(|axis| axis.stride);
        let mut window = Vec::with_capacity(starts.len());
        for (dimension, start) in starts.into_iter().enumerate() {
            let outer = match shift {
                Shift::Window(outer) => outer[dimension].stride,
                _ => Some(1),
            };
            let stride = match outer.and_then(|outer| Some((outer, strides.next()??))) {
                Some((outer, inner)) => Some(outer.checked_mul(inner)?),
                None => None,
            };
            window.push(WindowAxis { start, stride });
        }
        Some(Shift::Window(window))
    }

    /// The origin's indices for the element that `indices` name in a view.
    fn in_origin(&mut self, shift: &Shift, indices: &[Evaluated]) -> Option<SmallVec<[Index; 4]>> {
        let axes = match shift {
            Shift::None => return Some(indices.iter().map(|each| each.index).collect()),
            Shift::Bytes(_) => return None,
            Shift::Window(axes) => axes,
        };
        let mut indices = indices.iter();
        let translate = |axis: &WindowAxis| {
            let Some(stride) = axis.stride else { return Some(axis.start) };
            let &Evaluated { index, width } = indices.next()?;
            axis.start.add_scaled(index, stride, width, &mut self.aliases.sums)
        };
        axes.iter().map(translate).collect::<Option<_>>().filter(|_| indices.next().is_none())
    }

    /// The memory that `place` stands for.
    pub fn location(&mut self, place: &Place) -> MemoryLocation {
        let pointer = match *place {
            Place::Anywhere => return MemoryLocation(Extent::Escaped),
            Place::Result(position) => self.program.results(self.op).get(position).copied(),
            _ => place.operand().and_then(|position| self.operands.get(position).copied()),
        };
        let Some(pointer) = pointer else { return MemoryLocation(Extent::Everything) };
        let Address { origin, shift } = self.address(pointer);
        MemoryLocation(match self.runs(place, &shift) {
            Some((measure, runs)) => {
                Extent::Exactly(Origin { user: Some(self.op), ..origin }, measure, runs)
            }
            None => Extent::Within(origin.buffer),
        })
    }

    fn runs(&mut self, place: &Place, shift: &Shift) -> Option<(Measure, SmallVec<[Run; 1]>)> {
        let bytes = |length: u64| {
            let run = Run { start: start_in_bytes(shift)?, length: length.try_into().ok()? };
            Some((Measure::Bytes, smallvec![run]))
        };
        let indices: Option<SmallVec<[_; 4]>> = match place {
            Place::Element { at: Element::Indexed(positions), .. } => {
                positions.clone().map(|at| self.evaluate(&Formula::Operand(at))).collect()
            }
            Place::Element { at: Element::Computed(formulas), .. } => {
                formulas.iter().map(|formula| self.evaluate(formula)).collect()
            }
            Place::Element { at: Element::Bytes(length), .. } => return bytes((*length)?),
            Place::Element { at: Element::Typed(ty), .. } => {
                return bytes(1).map(|(_, runs)| (Measure::Typed(*ty), runs));
            }
            Place::Bytes { length, .. } => {
                return bytes(self.number(*length)?.sum.as_constant()?.try_into().ok()?);
            }
            _ => None,
        };
        let starts = self.in_origin(shift, &indices?)?;
        Some((
            Measure::Elements,
            starts.into_iter().map(|start| Run { start, length: 1 }).collect(),
        ))
    }
}

fn start_in_bytes(shift: &Shift) -> Option<Index> {
    match *shift {
        Shift::None => Some(Index::ZERO),
        Shift::Bytes(start) => Some(start),
        Shift::Window(_) => None,
    }
}
