//! Which values and blocks cannot keep their names from the source.
//!
//! An edit can leave a value with no name, or bring two of one name into one scope. This pass goes
//! through the text to come as a parser would, and renames whatever would be misread.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Block, Module, Op, Region, Value, ValueDef};

#[derive(Default)]
pub(super) struct Renamed {
    /// By the first result of an op, since its results are renamed together.
    values: FxHashMap<Value, u32>,
    /// The largest number that is a name in the source. New names count on from it.
    largest: Option<u64>,
    blocks: FxHashMap<Block, u32>,
}

struct Finder<'m> {
    module: &'m Module,
    renamed: Renamed,
    /// The names that are in scope, or that a use before the definition has claimed.
    taken: FxHashMap<&'m str, Value>,
    /// The names that the open regions define.
    scope: Vec<&'m str>,
}

/// The values that are named together with `value`.
fn family(module: &Module, value: Value) -> &[Value] {
    match module.value_def(value) {
        ValueDef::Result(op, _) => module.results(op),
        ValueDef::Argument(block, index) => {
            module.arguments(block).get(index as usize..=index as usize).unwrap_or_default()
        }
    }
}

fn head(module: &Module, value: Value) -> Value {
    family(module, value).first().copied().unwrap_or(value)
}

impl Renamed {
    pub(super) fn find(module: &Module, op: Op) -> Self {
        let mut finder = Finder {
            module,
            renamed: Self::default(),
            taken: FxHashMap::default(),
            scope: Vec::new(),
        };
        finder.op(op);
        finder.renamed
    }

    #[inline]
    pub(super) fn value(&self, module: &Module, value: Value) -> Option<u128> {
        let count =
            if self.values.is_empty() { None } else { self.values.get(&head(module, value)) }?;
        Some(self.largest.map_or(0, |largest| u128::from(largest) + 1) + u128::from(*count))
    }

    pub(super) fn block(&self, block: Block) -> Option<u32> {
        self.blocks.get(&block).copied()
    }
}

impl<'m> Finder<'m> {
    fn op(&mut self, op: Op) {
        let module = self.module;
        module.operands(op).iter().for_each(|&operand| self.claim(head(module, operand)));
        module.regions(op).iter().for_each(|&region| self.region(region));
        self.define(module.results(op));
    }

    fn region(&mut self, region: Region) {
        let (module, mark) = (self.module, self.scope.len());
        self.labels(region);
        for block in module.blocks(region) {
            module.arguments(block).chunks(1).for_each(|argument| self.define(argument));
            module.ops(block).for_each(|op| self.op(op));
        }
        for name in self.scope.drain(mark..) {
            self.taken.remove(name);
        }
    }

    fn labels(&mut self, region: Region) {
        let module = self.module;
        let mut labels = FxHashSet::default();
        let mut keeps = |block| module.block_name(block).is_some_and(|name| labels.insert(name));
        let unnamed: Vec<_> = module.blocks(region).filter(|&block| !keeps(block)).collect();
        let free =
            (0..).filter(|number| labels.is_empty() || !labels.contains(&*format!("bb{number}")));
        self.renamed.blocks.extend(unnamed.into_iter().zip(free));
    }

    fn define(&mut self, values: &[Value]) {
        let Some(&head) = values.first() else { return };
        self.claim(head);
        if !self.renamed.values.contains_key(&head) {
            let names = values.iter().filter_map(|&value| self.module.value_name(value));
            self.scope.extend(names.map(|name| name.name));
        }
    }

    /// Settles the names of a family, unless an earlier use has.
    fn claim(&mut self, head: Value) {
        let name = self.module.value_name(head);
        if name.is_some_and(|name| self.taken.get(name.name) == Some(&head))
            || self.renamed.values.contains_key(&head)
        {
            return;
        }
        let mark = self.scope.len();
        let kept = self.take_names(head).is_some();
        for name in self.scope.drain(mark..).filter(|_| !kept) {
            self.taken.remove(name);
        }
        if !kept {
            self.renamed.values.insert(head, self.renamed.values.len() as u32);
        }
    }

    /// Takes the family's names and notes them in `scope`, unless one is missing or not free.
    fn take_names(&mut self, head: Value) -> Option<()> {
        let mut previous = None;
        for &value in family(self.module, head) {
            let name = self.module.value_name(value)?;
            match name.group_index {
                Some(index @ 1..) => {
                    (previous == Some((name.name, Some(index - 1)))).then_some(())?
                }
                _ if self.taken.contains_key(name.name) => return None,
                _ => {
                    self.taken.insert(name.name, head);
                    self.scope.push(name.name);
                    self.renamed.largest = self.renamed.largest.max(name.name.parse().ok());
                }
            }
            previous = Some((name.name, name.group_index));
        }
        previous.map(drop)
    }
}
