//! Only the owner can read the saved games, or reach them through `blackjack web`.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use crate::server::{Server, location};
use crate::support::{PROGRAM, User, VERSION_1_DATABASE, run_command};

fn mode(path: &Path) -> u32 {
    fs::metadata(path).unwrap().permissions().mode() & 0o7777
}

/// Plays one move with `folder` as the data folder, under a umask that lets everyone read new files.
fn play_in(folder: &Path) {
    let mut command = Command::new("sh");
    command.args(["-c", "umask 022; exec \"$0\" solitaire", PROGRAM]).env("BLACKJACK_DATA_DIR", folder);
    run_command(command, "1 quit").ok();
}

#[test]
fn a_new_data_folder_is_private() {
    let user = User::new();
    let folder = user.folder().join("new");
    play_in(&folder);
    assert_eq!([mode(&folder), mode(&folder.join("games.db"))], [0o700, 0o600]);
}

#[test]
fn an_existing_data_folder_is_made_private_unless_it_has_another_use() {
    for (other_file, mode_before, mode_after) in
        [("games.json", 0o755, 0o700), ("essay.txt", 0o755, 0o755), ("games.json", 0o1777, 0o1777)]
    {
        let user = User::with_database(VERSION_1_DATABASE);
        fs::write(user.folder().join(other_file), "").unwrap();
        fs::set_permissions(user.folder(), Permissions::from_mode(mode_before)).unwrap();
        fs::set_permissions(user.database(), Permissions::from_mode(0o644)).unwrap();
        user.history();
        assert_eq!([mode(user.folder()), mode(&user.database())], [mode_after, 0o600], "{other_file}");
    }
}

#[test]
fn the_link_leads_to_any_address_of_the_site_and_stays_the_same_after_a_restart() {
    let user = User::new();
    let server = Server::start(&user);
    for (rest, target) in [("", "/"), ("history?skip=1", "/history?skip=1"), ("?deal=5", "/?deal=5"), ("//x", "/x")] {
        assert_eq!(location(&server.send(&format!("GET {}{rest}", server.link_path), "")), target);
    }
    assert_eq!(mode(&user.folder().join("web-key")), 0o600);
    assert_eq!(Server::start(&user).link_path, server.link_path);
    assert_ne!(Server::start(&User::new()).link_path, server.link_path);
}

/// These tests need a second account, so they run only as root.
#[cfg(target_os = "linux")]
mod with_two_accounts {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;

    use super::*;
    use crate::restricted::{NOBODY, RestrictedUser};
    use crate::support::wait_until;

    fn is_root() -> bool {
        rustix::process::geteuid().is_root()
    }

    /// Sends a request as the user "nobody". With `wait`, it returns the reply, and otherwise it hangs up at once.
    fn send_as_nobody(server: &Server, request: &str, body: &str, wait: bool) -> String {
        let script = format!(
            "exec 3<>/dev/tcp/{}; printf %s \"$0\" >&3; {}",
            server.host.replace(':', "/"),
            if wait { "cat <&3" } else { "" }
        );
        let message = Server::message(request, &format!("Host: {}", server.host), body);
        let output = Command::new("bash").args(["-c", &script, &message]).uid(NOBODY).gid(NOBODY).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    }

    #[test]
    fn another_account_is_refused_even_with_the_key() {
        if !is_root() {
            return;
        }
        let user = User::with_five_games();
        let server = Server::start(&user);
        for request in ["GET /history", "GET /export", "POST /delete", &format!("GET {}", server.link_path)] {
            let reply = send_as_nobody(&server, request, "", true);
            assert!(reply.starts_with("HTTP/1.1 403"), "{request}: {reply}");
            assert!(reply.contains("another account"), "{request}: {reply}");
        }
        // The system lists a closed socket as root's, and here root is the owner.
        send_as_nobody(&server, "POST /delete", "", false);
        let owners_page = server.send_with_headers("GET /history", &format!("Host: {}", server.host), "");
        assert!(owners_page.starts_with("HTTP/1.1 200"), "{owners_page}");
        assert!(!owners_page.contains("set-cookie"));
        assert_eq!(user.history().len(), 5);
    }

    /// Root stands in here for every visitor whom the system does not name, as on macOS and Windows.
    #[test]
    fn an_unknown_visitor_needs_the_link_once_and_then_only_its_cookie() {
        if !is_root() {
            return;
        }
        let account = RestrictedUser::with_version_1_database();
        let start = || Server::from_command(account.command("web --port 0 --no-open"));
        let get = |server: &Server, address: &str, cookie: &str| {
            server.send_with_headers(
                &format!("GET {address}"),
                &format!("Host: {}\r\nCookie: {cookie}", server.host),
                "",
            )
        };
        let server = start();
        let wrong_key = "0".repeat(32);
        for (address, cookie) in
            [("/history", ""), (&format!("/key/{wrong_key}/"), ""), ("/", &format!("a={wrong_key}"))]
        {
            assert!(get(&server, address, cookie).starts_with("HTTP/1.1 403"), "{address} {cookie}");
        }
        let reply = get(&server, &server.link_path, "");
        let cookie = reply.lines().find_map(|line| line.strip_prefix("set-cookie: ")).unwrap();
        assert!(cookie.contains("Max-Age"), "a bookmark must work after the browser has been closed");
        drop(server);
        let page = get(&start(), "/history", &format!("other=1; {}", cookie.split(';').next().unwrap()));
        assert!(page.contains(">Delete</a>"), "{page}");
    }

    #[test]
    fn the_key_is_not_on_the_browsers_command_line() {
        let user = User::new();
        let opener = user.folder().join("xdg-open");
        let script =
            format!("printf '#!/bin/sh\\necho \"$@\" > \"$0.args\"' > '{0}'; chmod +x '{0}'", opener.display());
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
        let mut command = user.command(&["web", "--port", "0"]);
        command.env("PATH", user.folder()).stdin(Stdio::null());
        let server = Server::from_command(command);
        let arguments = || fs::read_to_string(opener.with_extension("args")).unwrap_or_default();
        wait_until(|| arguments().ends_with('\n'));
        assert_eq!(arguments(), format!("http://{}/\n", server.host));
    }
}
