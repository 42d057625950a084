//! What a cache's folder keeps, and what it drops.

use std::fs::{self, File};
use std::path::Path;
use std::time::Duration;

use taquin_core::Control;
use taquin_tables::store::{Contents, Pages, Spec};
use taquin_tables::{Cache, Distribution};
use tempfile::tempdir;

const BYTES: u64 = 100_000;

/// It has room for two unasked tables.
fn cache(folder: &Path) -> Cache {
    Cache::in_folder(folder).with_limit(BYTES * 5 / 2)
}

/// Gets the table a day after all that came before, since file times may be coarse.
fn get(cache: &Cache, name: &str, bytes: u64) {
    for entry in fs::read_dir(cache.folder().unwrap()).unwrap() {
        let file = File::options().write(true).open(entry.unwrap().path()).unwrap();
        let modified = file.metadata().unwrap().modified().unwrap();
        file.set_modified(modified - Duration::from_secs(25 * 60 * 60)).unwrap();
    }
    let zeros =
        || Ok(Contents { pages: Pages::zeroed(bytes)?, distribution: Distribution::default() });
    cache.get(&Spec { name: name.into(), bytes: Some(bytes) }, &Control::new(), zeros).unwrap();
}

/// The names of the tables, which must be all that is there.
fn names(folder: &Path) -> String {
    let files = cache(folder).files().unwrap();
    files.iter().for_each(|file| file.verify().unwrap());
    assert_eq!(fs::read_dir(folder).unwrap().count(), files.len());
    let mut names = Vec::from_iter(files.iter().map(|file| file.name().unwrap()));
    names.sort();
    names.concat()
}

#[test]
fn the_least_recently_used_goes_first() {
    let folder = tempdir().unwrap();
    for (name, left) in [("a", "a"), ("b", "ab"), ("a", "ab"), ("c", "ac"), ("b", "bc")] {
        get(&cache(folder.path()).unasked(), name, BYTES);
        assert_eq!(names(folder.path()), left);
    }
}

#[test]
fn a_table_that_was_ever_asked_for_stays() {
    let folder = tempdir().unwrap();
    let [asked, unasked] = [cache(folder.path()), cache(folder.path()).unasked()];
    get(&asked, "a", 3 * BYTES);
    get(&unasked, "a", 3 * BYTES);
    get(&unasked, "b", BYTES);
    get(&asked, "b", BYTES);
    for name in ["c", "d", "e"] {
        get(&unasked, name, BYTES);
    }
    assert_eq!(names(folder.path()), "abde");
    get(&unasked.with_limit(0), "f", BYTES);
    assert_eq!(names(folder.path()), "ab");
}

#[test]
fn a_table_above_the_limit_is_not_saved_and_pushes_none_out() {
    let folder = tempdir().unwrap();
    let unasked = cache(folder.path()).unasked();
    get(&unasked, "a", BYTES);
    get(&unasked, "b", 3 * BYTES);
    assert_eq!(names(folder.path()), "a");
}

#[test]
fn only_our_own_leftovers_are_cleared() {
    let folder = tempdir().unwrap();
    let cache = cache(folder.path()).with_limit(0);
    ["a", "b"].into_iter().for_each(|name| get(&cache, name, BYTES));
    let [a, b] = [0, 1].map(|place| cache.files().unwrap()[place].path().to_owned());
    let ours = [a.with_extension("lock"), a.with_extension("x1y2z3.part")];
    File::create(&ours[0]).and_then(|_| fs::copy(&a, &ours[1])).unwrap();
    let foreign = ["job-0123456789abcdef.lock", "film-0123456789abcdef.part", "my.auto.taquin"];
    let kept = Vec::from_iter(foreign.map(|name| folder.path().join(name)));
    kept.iter().for_each(|path| fs::write(path, "").unwrap());
    let held = File::create(b.with_extension("lock")).unwrap();
    held.lock().unwrap();

    get(&cache, "c", BYTES);
    assert_eq!(ours.map(|path| path.exists()), [false; 2]);
    assert!(kept.iter().all(|path| path.exists()) && b.with_extension("lock").exists());
}
