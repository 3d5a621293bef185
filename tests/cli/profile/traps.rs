//! Each kind of trap, on both sides of where it starts.

use super::profile;
use super::tables::{assert_gives, assert_noted, assert_refused};
use crate::{failure, success, text};

#[test]
fn rows_with_no_end_are_open_or_skipped() {
    let table = "start,end; 0,; 4,6; NA,; ,; 90,";
    assert_gives(
        &["start", "end", "min", "max"],
        &[
            ("--no-end open", table, "0 91 1 2"),
            ("--no-end skip", table, "4 6 1 1"),
            ("--no-end open --no-start open", table, "0 91 2 3"),
            ("--no-end open --no-start open --from 1 --to 2", "start,end; ,NA", "1 2 1 1"),
            ("--no-end skip --duration end", "start,end; 0,; 4,6", "0 10 0 1"),
        ],
    );
    let timeless = profile("--no-end open --no-start open", "start,end\n,NA\n");
    assert!(!timeless.status.success() && text(&timeless.stderr).contains("--from and --to"));
}

#[test]
fn episodes_are_merged_and_then_measured() {
    let numbers = "start,end; 0,10; 12,20; 23,25";
    let days = "start,end; 2024-03-08,2024-03-10; 2024-03-11,2024-03-12";
    assert_gives(
        &["length"],
        &[
            ("--episodes --above 0 --stats length --merge 2.9", numbers, "20 2"),
            ("--episodes --above 0 --stats length --merge 3", numbers, "25"),
            ("--episodes --above 0 --stats length --min-length 8.1", numbers, "10"),
            ("--episodes --above 0 --stats length --merge 23h --tz America/New_York", days, "95"),
            ("--episodes --above 0 --stats length --merge 23h", days, "48 24"),
            ("--every 12h --cycle day --stats length --tz America/New_York", days, "47 48"),
        ],
    );
    assert_refused(&[("--episodes --above 0 --merge 2", days, "--merge needs a unit")]);
    for options in
        ["--episodes --above 0 --merge 1mo", "--episodes --above 0 --min-length 1y", "--merge 2"]
    {
        assert_eq!(profile(options, numbers).status.code(), Some(2));
    }
}

#[test]
fn a_roster_runs_into_the_next_day() {
    let (undated, shared) =
        ("--start d --start in --end out", "--start d --start in --end d --end out");
    for columns in [undated, shared] {
        let options = &format!("{columns} --tz America/New_York");
        assert_gives(
            &["end"],
            &[
                (options, "d,in,out; 2024-05-06,22:00,06:00", "2024-05-07T06:00:00-04:00"),
                (options, "d,in,out; 2024-05-06,09:00,17:00", "2024-05-06T17:00:00-04:00"),
                (options, "d,in,out; 2024-11-03,01:30,01:15", "2024-11-03T01:15:00-05:00"),
                (options, "d,in,out; 2024-03-10,22:00,02:30", "2024-03-11T02:30:00-04:00"),
                (
                    options,
                    "d,in,out; 3/4/2024,22:00,06:00; 13/3/2024,22:00,06:00",
                    "2024-04-04T06:00:00-04:00",
                ),
                (
                    &format!("{options} --time-format '%Y%m%d %H%M'"),
                    "d,in,out; 20240506,2200,600",
                    "2024-05-07T06:00:00-04:00",
                ),
                (
                    &format!("{options} --epoch excel"),
                    "d,in,out; 45418,22:00,06:00",
                    "2024-05-07T06:00:00-04:00",
                ),
            ],
        );
        assert_noted(&[
            (options, "d,in,out; 2024-05-06,22:00,06:00", "next day"),
            (options, "d,in,out; 2024-05-06,09:00,17:00", ""),
        ]);
    }
    assert_gives(
        &["end"],
        &[
            ("", "start,end; 2024-05-06 22:00,6:00 AM", "2024-05-07T06:00:00Z"),
            (undated, "d,in,out; 2024-05-06,24:00,06:00", "2024-05-07T06:00:00Z"),
        ],
    );
    assert_refused(&[
        (
            "--start d --start in --end e --end out",
            "d,in,e,out; 2024-05-06,22:00,2024-05-06,06:00",
            "ends before it starts",
        ),
        ("", "start,end; 2024-05-06 22:00,06:00; ,06:00", "--no-start"),
    ]);
}

#[test]
fn a_time_format_reads_only_what_is_there() {
    let read = |format: &str, cell: &str| {
        let options =
            format!("--duration d --duration-unit s --time-format '{format}' --tz Europe/Paris");
        (options, format!("start,d; {cell},1"))
    };
    for (format, cell, expected) in [
        ("%m%d%Y", "1012024", "2024-01-01T00:00:00+01:00"),
        ("%d %b %Y %H%M", "6 May 2024 5", "2024-05-06T00:05:00+02:00"),
        ("%F %H%M%S", "2024-05-06 13000", "2024-05-06T01:30:00+02:00"),
        ("%m%e%Y", "01 52024", "2024-01-05T00:00:00+01:00"),
        ("%Y%j", "202440", "2024-02-09T00:00:00+01:00"),
        ("%Y-%m-%j", "2024-02-040", "2024-02-09T00:00:00+01:00"),
        ("%C%y-%m-%d", "2024-05-06", "2024-05-06T00:00:00+02:00"),
        ("%b %F", "May 2024-05-06", "2024-05-06T00:00:00+02:00"),
        ("%F %R UTC", "2024-05-06 12:00 UTC", "2024-05-06T14:00:00+02:00"),
        ("%a %b %e %T %Z %Y", "Sun Oct 27 02:30:00 CET 2024", "2024-10-27T02:30:00+01:00"),
        ("%s%.f", "-0.25", "1970-01-01T00:59:59.75+01:00"),
        ("%H%M", "130", "01:30:00"),
    ] {
        let (options, table) = read(format, cell);
        assert_gives(&["start"], &[(&options, &table, expected)]);
    }
    for (format, cell) in [
        ("%F", "24-05-06"),
        ("%Y%m%d", "2024111"),
        ("%Y%m%d", "240506"),
        ("%m%d%Y", "050624"),
        ("%Y-%m-%d %H:%m", "2024-05-06 10:07"),
        ("%j %R", "127 10:00"),
    ] {
        let (options, table) = read(format, cell);
        assert_refused(&[(&options, &table, "--time-format")]);
    }
}

#[test]
fn an_error_blames_the_column_at_fault() {
    let columns = "--start d --start t --duration n";
    for options in [columns, &format!("{columns} --time-format '%F %R'")] {
        assert_refused(&[
            (options, "d,t,n; 2024-05-06,10:00,1; 2024-05-06,25:61,1", "column \"t\": \"25:61\""),
            (options, "d,t,n; 2024-05-06,10:00,1; 2024-15-06,10:00,1", "column \"d\""),
        ]);
    }
    assert_refused(&[
        (columns, "d,t,n; 1,2,3; 1,2x,3", "column \"t\""),
        ("--tz Asia/Tokyo", "start,end; 0000-01-01 00:00,2024-01-01", "before the start"),
        ("", "start,end; -1e30,5", "before the start"),
    ]);
}

#[test]
fn days_before_a_clock_have_24_hours_and_an_abbreviation_needs_its_zone() {
    let options = "--duration stay --tz America/New_York";
    assert_gives(
        &["end"],
        &[
            (
                options,
                "start,stay; 2024-03-09 12:00,\"1 day, 2:00:00\"",
                "2024-03-10T15:00:00-04:00",
            ),
            (options, "start,stay; 2024-03-09 12:00,1d 2h", "2024-03-10T14:00:00-04:00"),
            (
                options,
                "start,stay; 11/3/2024 1:30 AM EST,1h; 1/13/2024,1h",
                "2024-11-03T02:30:00-05:00",
            ),
        ],
    );
    for start in ["2024-07-01 12:00 EST", "2024-07-01 12:00 PDT", "2024-03-10 02:30 EDT"] {
        assert_refused(&[(options, &format!("start,stay; {start},1h"), "abbreviation")]);
    }
}

#[test]
fn a_space_ends_a_number_of_bed_unless_both_have_one() {
    assert_gives(
        &["start", "end"],
        &[
            ("", "chr1\t0\t100 250", "0 100"),
            ("", "chr1\t100 200\t300", "100 200"),
            ("", "chr1\t1 200\t1 500", "1200 1500"),
        ],
    );
}

#[test]
fn a_workload_is_known_by_its_header() {
    let jobs = "; Version: 2.2\n; UnixStartTime: 1704067200\n1 60 0 30 4\n2 70 0 -1 4\n";
    let output = success(profile("--start 2 --duration 4 --epoch s", jobs));
    assert!(output.contains("2024-01-01T00:01:00Z,2024-01-01T00:01:30Z,1,1"), "{output}");
}

#[test]
fn other_formats_are_named() {
    for (file, name) in [
        (&b"[\n  {\n    \"start\": 1"[..], "JSON"),
        (b"\xef\xbb\xbf{\"start\":[1],\"end\":[2]}", "JSON"),
        (b"PAR1\x15\x04\x15\0", "Parquet"),
        (b"PK\x03\x04\x14\0[Content_Types].xml", "workbook"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0", "workbook"),
        (b"PK\x03\x04\x14\0trips.csv", "zip"),
    ] {
        let error = failure(profile("", file));
        assert!(error.contains(name) && error.contains("CSV"), "{error}");
    }
    assert_gives(
        &["max"],
        &[("", "{\"source\": 7}; start,end; 1,2", "1"), ("", "PAR1,start,end; a,1,2", "1")],
    );
}

#[test]
fn a_doubt_is_noted_only_where_it_has_grounds() {
    let flags = "start,end,a,b; 0,4,0.0,x; 1,5,1.0,y";
    let offsets = "start,end; 2024-07-01T00:00-07:00,2024-07-03T00:00-07:00";
    let jobs = "JobID|Start|End; 7|1|5; 7.0|1|5";
    let ruled = "User Start End; ---- ----- ---; abc+ 1     2";
    assert_noted(&[
        ("--where a!~^1$", flags, "\"0.0\", \"1.0\""),
        ("--where a!=1.0 --where b!=y", flags, ""),
        ("--every 1d --tz UTC", offsets, ""),
        ("--every 1h", offsets, ""),
        ("--every 1d", "start,end; 2024-07-01T00:00Z,2024-07-02T00:00+00:00", ""),
        ("", jobs, "1 job step"),
        ("--where JobID!~[.]", jobs, ""),
        ("", "JobID|Start|End; 7|1|5; 8.server|1|5", ""),
        ("--by User", ruled, "abc+"),
        ("", ruled, ""),
        ("--by User", "User Start End; ---- ----- ---; C++  1     2", ""),
        ("", "start,end; 3,3; 1,5", "--inclusive-end"),
        ("", "start,end; 3,3; 1,5.5", ""),
        ("", "start,end; 2024-05-06 09:00,2024-05-06 09:00; 2024-05-06,2024-05-07", ""),
        ("", "chr1\t3\t3; chr1\t1\t5", ""),
        (
            "--inclusive-end",
            "start,end; 2024-05-06,2024-05-06 24:00; 2024-05-06,2024-05-07 00:00",
            "",
        ),
        ("--to 2024-03-01", "start,end; 2024-01-01,2024-02-01; 2020-01-01,2999-12-31", ""),
        ("", "start,end; 2024-01-01,2024-01-02; 2024-01-01,2024-12-01", ""),
        ("", "start,end; 0,2; 1,500", ""),
        ("--duration d", "start,d; 1714986000,5", ""),
    ]);
}
