//! A time zone, by the rules of `zoneinfo`: users see their times by those.

use jiff::tz::{Offset, TimeZone, TimeZoneDatabase};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// From a name in any case, or an offset in seconds.
pub struct Zone(pub TimeZone);

impl FromPyObject<'_, '_> for Zone {
    type Error = PyErr;

    fn extract(zone: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let bad = |error: jiff::Error| PyValueError::new_err(error.to_string());
        if let Ok(seconds) = zone.extract() {
            return Offset::from_seconds(seconds)
                .map(|offset| Self(offset.to_time_zone()))
                .map_err(bad);
        }
        let given: String = zone.extract()?;
        // It knows the name's proper case, and serves where Python has no zones at all.
        let built_in = TimeZoneDatabase::bundled().get(&given).ok();
        let name = built_in.as_ref().and_then(TimeZone::iana_name).unwrap_or(&given);
        if name == "UTC" {
            return Ok(Self(TimeZone::UTC));
        }
        let rules: Option<Vec<u8>> =
            zone.py().import("rangefold._times")?.call_method1("rules_of", (name,))?.extract()?;
        let found = rules.map(|rules| TimeZone::tzif(name, &rules)).transpose().map_err(bad)?;
        found.or(built_in.clone()).map(Self).ok_or_else(|| {
            PyValueError::new_err(format!("unknown time zone {given:?}; for tz, expected an IANA name such as \"Europe/Paris\""))
        })
    }
}
