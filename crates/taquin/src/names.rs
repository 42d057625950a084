//! Reading and listing the names of built-in methods.

use std::fmt::Display;

use taquin_board::internal::sheet;
use taquin_core::Error;

/// The item of `all` that is written as `name`, in any letter case.
pub(crate) fn by_name<T: Display + Clone>(
    all: &[T],
    name: &str,
    what: &str,
    accepted: fn() -> String,
) -> Result<T, Error> {
    let found = all.iter().find(|item| item.to_string().eq_ignore_ascii_case(name.trim()));
    found.cloned().ok_or_else(|| {
        Error::Name(format!("{} is not {what}; give one of {}", sheet::excerpt(name), accepted()))
    })
}

/// "a, b, c".
pub(crate) fn listed(names: impl Iterator<Item = impl Display>) -> String {
    names.map(|name| name.to_string()).collect::<Vec<_>>().join(", ")
}
