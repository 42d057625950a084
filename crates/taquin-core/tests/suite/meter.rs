//! How soon a meter notices that its search must stop.

use taquin_core::{Cancel, Control, Meter, Stop};

#[test]
fn checks_between_nodes_do_not_put_off_the_next_one() {
    let cancel = Cancel::new();
    let control = Control::new().with_cancel(&cancel);
    let mut meter = Meter::start(&control);
    for _ in 0..100 {
        meter.check().unwrap();
    }
    cancel.cancel();
    assert_eq!(meter.count(1, 1), Err(Stop::Cancelled));
}
