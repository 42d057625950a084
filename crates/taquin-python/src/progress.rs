//! The latest news of work under way. Workers overwrite it, and the calling thread shows it now and then.

use pyo3::IntoPyObject;
use taquin::{Cost, Progress};

/// The fields of Python's `Progress`.
#[derive(Clone, Debug, Default, IntoPyObject)]
pub(crate) struct Latest {
    table: Option<String>,
    done: Option<u64>,
    total: Option<u64>,
    bound: Option<Cost>,
    generated: Option<u64>,
    cost: Option<Cost>,
}

/// A table's build hides the searches that wait for it, and a count of searches hides each one's news.
#[derive(Debug, Default)]
pub(crate) struct News {
    table: Option<Latest>,
    searches: Option<Latest>,
    search: Latest,
}

impl News {
    pub(crate) fn add(&mut self, progress: Progress<'_>) {
        let share =
            |done, total| Latest { done: Some(done), total: Some(total), ..Latest::default() };
        match progress {
            Progress::Table { name, done, total, .. } => {
                let table = || Latest { table: Some(name.into()), ..share(done, total) };
                self.table = (done < total).then(table);
            }
            Progress::Searches { done, total, .. } => self.searches = Some(share(done, total)),
            Progress::Search { bound, generated, .. } => {
                (self.search.bound, self.search.generated) = (Some(bound), Some(generated));
            }
            Progress::Solution { cost, .. } => self.search.cost = Some(cost),
            _ => {}
        }
    }

    pub(crate) fn latest(&self) -> Latest {
        self.table.as_ref().or(self.searches.as_ref()).unwrap_or(&self.search).clone()
    }
}
