//! Running long work so that other Python threads can run and Ctrl-C can stop it.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::prelude::*;

/// How long the work runs between two checks for Ctrl-C.
const SIGNAL_CHECK_INTERVAL: Duration = Duration::from_millis(50);

/// How often [`run_on_worker_thread`] checks whether its thread has finished.
const WORKER_POLL_INTERVAL: Duration = Duration::from_millis(1);

/// Whether a piece of work has more steps to take.
#[derive(PartialEq, Eq)]
pub enum WorkState {
    Unfinished,
    Finished,
}

/// Calls `step` again and again with the GIL released, until it reports that the work is finished. Ctrl-C raises
/// `KeyboardInterrupt` between two steps, so each step should be short.
pub fn repeat_until_finished(py: Python<'_>, mut step: impl FnMut() -> PyResult<WorkState> + Send) -> PyResult<()> {
    let mut work_for_one_interval = || -> PyResult<WorkState> {
        let started = Instant::now();
        while step()? == WorkState::Unfinished {
            if started.elapsed() > SIGNAL_CHECK_INTERVAL {
                return Ok(WorkState::Unfinished);
            }
        }
        Ok(WorkState::Finished)
    };
    while py.detach(&mut work_for_one_interval)? == WorkState::Unfinished {
        py.check_signals()?;
    }
    Ok(())
}

/// Calls `process` for each item with the GIL released. Ctrl-C raises `KeyboardInterrupt` between two items.
pub fn for_each<T>(
    py: Python<'_>,
    mut items: impl Iterator<Item = T> + Send,
    mut process: impl FnMut(T) -> PyResult<()> + Send,
) -> PyResult<()> {
    repeat_until_finished(py, || {
        let Some(item) = items.next() else { return Ok(WorkState::Finished) };
        process(item)?;
        Ok(WorkState::Unfinished)
    })
}

/// Runs `job` on a new thread and waits for its result. Ctrl-C sets the flag that the job is given, waits for the job
/// to stop, and raises `KeyboardInterrupt`.
pub fn run_on_worker_thread<T: Send>(py: Python<'_>, job: impl FnOnce(&AtomicBool) -> T + Send) -> PyResult<T> {
    let stop = AtomicBool::new(false);
    thread::scope(|scope| {
        let worker = thread::Builder::new().spawn_scoped(scope, || job(&stop))?;
        let wait_result = repeat_until_finished(py, || {
            thread::sleep(WORKER_POLL_INTERVAL);
            Ok(if worker.is_finished() { WorkState::Finished } else { WorkState::Unfinished })
        });
        stop.store(true, Ordering::Relaxed);
        let job_result = py.detach(|| worker.join()).unwrap_or_else(|panic| resume_unwind(panic));
        wait_result?;
        Ok(job_result)
    })
}
