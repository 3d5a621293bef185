//! The library through its public API. The tests against models sit beside the code.

mod api;
mod auto_traits;
mod calendar;
#[cfg(feature = "profile")]
mod capacity;
#[cfg(feature = "profile")]
mod during;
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
