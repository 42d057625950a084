//! Text for people.

/// `count` things, as in "1 node" and "1,000 nodes".
pub(crate) fn counted(count: u64, thing: &str) -> String {
    format!("{} {thing}{}", indicatif::HumanCount(count), if count == 1 { "" } else { "s" })
}
