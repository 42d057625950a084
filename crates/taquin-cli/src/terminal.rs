//! Standard output for results; standard error for messages and progress.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};
use serde::Serialize;
use taquin::{Cancel, Control, Progress};

use crate::exit::Failure;
use crate::signals;

/// A search that ends sooner than this shows no progress.
const QUIET: Duration = Duration::from_millis(200);

#[derive(Clone)]
pub(crate) struct Terminal {
    json: bool,
    /// It draws only on a terminal.
    bar: ProgressBar,
    cancelled: Arc<AtomicBool>,
    is_closed: Arc<AtomicBool>,
}

impl Terminal {
    pub(crate) fn new(json: bool) -> Self {
        let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::stderr());
        bar.set_style(ProgressStyle::with_template("{wide_msg}").expect("the template is valid"));
        Self { json, bar, cancelled: Arc::default(), is_closed: Arc::default() }
    }

    pub(crate) fn is_json(&self) -> bool {
        self.json
    }

    /// Prints a result in the form that was asked for. A failure also ends any search under way.
    ///
    /// A closed pipe is no failure: the command still owes its files and its exit status.
    pub(crate) fn print<J: Serialize, T: Display>(
        &self,
        json: impl FnOnce() -> J,
        plain: impl FnOnce() -> T,
    ) -> Result<(), Failure> {
        // A solution may have millions of moves, so the text is never held whole.
        let write = || {
            let mut out = BufWriter::new(io::stdout().lock());
            match self.json {
                true => serde_json::to_writer(&mut out, &json())?,
                false => write!(out, "{}", plain())?,
            }
            writeln!(out).and_then(|()| out.flush())
        };
        self.clear();
        match self.bar.suspend(write) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                self.is_closed.store(true, Relaxed)
            }
            Err(error) => {
                self.cancel();
                return Err(Failure::new(error));
            }
            Ok(()) => {}
        }
        Ok(())
    }

    /// Whether nobody reads the results any more. Work that gives nothing else should then end.
    pub(crate) fn is_closed(&self) -> bool {
        self.is_closed.load(Relaxed)
    }

    /// Ends the searches under way.
    pub(crate) fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Prints a line that only people need.
    pub(crate) fn heading(&self, text: &str) -> Result<(), Failure> {
        if self.json { Ok(()) } else { self.print(|| (), || text) }
    }

    pub(crate) fn tell(&self, message: &str) {
        // With standard error closed there is nobody to tell.
        let _ = self.bar.suspend(|| writeln!(io::stderr(), "{message}"));
    }

    pub(crate) fn clear(&self) {
        if !self.bar.message().is_empty() {
            self.bar.set_message("");
            self.bar.force_draw();
        }
    }

    /// From now on the first Ctrl-C or the like ends the searches, which then print what they have.
    pub(crate) fn catch_signals(&self) {
        signals::catch(&self.cancelled);
    }

    /// No limits, and progress shown here.
    pub(crate) fn control(&self) -> Control {
        let terminal = self.clone();
        let control = Control::new().with_cancel(&Cancel::from(self.cancelled.clone()));
        control.with_progress(move |progress| terminal.show(progress))
    }

    pub(crate) fn show(&self, progress: Progress<'_>) {
        match progress {
            Progress::Search { bound, generated, elapsed, .. } if elapsed >= QUIET => {
                let (nodes, seconds) = (HumanCount(generated), elapsed.as_secs_f64());
                self.bar.set_message(format!("bound {bound}, {nodes} nodes, {seconds:.1} s"));
            }
            Progress::Table { name, done, total, .. } if done < total => {
                let percent = 100.0 * done as f64 / total as f64;
                self.bar.set_message(format!("{percent:3.0}% of {name}"));
            }
            Progress::Table { .. } => self.clear(),
            Progress::Solution { cost, lower_bound, .. } => {
                self.tell(&format!("found a solution that costs {cost}; at least {lower_bound}"));
            }
            Progress::Notice(notice) => self.tell(&format!("note: {notice}")),
            _ => {}
        }
    }
}
