//! Cutting one function into segments and joining them by edges.

mod order;

use rustc_hash::FxHashMap;

use super::graph_order::sort_by_dependency;
use super::{CallSite, Callee, EdgeKind, FlowEdge, Input, Segment, SegmentId, Start, Unit, UnitId};
use crate::handle::Span;
use crate::{
    Block, Branch, Call, Callers, Calls, Control, CountedLoop, EarlyExits, Op, Program, Region,
    RegionKind, Source, Table, Target, Value, ValueType,
};

/// A unit whose callees are not yet numbered.
pub(super) struct Built {
    pub unit: Unit,
    /// The functions that are defined inside it.
    pub nested: Vec<Op>,
    calls: Vec<PendingCall>,
}

struct PendingCall {
    op: Op,
    segment: SegmentId,
    call: Call,
    /// The operand that holds the function, if the call names none.
    through: Option<u32>,
    /// Whether the first edge out of the segment is its return.
    returns: bool,
}

impl Built {
    /// A call to anything but a unit keeps its assumed edge, and so gives unknown results.
    pub fn resolve_calls(self, unit_of: &FxHashMap<Op, UnitId>) -> Unit {
        let mut unit = self.unit;
        for PendingCall { op, segment, call, through, returns } in self.calls {
            let named = call.callee.and_then(|callee| unit_of.get(&callee)).copied();
            let Some(callee) = named.map(Callee::Unit).or(through.map(Callee::Operand)) else {
                continue;
            };
            let returns = unit.outgoing(segment).next().filter(|_| returns);
            if let Some(edge) = returns {
                unit.edges[edge].kind = EdgeKind::Return(callee);
                unit.edges[edge].inputs = Span::default();
            }
            unit.calls.push(CallSite { op, segment, callee, arguments: call.arguments, returns });
        }
        unit
    }
}

/// The code outside all functions.
pub(super) fn top_level(program: &dyn Program, calls: Calls) -> Built {
    let mut scratch = Scratch::default();
    let mut builder = Builder::new(program, &mut scratch, calls, None, Vec::new());
    let entry = builder.segment(Start::Top);
    builder.add_ops(
        entry,
        &program.roots(),
        Nesting { holder: None, entry: None, kind: RegionKind::Graph },
    );
    builder.finish(Callers::Unknown)
}

/// The body of `op`, if it has one.
pub(super) fn function(
    program: &dyn Program,
    scratch: &mut Scratch,
    op: Op,
    calls: Calls,
) -> Option<Built> {
    let Control::Callable(callable) = program.control(op) else { return None };
    let entry = *program.blocks(callable.body).first()?;
    let results = callable.results.into_iter().map(ValueType::limited).collect();
    let mut builder = Builder::new(program, scratch, calls, Some(op), results);
    builder.segment(Start::Block(entry));
    builder.schedule(callable.body, None);
    Some(builder.finish(if calls == Calls::Follow { callable.callers } else { Callers::Unknown }))
}

crate::handle! {
    struct HolderId = "holder";
}

/// An op whose regions are part of the unit.
struct Holder {
    op: Op,
    /// The segment that it ends.
    segment: SegmentId,
    /// The nearest enclosing op that allows early exits. `None` is the function.
    escapes_to: Option<HolderId>,
    early_exits: EarlyExits,
    /// Whether the edge for escaping further has been added.
    escaped: bool,
}

/// Where a block stands.
#[derive(Clone, Copy)]
struct Nesting {
    /// The op that holds it. `None` is the function.
    holder: Option<HolderId>,
    /// The first block of its region.
    entry: Option<Block>,
    kind: RegionKind,
}

/// Buffers that are reused from one function to the next.
#[derive(Default)]
pub(super) struct Scratch {
    numbers: FxHashMap<Start, SegmentId>,
    segments: Table<SegmentId, Segment>,
    targeted: Table<SegmentId, bool>,
    edges: Vec<FlowEdge>,
    holders: Table<HolderId, Holder>,
    ops: Vec<Op>,
    parameters: Vec<Value>,
    inputs: Vec<Input>,
    pending: Vec<(Block, Nesting)>,
}

struct Builder<'a> {
    program: &'a dyn Program,
    scratch: &'a mut Scratch,
    follow: Calls,
    callable: Option<Op>,
    results: Vec<ValueType>,
    loops: Vec<(Op, CountedLoop)>,
    calls: Vec<PendingCall>,
    nested: Vec<Op>,
    /// The segments that end in an opaque op.
    jumps: Vec<SegmentId>,
}

impl<'a> Builder<'a> {
    fn new(
        program: &'a dyn Program,
        scratch: &'a mut Scratch,
        follow: Calls,
        callable: Option<Op>,
        results: Vec<ValueType>,
    ) -> Self {
        // Clearing a map costs its capacity, so one large function must not tax all later ones.
        if scratch.numbers.capacity() > 4 * scratch.numbers.len() + 256 {
            scratch.numbers = FxHashMap::default();
        }
        scratch.numbers.clear();
        scratch.segments.clear();
        scratch.targeted.clear();
        scratch.edges.clear();
        scratch.ops.clear();
        scratch.parameters.clear();
        scratch.inputs.clear();
        scratch.holders.clear();
        Self {
            program,
            scratch,
            follow,
            callable,
            results,
            loops: Vec::new(),
            calls: Vec::new(),
            nested: Vec::new(),
            jumps: Vec::new(),
        }
    }

    /// The segment that starts at `start`, made on first use.
    fn segment(&mut self, start: Start) -> SegmentId {
        *self.scratch.numbers.entry(start).or_insert_with(|| {
            let parameters = match start {
                Start::Block(block) => self.program.arguments(block),
                Start::After(op) => self.program.results(op),
                Start::Top | Start::Within(_) | Start::Exit => Default::default(),
            };
            self.scratch.targeted.push(false);
            self.scratch.segments.push(Segment {
                start,
                kind: RegionKind::Ssa,
                suspends: false,
                ops: Span::default(),
                parameters: Span::append(&mut self.scratch.parameters, parameters.iter().copied()),
                outgoing: Span::default(),
            })
        })
    }

    fn schedule(&mut self, region: Region, holder: Option<HolderId>) {
        let blocks = self.program.blocks(region);
        let nesting = Nesting {
            holder,
            entry: blocks.first().copied(),
            kind: self.program.region_kind(region),
        };
        // Growing by copies would cost a function of many blocks a fifth more.
        let Scratch { numbers, segments, edges, .. } = self.scratch;
        numbers.reserve(blocks.len());
        segments.reserve(blocks.len() + blocks.len() / 2);
        edges.reserve(2 * blocks.len());
        self.scratch.pending.extend(blocks.iter().rev().map(|&block| (block, nesting)));
    }

    /// Adds the ops of one block, starting in `segment`.
    fn add_ops(&mut self, mut segment: SegmentId, ops: &[Op], nesting: Nesting) {
        let all = Span::append(&mut self.scratch.ops, ops.iter().copied()).range();
        if nesting.kind == RegionKind::Graph {
            sort_by_dependency(self.program, &mut self.scratch.ops[all.clone()]);
        }
        let mut first = all.start;
        let mut unknown_successors = None;
        for index in all.clone() {
            let (op, is_last) = (self.scratch.ops[index], index + 1 == all.end);
            let mut control = self.program.control(op);
            if matches!(control, Control::Next) && self.program.regions(op).is_empty() {
                continue;
            }
            if let (Control::Opaque { successors }, true) = (&mut control, is_last) {
                unknown_successors = Some(std::mem::take(successors));
            }
            let flow = self.add_op(segment, op, control, nesting, is_last);
            if flow == Flow::FallsThrough {
                continue;
            }
            self.close(segment, first..index + 1, nesting.kind);
            if flow == Flow::Leaves {
                return;
            }
            self.scratch.segments[segment].suspends = true;
            let after = self.segment(Start::After(op));
            if nesting.kind == RegionKind::Graph {
                let inputs = Span::default();
                self.scratch.edges.push(FlowEdge {
                    from: segment,
                    to: after,
                    kind: EdgeKind::Bypass,
                    inputs,
                });
            }
            (segment, first) = (after, index + 1);
        }
        self.close(segment, first..all.end, nesting.kind);
        self.leave_undescribed(segment, nesting.holder, unknown_successors);
    }

    fn close(&mut self, segment: SegmentId, ops: std::ops::Range<usize>, kind: RegionKind) {
        let segment = &mut self.scratch.segments[segment];
        (segment.ops, segment.kind) = (Span::new(ops), kind);
    }

    fn add_op(
        &mut self,
        segment: SegmentId,
        op: Op,
        control: Control,
        nesting: Nesting,
        is_last: bool,
    ) -> Flow {
        if let Control::Callable(_) = control {
            self.nested.push(op);
            return Flow::FallsThrough;
        }
        let early_exits = control.branch().map_or(EarlyExits::Allowed, |branch| branch.early_exits);
        let holder = self.hold_regions(segment, op, nesting, early_exits);
        let call = control.call().filter(|_| self.follow == Calls::Follow);
        let is_plain = holder.is_none() && control.branch().is_none();
        let unnamed = call.filter(|call| call.callee.is_none() && is_plain);
        let through = unnamed.and_then(|_| Some(self.program.called_operand(op)? as u32));
        let call = call.filter(|call| call.callee.is_some() || through.is_some());
        let returns = call.is_some() && is_plain;
        if let Some(call) = call {
            self.calls.push(PendingCall { op, segment, call: call.clone(), through, returns });
        }
        match control {
            Control::Branch(branch) | Control::Invoke(_, branch) => {
                let resumes = branch.edges.iter().any(|edge| edge.target == Target::After(op));
                self.add_branch(segment, op, branch, nesting, holder);
                if resumes || holder.is_some() || !is_last { Flow::Resumes } else { Flow::Leaves }
            }
            _ if holder.is_some() || returns => {
                let to = if returns { self.segment(Start::After(op)) } else { self.within(holder) };
                self.assume_edge(segment, to);
                Flow::Resumes
            }
            _ => Flow::FallsThrough,
        }
    }

    fn hold_regions(
        &mut self,
        segment: SegmentId,
        op: Op,
        nesting: Nesting,
        early_exits: EarlyExits,
    ) -> Option<HolderId> {
        let regions = self.program.regions(op);
        if regions.is_empty() {
            return None;
        }
        let escapes_to = nesting.holder.and_then(|parent| match &self.scratch.holders[parent] {
            Holder { early_exits: EarlyExits::Allowed, .. } => Some(parent),
            structured => structured.escapes_to,
        });
        let holder = self.scratch.holders.push(Holder {
            op,
            segment,
            escapes_to,
            early_exits,
            escaped: false,
        });
        for &region in regions.iter().rev() {
            self.schedule(region, Some(holder));
        }
        Some(holder)
    }

    fn add_branch(
        &mut self,
        from: SegmentId,
        op: Op,
        branch: Branch,
        nesting: Nesting,
        holder: Option<HolderId>,
    ) {
        let program = self.program;
        self.loops.extend(branch.counted.map(|counted| (op, counted)));
        let operands = program.operands(op);
        for (index, edge) in (0..).zip(branch.edges) {
            let to = match edge.target {
                Target::Block(block) => self.segment(Start::Block(block)),
                Target::Region(region) => match program.blocks(region).first() {
                    Some(&entry) => self.segment(Start::Block(entry)),
                    None => self.within(holder.or(nesting.holder)),
                },
                Target::After(ancestor) if Some(ancestor) != self.callable => {
                    self.segment(Start::After(ancestor))
                }
                Target::After(_) | Target::Return => self.segment(Start::Exit),
            };
            let inputs = edge.inputs.iter().map(|&source| match source {
                Source::Operand(position) => Some(Input::Operand {
                    position: position as u32,
                    value: *operands.get(position)?,
                }),
                Source::EntryArgument(position) => {
                    Some(Input::Argument(*program.arguments(nesting.entry?).get(position)?))
                }
                Source::Element(whole) => Some(Input::Element(whole)),
                Source::Produced => None,
            });
            let inputs = inputs.map(|input| input.unwrap_or(Input::Produced));
            self.add_edge(from, to, EdgeKind::Described { op, index, guard: edge.guard }, inputs);
        }
    }

    fn add_edge(
        &mut self,
        from: SegmentId,
        to: SegmentId,
        kind: EdgeKind,
        inputs: impl Iterator<Item = Input>,
    ) {
        let target = &self.scratch.segments[to];
        let count = if target.start == Start::Exit {
            self.results.len()
        } else {
            target.parameters.range().len()
        };
        let inputs = Span::append(
            &mut self.scratch.inputs,
            inputs.chain(std::iter::repeat(Input::Produced)).take(count),
        );
        self.scratch.targeted[to] = true;
        self.scratch.edges.push(FlowEdge { from, to, kind, inputs });
    }

    fn assume_edge(&mut self, from: SegmentId, to: SegmentId) {
        self.add_edge(from, to, EdgeKind::Assumed, std::iter::empty());
    }

    /// The point from which an op may run any of its regions, or finish.
    fn within(&mut self, holder: Option<HolderId>) -> SegmentId {
        let Some(holder) = holder else { return self.segment(Start::Exit) };
        let op = self.scratch.holders[holder].op;
        let known = self.scratch.segments.len();
        let within = self.segment(Start::Within(op));
        if within.index() >= known {
            let entries: Vec<_> = self.region_entries(op).map(Start::Block).collect();
            for start in entries.into_iter().chain([Start::After(op)]) {
                let to = self.segment(start);
                self.assume_edge(within, to);
            }
        }
        within
    }

    fn region_entries(&self, op: Op) -> impl Iterator<Item = Block> + use<'a> {
        let program = self.program;
        let regions = program.regions(op);
        (0..regions.len()).filter_map(move |index| program.blocks(regions[index]).first().copied())
    }

    /// Ends a block whose last op describes no edges. `successors` is set if that op is opaque.
    fn leave_undescribed(
        &mut self,
        segment: SegmentId,
        mut holder: Option<HolderId>,
        successors: Option<Vec<Block>>,
    ) {
        let mut within = self.within(holder);
        self.assume_edge(segment, within);
        let Some(successors) = successors else { return };
        self.jumps.push(segment);
        for block in successors {
            let to = self.segment(Start::Block(block));
            self.assume_edge(segment, to);
        }
        // Escaping one op at a time needs one edge an op, however many terminators it holds.
        while let Some(inner) = holder.filter(|&inner| !self.scratch.holders[inner].escaped) {
            self.scratch.holders[inner].escaped = true;
            holder = self.scratch.holders[inner].escapes_to;
            let outer = self.within(holder);
            self.assume_edge(within, outer);
            within = outer;
        }
    }

    /// A region that no edge leads to was left out of its op's description: it may run at any time.
    fn open_forgotten_regions(&mut self) {
        for holder in self.scratch.holders.keys() {
            let Holder { op, segment, .. } = self.scratch.holders[holder];
            let targeted =
                |block| self.scratch.targeted[self.scratch.numbers[&Start::Block(block)]];
            if !self.region_entries(op).all(targeted) {
                let within = self.within(Some(holder));
                self.assume_edge(segment, within);
            }
        }
    }
}

/// How an op bears on the segment that holds it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flow {
    /// The segment goes on.
    FallsThrough,
    /// The segment ends, and the block goes on in another.
    Resumes,
    /// The segment and the block end.
    Leaves,
}
