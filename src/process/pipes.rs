//! Reading and writing another program's pipes on background threads.
//!
//! Only those threads can block, so the caller can keep to a timeout even if the program never reads or never writes.

use std::io::{self, Read, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

/// The most output that is read from a program in one call.
pub(crate) const MAX_CHUNK_BYTES: usize = 16 * 1024;

/// Starts a thread that writes to `pipe` whatever is sent to the returned channel. Dropping the sender closes the pipe.
pub(crate) fn spawn_writer(mut pipe: impl Write + Send + 'static) -> io::Result<Sender<Vec<u8>>> {
    let (sender, receiver) = mpsc::channel::<Vec<u8>>();
    thread::Builder::new().spawn(move || {
        for bytes in receiver {
            if pipe.write_all(&bytes).is_err() {
                break;
            }
        }
    })?;
    Ok(sender)
}

/// Starts a thread that reads `pipe`, and sends each chunk of bytes to the returned channel as soon as it arrives.
/// The channel disconnects at the end of the pipe.
pub(crate) fn spawn_reader(mut pipe: impl Read + Send + 'static) -> io::Result<Receiver<Vec<u8>>> {
    // The channel holds only one chunk, so a program that prints without end cannot fill the memory.
    let (sender, receiver) = mpsc::sync_channel(1);
    thread::Builder::new().spawn(move || {
        let mut buffer = [0; MAX_CHUNK_BYTES];
        while let Ok(length @ 1..) = pipe.read(&mut buffer) {
            if sender.send(buffer[..length].to_vec()).is_err() {
                break;
            }
        }
    })?;
    Ok(receiver)
}
