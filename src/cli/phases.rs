//! The time that each phase of a command takes, and progress on a terminal.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::{Failure, output};

/// A run shorter than this shows no progress.
const QUIET: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);

pub struct Phases {
    times: Mutex<Vec<(String, Duration)>>,
    line: Arc<Mutex<ProgressLine>>,
    /// The ticker ends when its sender is dropped.
    ticker: Option<(Sender<()>, JoinHandle<()>)>,
}

#[derive(Default)]
struct ProgressLine {
    phase: Option<String>,
    is_shown: bool,
}

impl ProgressLine {
    fn erase(&mut self) {
        if std::mem::take(&mut self.is_shown) {
            anstream::eprint!("\r{:40}\r", "");
        }
    }
}

impl Phases {
    /// With `may_show_progress`, a long run shows its phase if standard error is a terminal.
    pub fn new(may_show_progress: bool) -> Self {
        let line = Arc::new(Mutex::new(ProgressLine::default()));
        let ticker = (may_show_progress && io::stderr().is_terminal()).then(|| {
            let (stop, stopped) = mpsc::channel();
            let (line, start) = (line.clone(), Instant::now());
            let tick = move || {
                let mut wait = QUIET;
                while stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                    wait = TICK;
                    let mut line = line.lock().expect("drawing does not panic");
                    if let Some(phase) = &line.phase {
                        anstream::eprint!(
                            "\r{:6.1} s  {phase:30.30}",
                            start.elapsed().as_secs_f32()
                        );
                        line.is_shown = true;
                    }
                }
            };
            (stop, std::thread::spawn(tick))
        });
        Self { times: Mutex::default(), line, ticker }
    }

    /// Runs `work` as the phase `name`.
    pub fn run<T>(&self, name: &str, work: impl FnOnce() -> T) -> T {
        self.show(Some(name));
        let outcome = self.run_silently(name, work);
        self.show(None);
        outcome
    }

    /// Writes the output as the last phase, with no progress where the two would get mixed up.
    pub fn print(
        &self,
        path: Option<&Path>,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let print = || output::write_to(path, write);
        match output::file_named(path) {
            Some(_) => self.run("print", print),
            None => self.run_silently("print", print),
        }
    }

    fn run_silently<T>(&self, name: &str, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let outcome = work();
        let mut times = self.times.lock().expect("timing does not panic");
        match times.iter_mut().find(|(phase, _)| phase == name) {
            Some((_, time)) => *time += start.elapsed(),
            None => times.push((name.into(), start.elapsed())),
        }
        outcome
    }

    /// Each phase so far, with its time.
    pub fn times(&self) -> Vec<(String, Duration)> {
        self.times.lock().expect("timing does not panic").clone()
    }

    fn show(&self, phase: Option<&str>) {
        let mut line = self.line.lock().expect("drawing does not panic");
        line.erase();
        line.phase = phase.map(Into::into);
    }
}

impl Drop for Phases {
    fn drop(&mut self) {
        if let Some((stop, ticker)) = self.ticker.take() {
            drop(stop);
            let _ = ticker.join();
        }
    }
}
