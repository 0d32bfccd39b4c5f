//! One function as the prover reads it: where values are defined, and the ranges that are already known.

use std::cell::RefCell;
use std::rc::Rc;

use regionflow_framework::control::{
    ControlGraph, EdgeId, EdgeKind, FlowEdge, SegmentId, Start, Unit, UnitId,
};
use regionflow_framework::{
    Bounds, Constant, Counter, Flags, Formula, Guard, IntOp, LoopTest, Meaning, Op, Program,
    RegionKind, Relation, Value, ValueType,
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::atoms::{MAX_WIDTH, Reading, Symbol};
use super::calls::Root;
use super::edges::TakenEdges;
use super::sum::Interval;
use crate::IntRange;
use crate::contents::{Contents, Held, MergeId, Source};

/// The result of a range analysis.
pub(super) trait Known {
    fn range(&self, value: Value) -> Option<&IntRange>;
    fn range_at(&self, op: Op, operand: usize) -> Option<&IntRange>;
    fn reaches(&self, unit: UnitId, segment: SegmentId) -> bool;
    fn takes(&self, unit: UnitId, edge: EdgeId) -> bool;
    /// What loads read, if the analysis followed memory.
    fn contents(&self) -> Option<&Contents>;
}

/// An op, as the place at which formulas over its operands are read.
#[derive(Clone, Copy)]
pub(super) struct PlacedOp {
    pub op: Op,
    pub segment: SegmentId,
}

/// How a symbol gets its value.
pub(super) enum Origin<'a> {
    Unknown,
    /// An op computes it.
    Computed(PlacedOp, Formula),
    /// It is this number.
    Fixed(u64),
    /// It is this other symbol.
    Copied(Symbol),
    /// It is the parameter at this position of a segment that several forward edges enter. A load of
    /// what memory holds at the top of its segment counts as a parameter too.
    Merged(SegmentId, usize),
    /// It is the parameter at this position of a loop's head.
    Carried(SegmentId, usize),
    /// It is a counter of the loop at this site.
    Counted(PlacedOp, &'a Counter),
}

#[derive(Clone, Copy)]
struct Definition {
    segment: SegmentId,
    /// The op whose result it is, or `None` for a parameter of the segment.
    op: Option<Op>,
    position: u32,
}

pub(super) struct Function<'a> {
    pub program: &'a dyn Program,
    pub graph: &'a ControlGraph,
    pub known: Rc<dyn Known + 'a>,
    pub id: UnitId,
    pub unit: &'a Unit,
    /// How many calls lie between it and the function that the question is about.
    pub distance: u32,
    pub call_sizes: RefCell<FxHashMap<Symbol, Option<Root>>>,
    /// The callers and callees that have been read on its behalf.
    pub neighbours: RefCell<FxHashMap<UnitId, Rc<Self>>>,
    pub taken: TakenEdges,
    definitions: FxHashMap<Value, Definition>,
    /// For parameters of loops' heads, whether each back edge passes them on as they are.
    unchanged: RefCell<FxHashMap<Symbol, bool>>,
    /// For counted loops, whether each is certain to wrap. Each of many counters asks.
    wraps: RefCell<FxHashMap<Op, bool>>,
}

impl<'a> Function<'a> {
    pub fn new(
        program: &'a dyn Program,
        graph: &'a ControlGraph,
        known: Rc<dyn Known + 'a>,
        id: UnitId,
    ) -> Self {
        let unit = &graph[id];
        let mut definitions =
            FxHashMap::with_capacity_and_hasher(unit.all_ops().len(), Default::default());
        for (segment, data) in unit.segments().iter() {
            let mut define = |op, values: &[Value]| {
                for (position, &value) in (0..).zip(values) {
                    definitions.insert(value, Definition { segment, op, position });
                }
            };
            define(None, unit.parameters(segment));
            let ops = unit.ops(segment);
            for &op in &ops[..ops.len() - usize::from(data.suspends)] {
                define(Some(op), &program.results(op));
            }
        }
        Self {
            program,
            graph,
            taken: TakenEdges::new(id, unit, &*known),
            known,
            id,
            unit,
            distance: 0,
            call_sizes: RefCell::default(),
            neighbours: RefCell::default(),
            definitions,
            unchanged: RefCell::default(),
            wraps: RefCell::default(),
        }
    }

    /// Whether the ops of `segment` run, and in order.
    pub fn is_ordered(&self, segment: SegmentId) -> bool {
        self.unit.segments()[segment].kind == RegionKind::Ssa
            && self.known.reaches(self.id, segment)
    }

    pub fn dominates(&self, above: SegmentId, below: SegmentId) -> bool {
        self.unit.dominators().dominates(above, below)
    }

    /// The segment in which `symbol` gets its value, unless that is outside the function.
    pub fn home(&self, symbol: Symbol) -> Option<SegmentId> {
        match symbol {
            Symbol::EdgeInto(segment) => Some(segment),
            _ => Some(self.definitions.get(&symbol.value()?)?.segment),
        }
    }

    /// The op that gives `value`, or that holds the block whose argument it is.
    pub fn defining_op(&self, value: Value) -> Option<Op> {
        let Definition { segment, op, .. } = *self.definitions.get(&value)?;
        op.or_else(|| match self.unit.segments()[segment].start {
            Start::After(op) => Some(op),
            _ => self.departing_op(*self.unit.incoming(segment).first()?),
        })
    }

    pub fn departing_op(&self, edge: EdgeId) -> Option<Op> {
        self.unit.ops(self.unit.edges()[edge].from).last().copied()
    }

    /// Whether `value` has been defined on every path to `segment`, or is defined in it.
    pub fn is_visible(&self, value: Value, segment: SegmentId) -> bool {
        self.home(Symbol::Value(value)).is_none_or(|home| self.dominates(home, segment))
    }

    pub fn operand(&self, site: PlacedOp, position: usize) -> Option<Value> {
        let value = *self.program.operands(site.op).get(position)?;
        self.is_visible(value, site.segment).then_some(value)
    }

    pub fn width(&self, value: Value) -> Option<u32> {
        self.program.value_type(value).width().filter(|width| (1..=MAX_WIDTH).contains(width))
    }

    /// Whether one value can stand for the other, lane by lane.
    pub fn is_like(&self, a: Value, b: Value) -> bool {
        self.program.value_type(a) == self.program.value_type(b) && self.rank(a) == self.rank(b)
    }

    pub fn rank(&self, value: Value) -> Option<usize> {
        Some(self.program.shape(value)?.len())
    }

    /// What `edge` passes for `symbol`, which is about the parameter at `position` of its target.
    pub fn input(&self, edge: EdgeId, symbol: Symbol, position: usize) -> Option<Symbol> {
        let own = symbol.value()?;
        let input = match self.merge_read_by(own) {
            Some(merge) => self.known.contents()?.input(self.unit, merge, edge)?.value?,
            None => self.unit.inputs(edge).get(position)?.value()?,
        };
        let fits = self.is_like(input, own) && self.is_visible(input, self.unit.edges()[edge].from);
        fits.then(|| symbol.moved_to(input))
    }

    fn held(&self, value: Value) -> Option<Held> {
        self.known.contents()?.read_by(self.definitions.get(&value)?.op?)
    }

    /// The merge at the top of its own segment that `value` is the first to load.
    fn merge_read_by(&self, value: Value) -> Option<MergeId> {
        let Held { source: Source::Merge(merge), value: None } = self.held(value)? else {
            return None;
        };
        (self.known.contents()?.merge(merge).segment == self.definitions[&value].segment)
            .then_some(merge)
    }

    /// The values that may differ on each edge into `segment`.
    pub fn parameters(&self, segment: SegmentId) -> impl Iterator<Item = Value> {
        let merges = self.known.contents().into_iter().flat_map(move |contents| {
            contents.merges(self.id, segment).filter_map(|it| contents.merge(it).first_load)
        });
        self.unit.parameters(segment).iter().copied().chain(merges)
    }

    /// The counters of the counted loop whose body starts at `head`.
    pub fn counters(&self, head: SegmentId) -> Option<(PlacedOp, &'a [Counter])> {
        let (site, Guard::Loop(LoopTest::Enters)) = self.guard(self.entry_edge(head)?)? else {
            return None;
        };
        let is_own = |edge| match &self.unit.edges()[edge] {
            FlowEdge { kind: EdgeKind::Described { guard, .. }, .. } => {
                matches!(guard, Guard::Loop(_))
            }
            flow => self.unit.segments()[flow.from].start == Start::Within(site.op),
        };
        let counted =
            self.unit.counted_loop(site.op).filter(|_| self.edges_into(head).all(is_own))?;
        let wraps = *self.wraps.borrow_mut().entry(site.op).or_insert_with(|| {
            counted.is_certain_to_wrap(&|at| self.known.range_at(site.op, at)?.constant())
        });
        (!wraps).then_some((site, &counted.counters))
    }

    pub fn origin(&self, symbol: Symbol) -> Origin<'a> {
        let definition = symbol.value().and_then(|value| self.definitions.get(&value));
        let origin = definition.filter(|it| self.is_ordered(it.segment)).and_then(|it| {
            let (segment, position) = (it.segment, it.position as usize);
            let value = symbol.value()?;
            match (symbol, it.op, self.unit.segments()[segment].start) {
                (_, Some(_), _) if let Some(same) = self.held(value).and_then(|it| it.value) => {
                    Some(Origin::Copied(symbol.moved_to(same)))
                }
                (_, Some(_), _) if self.merge_read_by(value).is_some() => {
                    self.parameter(segment, position, symbol)
                }
                (Symbol::Value(value), Some(op), _) => {
                    self.result(PlacedOp { op, segment }, position, value)
                }
                (Symbol::Size(_, dimension), Some(op), _)
                | (Symbol::Size(_, dimension), None, Start::After(op))
                    if let Some(size) = self.program.size(op, position, dimension) =>
                {
                    Some(Origin::Computed(PlacedOp { op, segment }, size))
                }
                (Symbol::Size(_, dimension), None, Start::Block(_))
                    if let Some((site, _)) =
                        self.entry_edge(segment).and_then(|it| self.guard(it))
                        && let Some(size) =
                            self.program.argument_size(site.op, value, dimension) =>
                {
                    Some(Origin::Computed(site, size))
                }
                (_, Some(op), _) => self.size_of_lanes(PlacedOp { op, segment }, position, symbol),
                _ => self.parameter(segment, position, symbol),
            }
        });
        origin.unwrap_or(Origin::Unknown)
    }

    fn result(&self, site: PlacedOp, position: usize, value: Value) -> Option<Origin<'a>> {
        let copy = |operand| {
            let source = self.operand(site, operand)?;
            (self.width(source) == self.width(value)).then_some(source)
        };
        let meaning = self.program.meaning(site.op, position);
        let is_direct = matches!(meaning, Meaning::Int(..));
        let formula = match meaning {
            Meaning::Int(op, flags) => {
                let operands = (0..self.program.operands(site.op).len()).map(Formula::Operand);
                Formula::Apply {
                    op,
                    flags,
                    width: self.width(value)?,
                    operands: operands.collect(),
                }
            }
            Meaning::Formula(formula) => *formula,
            Meaning::Constant(Constant::Int(number)) => Formula::Constant(number),
            Meaning::Copy(operand) => return Some(Origin::Copied(Symbol::Value(copy(operand)?))),
            // Lanes that all come from one scalar are equal, however they are arranged.
            Meaning::Rearranged(operands) if operands.len() == 1 => {
                let scalar = copy(operands[0]).filter(|&it| self.rank(it) == Some(0))?;
                return Some(Origin::Copied(Symbol::Value(scalar)));
            }
            _ => return None,
        };
        // An operand of another shape does not line up with the result, lane by lane.
        let lines_up = |used: &Symbol| match *used {
            Symbol::Value(used) => {
                self.rank(used) == Some(0)
                    || self.program.shape(used).as_deref() == self.program.shape(value).as_deref()
            }
            _ => true,
        };
        let fits = self.formula_width(site, &formula) == self.width(value)
            && (is_direct || self.uses(site, &formula).iter().all(lines_up));
        fits.then_some(Origin::Computed(site, formula))
    }

    /// A copy has the sizes of its source.
    fn size_of_lanes(&self, site: PlacedOp, position: usize, size: Symbol) -> Option<Origin<'a>> {
        let Meaning::Copy(operand) = self.program.meaning(site.op, position) else { return None };
        let source = self.operand(site, operand)?;
        (self.rank(source)? == self.rank(size.value()?)?)
            .then(|| Origin::Copied(size.moved_to(source)))
    }

    fn parameter(&self, segment: SegmentId, position: usize, symbol: Symbol) -> Option<Origin<'a>> {
        if let Symbol::Size(..) = symbol
            && let Some(root) = self.across_call(segment, position, symbol)
        {
            return Some(match root {
                Root::Symbol(source) => Origin::Copied(source),
                Root::Number(number) => Origin::Fixed(number),
            });
        }
        if let Some((site, counters)) = self.counters(segment)
            && let Some(counter) = counters.iter().find(|it| Symbol::Value(it.variable) == symbol)
        {
            return Some(Origin::Counted(site, counter));
        }
        let (_, back) = self.forward_and_backward(segment);
        let is_unchanged = || {
            let passes_on = |&edge| self.input(edge, symbol, position) == Some(symbol);
            let mut unchanged = self.unchanged.borrow_mut();
            *unchanged.entry(symbol).or_insert_with(|| back.iter().all(passes_on))
        };
        match self.entry_edge(segment) {
            Some(entry) if back.is_empty() || is_unchanged() => {
                Some(Origin::Copied(self.input(entry, symbol, position)?))
            }
            _ if segment == Unit::ENTRY => None,
            _ if back.is_empty() => Some(Origin::Merged(segment, position)),
            // In a loop with several entries, an input may name a value from an earlier trip.
            _ => (!self.is_irreducible(segment)).then_some(Origin::Carried(segment, position)),
        }
    }

    pub fn formula_width(&self, site: PlacedOp, formula: &Formula) -> Option<u32> {
        let width = match formula {
            Formula::Operand(position) => self.width(self.operand(site, *position)?)?,
            Formula::Constant(number) => number.width(),
            Formula::Within(bounds) => bounds.smin.width(),
            Formula::Size { .. } => self.program.size_width(),
            Formula::Apply { width, .. } => *width,
            _ => return None,
        };
        (1..=MAX_WIDTH).contains(&width).then_some(width)
    }

    /// The range of `formula` at `site`, if it is well formed and narrow enough.
    pub fn range(&self, site: PlacedOp, formula: &Formula) -> Option<IntRange> {
        let width = self.formula_width(site, formula)?;
        let range = match formula {
            Formula::Operand(position) => self.known.range_at(site.op, *position).cloned(),
            Formula::Constant(number) => Some(number.into()),
            Formula::Within(bounds) => IntRange::within(bounds),
            Formula::Size { .. } => IntRange::within(&Bounds::non_negative(width)),
            Formula::Apply { op, flags, operands, .. } => {
                let ranges = self.operand_ranges(site, *op, width, operands)?;
                let ranges: SmallVec<[_; 3]> = ranges.iter().collect();
                Some(IntRange::evaluate(*op, *flags, &ranges, width, Relation::all()))
            }
            _ => None,
        };
        let range = range.filter(|range| range.width() == Some(width));
        Some(range.unwrap_or_else(|| IntRange::unknown(ValueType::Int(width))))
    }

    /// The ranges of the operands of an operation, if they fit it.
    pub fn operand_ranges(
        &self,
        site: PlacedOp,
        op: IntOp,
        width: u32,
        operands: &[Formula],
    ) -> Option<SmallVec<[IntRange; 3]>> {
        let ranges = operands.iter().map(|operand| self.range(site, operand));
        let ranges: SmallVec<[_; 3]> = ranges.collect::<Option<_>>()?;
        let widths: SmallVec<[_; 3]> = ranges.iter().filter_map(IntRange::width).collect();
        op.accepts(&widths, width).then_some(ranges)
    }
}

/// The promises that an operation keeps on all operands within `ranges`.
pub(super) fn kept_flags(op: IntOp, ranges: &[IntRange], width: u32) -> Flags {
    if let (IntOp::Or, [a, b]) = (op, ranges) {
        let zeros = a.known_bits().zip(b.known_bits()).map(|(a, b)| &a.zeros | &b.zeros);
        return if zeros.is_some_and(|it| it.is_all_ones()) {
            Flags::DISJOINT
        } else {
            Flags::empty()
        };
    }
    IntRange::kept_flags(op, &ranges.iter().collect::<SmallVec<[_; 3]>>(), width, Relation::all())
}

/// The bounds of `range`, which is at most [`MAX_WIDTH`] wide.
pub(super) fn interval(range: &IntRange, reading: Reading) -> Option<Interval> {
    let bounds = range.bounds()?;
    let [min, max] = match reading {
        Reading::Signed => [bounds.smin, bounds.smax],
        Reading::Unsigned => [bounds.umin, bounds.umax],
    };
    Some(Interval { min: reading.of(&min), max: reading.of(&max) })
}
