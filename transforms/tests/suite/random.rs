//! Every pass, and random sequences of passes, against the interpreter.

use regionflow_testkit::{RandomPrograms, check_rewrite};

use crate::{all_flags, run};

#[test]
fn each_pass_keeps_behaviour() {
    let mut changes: Vec<(String, u64)> = all_flags().into_iter().map(|flag| (flag, 0)).collect();
    let summary = RandomPrograms::new(0..100).check(|module| {
        changes.iter_mut().try_for_each(|(flag, count)| {
            let changed = check_rewrite(module, |module| run(module, flag));
            *count += u64::from(changed.map_err(|message| format!("{flag}: {message}"))?);
            Ok(())
        })
    });
    summary.unwrap();
    assert!(changes.iter().all(|(_, count)| *count > 0), "{changes:?}");
}

#[test]
fn sequences_of_passes_keep_behaviour() {
    let flags = all_flags();
    // Each program has a sequence of its own, which stays the same while a failure is shrunk.
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let sequence: Vec<_> =
            (0..random.usize(2..7)).map(|_| flags[random.usize(..flags.len())].as_str()).collect();
        let sequence = sequence.join(" ");
        let verdict =
            RandomPrograms::new(seed..seed + 1).check_rewrite(|module| run(module, &sequence));
        verdict.unwrap_or_else(|failure| panic!("{sequence}: {failure}"));
    }
}
