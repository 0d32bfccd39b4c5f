//! Instances of functions, and which of them a call leads to.
//!
//! Facts are kept for an *instance*: a function in a context. Each function has one that its callers
//! share, and the [`Contexts`] in force may add more.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::Table;
use crate::control::{CallId, UnitId};

/// The most equations that a function may have for [`Contexts::SmallCallees`].
const SMALL_CALLEE: usize = 48;
/// How many instances of one function are kept for distinct arguments.
const ARGUMENT_TUPLES: usize = 64;
/// How often a call whose arguments grow moves to the instance for them. Then it stays where it is,
/// so that they can be widened.
const MOVES: u8 = 3;

/// Which calls of a function the solver tells apart.
///
/// The results of a call come from its own context, and a value's fact is the join over all the
/// contexts of its function. Past [`Options::growth`](crate::Options::growth), calls share one.
///
/// A product of analyses takes the last in this list that a member asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Contexts {
    /// None: a function has one fact for all its calls.
    #[default]
    Shared,
    /// As [`Arguments`](Self::Arguments) for a function of a few dozen ops, and else none.
    SmallCallees,
    /// Those that differ in one of the last so many call sites on the way to them.
    CallSites(u8),
    /// Those that pass different facts. This is exact for a small lattice, recursion included.
    Arguments,
}

impl Contexts {
    /// Whether all calls of a function with this many equations share one instance.
    pub(super) fn shares(self, equations: usize) -> bool {
        match self {
            Self::Shared | Self::CallSites(0) => true,
            Self::SmallCallees => equations > SMALL_CALLEE,
            Self::CallSites(_) | Self::Arguments => false,
        }
    }
}

crate::handle! {
    /// The shared instance of a function has the number of that function.
    pub(crate) struct InstanceId = "instance";
}

impl InstanceId {
    pub fn shared(unit: UnitId) -> Self {
        Self::new(unit.index())
    }
}

/// The two ends of a function, in the order in which facts flow.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum End {
    Entry,
    Exit,
}

/// The facts that cross one end of a function, and how far they have got.
#[derive(Clone)]
pub(crate) struct Summary<F> {
    /// `None` if the instance is never called, or never returns.
    pub facts: Option<Vec<F>>,
    pub(super) growths: SmallVec<[u8; 8]>,
    pub(super) free_growths: u8,
    pub(super) narrowings: u8,
    /// Whether it has grown, or something that it was made from has changed.
    pub(super) may_shrink: bool,
}

type CallString = SmallVec<[CallId; 2]>;

#[derive(Clone)]
pub(crate) struct Instance<F> {
    pub unit: UnitId,
    /// The last calls on the way to it, the latest first.
    calls: CallString,
    pub entry: Summary<F>,
    pub exit: Summary<F>,
    /// The calls that lead to it, each by its instance and its position there. Until the solve ends,
    /// those that have moved on are listed too.
    pub callers: Vec<(InstanceId, u32)>,
    /// Whether unknown callers enter it.
    pub is_open: bool,
    pub(super) is_queued: bool,
}

impl<F> Instance<F> {
    pub(super) fn new(unit: UnitId) -> Self {
        let [entry, exit] = [(); 2].map(|()| Summary {
            facts: None,
            growths: SmallVec::new(),
            free_growths: 0,
            narrowings: 0,
            may_shrink: false,
        });
        let (calls, callers) = Default::default();
        Self { unit, calls, entry, exit, callers, is_open: false, is_queued: false }
    }

    pub(super) fn summary(&mut self, end: End) -> &mut Summary<F> {
        if end == End::Entry { &mut self.entry } else { &mut self.exit }
    }
}

/// The instance to which a call leads, for one of its callees.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub callee: InstanceId,
    /// To how many instances the call has sent facts, this one included.
    pub(super) visited: u8,
}

/// Finds or makes the instance for a call.
#[derive(Clone)]
pub(super) struct Registry {
    pub contexts: Contexts,
    /// How many more equations new instances may have between them.
    pub room: usize,
    pub by_calls: FxHashMap<(UnitId, CallString), InstanceId>,
    pub by_arguments: FxHashMap<UnitId, Vec<InstanceId>>,
}

/// A call that is about to send facts to a function.
pub(super) struct Request<'a, F> {
    pub caller: InstanceId,
    pub call: u32,
    pub callee: UnitId,
    /// The number of the callee's equations.
    pub size: usize,
    pub facts: &'a [F],
}

impl Registry {
    /// The instance for a call that so far has had the link `old`.
    pub fn choose<F: PartialEq>(
        &mut self,
        instances: &mut Table<InstanceId, Instance<F>>,
        Request { caller, call, callee, size, facts }: Request<'_, F>,
        old: Option<Link>,
    ) -> InstanceId {
        let shared = InstanceId::shared(callee);
        let mut create = |instances: &mut Table<InstanceId, Instance<F>>, calls| {
            self.room = self.room.checked_sub(size)?;
            Some(instances.push(Instance { calls, ..Instance::new(callee) }))
        };
        match (self.contexts, old) {
            (contexts, _) if contexts.shares(size) => shared,
            (Contexts::CallSites(_), Some(old)) => old.callee,
            (Contexts::CallSites(depth), None) => {
                let Instance { unit, ref calls, .. } = instances[caller];
                let calls = [CallId { unit, index: call }].into_iter().chain(calls.clone());
                let key = (callee, calls.take(depth.into()).collect());
                let found = self.by_calls.get(&key).copied();
                let found = found.or_else(|| create(instances, key.1.clone()));
                *self.by_calls.entry(key).or_insert(found.unwrap_or(shared))
            }
            (_, Some(old)) if old.visited > MOVES => old.callee,
            (_, old) => {
                let known = self.by_arguments.entry(callee).or_insert_with(|| vec![shared]);
                let fits = |id: &InstanceId| instances[*id].entry.facts.as_deref() == Some(facts);
                let mut candidates = old.iter().map(|old| old.callee).chain(known.iter().copied());
                if let Some(found) = candidates.find(fits) {
                    return found;
                }
                let has_room = known.len() <= ARGUMENT_TUPLES;
                let created = has_room.then(|| create(instances, CallString::new())).flatten();
                known.extend(created);
                created.unwrap_or(shared)
            }
        }
    }
}
