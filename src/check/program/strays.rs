//! Ending the processes that programs leave behind, even outside their process groups. Only Linux allows that.

#[cfg(target_os = "linux")]
use rustix::process::{self, Pid, Signal, WaitOptions};

/// While this lives, orphans become this process's children. Dropping it ends them.
pub struct Strays {
    /// Children that came with this process, such as a shell's `>(tee log)`.
    #[cfg(target_os = "linux")]
    spared: Vec<Pid>,
}

impl Strays {
    pub fn adopt() -> Self {
        // If this fails, only the programs' own groups are ended.
        #[cfg(target_os = "linux")]
        let _ = process::set_child_subreaper(Some(process::getpid()));
        Self {
            #[cfg(target_os = "linux")]
            spared: own_children(),
        }
    }
}

#[cfg(target_os = "linux")]
impl Drop for Strays {
    fn drop(&mut self) {
        // Ending a stray makes its own children ours. One that forks without end must not keep us here.
        const MOST_GENERATIONS: usize = 16;
        for _ in 0..MOST_GENERATIONS {
            for stray in own_children().into_iter().filter(|child| !self.spared.contains(child)) {
                let _ = process::kill_process(stray, Signal::KILL)
                    .and_then(|()| process::waitpid(Some(stray), WaitOptions::empty()));
            }
        }
    }
}

#[cfg(target_os = "linux")]
fn own_children() -> Vec<Pid> {
    use super::activity::linux::{children, threads};
    let all = threads(std::process::id()).flat_map(|thread| children(&thread).unwrap_or_default());
    all.filter_map(|child| Pid::from_raw(child.try_into().ok()?)).collect()
}
