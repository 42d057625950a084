//! A cache among threads and processes: waits, interruptions, damage and names that clash.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use taquin_core::{Cancel, Control, Cost, Predecessors, Progress, Ranked, StateSpace};
use taquin_tables::store::{Contents, Pages, Spec};
use taquin_tables::{Cache, DistanceTable, Distribution, TableError};
use tempfile::tempdir;

const BYTES: u64 = 1 << 20;

fn spec() -> Spec {
    Spec { name: "zeros".into(), bytes: Some(BYTES) }
}

fn zeros() -> Result<Contents, TableError> {
    Ok(Contents { pages: Pages::zeroed(BYTES)?, distribution: Distribution::default() })
}

fn never() -> Result<Contents, TableError> {
    panic!("the table was built")
}

/// Puts the table in `folder`, and returns its path.
fn fill(folder: &Path) -> PathBuf {
    let cache = Cache::in_folder(folder);
    cache.get(&spec(), &Control::new(), zeros).unwrap();
    cache.files().unwrap()[0].path().into()
}

/// Holds the lock of a table that is not in `folder`, as a hung process would.
fn hold_lock(folder: &Path) -> File {
    let path = fill(folder);
    fs::remove_file(&path).unwrap();
    let lock = File::create(path.with_extension("lock")).unwrap();
    lock.lock().unwrap();
    lock
}

fn listening() -> (Control, Receiver<String>) {
    let (sender, notices) = mpsc::channel();
    let control = Control::new().with_progress(move |progress| {
        if let Progress::Notice(notice) = progress {
            sender.send(notice.to_owned()).unwrap();
        }
    });
    (control, notices)
}

fn cancelled() -> Control {
    let cancel = Cancel::new();
    cancel.cancel();
    Control::new().with_cancel(&cancel)
}

fn soon() -> Control {
    Control::new().with_deadline(Duration::from_millis(20))
}

fn hurried() -> Control {
    Control::new().with_time_limit(Duration::from_millis(1))
}

/// Runs `meanwhile` while another thread is in the middle of building the table.
fn during_build(cache: &Cache, meanwhile: impl FnOnce()) {
    let (started, has_started) = mpsc::channel();
    let (finish, may_finish) = mpsc::channel::<()>();
    let build = move || {
        started.send(()).unwrap();
        may_finish.recv().unwrap_err();
        zeros()
    };
    thread::scope(|scope| {
        scope.spawn(|| cache.get(&spec(), &Control::new(), build).unwrap());
        has_started.recv().unwrap();
        meanwhile();
        drop(finish);
    });
}

#[test]
fn a_wait_for_a_build_can_be_interrupted() {
    let folder = tempdir().unwrap();
    let cache = Cache::in_folder(folder.path());
    during_build(&cache, || {
        // A second cache on the folder waits as another process does.
        for cache in [cache.clone(), Cache::in_folder(folder.path())] {
            let get = |cache: &Cache, control| cache.get(&spec(), &control, never).unwrap_err();
            assert!(matches!(get(&cache, cancelled()), TableError::Cancelled));
            assert!(matches!(get(&cache, soon()), TableError::Deadline));
            assert!(matches!(get(&cache.without_building(), hurried()), TableError::Missing));
        }
    });
}

#[test]
fn a_builder_that_is_at_work_is_waited_for() {
    let folder = tempdir().unwrap();
    let other = Cache::in_folder(folder.path());
    let control = Control::new().with_time_limit(Duration::from_secs(1));
    thread::scope(|scope| {
        during_build(&Cache::in_folder(folder.path()), || {
            scope.spawn(|| other.get(&spec(), &control, never).unwrap());
            thread::sleep(Duration::from_millis(1500));
        });
    });
}

#[test]
fn only_a_waiter_with_no_limit_sits_behind_a_silent_lock() {
    let folder = tempdir().unwrap();
    let cache = Cache::in_folder(folder.path());
    let (patient, notices) = listening();
    thread::scope(|scope| {
        let lock = hold_lock(folder.path());
        let waiter = scope.spawn(|| cache.get(&spec(), &patient, never).unwrap());
        assert!(notices.recv().unwrap().contains("waiting for another process"));
        let table = cache.get(&spec(), &hurried(), zeros).unwrap();
        assert!(!waiter.is_finished() && cache.files().unwrap().len() == 1);
        drop(lock);
        assert!(std::sync::Arc::ptr_eq(&waiter.join().unwrap(), &table));
    });
}

#[test]
fn an_interrupted_load_is_not_taken_for_damage() {
    let folder = tempdir().unwrap();
    fill(folder.path());
    let cache = Cache::in_folder(folder.path());
    let late = Control::new().with_deadline(Duration::ZERO);
    assert!(matches!(cache.get(&spec(), &cancelled(), never), Err(TableError::Cancelled)));
    assert!(matches!(cache.get(&spec(), &late, never), Err(TableError::Deadline)));
    assert!(cache.has(&spec()));
    cache.get(&spec(), &Control::new(), never).unwrap();
}

#[test]
fn an_interrupted_save_keeps_the_table_and_leaves_no_part_of_it() {
    let folder = tempdir().unwrap();
    let cancel = Cancel::new();
    let (control, notices) = listening();
    let build = || {
        cancel.cancel();
        zeros()
    };
    Cache::in_folder(folder.path()).get(&spec(), &control.with_cancel(&cancel), build).unwrap();
    assert!(notices.try_recv().unwrap().contains("could not be saved"));
    let mut paths = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    assert!(paths.all(|path| path.extension().unwrap() == "lock"));
}

#[test]
fn a_damaged_file_does_not_count_as_present() {
    let folder = tempdir().unwrap();
    let path = fill(folder.path());
    let whole = fs::read(&path).unwrap();
    let cache = Cache::in_folder(folder.path());
    let any_length = Spec { bytes: None, ..spec() };
    for bytes in [&whole[..whole.len() - 1], &whole[..100], &[&whole[..], &[0]].concat()] {
        fs::write(&path, bytes).unwrap();
        assert!(!cache.has(&spec()) && !cache.has(&any_length));
    }

    let mut altered = whole.clone();
    altered[1000] = 1;
    fs::write(&path, altered).unwrap();
    let loaded = cache.without_building().get(&spec(), &Control::new(), never);
    assert!(matches!(loaded, Err(TableError::Missing)) && !cache.has(&spec()));

    // Another process mends it.
    thread::sleep(Duration::from_millis(20));
    fill(folder.path());
    assert!(cache.has(&spec()));
}

/// A hand that goes forwards by `step` hours. Most of its distances are saturated.
struct Clock {
    step: u64,
}

const HOURS: u64 = 50_000;

impl StateSpace for Clock {
    type State = u64;
    type Move = ();
    fn moves(&self, _: &u64) -> impl Iterator<Item = ()> {
        std::iter::once(())
    }
    fn apply(&self, hour: &mut u64, (): ()) {
        *hour = (*hour + self.step) % HOURS;
    }
    fn is_goal(&self, &hour: &u64) -> bool {
        hour == 0
    }
}

impl Ranked for Clock {
    fn size(&self) -> Option<u64> {
        Some(HOURS)
    }
    fn rank(&self, &hour: &u64) -> Option<u64> {
        Some(hour)
    }
    fn unrank(&self, rank: u64) -> Option<u64> {
        Some(rank)
    }
}

impl Predecessors for Clock {
    fn goals(&self) -> impl Iterator<Item = u64> {
        std::iter::once(0)
    }
    fn predecessors(&self, hour: &u64) -> impl Iterator<Item = (u64, Cost)> {
        std::iter::once(((hour + HOURS - self.step) % HOURS, 1))
    }
}

#[test]
fn rules_that_share_a_name_each_get_their_own_table() {
    let folder = tempdir().unwrap();
    let cache = Cache::in_folder(folder.path());
    let (control, notices) = listening();
    let get = |step, cache: &Cache| DistanceTable::cached(Clock { step }, "clock", cache, &control);
    let last_hours = |table: &DistanceTable<_>| [1, 2].map(|back| table.distance(&(HOURS - back)));

    let by_one = get(1, &cache).unwrap();
    assert!(matches!(get(2, &cache.without_building()), Err(TableError::Missing)));
    let by_two = get(2, &cache).unwrap();
    assert!(notices.try_recv().unwrap().contains("other rules"));
    assert_eq!(last_hours(&by_one), [Some(1), Some(2)]);
    assert_eq!(last_hours(&by_two), [None, Some(1)]);

    // Both are shared while they are in use, and the folder has the later one.
    assert_eq!(last_hours(&get(1, &cache.without_building()).unwrap()), last_hours(&by_one));
    let elsewhere = Cache::in_folder(folder.path()).without_building();
    assert_eq!(last_hours(&get(2, &elsewhere).unwrap()), last_hours(&by_two));
    assert!(matches!(get(1, &elsewhere), Err(TableError::Missing)));

    let interrupted = DistanceTable::cached(Clock { step: 1 }, "clock", &cache, &cancelled());
    assert!(matches!(interrupted, Err(TableError::Cancelled)));
}
