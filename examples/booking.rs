//! Books a two-room guest house across a clock change, and saves the calendar as JSON.
//!
//! `cargo run --example booking --features serde [FILE]` writes FILE, or prints the JSON.

use jiff::civil::{date, Date};
use jiff::{tz::TimeZone, Timestamp};
use rangefold::calendar::{Calendar, Refusal};
use std::error::Error;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let zone = TimeZone::get("Europe/Lisbon")?;
    let at = |day: Date, hour: i8| -> Result<u64> {
        Ok(day
            .at(hour, 0, 0, 0)
            .to_zoned_datetime(zone.clone())?
            .timestamp()
            .as_second()
            .try_into()?)
    };
    let local = |second: u64| -> Result<String> {
        let time = Timestamp::from_second(second.try_into()?)?.to_zoned_datetime(zone.clone());
        Ok(time.strftime("%-d %B %H:%M %Z").to_string())
    };

    let mut rooms = Calendar::new(at(date(2030, 1, 1), 0)?..at(date(2031, 1, 1), 0)?, 2);
    let stays = [
        (date(2030, 3, 29), date(2030, 4, 1), 1),
        (date(2030, 3, 30), date(2030, 4, 2), 2),
        (date(2030, 4, 1), date(2030, 4, 3), 2),
    ];
    for (arrival, departure, units) in stays {
        let stay = at(arrival, 15)?..at(departure, 11)?;
        let seconds = stay.end - stay.start;
        match rooms.reserve(stay.clone(), units) {
            Ok(id) => println!(
                "booking {id}: {units} from {}, for {} hours",
                local(stay.start)?,
                seconds / 3600
            ),
            Err(Refusal::Full { at, free }) => {
                let other = rooms.earliest(stay.start, seconds, units)?;
                println!("only {free} free on {}; {units} are from {}", local(at)?, local(other)?);
            }
            Err(refusal) => return Err(refusal.into()),
        }
    }

    let json = serde_json::to_string(&rooms)?;
    assert_eq!(serde_json::from_str::<Calendar>(&json)?, rooms);
    match std::env::args_os().nth(1) {
        Some(file) => std::fs::write(file, json)?,
        None => println!("{json}"),
    }
    Ok(())
}
