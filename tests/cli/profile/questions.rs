//! The statistics, cycles, episodes and filters of `profile`.

use super::profile;
use crate::{failure, feed, rangefold, success, text};
use fastrand::Rng;
use jiff::{tz::TimeZone, Timestamp};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

#[track_caller]
fn rows(arguments: &str, input: &str) -> String {
    success(profile(arguments, input)).lines().skip(1).collect::<Vec<_>>().join(" ")
}

/// Times are in quarters of an hour since 1970.
const QUARTER: i64 = 900;

struct Stay {
    span: Range<i64>,
    tenths: i64,
    user: u8,
    is_cancelled: bool,
}

/// From `min` to `total`, but for `max_at`, of the level in tenths at each of `times`.
fn counted(times: &[i64], level: &dyn Fn(i64) -> i64, stays: &[&Stay]) -> Vec<f64> {
    let mut levels: Vec<f64> = times.iter().map(|&time| level(time) as f64 / 10.0).collect();
    levels.sort_by(f64::total_cmp);
    let average = |of: &dyn Fn(f64) -> f64| {
        levels.iter().map(|&level| of(level)).sum::<f64>() / levels.len() as f64
    };
    let quantile =
        |thousandths: usize| levels[(thousandths * levels.len()).div_ceil(1000).max(1) - 1];
    let count = |time: fn(&Stay) -> i64| {
        stays.iter().filter(|stay| times.contains(&time(stay))).count() as f64
    };
    let mean = average(&|level| level);
    vec![
        quantile(0),
        quantile(1000),
        mean,
        average(&|level| (level - mean).powi(2)).sqrt(),
        average(&|level| f64::from(level > 1.0)),
        average(&|level| f64::from(level > 2.5)),
        quantile(0),
        quantile(500),
        quantile(999),
        count(|stay| stay.span.start),
        count(|stay| stay.span.end),
        mean * levels.len() as f64 / 4.0,
    ]
}

#[test]
fn every_statistic_matches_counting_across_a_clock_change() {
    let mut rng = Rng::with_seed(8);
    let changes = [
        ("America/New_York", "2024-03-10T07:00Z"),
        ("America/New_York", "2024-11-03T06:00Z"),
        ("Australia/Lord_Howe", "2024-04-06T15:00Z"),
    ];
    for (round, (zone, change)) in changes.into_iter().cycle().take(24).enumerate() {
        let change = change.parse::<Timestamp>().unwrap().as_second() / QUARTER;
        let instant = |time: i64| Timestamp::from_second(time * QUARTER).unwrap();
        let local = |time| instant(time).to_zoned_datetime(TimeZone::get(zone).unwrap());
        let window = change - rng.i64(1..500)..change + rng.i64(1..500);
        let stay = |_| {
            let start = change + rng.i64(-550..500);
            Stay {
                span: start..start + rng.i64(0..90),
                tenths: rng.i64(-5..20),
                user: rng.u8(..5),
                is_cancelled: rng.u8(..4) == 0,
            }
        };
        let stays: Vec<_> = (0..90).map(stay).collect();
        let row = |Stay { span, tenths, user, is_cancelled }: &Stay| {
            format!(
                "{},{},{},{user},{is_cancelled}\n",
                instant(span.start),
                instant(span.end),
                *tenths as f64 / 10.0
            )
        };
        let input =
            format!("start,end,w,user,cancelled\n{}", stays.iter().map(row).collect::<String>());

        let is_distinct = round / 12 == 1;
        let kept: Vec<_> = stays.iter().filter(|stay| !stay.is_cancelled).collect();
        let level = |time: i64| {
            let present = kept.iter().filter(|stay| stay.span.contains(&time));
            match is_distinct {
                true => 10 * present.map(|stay| stay.user).collect::<BTreeSet<_>>().len() as i64,
                false => present.map(|stay| stay.tenths).sum(),
            }
        };
        let (rows, key) = [
            ("--every 1d", "%F"),
            ("--every 1h --cycle day", "%H:00"),
            ("--every 1h --cycle week", "%u %a %H:00"),
            ("--every 1d --cycle week", "%u %a 00:00"),
        ][round / 3 % 4];
        let mut periods = BTreeMap::<_, Vec<_>>::new();
        window.clone().for_each(|time| {
            periods.entry(local(time).strftime(key).to_string()).or_default().push(time)
        });

        let arguments = format!(
            "{rows} --tz {zone} --from {} --to {} --where cancelled=false {} --above 1 --above 2.5 --stats p0,p50,p99.9,arrivals,departures,total",
            instant(window.start),
            instant(window.end),
            if is_distinct { "--distinct user" } else { "--weight w" },
        );
        let output = success(profile(&arguments, input));
        let mut printed = output
            .lines()
            .map(|row| row.split(',').collect::<Vec<_>>())
            .filter(|row| !row[2].is_empty());
        assert_eq!(
            printed.next().unwrap()[7..].join(" "),
            "above_1 above_2.5 p0 p50 p99.9 arrivals departures total"
        );
        for (key, times) in periods {
            let mut row = printed.next().unwrap();
            assert!(key.ends_with(row[0]) || row[0].starts_with(&key), "{key}: {row:?}");
            let max = times.iter().map(|&time| level(time)).max();
            let max_at = times.iter().find(|&&time| Some(level(time)) == max).unwrap();
            assert_eq!(row.remove(4).parse::<Timestamp>().unwrap(), instant(*max_at));
            let expected = counted(&times, &level, &kept);
            let is_near = |(cell, figure): (&&str, &f64)| {
                (cell.parse::<f64>().unwrap() - figure).abs() < 1e-9
            };
            assert!(
                row.len() == 14 && row[2..].iter().zip(&expected).all(is_near),
                "{row:?} is not {expected:?}"
            );
        }
        assert_eq!(printed.next(), None);
    }
}

#[test]
fn slots_are_named_by_the_clock() {
    let stay = "start,end\n2024-03-04 08:00,2024-03-04 20:00\n";
    assert_eq!(
        rows("--every 12h --cycle day --from 2024-03-04T12:00", stay),
        "00:00,12:00,,,,, 12:00,24:00,0,1,2024-03-04T12:00:00Z,0.6666666666666666,0.4714045207910317"
    );
    let week = rows("--every 1d --cycle week", stay);
    assert!(
        week.starts_with("Mon 00:00,Tue 00:00,0,1,") && week.ends_with("Sun 00:00,Sun 24:00,,,,,")
    );
    assert!(rows("--every 30s --cycle day", stay).starts_with("00:00,00:00:30,"));
    let undated = profile("--every 1d --cycle week", "start,end\n9:00,10:00\n");
    assert!(!undated.status.success() && text(&undated.stderr).contains("week needs dates"));
}

#[test]
fn episodes_are_the_stretches_over_a_level() {
    let input = "start,end,g\n0,10,a\n2,4,a\n4,6,a\n5,6,a\n8,9,a\n0,1,b\n";
    assert_eq!(
        rows("--episodes --above 1 --by g --stats total", input),
        "a,2,6,2,3,5,2.25,0.4330127018922193,1,9 a,8,9,2,2,8,2,0,1,2"
    );
    assert_eq!(rows("--episodes --above -1e30 --where g=b", input), "0,1,1,1,0,1,0,1");
}

#[test]
fn open_ends_and_midnight_are_no_arrivals() {
    let counts = |arguments: &str, input| {
        let rows = success(profile(&format!("{arguments} --stats arrivals,departures"), input));
        rows.lines().skip(1).map(|row| row[row.len() - 3..].to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(counts("--every 12h", "start,end\n22:00,06:00\n23:00,00:00\n"), ["0,2", "2,0"]);
    assert_eq!(
        counts("--every 5 --no-start open --no-end open", "start,end\n,3\n7,\n"),
        ["0,1", "1,0"]
    );
    assert_eq!(counts("--duration n --by g --to 9", "start,n,g\n2,5,b\n1,,a\n"), ["1,0", "1,1"]);
}

#[test]
fn rows_that_fail_a_test_are_not_read() {
    let input =
        "start,end,state,site\n0,4,done,Zu\u{308}rich\nx,y,void,Bern\nTotal,,void\n1,2,done,Bern\n";
    assert_eq!(rows("--steps --where state!=void", input), "0,1,1 1,2,2 2,4,1");
    assert_eq!(rows("--steps --where 3~^d --where site=Zürich", input), "0,4,1");
    let near =
        profile("--where site!=bern --distinct site", "start,end,site\n0,1,Bern\n0,1,BERN\n");
    let notes = text(&near.stderr);
    assert!(
        notes.contains("line 2: \"Bern\" looks like") && notes.contains("look alike"),
        "{notes}"
    );
    let message = failure(profile("--where state=done --where site=Basel", input));
    assert!(message.contains("site=Basel") && message.contains("\"Bern\""), "{message}");
    assert!(failure(profile("--where town=Bern", input)).contains("no column is named \"town\""));
    assert!(failure(profile("--where site=Bern", "start,end,note,site\n0,1,a,b,Bern\n"))
        .contains("5 cells"));
}

#[test]
fn groups_have_several_names() {
    let input = "start,end,a,b\n0,1,x y,=1\n0,2,x,z\n0,2, x ,z\n";
    let output = success(profile("--by a --by b --steps", input));
    assert_eq!(output, "group,group_2,start,end,level\nx,z,0,2,2\nx y,'=1,0,1,1\nx y,'=1,1,2,0\n");
    let headed = "chrom\tstart\tend\tstrand\nchr1\t0\t5\t+\nchr2\t0\t5\t+\n";
    assert_eq!(rows("--by strand --steps", headed), "chr1,+,0,5,1 chr2,+,0,5,1");
    assert_eq!(rows("--by strand --by chrom --steps", headed), "+,chr1,0,5,1 +,chr2,0,5,1");
    let bed = "chr1\t0\t5\t+\nchr1\t5\t9\t-\nchr2\t2\t3\t+\n";
    assert_eq!(
        rows("--by 4 --by 1 --steps", bed),
        "chr1,+,0,5,1 chr1,+,5,9,0 chr1,-,0,5,0 chr1,-,5,9,1 chr2,+,2,3,1"
    );
}

#[test]
fn rows_with_no_value_are_each_distinct() {
    let output = profile("--distinct u --steps", "start,end,u\n0,1,\n0,1,NA\n0,1,a\n0,1, a\n");
    assert!(text(&output.stderr).contains("2 rows"));
    assert!(success(output).ends_with("0,1,3\n"));
}

#[test]
fn several_files_are_one_set_of_rows() {
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in [
        ("empty", "start,end,g\n"),
        ("early", "g;end;start\nx;3/2/2024;3/1/2024\n"),
        ("late", "start,end,g\n3/1/2024,3/13/2024,x\n"),
        ("commas", "start,end,w\n0,1,5\n"),
        ("unsettled", "start;end;w\n0;1;1,234\n"),
        ("numbers", "start,end,g\n0,1,x\n"),
        ("regions", "name,start,end\n=a,2024-03-01,2024-03-02\n"),
    ] {
        std::fs::write(folder.path().join(name), contents).unwrap();
    }
    let run = |arguments: &str| {
        feed(rangefold(&["profile"]).args(arguments.split(' ')).current_dir(&folder), "")
    };
    assert_eq!(
        success(run("empty early late --by g --regions regions --label name --stats p50")),
        "group,start,end,min,max,max_at,mean,stddev,p50,label\nx,2024-03-01T00:00:00Z,2024-03-02T00:00:00Z,2,2,2024-03-01T00:00:00Z,2,0,2,'=a\n"
    );
    assert!(text(&run("late ./late").stderr).contains("./late is the same file as late"));
    assert!(failure(run("commas unsettled --weight w")).contains("--decimal"));
    assert!(failure(run("late numbers")).starts_with("error: numbers: "));
}

#[test]
fn options_that_cannot_go_together_say_why() {
    for (arguments, cause) in [
        ("--stats p101", "percentile"),
        ("--stats median", "percentile"),
        ("--stats p50,p50", "twice"),
        ("--above 1 --above 1.0", "twice"),
        ("--stats total --steps", "--steps"),
        ("--cycle day", "--every"),
        ("--cycle day --every 7h", "divides a day"),
        ("--cycle week --every 5", "divides a day"),
        ("--episodes", "--above"),
        ("--episodes --above 1 --above 2", "one --above"),
        ("--episodes --above 1 --every 1d", "--every"),
        ("--where state", "COL=TEXT"),
        ("--where size>=5", "COL=TEXT"),
        ("--where state~(", "unclosed group"),
        ("--distinct user --weight w", "--weight"),
        ("--label name", "--regions"),
        ("--title Load", "--plot"),
        ("-", "standard input"),
    ] {
        let output = profile(arguments, "");
        assert!(
            output.status.code() == Some(2) && text(&output.stderr).contains(cause),
            "{arguments}: {output:?}"
        );
    }
}
