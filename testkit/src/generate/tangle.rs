//! A few blocks with edges at random, so that loops have several entries.
//!
//! All blocks take a counter. An edge that goes back steps it, and is taken only while its test
//! passes. A block may use whatever the blocks that dominate it define.

use super::Features;
use super::branches::Label;
use super::builder::Builder;
use super::counters::Counter;
use super::types::{Val, types_of};

/// The edges of a tangle. Each block may go to the next, and the last is the way out.
struct Shape {
    /// The block that the way in leads to, besides the first.
    second_entry: usize,
    /// For each block but the last, where else it may go.
    targets: Vec<usize>,
}

impl Shape {
    /// The nearest block that is on every path to `block`.
    fn dominator(&self, block: usize) -> Option<usize> {
        (0..block).rev().find(|&candidate| !self.reaches(block, candidate))
    }

    fn reaches(&self, goal: usize, avoiding: usize) -> bool {
        let (mut seen, mut pending) = (vec![avoiding], vec![0, self.second_entry]);
        while let Some(block) = pending.pop() {
            if !seen.contains(&block) {
                seen.push(block);
                pending.extend(self.targets.get(block).into_iter().flat_map(|&to| [block + 1, to]));
            }
        }
        seen.contains(&goal)
    }
}

impl Builder {
    fn shape(&mut self) -> Shape {
        let count = self.one_of(&[2, 3, 3, 4, 4, 5, 7]);
        let target = |block| match self.has(Features::LOOPS) && self.chance(55) {
            true => self.rng.usize(..=block),
            false => self.rng.usize(block + 1..=count),
        };
        let targets = (0..count).map(target).collect();
        Shape { second_entry: if self.chance(35) { 0 } else { self.rng.usize(..count) }, targets }
    }

    pub fn tangle(&mut self) {
        let (counter, mut initial, shape) = (self.counter(), self.initial_values(2), self.shape());
        initial.insert(0, counter.start);
        let count = shape.targets.len();
        let labels: Vec<_> = (0..=count).map(|_| self.label(&types_of(&initial))).collect();
        let (condition, other) = (self.condition(), self.varied(&initial));
        let entries = (labels[0].with(&initial), labels[shape.second_entry].with(&other));
        self.line(format!("cf.cond_br {condition}, {}, {}", entries.0, entries.1));

        let (outer, mut scopes, mut blocks) = (self.scope.clone(), Vec::new(), Vec::new());
        for (block, &target) in shape.targets.iter().enumerate() {
            let first_line = self.lines.len();
            self.scope = shape.dominator(block).map_or(&outer, |above| &scopes[above]).clone();
            self.scope.depth = outer.depth + 1;
            self.scope.trips =
                outer.trips * if self.has(Features::LOOPS) { counter.trips } else { 1 };
            self.start_block(&labels[block]);
            self.statements(2);
            let mut next = vec![labels[block].arguments[0]];
            next.extend(self.advance_all(&labels[block].arguments[1..]));
            let (onward, other) = (&labels[block + 1], &labels[target]);
            if target <= block {
                self.branch_back(&counter, [other, onward], &next);
            } else {
                self.branch_ahead([onward, other], &next);
            }
            scopes.push(self.scope.clone());
            blocks.push(self.lines.split_off(first_line));
        }
        // The order of blocks in the text says nothing about the order in which they run.
        self.rng.shuffle(&mut blocks);
        self.lines.extend(blocks.into_iter().flatten());
        self.scope = shape.dominator(count).map_or(&outer, |above| &scopes[above]).clone();
        (self.scope.depth, self.scope.trips) = (outer.depth, outer.trips);
        self.start_block(&labels[count]);
    }

    /// `values`, now and then with others in the place of all but the counter.
    fn varied(&mut self, values: &[Val]) -> Vec<Val> {
        let mut varied = values.to_vec();
        for value in &mut varied[1..] {
            if self.chance(25) {
                *value = self.pick(value.ty);
            }
        }
        varied
    }

    fn branch_back(&mut self, counter: &Counter, [back, onward]: [&Label; 2], values: &[Val]) {
        let (test, mut again) = (self.counter_test(counter, values[0]), self.varied(values));
        again[0] = self.counter_step(counter, values[0]);
        self.line(format!("cf.cond_br {test}, {}, {}", back.with(&again), onward.with(values)));
    }

    fn branch_ahead(&mut self, mut labels: [&Label; 2], values: &[Val]) {
        self.rng.shuffle(&mut labels);
        let successor =
            |this: &mut Self, index: usize| labels[index % 2].with(&this.varied(values));
        if self.chance(25) {
            let (selector, cases) = self.selector();
            let successors: Vec<_> =
                (0..=cases.len()).map(|index| successor(self, index)).collect();
            self.write_switch(selector, &cases, &successors);
        } else {
            let (condition, yes, no) = (self.condition(), successor(self, 0), successor(self, 1));
            self.line(format!("cf.cond_br {condition}, {yes}, {no}"));
        }
    }
}
