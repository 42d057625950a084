//! Values that are written and read as words.

use std::fmt::Display;

use taquin_core::Error;

use crate::markup::excerpt;

/// Gives an enum's variants their names. It implements `Display`, and `FromStr` in any letter case.
///
/// ```
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// enum Side { Left, Right }
/// taquin_text::named!(Side, "a side": Left = "left", Right = "right");
///
/// assert_eq!(" LEFT".parse::<Side>()?, Side::Left);
/// assert!("up".parse::<Side>().unwrap_err().to_string().ends_with("give one of left, right"));
/// # Ok::<(), taquin_core::Error>(())
/// ```
#[macro_export]
macro_rules! named {
    ($kind:ty, $what:literal: $($variant:ident = $name:literal),* $(,)?) => {
        impl $kind {
            /// Every one.
            pub const ALL: &[Self] = &[$(Self::$variant),*];
        }

        impl std::fmt::Display for $kind {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(match self { $(Self::$variant => $name),* })
            }
        }

        impl std::str::FromStr for $kind {
            type Err = $crate::Error;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                $crate::place_of_name(&[$($name),*], name, $what).map(|place| Self::ALL[place])
            }
        }
    };
}

/// The place of `name` among `names`, in any letter case. The error lists them, as names of `what`.
pub fn place_of_name(names: &[&str], name: &str, what: &str) -> Result<usize, Error> {
    names.iter().position(|it| it.eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
        Error::Name(format!("{} is not {what}; give one of {}", excerpt(name), listed(names)))
    })
}

/// "a, b, c".
pub fn listed(names: &[impl Display]) -> String {
    Vec::from_iter(names.iter().map(ToString::to_string)).join(", ")
}

/// Implements serde's traits for each type by its `Display` and `FromStr`, so that whatever is
/// loaded has been checked. The crate that calls it must depend on `serde`.
#[macro_export]
macro_rules! serde_as_text {
    ($($name:ty),*) => {$(
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    )*};
}
