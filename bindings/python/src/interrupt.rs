//! Long work that lets other Python threads run, and stops at Ctrl-C.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::prelude::*;

/// How long Ctrl-C may go unheard.
const SLICE: Duration = Duration::from_millis(50);

/// Takes short steps until one says that there are no more.
pub fn repeat(py: Python<'_>, mut step: impl FnMut() -> PyResult<bool> + Send) -> PyResult<()> {
    let mut work_a_slice = || -> PyResult<bool> {
        let started = Instant::now();
        while step()? {
            if started.elapsed() > SLICE {
                return Ok(true);
            }
        }
        Ok(false)
    };
    while py.detach(&mut work_a_slice)? {
        py.check_signals()?;
    }
    Ok(())
}

/// Runs a job that stops by itself once its flag is set.
pub fn stoppable<T: Send>(py: Python<'_>, job: impl FnOnce(&AtomicBool) -> T + Send) -> PyResult<T> {
    let stop = AtomicBool::new(false);
    thread::scope(|scope| {
        let worker = thread::Builder::new().spawn_scoped(scope, || job(&stop))?;
        let waited = repeat(py, || {
            thread::sleep(Duration::from_millis(1));
            Ok(!worker.is_finished())
        });
        stop.store(true, Ordering::Relaxed);
        let outcome = py.detach(|| worker.join()).unwrap_or_else(|panic| resume_unwind(panic));
        waited.map(|()| outcome)
    })
}
