//! Under its defaults a figure is right, or refused: each kind, on both sides of where it starts.

use super::tables::{assert_gives, assert_noted, assert_refused};
use super::{profile, split};
use crate::{failure, feed, rangefold, success};

/// Each case has options, a table, what its refusal must say, and the options which that names.
/// With those added, the peak is the last.
#[track_caller]
fn assert_settled(cases: &[(&str, &str, &str, &str, &str)]) {
    for &(options, table, cause, remedy, peak) in cases {
        assert_refused(&[(options, table, cause)]);
        split(remedy).into_iter().for_each(|word| assert_refused(&[(options, table, word)]));
        assert_gives(&["max"], &[(&format!("{options} {remedy}"), table, peak)]);
    }
}

#[test]
fn the_default_window_holds_all_the_data_and_no_days_beyond_it() {
    let (open, paris) = ("--no-start open --no-end open", "--no-end open --tz Europe/Paris");
    assert_gives(
        &["start", "end"],
        &[
            (
                "--every 1w",
                "start,end; 2024-05-08 10:00,2024-05-09 10:00",
                "2024-05-08T00:00:00Z 2024-05-10T00:00:00Z",
            ),
            (
                "--every 48h",
                "start,end; 2024-05-08 10:00,2024-05-08 11:00",
                "2024-05-08T00:00:00Z 2024-05-09T00:00:00Z",
            ),
            ("--every 100", "start,end; 10,20", "0 100"),
            (
                paris,
                "start,end; 2024-03-31,",
                "2024-03-31T00:00:00+01:00 2024-04-01T00:00:00+02:00",
            ),
            (
                open,
                "start,end; ,2024-05-08; 2024-05-08 10:00,",
                "2024-05-07T00:00:00Z 2024-05-08T10:00:01Z",
            ),
            (open, "start,end; ,1.25; 3,", "1.24 3.01"),
            ("--no-end open --every 0.5", "start,end; 3,", "3 3.5 3.5 4"),
            (open, "start,end; ,09:00; 10:00,", "08:59:59 10:00:01"),
            ("--every 500", "start,end; -600,-0.3333333333333333", "-1000 -500 -500 0"),
        ],
    );
}

#[test]
fn the_last_of_some_points_arrives_too() {
    let days = "start,end; 2024-03-05,2024-03-05; 2024-03-06,2024-03-06; 2024-03-06,2024-03-06";
    assert_gives(
        &["arrivals"],
        &[
            ("--stats arrivals --every 1d", days, "1 2"),
            ("--stats arrivals", "chr1\t7\t7; chr2\t9\t9", "1 1"),
        ],
    );
}

#[test]
fn a_marker_is_open_or_missing_but_a_plain_number_is_none() {
    for (options, end) in [
        ("", "Infinity"),
        ("", "9999-01-01"),
        ("--tz UTC", "9999-12-31T23:59:59-08:00"),
        ("--inclusive-end", "12/31/9999"),
        ("--tz Asia/Tokyo", "2262-04-11 23:47:16.854775807"),
        ("--epoch us", "9223372036854775807"),
        ("--epoch s", "253402300799"),
        ("--epoch excel", "2958465"),
    ] {
        let table = format!("start,end; 2024-01-01,{end}; 2024-01-02,2024-01-03; 2024-01-02,");
        assert_gives(&["min", "max"], &[(&format!("{options} --no-end skip"), &table, "1 2")]);
    }
    for start in ["0001-06-01", "0001-01-01T00:00:00-05:00", "1677-09-21 00:12:43.145224193"] {
        assert_refused(&[("", &format!("start,end; {start},2024-01-01"), "--no-start")]);
    }
    assert_gives(
        &["end", "max"],
        &[
            ("", "start,end; 0,inf; 3,5", "5 2"),
            ("--duration end", "start,end; 0,inf; 3,2", "5 2"),
            ("", "start,end; 0,9223372036854775807; 3,5", "9223372036854775807 2"),
            ("--null inf --no-end skip", "start,end; 0,inf; 3,5", "5 1"),
            ("--no-start open", "start,end; ,inf; 3,5", "5 2"),
        ],
    );
}

#[test]
fn a_part_of_a_job_counts_only_without_its_job() {
    let jobs = "JobID|Name|Start|End; 7.0|s|0|9; 8_1|j|0|9; 7|j|0|9; 8_1.batch|s|0|; 9.0|s|0|9";
    assert_gives(
        &["max"],
        &[
            ("", jobs, "3"),
            ("--where Name=s", jobs, "1"),
            ("--where JobID~[.] --no-end open", jobs, "3"),
            ("--where JobID~7", jobs, "1"),
        ],
    );
    assert_noted(&[("", jobs, "2 job steps")]);

    let line = |job: u8, status: u8| format!("{job} 0 0 9 1 1 1 1 1 1 {status}\n");
    let lines = [line(1, 1), line(2, 2), line(1, 4), line(2, 1), line(3, 3)].concat();
    assert!(success(profile("--start 2 --duration 4 --steps", format!("; Version: 2\n{lines}")))
        .ends_with("0,9,4\n"));

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("jobs"), "JobID|Start|End\n7|0|9\n").unwrap();
    let mut both = rangefold(&["profile", "-", "jobs", "--steps"]);
    assert!(
        success(feed(both.current_dir(&folder), "JobID|Start|End\n7.0|0|9\n")).ends_with("0,9,1\n")
    );
}

#[test]
fn a_clock_beside_a_date_may_pass_midnight() {
    let expected = "2024-05-02T00:30:00Z 2024-05-02T02:00:00Z";
    assert_gives(
        &["start", "end"],
        &[
            ("--start d --start in --end out", "d,in,out; 2024-05-01,24:30,26:00", expected),
            ("--start d --start in --end out", "d,in,out; 2024-05-01,24:30,02:00", expected),
            ("", "start,end; 2024-05-01 24:30:00,2024-05-01 26:00:00", expected),
        ],
    );
    assert_refused(&[("", "start,end; 22:00,23:00; 22:00,25:00", "up to 24:00")]);
}

#[test]
fn zones_are_built_in_unless_tzdir_names_others() {
    let table = "start,end; 2026-12-15,2026-12-16";
    assert_gives(
        &["start"],
        &[
            ("--tz US/Eastern", table, "2026-12-15T00:00:00-05:00"),
            ("--tz America/Vancouver", table, "2026-12-15T00:00:00-07:00"),
        ],
    );
    // The least file of version 1: one type of time, an hour ahead, and no changes.
    let counts = [0u32, 0, 0, 0, 1, 2].map(u32::to_be_bytes).concat();
    let rules = [b"TZif", &[0; 16][..], &counts, &3600u32.to_be_bytes(), b"\0\0A\0"].concat();
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("Own"), rules).unwrap();
    let mut command = rangefold(&["profile", "-", "--tz", "Own"]);
    assert!(success(feed(command.env("TZDIR", folder.path()), table.replace("; ", "\n")))
        .contains("00:00:00+01:00"));
}

#[test]
fn following_a_refusal_once_gives_a_result() {
    let offsets = "start,end; 2024-07-01T09:00-07:00,2024-07-01T10:00-07:00";
    let far =
        "start,end; 2024-01-01,2024-02-01; 2020-01-01,2099-12-31; 2021-01-01,2999-12-31 00:00";
    assert_settled(&[
        (
            "--skip-bad",
            "start,end; 0,5; 1,; 2,NA",
            ":3: column \"end\": \"\": the end is missing (2 rows",
            "--no-end open",
            "3",
        ),
        (
            "",
            "start,end; 0,5; 1,; ,3",
            ":4: column \"start\"",
            "--no-end skip --no-start open",
            "2",
        ),
        (
            "",
            far,
            ":3: 2 rows end at 2099",
            "--null 2099-12-31 --null '2999-12-31 00:00' --no-end open",
            "3",
        ),
        ("", "start,end; 0,20; 5,999", ":3: 1 row ends", "--null 999 --no-end open", "2"),
        (
            "--inclusive-end",
            "start,end; 0,20; 5,999",
            ":3: 1 row ends",
            "--null 999 --no-end open",
            "2",
        ),
        (
            "--epoch excel",
            "start,end; 0,45352; 45350,45351",
            ":2: 1 row starts",
            "--null 0 --no-start skip",
            "1",
        ),
        (
            "--duration d --from 2024-01-01",
            "start,d; 1970-01-01,1h; 2024-01-01,1h",
            ":2:",
            "--null 1970-01-01 --no-start skip",
            "1",
        ),
        (
            "--duration 2",
            "start,Night shift; 2024-03-01,0; 2024-03-01,2",
            ":3:",
            "--duration-unit h",
            "1",
        ),
        (
            "--duration d",
            "start,d; 20240131,2",
            "look like dates",
            "--time-format %Y%m%d --duration-unit s",
            "1",
        ),
        ("", "start,end; 31012024,01022024", "look like dates", "--time-format %d%m%Y", "1"),
        (
            "--duration d",
            "start,d; 1714986000000000,5",
            "Unix times",
            "--epoch us --duration-unit s",
            "1",
        ),
        (
            "--duration 2",
            "start,minutes; 1714986000,5; 1714986100,5",
            "Unix times",
            "--epoch s",
            "2",
        ),
        ("--duration d", "start,d; 1714986000000,5", "Unix times", "--epoch none", "1"),
        (
            "",
            "The day,start,end; 2024-05-06,09:00,17:00; 2024-05-07,09:00,17:00",
            "no date",
            "--start 'The day' --start start",
            "1",
        ),
        ("--every 1d", offsets, "offsets", "--tz UTC", "1"),
        ("--from 2024-07-01", offsets, "offsets", "--tz UTC", "1"),
        ("--inclusive-end", offsets, "offsets", "--tz UTC", "1"),
        (
            "",
            &format!("{offsets}; 2024-07-01 09:30,2024-07-01 09:40"),
            "offsets",
            "--tz America/Los_Angeles",
            "2",
        ),
        (
            "--every 1h",
            "start,end; 2024-07-01T09:00+05:30,2024-07-01T09:10+05:30",
            "offsets",
            "--tz UTC",
            "1",
        ),
        (
            "",
            "start,end; 24/03/01,24/03/02; 24/03/01,24/03/05",
            "may be first",
            "--date-order ymd",
            "2",
        ),
        ("", "note,start,end; \"a,0,5; b,0,5; ; c\",0,5", ":2: a quoted cell", "--no-quotes", "3"),
        (
            "",
            "start,end; 2024-05-06 09:00,2024-05-06 09:00",
            "no row has any length",
            "--inclusive-end",
            "1",
        ),
        ("--every 10", "start,end; 1.5,1.5", "no row has any length", "--stats arrivals", "0"),
        (
            "",
            "start,end; 24.03.30 10:00,24.04.02 10:00",
            "year comes first",
            "--date-order ymd",
            "1",
        ),
        ("--duration d", "start,d; 1714986000000,5; 0,5", "Unix times", "--epoch none", "1"),
        ("", "start,end; 20240131,20240202; 20240131,29991231", "like dates", "--epoch none", "2"),
        ("", "start,end; 20240131.0,20240202.0", "like dates", "--time-format %Y%m%d.0", "1"),
        (
            "",
            "d,start,end; 2024-05-06,9:00,9:30; 2024-05-07,9:00,9:30; -,9:00,9:30",
            "no date",
            "--time-format %H:%M",
            "3",
        ),
        ("", "start,end,n; 1,5,\"a; 2,6,b; # c; 3,7,c\"", "a quoted cell", "--no-quotes", "3"),
        ("", "start,end; 0,5; 4,3", "ends before it starts", "--skip-bad", "1"),
    ]);
}

#[test]
fn a_clean_file_is_not_refused() {
    assert_gives(
        &["max"],
        &[
            ("", "start,end; 1990-01-01,2024-01-01", "1"),
            ("", "start,end; 2020-01-01,2119-01-01; 2021-01-01,2120-01-01", "2"),
            ("", "start,end; 2020-01-01,2020-02-01; 2999-01-01,2999-01-02", "1"),
            ("", "start,end; 0,2; 1,1000", "2"),
            ("", "chr1\t0\t2; chr1\t1\t999", "2"),
            ("", "start,end; 1970-01-01,1970-01-02; 1975-01-01,1976-01-01", "1"),
            ("--from 1970-01-01", "start,end; 1970-01-01,2024-01-01", "1"),
            ("--duration d", "start,d; 1714986000,5", "1"),
            ("--duration d --epoch s", "start,d; 1714986000,5", "1"),
            ("--duration 2", "start,ms; 1714986000000,5", "1"),
            ("", "chr1\t20240131\t20240201", "1"),
            ("--by day", "day,start,end; 2024-05-06,09:00,17:00; 2024-05-07,09:00,17:00", "1 1"),
            ("", "start,end; 2024-07-01T09:00-07:00,9999-12-31; 2024-07-01T10:00-07:00,2024-07-01T18:00Z", "2"),
            ("", "start,end; 13/03/24,14/03/24; 13/03/24,25/03/24", "2"),
            ("", "start,end,note; 0,5,\"call at; 1,2,3; and so on\"", "1"),
        ],
    );
}

#[test]
fn regions_that_nearly_match_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let with_regions = |regions: &str| {
        std::fs::write(folder.path().join("r.bed"), regions).unwrap();
        feed(
            rangefold(&["profile", "-", "--regions", "r.bed"]).current_dir(&folder),
            "chrX\t0\t5\n",
        )
    };
    for name in ["X", "chrx", "CHRX"] {
        let error = failure(with_regions(&format!("chrX\t0\t1\n{name}\t0\t1\n")));
        assert!(error.contains(&format!("\"{name}\" for \"chrX\"")), "{error}");
    }
    assert!(success(with_regions("Y\t0\t1\n")).contains("Y,0,1,0,0"));
}
