//! Finding the ops around another that may be symbol tables, without climbing all of a deep nest.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use regionflow_framework::{Op, Region};

use super::{Link, Module};
use crate::define::Traits;

/// For each region, the innermost op around its blocks that may be a symbol table.
///
/// Edits drop it, so it is built only once long climbs have cost as much as building it does.
#[derive(Default)]
pub(super) struct Shortcuts {
    tables: OnceLock<Vec<Link>>,
    climbed: AtomicUsize,
}

impl Clone for Shortcuts {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Module {
    /// An unknown op with one region may be one.
    #[inline]
    pub(super) fn may_be_symbol_table(&self, op: Op) -> bool {
        self.op_def(op).is_none_or(|def| def.loose || def.has(Traits::SYMBOL_TABLE))
            && self.regions(op).len() == 1
    }

    /// The innermost op around `op` that [may be a symbol table](Self::may_be_symbol_table).
    #[inline]
    pub(super) fn table_around(&self, mut op: Op) -> Option<Op> {
        const NEAR: usize = 16;
        let Shortcuts { tables, climbed } = &self.shortcuts;
        loop {
            for _ in 0..NEAR {
                op = self.parent_op(op)?;
                if self.may_be_symbol_table(op) {
                    return Some(op);
                }
            }
            if climbed.fetch_add(NEAR, Relaxed) > self.region_count() {
                let region = self.parent_region(op)?;
                return tables.get_or_init(|| self.find_tables())[region.index()]
                    .get()
                    .map(Op::new);
            }
        }
    }

    #[cold]
    fn find_tables(&self) -> Vec<Link> {
        let mut tables = vec![None; self.region_count()];
        let mut path = Vec::new();
        for first in 0..tables.len() {
            let (mut next, mut table) = (Some(Region::new(first)), Link::NONE);
            while let Some(region) = next {
                if let Some(known) = tables[region.index()] {
                    table = known;
                    break;
                }
                // Marking it ends the climb even if edits have put an op inside itself.
                tables[region.index()] = Some(Link::NONE);
                path.push(region.index());
                let owner = self.region_op(region);
                if self.may_be_symbol_table(owner) {
                    table = Link::to(owner.index());
                    break;
                }
                next = self.parent_region(owner);
            }
            path.drain(..).for_each(|region| tables[region] = Some(table));
        }
        tables.into_iter().flatten().collect()
    }

    /// Called when a region is made or gets other ops around it, or one of those changes its kind.
    #[inline]
    pub(super) fn forget_tables(&mut self) {
        self.shortcuts = Shortcuts::default();
    }
}
