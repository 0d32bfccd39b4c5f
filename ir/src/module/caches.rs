//! What dialects have worked out about a module, kept without the module knowing their types.

use std::any::Any;
use std::hash::Hash;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::Module;
use crate::{Attr, Op};

/// A list that only grows, so that threads can share it and hold on to its entries.
#[derive(Default)]
pub(super) struct Caches(OnceLock<(Box<dyn Any + Send + Sync>, Box<Caches>)>);

/// A clone of a module numbers its new types and attributes in its own way, so it starts afresh.
impl Clone for Caches {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// Results that can be worked out again. Threads keep to tables of their own, and so do not wait.
pub(crate) struct Memo<K, V>([OwnLine<Mutex<FxHashMap<K, V>>>; 16]);

/// Keeps two threads' locks out of one cache line.
#[repr(align(128))]
struct OwnLine<T>(T);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(std::array::from_fn(|_| OwnLine(Mutex::default())))
    }
}

impl<K: Hash + Eq, V: Clone> Memo<K, V> {
    pub(crate) fn get_or_make(&self, key: K, make: impl FnOnce() -> V) -> V {
        static THREADS: AtomicUsize = AtomicUsize::new(0);
        thread_local!(static THREAD: usize = THREADS.fetch_add(1, Ordering::Relaxed));
        let table = &self.0[THREAD.with(|&it| it) % self.0.len()].0;
        let table = || table.lock().unwrap_or_else(PoisonError::into_inner);
        let found = table().get(&key).cloned();
        found.unwrap_or_else(|| {
            let made = make();
            table().insert(key, made.clone());
            made
        })
    }
}

impl Module {
    /// The `T` that `read` makes of the attributes of `op`, remembered for all ops that have those.
    pub(crate) fn by_attributes<T: Any + Copy + Send + Sync>(
        &self,
        op: Op,
        read: impl FnOnce() -> T,
    ) -> T {
        let key = [self.properties(op), self.attributes(op)];
        self.cache::<Memo<[Attr; 2], T>>().get_or_make(key, read)
    }

    /// The module's one `T`, made on first use. Edits do not reset it.
    pub(crate) fn cache<T: Any + Default + Send + Sync>(&self) -> &T {
        let mut list = &self.caches;
        loop {
            let (entry, rest) = list.0.get_or_init(|| (Box::new(T::default()), Box::default()));
            match entry.downcast_ref() {
                Some(cache) => return cache,
                None => list = rest,
            }
        }
    }
}
