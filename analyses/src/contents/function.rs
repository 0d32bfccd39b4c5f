//! Following the loads of one function in order, and keeping the merges that are of use.

use std::sync::Arc;

use regionflow_framework::control::{SegmentId, Unit, UnitId};
use regionflow_framework::handle::{Lists, Table};
use regionflow_framework::{Op, Program, Value};
use rustc_hash::FxHashMap;

use super::search::{Content, ContentId, Kind, Load, Search};
use super::states::{Fuel, Partition, PartitionId, States};
use super::{Contents, Gap, Held, Merge, MergeId, Source};
use crate::alias::{Aliases, Transfer};
use crate::paged::Paged;

/// The steps that a function may take in one round, for each of its ops and edges.
const FUEL: usize = 100;
/// How many earlier loads of one content are tried for one that dominates a point.
const LOADS_SEARCHED: usize = 8;

/// Which loads are followed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Round {
    /// Those from a constant place in an allocation that does not escape.
    Slots,
    Others,
}

impl Contents {
    /// Follows the loads of one round. A pointer or an index that is found to be an earlier value can
    /// show two later addresses to be one, as in `p->next->x`, so what it feeds is traced again.
    pub(super) fn follow_loads(
        &mut self,
        program: &dyn Program,
        aliases: &mut Aliases,
        (id, round): (UnitId, Round),
        is_retraced: &mut Paged<Value, bool>,
    ) -> Option<()> {
        let graph = Arc::clone(aliases.graph());
        let (unit, mut partitions) = (&graph[id], FxHashMap::default());
        let loads = self.loads_of(aliases, unit, round, &mut partitions);
        (!loads.is_empty()).then_some(())?;
        self.functions.entry(id).or_default();
        let mut fuel = Fuel(FUEL * (unit.all_ops().len() + unit.edges().len()));
        let states = States::new(program, aliases, id, &partitions, &mut fuel)?;
        let mut search = Search::new(program, (id, unit), states, fuel);

        let (mut loads, mut found, mut is_any_retraced) =
            (loads.iter().peekable(), Vec::new(), false);
        for &op in unit.segments().keys().flat_map(|segment| unit.ops(segment)) {
            let is_stale = |value: &Value| is_retraced[*value];
            let mut is_affected = is_any_retraced && program.operands(op).iter().any(is_stale);
            if is_affected {
                aliases.refresh(program, op);
            }
            let same = match loads.next_if(|load| load.op == op) {
                Some(load) => search.content(aliases, load).and_then(|content| {
                    let own = &mut search.contents[content];
                    let value = value_at(own, unit, load.segment);
                    own.loads
                        .extend(value.is_none().then(|| (program.results(op)[0], load.segment)));
                    found.push((op, content, value));
                    value
                }),
                None => self
                    .read_by(op)
                    .and_then(|it| it.value)
                    .filter(|it| is_affected || is_stale(it)),
            };
            match same {
                Some(value) => aliases.equate(program, op, value),
                // A load that is not resolved is a value of its own, whatever its address.
                None => is_affected &= aliases.footprint(op).is_empty(),
            }
            if is_affected || same.is_some() {
                program.results(op).iter().for_each(|&result| is_retraced[result] = true);
                is_any_retraced = true;
            }
        }
        self.record((id, unit), search, &found);
        Some(())
    }

    fn loads_of(
        &self,
        aliases: &Aliases,
        unit: &Unit,
        round: Round,
        partitions: &mut FxHashMap<Partition, PartitionId>,
    ) -> Vec<Load> {
        let mut loads = Vec::new();
        for segment in unit.segments().keys() {
            for (index, &op) in (0..).zip(unit.ops(segment)) {
                let footprint = aliases.footprint(op);
                let (Some(Transfer::Load), [location]) = (footprint.transfer(), footprint.reads())
                else {
                    continue;
                };
                let partition = Partition::of(aliases, location);
                let is_private = partition != Partition::Escaped;
                let is_due = match round {
                    Round::Slots => is_private && location.is_fixed(),
                    Round::Others => self.read_by(op).is_none(),
                };
                if is_due {
                    let next = PartitionId::new(partitions.len());
                    let partition = *partitions.entry(partition).or_insert(next);
                    loads.push(Load { op, segment, index, partition, is_private });
                }
            }
        }
        loads
    }

    /// Keeps what each load has `found`, and the useful merges behind that.
    fn record(
        &mut self,
        (id, unit): (UnitId, &Unit),
        mut search: Search<'_>,
        found: &[(Op, ContentId, Option<Value>)],
    ) {
        for at in 0..search.inputs.len() {
            search.inputs[at] = search.resolved(search.inputs[at]);
        }
        let is_useful = useful_merges(&search, unit);
        let (mut numbers, mut kept) = (FxHashMap::default(), Vec::new());
        let first = self.merges.len();
        let mut source =
            |content: ContentId, kept: &mut Vec<ContentId>| match search.contents[content].kind {
                Kind::Stored(store, _) => Source::Store(store),
                Kind::Part(store, value, bit) => Source::Part(store, value, bit),
                Kind::Merge(..) if is_useful[content] => {
                    Source::Merge(*numbers.entry(content).or_insert_with(|| {
                        kept.push(content);
                        MergeId::new(first + kept.len() - 1)
                    }))
                }
                Kind::Unknown(gap) => Source::Unknown(gap),
                Kind::Merge(_, ref inputs) => {
                    let clobber = search.inputs[inputs.clone()].iter().find_map(|&input| {
                        let Kind::Unknown(gap @ Gap::Clobbered(_)) = search.contents[input].kind
                        else {
                            return None;
                        };
                        Some(gap)
                    });
                    Source::Unknown(clobber.unwrap_or(Gap::Unfollowed))
                }
                Kind::Same(_) => unreachable!("it has been resolved"),
            };
        for &(load, content, value) in found {
            self.loads[load] = Some(Held { source: source(content, &mut kept), value });
        }
        while let Some(&next) = kept.get(self.merges.len() - first) {
            let Content { kind: Kind::Merge(segment, ref inputs), sample_load, ref loads } =
                search.contents[next]
            else {
                unreachable!("only merges are kept")
            };
            let edges = unit.incoming(segment).iter().zip(&search.inputs[inputs.clone()]);
            let inputs = edges.map(|(&edge, &input)| Held {
                source: source(input, &mut kept),
                value: value_at(&search.contents[input], unit, unit.edges()[edge].from),
            });
            let first_load = loads.first().filter(|it| it.1 == segment).map(|it| it.0);
            let merge = Merge { segment, sample_load, first_load, inputs: inputs.collect() };
            self.functions.entry(id).or_default().push(self.merges.push(merge));
        }
    }
}

/// A value that equals `content` and is defined on every path through `segment`, as far as the
/// loads have been followed.
fn value_at(content: &Content, unit: &Unit, segment: SegmentId) -> Option<Value> {
    if let Kind::Stored(_, value) = content.kind {
        return Some(value);
    }
    let earlier = &content.loads[..content.loads.partition_point(|load| load.1 <= segment)];
    let mut latest = earlier.iter().rev().take(LOADS_SEARCHED);
    latest.find(|load| unit.dominators().dominates(load.1, segment)).map(|load| load.0)
}

/// The merges into which some path brings a value of the program. The others say nothing.
fn useful_merges(search: &Search<'_>, unit: &Unit) -> Table<ContentId, bool> {
    let (mut pending, mut feeds) = (Vec::new(), Vec::new());
    for (id, content) in search.contents.iter() {
        let Kind::Merge(segment, inputs) = &content.kind else { continue };
        for (&edge, &input) in unit.incoming(*segment).iter().zip(&search.inputs[inputs.clone()]) {
            let from = unit.edges()[edge].from;
            let content = &search.contents[input];
            let is_part = matches!(content.kind, Kind::Part(..));
            match is_part || input != id && value_at(content, unit, from).is_some() {
                true => pending.push(id),
                false => feeds.push((input, id)),
            }
        }
    }
    let feeds = Lists::group(search.contents.len(), feeds.iter().copied());
    let mut is_useful = Table::filled(search.contents.len(), false);
    while let Some(merge) = pending.pop() {
        if !std::mem::replace(&mut is_useful[merge], true) {
            pending.extend_from_slice(&feeds[merge]);
        }
    }
    is_useful
}
