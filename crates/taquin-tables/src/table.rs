//! The stored form that every kind of table shares.
#![allow(missing_docs)]

use crate::Distribution;
use crate::pages::Pages;

/// Which table is wanted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spec {
    /// All that the entries depend on. A new layout needs a new name, or old files are misread.
    pub name: String,
    /// The length of the entries, where it is known before the build.
    pub bytes: Option<u64>,
}

/// What a build makes.
#[derive(Debug)]
pub struct Contents {
    pub pages: Pages,
    pub distribution: Distribution,
}

/// A named table.
#[derive(Debug)]
pub struct Table {
    pub name: String,
    pub contents: Contents,
}

impl Table {
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        self.contents.pages.bytes()
    }
}
