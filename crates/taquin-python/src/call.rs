//! Work that Python waits for.
//!
//! The work runs on a pool's thread, and never touches Python. The calling thread lets go of the interpreter's
//! lock, and wakes only to check for Ctrl-C, to show progress, and to run the Python code that the work asks
//! for. So that code sees the caller's own thread-local state, such as `torch.no_grad()`.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use taquin::{Cancel, Control, Error, Progress, Stop, parallel};

use crate::callback::{call_back, park_if_ended};
use crate::errors::{Notice, raised, warn_function};
use crate::keywords::Keywords;
use crate::process;
use crate::progress::News;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);
/// A warning is blamed on the code that called the package.
const WARNING_LEVEL: i32 = 2;

/// The keywords that any call takes.
#[derive(Default)]
pub(crate) struct Limits {
    control: Control,
    threads: usize,
    progress: Option<Py<PyAny>>,
}

impl Limits {
    /// They are the last to be read, so any other keyword is refused.
    pub(crate) fn read(keywords: Keywords<'_>) -> PyResult<Self> {
        let nodes = keywords.amount("node_limit", "nodes")?.map(|nodes| nodes as u64);
        let control = nodes.into_iter().fold(Control::new(), Control::with_node_limit);
        let control =
            keywords.seconds("time_limit")?.into_iter().fold(control, Control::with_time_limit);
        let control =
            keywords.bytes("memory_limit")?.into_iter().fold(control, Control::with_memory_limit);
        let control =
            keywords.seconds("deadline")?.into_iter().fold(control, Control::with_deadline);
        let threads = keywords.count("threads")?.unwrap_or(0);
        let progress = keywords.take("progress", "a function")?;
        keywords.finish()?;
        Ok(Self { control, threads, progress })
    }
}

enum Message {
    Run(Box<dyn FnOnce(Python<'_>) -> PyResult<()> + Send>),
    Done,
}

/// What the work has of its call.
pub(crate) struct Call {
    pub(crate) control: Control,
    /// It has no deadline, for work that must be done before there can be any outcome.
    pub(crate) abort: Control,
    pub(crate) threads: usize,
    messages: Sender<Message>,
}

impl Call {
    /// Runs `code` on the calling thread. If it raises, the work is cancelled, and the call raises the same.
    pub(crate) fn in_python<T: Send + 'static>(
        &self,
        code: impl FnOnce(Python<'_>) -> PyResult<T> + Send + 'static,
    ) -> Result<T, Error> {
        let (reply, answer) = mpsc::sync_channel(1);
        let run = move |py: Python<'_>| code(py).map(|value| drop(reply.send(value)));
        // A message that is dropped, sent or not, ends the wait.
        drop(self.messages.send(Message::Run(Box::new(run))));
        answer.recv().map_err(|_| Error::Stopped(Stop::Cancelled))
    }
}

/// The caller must hear of the end even after a panic.
impl Drop for Call {
    fn drop(&mut self) {
        drop(self.messages.send(Message::Done));
    }
}

/// Does `work`, while other Python threads run.
pub(crate) fn run<T: Send>(
    py: Python<'_>,
    limits: Limits,
    work: impl FnOnce(&Call) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let mut result = None;
    run_boxed(py, limits, Box::new(|call| result = Some(work(call))))?;
    result.expect("the work has ended").map_err(raised)
}

fn run_boxed(
    py: Python<'_>,
    limits: Limits,
    work: Box<dyn FnOnce(&Call) + Send + '_>,
) -> PyResult<()> {
    let Limits { control, threads, progress } = limits;
    let (messages, inbox) = mpsc::channel();
    let progress = progress.map(|function| (function, Arc::default()));
    let caller = Caller { inbox, cancel: Cancel::new(), progress, last_shown: Instant::now() };
    let listener =
        listener(messages.clone(), caller.progress.as_ref().map(|(_, news)| news.clone()));
    let control = control.with_abort(&caller.cancel).with_progress(listener);
    let call =
        Call { control, abort: Control::new().with_abort(&caller.cancel), threads, messages };
    process::with_pool(py, threads, |pool| {
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| work(&call));
            // Finalisers run Python code too.
            park_if_ended(|| caller.serve(py))
        })
    })?
}

fn listener(
    messages: Sender<Message>,
    news: Option<Arc<Mutex<News>>>,
) -> impl Fn(Progress<'_>) + Send + Sync + 'static {
    move |progress| match (progress, &news) {
        (Progress::Notice(notice), _) => {
            let text = notice.to_owned();
            let warn = move |py: Python<'_>| {
                call_back(warn_function(py)?, (text, py.get_type::<Notice>(), WARNING_LEVEL))
                    .map(drop)
            };
            drop(messages.send(Message::Run(Box::new(warn))));
        }
        (_, Some(news)) => parallel::lock(news).add(progress),
        _ => {}
    }
}

/// The calling thread's side.
struct Caller {
    inbox: Receiver<Message>,
    cancel: Cancel,
    progress: Option<(Py<PyAny>, Arc<Mutex<News>>)>,
    last_shown: Instant,
}

impl Caller {
    /// Returns when the work has ended, with the first exception. After that one, it runs no more Python.
    fn serve(mut self, py: Python<'_>) -> PyResult<()> {
        let mut result = Ok(());
        loop {
            let inbox = &mut self.inbox;
            match py.detach(move || inbox.recv_timeout(SIGNAL_INTERVAL)).ok() {
                Some(Message::Done) => return result.and_then(|()| self.show_progress(py, true)),
                Some(Message::Run(code)) => result = result.and_then(|()| code(py)),
                None => {}
            }
            result = result.and_then(|()| py.check_signals());
            if self.last_shown.elapsed() >= PROGRESS_INTERVAL {
                result = result.and_then(|()| self.show_progress(py, false));
            }
            if result.is_err() {
                self.cancel.cancel();
            }
        }
    }

    fn show_progress(&mut self, py: Python<'_>, is_finished: bool) -> PyResult<()> {
        if let Some((function, news)) = &self.progress {
            let latest = parallel::lock(news).latest();
            call_back(function.bind(py), (latest, is_finished))?;
        }
        self.last_shown = Instant::now();
        Ok(())
    }
}
