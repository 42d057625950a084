//! Ctrl-C, and the signals by which `timeout`, job schedulers and a closing terminal end a program.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use signal_hook::consts::signal::*;
use signal_hook::{flag, low_level};

#[cfg(unix)]
const SIGNALS: &[c_int] = &[SIGINT, SIGTERM, SIGHUP];
#[cfg(not(unix))]
const SIGNALS: &[c_int] = &[SIGINT, SIGTERM];

/// `timeout` sends its signal twice at once: to the program, and to its group. That counts as one.
const ECHO: Duration = Duration::from_millis(200);

/// The signal that was caught, or 0.
static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Ends the program by the signal that it caught, if any. Only that tells a shell to stop its loop too.
pub(crate) fn end_if_signalled() {
    let signal = CAUGHT.load(SeqCst) as c_int;
    if signal != 0 {
        let _ = low_level::emulate_default_handler(signal);
    }
}

/// Makes the first signal set `cancelled`, and a later one end the program. Where either cannot be
/// arranged, the signal does what it did before.
pub(crate) fn catch(cancelled: &Arc<AtomicBool>) {
    let is_impatient = Arc::new(AtomicBool::new(false));
    for &signal in SIGNALS.iter().filter(|&&signal| !is_ignored(signal)) {
        let _ = flag::register_usize(signal, CAUGHT.clone(), signal as usize)
            .and_then(|_| flag::register(signal, cancelled.clone()))
            .and_then(|_| flag::register_conditional_default(signal, is_impatient.clone()));
    }
    let cancelled = cancelled.clone();
    let _ = thread::Builder::new().spawn(move || {
        while !cancelled.load(SeqCst) {
            thread::sleep(ECHO);
        }
        thread::sleep(ECHO);
        is_impatient.store(true, SeqCst);
    });
}

/// Whether the parent asked that `signal` be ignored, as `nohup` does.
#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`. With no new action, the call only writes that one.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0
            && current.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_: c_int) -> bool {
    false
}
