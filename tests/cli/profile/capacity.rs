//! `--during`, `--stats active` and `--capacity`. The library's tests compare their figures with models.

use super::profile;
use super::tables::{assert_gives, assert_refused};
use crate::{success, text};

/// From Friday to Monday, over the night on which Paris skips an hour.
const STAYS: &str =
    "start,end; 2024-03-29 18:00,2024-03-31 04:00; 2024-03-30 23:00,2024-04-01 08:00";
const QUEUE: &str = "start,end,w,g; 0,10,1,a; 5,20,1.5,a; 8,9,3,a; 10,12,1,b";

#[test]
fn during_pools_hours_on_the_zones_clock() {
    let paris = |options: &str| format!("--tz Europe/Paris --stats length,arrivals {options}");
    assert_gives(
        &["max", "length", "arrivals"],
        &[
            (&paris("--during 'Mon-Fri 07:00-19:00'"), STAYS, "1 2 1"),
            (&paris("--during 'Sat 22:00-06:00'"), STAYS, "2 7 1"),
            (&paris("--during Sat,Sun --during 'Sun 12:00-01:00'"), STAYS, "2 48 1"),
            (&paris("--during 'Sat 22:00-06:00' --every 1d"), STAYS, "   2 2 1 2 5 0   "),
            ("--stats length,arrivals --during 23:00-01:00", "start,end; 22:00,06:00", "1 2 0"),
        ],
    );
    let offsets = "start,end; 2024-03-29T18:00+01:00,2024-03-31T04:00+02:00";
    assert_refused(&[
        ("--during Sat", "start,end", "there are no rows"),
        ("--during Sat", offsets, "pass --tz"),
        ("--during Sat", QUEUE, "--during needs times; if they are Unix times, pass --epoch"),
    ]);
}

#[test]
fn active_counts_the_rows_that_meet_a_bucket() {
    assert_gives(
        &["active"],
        &[
            ("--every 1d --stats active", STAYS, "1 2 2 1"),
            ("--every 10 --stats active", "start,end; 0,10; 3,3; 9,11; 10,20", "2 2"),
            ("--stats active", "start,end; 22:00,06:00; 08:00,09:00", "2"),
        ],
    );
}

#[test]
fn a_what_if_has_a_row_for_each_group_and_capacity() {
    let output = |options: &str| success(profile(options, QUEUE.replace("; ", "\n")));
    assert_eq!(
        output("--capacity 2,1 --by g"),
        "group,capacity,arrivals,turned_away,utilisation\na,2,3,1,0.625\na,1,3,2,0.5\nb,2,1,0,0.05\nb,1,1,0,0.1\n"
    );
    assert_eq!(
        output("--capacity 0.5,2 --weight w --when-full wait --format json"),
        r#"[
{"capacity":0.5,"arrivals":4,"turned_away":4,"utilisation":0,"waited":0,"mean_wait":null,"p95_wait":null,"max_wait":null},
{"capacity":2,"arrivals":4,"turned_away":1,"utilisation":0.625,"waited":2,"mean_wait":6.666666666666667,"p95_wait":15,"max_wait":15}
]
"#
    );
    let table = output("--capacity 2 --format table");
    assert!(table.split_whitespace().skip(4).eq(["2", "4", "1", "0.675"]), "{table}");
    assert_gives(
        &["arrivals", "max_wait"],
        &[
            ("--capacity 1 --when-full wait --tz Europe/Paris", STAYS, "2 4"),
            ("--capacity 1 --when-full wait --from 6 --to 10", QUEUE, "1 17"),
        ],
    );
    let reads = "chr1\t0\t10; chr1\t5\t10; chr2\t0\t1000";
    assert_gives(&["turned_away", "utilisation"], &[("--capacity 1", reads, "1 1 0 1")]);
}

#[test]
fn what_cannot_be_replayed_is_refused() {
    let (negative, endless) =
        ("start,end,w; 0,1,1; 0,2,-1", format!("start,end; 0,{}; 1,5", i64::MAX));
    assert_refused(&[
        ("--capacity 1 --weight w", negative, ":3: column \"w\": \"-1\": a row that asks for room"),
        ("--capacity 1 --when-full wait", &endless, "it ends past the axis"),
        ("--capacity 1", "start,end; 0,5; 1,9999", "pass --to"),
        ("--capacity 1", "start,end; 0,5; 1,", "pass --no-end"),
    ]);
    assert_gives(&["arrivals"], &[("--capacity 1 --weight w --skip-bad", negative, "1")]);
}

#[test]
fn times_with_no_date_have_no_weekdays_and_no_order() {
    for (options, expected) in
        [("--during Sat", "--during needs dates"), ("--capacity 1", "--capacity needs dates")]
    {
        let output = profile(options, "start,end\n22:00,06:00\n");
        assert_eq!(output.status.code(), Some(1));
        assert!(text(&output.stderr).contains(expected), "{output:?}");
    }
}

#[test]
fn wrong_arguments_exit_2() {
    let others = ["--every 1h --cycle day", "--regions r.csv", "--episodes --above 1", "--steps"];
    let beside_capacity =
        ["--every 1d", "--distinct g", "--during Sat", "--stats p95", "--above 1"];
    let conflicts = (others.iter().map(|other| format!("--during Sat {other}")))
        .chain(others.iter().chain(&beside_capacity).map(|other| format!("--capacity 1 {other}")));
    let conflicts = Vec::from_iter(conflicts);
    for (options, expected) in conflicts.iter().map(|own| (&**own, "cannot be used with")).chain([
        ("--when-full wait --every 1d", "--when-full needs --capacity"),
        ("--stats active --during Sat", "pools several"),
        ("--stats active --every 1h --cycle day", "pools several"),
        (
            "--during 'Mon-Fri 7-19'",
            "such as \"Sat,Sun\", \"22:00-06:00\" or \"Mon-Fri 07:00-19:00\"",
        ),
        ("--capacity 5,0", "such as 90"),
        ("--capacity -5", "such as 90"),
    ]) {
        let output = profile(options, "");
        assert_eq!(output.status.code(), Some(2), "{options}");
        assert!(text(&output.stderr).contains(expected), "{output:?}");
    }
}
