//! Running the same job for many functions, on one thread or on rayon's current pool.

use crate::Program;

/// Less work than this, beside that of the largest item, is not worth waking a thread for.
const WORTH_SHARING: usize = 4096;

/// A program, with the knowledge of whether threads may share it.
#[derive(Clone, Copy)]
pub enum Workers<'p> {
    /// Jobs run on the calling thread.
    One(&'p dyn Program),
    /// Jobs run on rayon's current pool, if the `parallel` feature is on.
    Many(&'p (dyn Program + Sync)),
}

impl<'p> Workers<'p> {
    /// The program.
    pub fn program(self) -> &'p dyn Program {
        match self {
            Self::One(program) => program,
            Self::Many(program) => program,
        }
    }

    /// The same program, on the calling thread.
    pub fn alone(self) -> Self {
        Self::One(self.program())
    }

    /// Runs `job` on each item. `size` estimates an item's work, in ops or equations.
    pub fn for_each<T: Send>(
        self,
        items: &mut [T],
        size: impl Fn(&T) -> usize,
        job: impl Fn(&dyn Program, &mut T) + Sync,
    ) {
        let sizes = items.iter().map(&size);
        let (total, largest) =
            sizes.fold((0, 0), |(total, largest), size| (total + size, size.max(largest)));
        match if total - largest < WORTH_SHARING { self.alone() } else { self } {
            #[cfg(feature = "parallel")]
            Self::Many(program) => {
                use rayon::prelude::*;
                // A large item that starts last would keep all other threads waiting.
                let mut queue = Vec::from_iter(items);
                queue.sort_by_cached_key(|item| std::cmp::Reverse(size(item).max(1).ilog2()));
                queue.into_iter().par_bridge().for_each(|item| job(program, item));
            }
            alone => items.iter_mut().for_each(|item| job(alone.program(), item)),
        }
    }

    /// The result of `job` for each item, in order. Jobs on one thread share a scratch value.
    pub fn map<T: Sync, S: Default + Send, R: Send>(
        self,
        items: &[T],
        job: impl Fn(&dyn Program, &mut S, &T) -> R + Sync,
    ) -> Vec<R> {
        #[cfg(feature = "parallel")]
        if let (Self::Many(program), 2..) = (self, items.len()) {
            use rayon::prelude::*;
            let spares = Spares::default();
            let batch = items.len().div_ceil(32 * rayon::current_num_threads());
            let run = |lease: &mut Lease<'_, S>, item| job(program, &mut lease.0, item);
            return items
                .par_iter()
                .with_max_len(batch)
                .map_init(|| Lease::new(&spares), run)
                .collect();
        }
        let mut scratch = S::default();
        items.iter().map(|item| job(self.program(), &mut scratch, item)).collect()
    }
}

#[cfg(feature = "parallel")]
type Spares<S> = std::sync::Mutex<Vec<S>>;

/// A scratch value can be large, so each batch of jobs hands its own on to a later one.
#[cfg(feature = "parallel")]
struct Lease<'a, S: Default>(S, &'a Spares<S>);

#[cfg(feature = "parallel")]
impl<'a, S: Default> Lease<'a, S> {
    fn new(spares: &'a Spares<S>) -> Self {
        Self(spares.lock().ok().and_then(|mut all| all.pop()).unwrap_or_default(), spares)
    }
}

#[cfg(feature = "parallel")]
impl<S: Default> Drop for Lease<'_, S> {
    fn drop(&mut self) {
        if let Ok(mut all) = self.1.lock() {
            all.push(std::mem::take(&mut self.0));
        }
    }
}
