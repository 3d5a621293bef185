//! Where the rules of time zones come from.

use jiff::tz::TimeZoneDatabase;
use std::sync::LazyLock;

/// The built-in ones, unless `TZDIR` names others. A system's own may be old, or lack names.
pub fn zones() -> &'static TimeZoneDatabase {
    static ZONES: LazyLock<TimeZoneDatabase> = LazyLock::new(|| match std::env::var_os("TZDIR") {
        Some(folder) if !folder.is_empty() => TimeZoneDatabase::from_env(),
        _ => TimeZoneDatabase::bundled(),
    });
    &ZONES
}
