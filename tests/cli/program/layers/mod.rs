#![allow(clippy::all)]

extern crate rangefold as library;

use self::library::problems::{self, planting::ChainTree};
use rangefold::calendar::Calendar;

pub fn run() {
    let mut calendar = Calendar::new(0..10, 2);
    assert!(calendar.reserve(2..5, 2).is_ok() && calendar.reserve(4..6, 1).is_err());
    assert_eq!(ChainTree::new().attach(1, 3, 2), Ok(2..=7));
    assert_eq!(problems::variance::solve(&b"4 2 1 2 4 1 2 1 3"[..]), Ok([388_206_138].into()));
}
