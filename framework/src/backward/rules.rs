//! A sparse backward problem as cells, one for each value, and rules, one for each use.

use smallvec::SmallVec;

use super::SparseBackward;
use super::steering::Steering;
use crate::control::{CallSite, EdgeId, EdgeKind, Input, SegmentId, Start, Unit, UnitId};
use crate::equations::{Cell, Equations, Facts, Place, Scope, System};
use crate::{Control, Op, Table, Value, ValueType, Visit};

pub(super) enum Rule {
    /// From an op's results to its operands.
    Transfer(Op),
    /// From a parameter to the value that one edge or call passes for it.
    Copy { from: Cell, to: Cell },
    /// From an op to the operand at this position, which steers it.
    Steer { op: Op, operand: u32, to: Cell },
    /// From code that the solver cannot see.
    Escape(Cell),
}

/// What a cell stands for.
struct Slot {
    /// `None` for a function's result.
    value: Option<Value>,
    /// The op that defines the value, or the function.
    op: Option<Op>,
    segment: SegmentId,
    ty: ValueType,
}

pub(super) struct Problem<'a, A> {
    analysis: &'a A,
    scope: &'a Scope<'a>,
    pub cells: Table<Value, Option<Cell>>,
    slots: Table<Cell, Slot>,
    /// The cells of each function's results.
    results: Table<UnitId, SmallVec<[Cell; 2]>>,
}

impl<'a, A: SparseBackward> Problem<'a, A> {
    /// Gives a cell to each value in reachable code.
    pub fn new(analysis: &'a A, scope: &'a Scope<'a>) -> (Self, System<Rule>) {
        let (cells, slots, results) = Default::default();
        let mut problem = Self { analysis, scope, cells, slots, results };
        let mut system = System::new();
        for (unit, _) in scope.units() {
            problem.add_cells(&mut system, unit);
        }
        for (unit, _) in scope.units() {
            problem.add_rules(&mut system, unit);
        }
        (problem, system)
    }

    /// Gives a fact to the cells that no rule added to.
    pub fn fill_unused(&self, facts: &mut Facts<A::Fact>) {
        for (cell, slot) in self.slots.iter() {
            facts[cell].get_or_insert_with(|| self.analysis.unused(slot.ty));
        }
    }

    fn cell(&self, value: Value) -> Option<Cell> {
        *self.cells.get(value)?
    }

    fn add_cells(&mut self, system: &mut System<Rule>, id: UnitId) {
        let (scope, program) = (self.scope, self.scope.program);
        let unit = &scope.graph()[id];
        for &ty in unit.result_types() {
            self.results.entry(id).push(system.cell(id));
            self.slots.push(Slot { value: None, op: unit.callable(), segment: Unit::ENTRY, ty });
        }
        for segment in scope.segments(id) {
            let mut define = |value: Value, op: Option<Op>| {
                *self.cells.entry(value) = Some(system.cell(id));
                let ty = ValueType::of(program, value);
                self.slots.push(Slot { value: Some(value), op, segment, ty });
            };
            if let Start::Block(_) = unit.segments()[segment].start {
                unit.parameters(segment).iter().for_each(|&argument| define(argument, None));
            }
            for &op in unit.ops(segment) {
                program.results(op).iter().for_each(|&result| define(result, Some(op)));
            }
        }
    }

    fn result_cells(&self, unit: UnitId) -> &[Cell] {
        self.results.get(unit).map_or(&[], |cells| cells)
    }

    fn add_rules(&self, system: &mut System<Rule>, id: UnitId) {
        let unit = &self.scope.graph()[id];
        let steering = Steering::new(self.scope.program, unit);
        for segment in self.scope.segments(id) {
            let Some((&last, others)) = unit.ops(segment).split_last() else { continue };
            for &op in others {
                self.add_transfer(system, id, op);
            }
            if let Some(call) = self.scope.call_ending(id, segment) {
                self.add_call(system, id, call);
            } else if self.is_plain(id, segment, last) {
                self.add_transfer(system, id, last);
            } else {
                let steers = steering.operands(segment, last);
                for operand in (0..steers.len()).filter(|&operand| steers[operand]) {
                    self.add_steer(system, id, last, operand);
                }
                self.scope.edges(id, segment).for_each(|edge| self.add_edge(system, id, edge));
            }
        }
        if self.scope.is_open(id) {
            for &result in self.result_cells(id) {
                system.rule(id, Rule::Escape(result), [], [result]);
            }
        }
    }

    /// Whether `op`, which ends `segment`, passes no operand on. An op that ends a block and says
    /// nothing of where it goes may yield its operands.
    fn is_plain(&self, unit: UnitId, segment: SegmentId, op: Op) -> bool {
        let program = self.scope.program;
        let ends_block = !self.scope.graph()[unit].segments()[segment].suspends;
        program.regions(op).is_empty()
            && match program.control(op) {
                Control::Next | Control::Call(_) => !ends_block || !program.results(op).is_empty(),
                _ => false,
            }
    }

    fn add_transfer(&self, system: &mut System<Rule>, unit: UnitId, op: Op) {
        let (operands, results) = (self.scope.program.operands(op), self.scope.program.results(op));
        if !operands.is_empty() {
            let [reads, writes] =
                [&results, &operands].map(|values| values.iter().filter_map(|&v| self.cell(v)));
            system.rule(unit, Rule::Transfer(op), reads, writes);
        }
    }

    fn add_steer(&self, system: &mut System<Rule>, unit: UnitId, op: Op, operand: usize) {
        if let Some(to) = self.cell(self.scope.program.operands(op)[operand]) {
            system.rule(unit, Rule::Steer { op, operand: operand as u32, to }, [], [to]);
        }
    }

    fn add_copy(
        &self,
        system: &mut System<Rule>,
        unit: UnitId,
        from: Option<Cell>,
        to: Option<Cell>,
    ) {
        match (from, to) {
            (Some(from), Some(to)) if self.slots[from].ty == self.slots[to].ty => {
                system.rule(unit, Rule::Copy { from, to }, [from], [to]);
            }
            (_, Some(to)) => system.rule(unit, Rule::Escape(to), [], [to]),
            (_, None) => {}
        }
    }

    fn add_edge(&self, system: &mut System<Rule>, id: UnitId, edge: EdgeId) {
        let unit = &self.scope.graph()[id];
        if !matches!(unit.edges()[edge].kind, EdgeKind::Described { .. }) {
            return;
        }
        let target = unit.edges()[edge].to;
        for (position, input) in unit.inputs(edge).iter().copied().map(Input::value).enumerate() {
            let parameter = match unit.parameters(target).get(position) {
                Some(&parameter) => self.cell(parameter),
                None => self.result_cells(id).get(position).copied(),
            };
            self.add_copy(system, id, parameter, input.and_then(|value| self.cell(value)));
        }
    }

    fn add_call(&self, system: &mut System<Rule>, unit: UnitId, call: &CallSite) {
        let (program, parameters) = (self.scope.program, self.scope.parameters(call.callee));
        for (position, &operand) in program.operands(call.op).iter().enumerate() {
            if call.arguments.contains(&position) {
                let parameter = parameters[position - call.arguments.start];
                self.add_copy(system, unit, self.cell(parameter), self.cell(operand));
            } else {
                self.add_steer(system, unit, call.op, position);
            }
        }
        for (&result, &returned) in
            program.results(call.op).iter().zip(self.result_cells(call.callee))
        {
            self.add_copy(system, unit, self.cell(result), Some(returned));
        }
    }

    fn transfer(&self, op: Op, facts: &Facts<A::Fact>, added: &mut Vec<(Cell, A::Fact)>) {
        let visit = Visit { program: self.scope.program, op };
        let results = visit.results();
        let cells = results.iter().filter_map(|&result| self.cell(result));
        let unused: SmallVec<[_; 2]> =
            cells.clone().map(|cell| self.analysis.unused(self.slots[cell].ty)).collect();
        let results: SmallVec<[_; 2]> = cells
            .zip(&unused)
            .map(|(cell, unused)| facts[cell].as_ref().unwrap_or(unused))
            .collect();
        for (position, &operand) in visit.operands().iter().enumerate() {
            if let Some(cell) = self.cell(operand) {
                added.push((cell, self.analysis.transfer(visit, position, &results)));
            }
        }
    }
}

impl<A: SparseBackward> Equations for Problem<'_, A> {
    type Fact = A::Fact;
    type Rule = Rule;

    fn apply(
        &self,
        _: UnitId,
        rule: &Rule,
        facts: &Facts<A::Fact>,
        added: &mut Vec<(Cell, A::Fact)>,
    ) {
        match *rule {
            Rule::Transfer(op) => self.transfer(op, facts, added),
            Rule::Copy { from, to } => added.extend(facts[from].clone().map(|fact| (to, fact))),
            Rule::Steer { op, operand, to } => {
                let visit = Visit { program: self.scope.program, op };
                added.push((to, self.analysis.steer(visit, operand as usize)));
            }
            Rule::Escape(cell) => added.push((cell, self.unknown(cell))),
        }
    }

    fn unknown(&self, cell: Cell) -> A::Fact {
        self.analysis.unknown(self.slots[cell].ty)
    }

    fn name(&self) -> &str {
        self.analysis.name()
    }

    fn describe(&self, fact: &A::Fact) -> String {
        self.analysis.describe(fact, self.scope.program)
    }

    fn place(&self, _: UnitId, cell: Cell) -> Place {
        let Slot { value, op, segment, .. } = self.slots[cell];
        let program = self.scope.program;
        let name = value.map_or_else(|| "a returned value".to_owned(), |v| program.value_name(v));
        let location = format!("{} ({name})", op.map_or("a merge", |op| program.op_name(op)));
        Place { segment, op, name, location }
    }
}
