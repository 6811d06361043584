//! Confinement on macOS, by the system's `sandbox-exec`.

use std::ffi::{OsStr, OsString};
use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use super::Rights;

const SANDBOX_EXEC: &str = "/usr/bin/sandbox-exec";

/// All that is not allowed here is denied, the network included. The paths are passed as parameters, so that no
/// character in them needs quoting.
const PROFILE: &str = r#"(version 1)
(deny default)
(allow process-exec process-fork sysctl-read file-read-metadata)
(allow signal (target same-sandbox))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow file-read* (literal "/") (literal "/dev/random") (literal "/dev/urandom") (subpath "/private/var/db/timezone"))
(allow file-read* file-write-data (literal "/dev/null") (literal "/dev/zero") (subpath "/dev/fd"))
(allow file-read* file-write* file-map-executable (subpath (param "WRITABLE")))
"#;

pub(super) fn check_support() -> io::Result<()> {
    if Path::new(SANDBOX_EXEC).exists() { Ok(()) } else { Err(io::Error::other("sandbox-exec is missing")) }
}

/// Replaces this process by `program` in a sandbox.
pub(super) fn execute(rights: &Rights, program: &OsStr, arguments: &[OsString]) -> io::Error {
    let mut command = Command::new(SANDBOX_EXEC);
    let mut define = |name: &str, path: &Path| {
        command.arg("-D").arg(OsString::from_iter([OsStr::new(name), OsStr::new("="), path.as_os_str()]));
    };
    define("WRITABLE", &rights.writable);
    let mut profile = PROFILE.to_owned();
    for (index, path) in rights.readable.iter().enumerate() {
        define(&format!("READABLE_{index}"), path);
        profile += &format!("(allow file-read* file-map-executable (subpath (param \"READABLE_{index}\")))\n");
    }
    command.args(["-p", &profile]).arg(program).args(arguments).exec()
}
