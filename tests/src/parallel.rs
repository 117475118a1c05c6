//! Spreads independent jobs over the machine's cores.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::{iter, panic, thread};

/// As much as a main thread has. The engine recurses, and unoptimised frames are large.
const STACK_BYTES: usize = 8 << 20;

/// The result of each job, in order.
pub fn map<Job: Sync, Done: Send>(jobs: &[Job], run: impl Fn(&Job) -> Done + Sync) -> Vec<Done> {
    let next = AtomicUsize::new(0);
    let work = || {
        let claimed = iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        Vec::from_iter(claimed.map_while(|at| Some((at, run(jobs.get(at)?)))))
    };
    let mut done: Vec<_> = thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).expect("a thread");
        let workers = Vec::from_iter((0..thread::available_parallelism().map_or(1, usize::from)).map(spawn));
        workers.into_iter().flat_map(|worker| worker.join().unwrap_or_else(|why| panic::resume_unwind(why))).collect()
    });
    done.sort_by_key(|(at, _)| *at);
    done.into_iter().map(|(_, result)| result).collect()
}
