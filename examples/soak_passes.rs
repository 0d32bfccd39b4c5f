//! Checks the built-in passes against the interpreter on many random programs.
//!
//! `cargo run --release --example soak_passes -- 0 20000` takes the seeds from 0 up to 20,000. Each
//! program goes through every pass alone, and through one random sequence of them. Names of passes
//! after the seeds keep it to those.

use std::error::Error;

use regionflow::ir::Module;
use regionflow::testkit::{RandomPrograms, check_rewrite};
use regionflow::transforms::{Passes, Pipeline, Settings};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [first, end, chosen @ ..] = &arguments[..] else {
        return Err("usage: soak_passes FIRST_SEED END_SEED [PASS...]".into());
    };
    let (first, end): (u64, u64) = (first.parse()?, end.parse()?);
    let passes = Passes::builtin();
    let spelled = |name: &str| match name {
        "arith-int-range-narrowing" => format!("{name}{{int-bitwidths-supported=3,8,16,32}}"),
        _ => name.to_owned(),
    };
    let names: Vec<String> = match chosen {
        [] => passes.iter().map(|pass| spelled(pass.name())).collect(),
        _ => chosen.iter().map(|name| spelled(name)).collect(),
    };
    Pipeline::parse(&passes, &format!("builtin.module({})", names.join(",")))?;
    let check = |module: &Module, text: &str| {
        let pipeline =
            Pipeline::parse(&passes, &format!("builtin.module({text})")).expect("a pipeline");
        let rewrite = |module: &mut Module| {
            _ = pipeline.run(module, &Settings::default()).expect("no pass fails")
        };
        check_rewrite(module, rewrite).map_err(|message| format!("{text}: {message}"))
    };

    let (mut checked, mut changes) = (0, vec![0; names.len()]);
    for seed in first..end {
        let mut random = fastrand::Rng::with_seed(seed);
        let pick = |_| match &names[random.usize(..names.len())] {
            name if random.u8(..4) == 0 => format!("func.func({name})"),
            name => name.clone(),
        };
        let sequence = (0..2 + seed % 5).map(pick).collect::<Vec<_>>().join(",");
        let summary = RandomPrograms::new(seed..seed + 1).check(|module| {
            for (name, count) in names.iter().zip(&mut changes) {
                *count += u64::from(check(module, name)?);
            }
            check(module, &sequence).map(|_| ())
        })?;
        checked += summary.checked;
    }
    println!("{checked} programs kept their behaviour");
    names.iter().zip(changes).for_each(|(name, count)| println!("{count:8} changed by {name}"));
    Ok(())
}
