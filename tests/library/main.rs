//! The library through its public API. The tests against models sit beside the code.

mod api;
mod auto_traits;
mod calendar;
mod edits;
mod exactness;
mod floats;
mod laws;
mod load;
mod map_where;
mod order;
mod panics;
#[cfg(feature = "profile")]
mod profile;
