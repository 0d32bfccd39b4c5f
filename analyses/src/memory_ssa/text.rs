//! Accesses as text: `2 = def(1)`, `use(2)`, `5 = phi(2, 4)`.

use regionflow_framework::control::Start;
use regionflow_framework::{Block, Op};

use super::{AccessId, AccessKind, MemorySsa};
use crate::alias::Site;

impl MemorySsa {
    /// The name of a state: its number in its function, or `entry`.
    pub fn name(&self, state: AccessId) -> String {
        match self.kind(state) {
            AccessKind::Entry => "entry".to_owned(),
            _ => self.nodes[state].number.to_string(),
        }
    }

    /// An access with its operands.
    pub fn text(&self, access: AccessId) -> String {
        let operands: Vec<_> = self.operands(access).map(|state| self.name(state)).collect();
        let (name, operands) = (self.name(access), operands.join(", "));
        match self.kind(access) {
            AccessKind::Entry => name,
            AccessKind::Use(_) => format!("use({operands})"),
            AccessKind::Phi => format!("{name} = phi({operands})"),
            AccessKind::Def(_) | AccessKind::Resume(_) => format!("{name} = def({operands})"),
        }
    }

    /// Every def, use and phi, with where to show it, function by function in the order of flow.
    pub fn anchored(&self) -> impl Iterator<Item = (Anchor, AccessId)> {
        self.sites().flat_map(move |site| {
            let start = match self.graph[site.unit].segments()[site.segment].start {
                Start::Block(block) => Some(Anchor::Block(block)),
                Start::After(op) => Some(Anchor::After(op)),
                Start::Within(op) => Some(Anchor::Op(op)),
                Start::Top | Start::Exit => None,
            };
            self.phi(site).into_iter().chain(self.accesses(site)).filter_map(move |access| {
                match self.kind(access) {
                    AccessKind::Def(op) | AccessKind::Use(op) => Some((Anchor::Op(op), access)),
                    _ => Some((start?, access)),
                }
            })
        })
    }

    /// Every segment but the exits, which hold nothing.
    pub(super) fn sites(&self) -> impl Iterator<Item = Site> {
        self.graph.units().iter().flat_map(|(id, unit)| {
            let segments = unit.segments().keys().filter(|&segment| Some(segment) != unit.exit());
            segments.map(move |segment| Site { unit: id, segment })
        })
    }
}

/// Where in a program's text an access belongs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Anchor {
    /// Beside an op: its own access, or the phi between the runs of an unknown op's regions.
    Op(Op),
    /// At the top of a block.
    Block(Block),
    /// Just after an op that has regions.
    After(Op),
}
