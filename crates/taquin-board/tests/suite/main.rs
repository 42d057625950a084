//! Boards, and the forms that they are read from.

mod forms;
mod reading;
