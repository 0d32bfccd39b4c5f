//! The names of values and blocks.
//!
//! A region numbers its own values before any nested region does, and its ops each go on from
//! there. No number then hides another, and the ops of a region can be written independently.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::repeats::Named;
use super::short::push_number;
use super::source_names::Renamed;
use super::{PrintOptions, Printer};
use crate::{Block, Module, Op, Region, Value, ValueDef};

pub(super) enum Names {
    /// `%0`, `%arg0`, `^bb0`. The tables fill up as the printer reaches each region.
    Numbered {
        values: Vec<AtomicU32>,
        blocks: Vec<AtomicU32>,
    },
    Source(Renamed),
}

/// Marks the number of an entry block's argument.
const ARGUMENT: u32 = 1 << 31;
/// Marks the number that several results share.
const GROUP: u32 = 1 << 30;

#[derive(Clone, Copy, Default)]
pub(super) struct Counters {
    values: u32,
    arguments: u32,
}

impl Names {
    pub(super) fn new(module: &Module, op: Op, options: &PrintOptions) -> Self {
        if options.source_names {
            return Self::Source(Renamed::find(module, op));
        }
        let table = |length| (0..length).map(|_| AtomicU32::new(0)).collect();
        Self::Numbered { values: table(module.value_count()), blocks: table(module.block_count()) }
    }

    /// Numbers the blocks of `region` and the values directly in it, and gives the next free numbers.
    fn number(&self, module: &Module, region: Region, mut next: Counters) -> Counters {
        let Self::Numbered { values, blocks } = self else { return next };
        for (position, block) in (0..).zip(module.blocks(region)) {
            blocks[block.index()].store(position, Relaxed);
            for argument in module.arguments(block) {
                let (counter, mark) = match position {
                    0 => (&mut next.arguments, ARGUMENT),
                    _ => (&mut next.values, 0),
                };
                values[argument.index()].store(*counter | mark, Relaxed);
                *counter += 1;
            }
            for op in module.ops(block) {
                let results = module.results(op);
                let number = next.values | if results.len() > 1 { GROUP } else { 0 };
                results.iter().for_each(|result| values[result.index()].store(number, Relaxed));
                next.values += u32::from(!results.is_empty());
            }
        }
        next
    }
}

/// Values and blocks.
impl Printer<'_> {
    /// Writes the name of a value.
    #[inline]
    pub fn value(&mut self, value: Value) {
        self.noting(Named::Value(value), |printer| printer.value_name(value));
    }

    #[inline]
    pub(super) fn value_name(&mut self, value: Value) {
        match self.names {
            Names::Numbered { values, .. } => {
                let number = values[value.index()].load(Relaxed);
                if number & ARGUMENT == 0 {
                    self.out.push('%')
                } else {
                    self.text("%arg")
                }
                push_number(&mut self.out, number & !(ARGUMENT | GROUP));
                if number & GROUP != 0 {
                    self.position_in_group(value);
                }
            }
            Names::Source(renamed) => self.source_value(renamed, value),
        }
    }

    fn position_in_group(&mut self, value: Value) {
        if let ValueDef::Result(op, position) = self.module.value_def(value)
            && self.module.results(op).len() > 1
        {
            self.text("#");
            self.integer(position);
        }
    }

    fn source_value(&mut self, renamed: &Renamed, value: Value) {
        self.text("%");
        if let Some(number) = renamed.value(self.module, value) {
            self.integer(number);
            self.position_in_group(value);
        } else if let Some(name) = self.module.value_name(value) {
            self.text(name.name);
            if let Some(index) = name.group_index {
                self.text("#");
                self.integer(index);
            }
        }
    }

    /// Writes values, with commas between them.
    #[inline]
    pub fn values(&mut self, values: &[Value]) {
        self.separated(values, |printer, &value| printer.value(value));
    }

    /// Writes `^label`.
    pub fn successor(&mut self, block: Block) {
        self.noting(Named::Block(block), |printer| printer.block_name(block));
    }

    pub(super) fn block_name(&mut self, block: Block) {
        let number = match self.names {
            Names::Numbered { blocks, .. } => blocks[block.index()].load(Relaxed),
            Names::Source(renamed) => match renamed.block(block) {
                Some(number) => number,
                None => return self.text(&self.module.block_text(block)),
            },
        };
        self.text("^bb");
        push_number(&mut self.out, number);
    }

    /// Writes `%a, %b:2 = `, if there are results.
    #[inline]
    pub(super) fn result_names(&mut self, results: &[Value]) {
        match results {
            [] => return,
            &[only] if matches!(self.names, Names::Numbered { .. }) => self.value(only),
            _ => self.result_groups(results),
        }
        self.text(" = ");
    }

    fn result_groups(&mut self, results: &[Value]) {
        let module = self.module;
        let keeps_names = matches!(self.names, Names::Source(renamed) if renamed.value(module, results[0]).is_none());
        let continues =
            |value| module.value_name(value).and_then(|name| name.group_index) > Some(0);
        self.separated(
            results.chunk_by(|_, &next| !keeps_names || continues(next)),
            |printer, group| {
                printer.value(group[0]);
                if printer.out.ends_with("#0") {
                    printer.out.truncate(printer.out.len() - "#0".len());
                    printer.text(":");
                    printer.integer(group.len());
                }
            },
        );
    }

    /// Numbers the regions of `op` before its header names their arguments.
    pub(super) fn name_regions(&mut self, op: Op) {
        for &region in self.module.regions(op).iter().rev() {
            self.region_counters.push(self.names.number(self.module, region, self.counters));
        }
    }

    /// The free numbers inside a region of the innermost open op.
    pub(super) fn counters_in(&self, region: Region) -> Counters {
        self.region_counters[self.region_counters.len() - 1 - self.module.region_index(region)]
    }

    /// Numbers what an op that is written alone can see.
    pub(super) fn name_surroundings(&mut self, op: Op) {
        let around = std::iter::once(op).chain(self.module.ancestors(op));
        let regions: Vec<_> = around.filter_map(|each| self.module.parent_region(each)).collect();
        for &region in regions.iter().rev() {
            self.counters = self.names.number(self.module, region, self.counters);
        }
    }
}
