//! Prints made-up bicycle trips as CSV, in no order, to try `rangefold profile` on.
//!
//! `cargo run --release --example sample_trips [ROWS [DAYS [STATIONS]]] > trips.csv`

use jiff::{civil::date, tz::TimeZone, SignedDuration};
use std::error::Error;
use std::io::{stdout, BufWriter, Write};
use std::num::NonZeroU32;

fn argument(place: usize, default: u32) -> Result<u32, Box<dyn Error>> {
    let given = std::env::args().nth(place).map(|text| text.parse::<NonZeroU32>());
    Ok(given.transpose()?.map_or(default, NonZeroU32::get))
}

fn main() -> Result<(), Box<dyn Error>> {
    let (rows, days, stations) = (argument(1, 40_000)?, argument(2, 91)?, argument(3, 10)?);
    let zone = TimeZone::get("America/Los_Angeles")?;
    let monday = date(2024, 2, 5).at(0, 0, 0, 0);
    let mut rng = fastrand::Rng::with_seed(1);
    let mut output = BufWriter::new(stdout().lock());
    writeln!(output, "start,end,station")?;
    for _ in 0..rows {
        // More trips as the weeks go by, half as many at weekends, and most near the rush hours.
        let day = loop {
            let day = rng.u32(..days);
            if rng.u32(..2 * days) < days + day && (day % 7 < 5 || rng.bool()) {
                break i64::from(day);
            }
        };
        let hour = [8, 13, 17][rng.usize(..3)];
        let second = hour * 3600 + rng.i64(-9000..9000) + rng.i64(-9000..9000);
        let start = zone.to_timestamp(monday + SignedDuration::from_secs(day * 86_400 + second))?;
        let end = start + SignedDuration::from_secs(120 + rng.i64(0..60) * rng.i64(0..120));
        let [start, end] = [start, end].map(|time| time.display_with_offset(zone.to_offset(time)));
        writeln!(output, "{start},{end},{}", rng.u32(1..=stations))?;
    }
    Ok(output.flush()?)
}
