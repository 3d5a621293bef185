//! Each kind of form that `profile` reads: the level that it gives, and what is said of it.

use super::profile;
use crate::{failure, run, success, text};
use std::io::Write;

/// Each case has arguments, an input, its steps that are not 0, and what the notes must say, if anything.
#[track_caller]
fn check(cases: &[(&str, &str, &str, &str)]) {
    for &(arguments, input, expected, note) in cases {
        let output = profile(&format!("{arguments} --steps"), input);
        let notes = text(&output.stderr).to_owned();
        let output = success(output).replace("2024-", "").replace(":00Z", "");
        let steps: Vec<_> = output.lines().skip(1).filter(|row| !row.ends_with(",0")).collect();
        assert_eq!(steps.join(" "), expected, "{input}");
        assert!(notes.contains(note) && notes.is_empty() == note.is_empty(), "{input}: {notes}");
    }
}

#[test]
fn a_bare_duration_takes_the_unit_that_its_header_names() {
    for (header, count, unit) in [
        ("Minutes", "90", "minutes"),
        ("Duration (min)", "90", "minutes"),
        ("LOS_hours", "1.5", "hours"),
        ("losdays", "0.0625", "days"),
        ("Day(s)", "0.0625", "days"),
        ("elapsedMs", "5400000", "milliseconds"),
        ("min_duration_sec", "5400", "seconds"),
        ("min_duration_s", "5400", "seconds"),
        ("Duration (Sec) per Day", "5400", "seconds"),
        ("Minutes played", "90", "minutes"),
        ("wall_h", "1.5", "hours"),
    ] {
        let input = format!("start,{header}\n2024-03-01,{count}\n");
        check(&[("--duration 2", &input, "03-01T00:00,03-01T01:30,1", unit)]);
    }
    check(&[
        (
            "--duration 2 --duration-unit h",
            "start,Minutes\n2024-03-01,0.3333333\n",
            "03-01T00:00,03-01T00:20,1",
            "",
        ),
        (
            "--duration 2 --duration-unit h",
            "start,n\n2024-03-01,1:30\n",
            "03-01T00:00,03-01T01:30,1",
            "",
        ),
        (
            "--duration 2 --duration-unit m",
            "start,n\n2024-03-01,90:00\n",
            "03-01T00:00,03-01T01:30,1",
            "",
        ),
        ("--duration 2", "start,Minutes\n2024-03-01,1-02:00:00\n", "03-01T00:00,03-02T02:00,1", ""),
        ("--duration 2", "start,Minutes\n60,1\n", "60,61,1", "--epoch"),
        (
            "--duration 2 --tz Europe/Paris",
            "start,nights\n2024-03-30,2\n",
            "03-30T00:00:00+01:00,04-01T00:00:00+02:00,1",
            "days",
        ),
    ]);
}

#[test]
fn only_a_missing_end_is_still_open() {
    for null in [
        "Unknown",
        "None",
        "nan",
        "<NA>",
        "#N/A",
        "0000-00-00 00:00:00",
        "0001-01-01 00:00:00 +0000 UTC",
        "1/1/0001 12:00:00 AM",
        "0001-01-01T00:53:28+00:53",
        "-",
    ] {
        let input = |row: &str| format!("start,end\n{row}\n2024-03-01,2024-03-03\n");
        let (open, closed) =
            ("03-01T00:00,03-02T00:00,1 03-02T00:00,03-03T00:00,2", "03-01T00:00,03-03T00:00,1");
        let no_start = input(&format!("{null},2024-03-02"));
        check(&[
            ("--null - --no-end open", &input(&format!("2024-03-02,{null}")), open, "no end"),
            ("--null -", &input(&format!("{null},{null}")), closed, "neither"),
            ("--null - --no-start skip", &no_start, closed, "skipped"),
            (
                "--null - --no-start open",
                &no_start,
                "03-01T00:00,03-02T00:00,2 03-02T00:00,03-03T00:00,1",
                "no start",
            ),
        ]);
        assert!(failure(profile("--null -", no_start)).contains(":2: column \"start\""));
    }
    check(&[
        ("--duration 2 --weight 3", "start,n,w\n0,NULL,\n1,2,5\n", "1,3,5", "no duration"),
        ("--null -999 --no-end open", "start,end\n0,2\n1,-999.0\n", "0,1,1 1,2,2", "no end"),
        (
            "--end 2 --end 3 --to 2024-03-02 --no-end open",
            "start,d,t\n2024-03-01,2024-03-01,\n",
            "03-01T00:00,03-02T00:00,1",
            "no time",
        ),
        ("--no-start open", "start,end\n,1\n1,2\n", "0,2,1", "no start"),
    ]);
}

#[test]
fn times_come_in_many_forms() {
    let expected = "03-02T14:05,03-02T15:00,1";
    for (arguments, row, note) in [
        ("", "20240302T140500Z,20240302T1600+01", ""),
        ("", "2024-03-02T15:05[Europe/Paris],2024-03-02T16:00:00+01:00[Europe/Paris]", ""),
        ("", "Sat Mar 02 2024 15:05:00 GMT+0100 (CET),2024-03-02 15:00:00 +0000 UTC", ""),
        ("--date-order dmy", "2/3/24 14:05,02-MAR-24 3 PM", ""),
        ("", "02.03.24 14:05,02.03.24 15:00", ""),
        ("--time-format '%y-%m-%d %H%M' --to 2024-03-03", "24-03-02 1405,24-03-02 1500", ""),
        ("--epoch ns", "1709388300000000000,1709391600000000999", ""),
        ("--epoch excel", "45353.58681,45353.6249999999", ""),
    ] {
        check(&[(arguments, &format!("start,end\n{row}\n"), expected, note)]);
    }
    let split = "--start 1 --start 2 --end 1 --end 3";
    check(&[
        (split, "2024-03-02 00:00:00,2:05 PM,15:00\n", expected, ""),
        (
            &format!("{split} --time-format '%Y%m%d %H%M'"),
            "d,in,out\n20240302,1405,1500\n",
            expected,
            "",
        ),
        (&format!("{split} --epoch excel"), "45353,14:05,0.625\n", expected, ""),
        ("--epoch none", "start,end\n20240131,99991231\n", "20240131,99991231,1", ""),
        (
            "--tz America/Toronto",
            "start,end\n1919-03-31,1919-04-01\n",
            "1919-03-31T00:30:00-04:00,1919-04-01T00:00:00-04:00,1",
            "",
        ),
        (split, "100,2,5\n", "102,105,1", ""),
        ("", "start,end\n45353.5,45354\n", "45353.5,45354,1", "--epoch excel"),
        (
            "",
            "start,end\n12/31/68,1/1/2069\n12/31/69,1/1/70\n",
            "1969-12-31T00:00,1970-01-01T00:00,1 2068-12-31T00:00,2069-01-01T00:00,1",
            "",
        ),
        (
            "--epoch none",
            "start,end\n202403021405,202403021500\n",
            "202403021405,202403021500,1",
            "",
        ),
        (
            "--inclusive-end",
            "start,end\n2024-03-01,2024-03-01 24:00\n",
            "03-01T00:00,03-02T00:00,1",
            "",
        ),
        (
            "--inclusive-end --tz America/Toronto",
            "start,end\n1919-03-30,1919-03-30\n",
            "1919-03-30T00:00:00-05:00,1919-03-31T00:30:00-04:00,1",
            "",
        ),
    ]);
    let days =
        success(profile("--every 1d --tz America/Toronto", "start,end\n1919-03-31,1919-04-01\n"));
    assert!(days
        .lines()
        .nth(1)
        .unwrap()
        .starts_with("1919-03-31T00:30:00-04:00,1919-04-01T00:00:00-04:00,1,"));
}

#[test]
fn clock_times_wrap_round_and_decimals_stay_exact() {
    check(&[
        (
            "",
            "start,end\n22:00,06:00\n5 am,7 am\n",
            "00:00:00,05:00:00,1 05:00:00,06:00:00,2 06:00:00,07:00:00,1 22:00:00,24:00:00,1",
            "wraps",
        ),
        (
            "--duration end --from 00:30",
            "start,end\n23:00,2h\n",
            "00:30:00,01:00:00,1 23:00:00,24:00:00,1",
            "wraps",
        ),
        ("", "start,end\n22:00,00:00\n", "22:00:00,24:00:00,1", "wraps"),
        ("--duration end", "start,end\n0.1,0.2\n0.3,1\n", "0.1,1.3,1", ""),
        ("--from 0.125", "start;end\n0;1,5\n-2;1\n", "0.125,1,2 1,1.5,1", ""),
        ("", "start,end\n0.30000000000000004,1000\n", "0.3,1000,1", "rounded"),
    ]);
    assert_eq!(success(profile("--every 0.5", "start,end\n0,1\n")).lines().count(), 3);
    assert_eq!(success(profile("--every 1w", "start,end\n22:00,6:00\n")).lines().count(), 2);
}

#[test]
fn a_skipped_row_settles_nothing() {
    let dates = "start,end\n13/1/2024,x\n1/20/2024,1/21/2024\n";
    // This bad row waits for its date order, and must not settle the mark meanwhile.
    let both = "start,end,w\n5/5/2024,1/2/2024,\"1,5\"\n1/2/2024,1/21/2024,1.250\n";
    check(&[
        ("--skip-bad", dates, "01-20T00:00,01-21T00:00,1", "1 bad row"),
        ("--skip-bad --weight w", both, "01-02T00:00,01-21T00:00,1.25", "1 bad row"),
    ]);
}

#[test]
fn columns_may_be_aligned_and_files_joined() {
    let ruled = "State        Start             End               N\n----------   ----------------  ----------------  -\nRUNNING      2024-03-01 10:00                    2\nENDED by é   2024-03-01 09:00  2024-03-01 11:00 10\n";
    check(&[
        ("--weight n --no-end open", ruled, "03-01T09:00,03-01T10:00,10 03-01T10:00,03-01T11:00,12", "no end"),
        ("", "; a \"comment\n  start   end\n      0 \t  5\n# done\n", "0,5,1", ""),
        ("--by who", "\"who\" \"start\" \"end\"\n\"a b\" 0 5\n", "a b,0,5,1", ""),
        ("", " start | end\n-------+-----\n     0 |   5\n(1 row)\n", "0,5,1", ""),
        ("", "    name start end\n-------- ----- ---\nтест     0   5\n  日本語     0   5\n    тест     0   5\n(3 rows affected)\n", "0,5,3", ""),
        ("", "| start | end |\n|---|---|\n| 0 | 5 |\n", "0,5,1", ""),
        ("", "id,start,end\na,0,5\n\u{feff}\"ID\",\"Start\",\"End\"\nb,0,5\n", "0,5,2", ""),
        ("--start 2 --end 3 --skip-bad", "a 7\t1\tx\nb 7\t1\t2\n", "1,2,1", "1 bad row"),
    ]);
}

#[test]
fn bed_follows_its_specification() {
    check(&[
        ("", "track type=bedGraph name=\"a\"\nchr1 0 5 1.250\n", "chr1,0,5,1.25", ""),
        ("", "my chr\t0\t5\nchr1  0\t5 a\tb\tc\n", "chr1,0,5,1 my chr,0,5,1", ""),
        ("", "track\t0\t5\nbrowser\t0\t5\n", "browser,0,5,1 track,0,5,1", ""),
        ("", "track name=a\nc\t0\t5\ntrack name=b\nc\t0\t5\n", "c,0,5,2", "2 tracks"),
        ("", "\"chrom\"\t\"start\"\t\"end\"\n\"c\"\t0\t5\n", "c,0,5,1", ""),
        ("--by 1", "1\t0\t5\n2\t0\t5\n", "1,0,5,1 2,0,5,1", ""),
    ]);
    let folder = tempfile::tempdir().unwrap();
    for (name, regions) in
        [("a.bed", ""), ("b.bed", "# none\n"), ("c.csv", "start,end\n"), ("d.csv", "")]
    {
        let path = folder.path().join(name);
        std::fs::write(&path, regions).unwrap();
        let output = run(&["profile", "-", "--regions", path.to_str().unwrap()], "chr1\t0\t5\n");
        assert_eq!(success(output), "group,start,end,min,max,max_at,mean,stddev\n");
    }
}

#[test]
fn bgzf_needs_its_end_marker() {
    let block = |text: &str| {
        let builder = flate2::GzBuilder::new().extra(*b"BC\x02\0\0\0");
        let mut block = builder.write(Vec::new(), flate2::Compression::fast());
        block.write_all(text.as_bytes()).unwrap();
        block.finish().unwrap()
    };
    let cut = [block("chr1\t0\t5\n"), block("chr1\t0\t5\n")].concat();
    assert!(failure(profile("", &cut)).contains("cut short"));
    assert!(success(profile("--steps", [cut, block("")].concat())).ends_with("chr1,0,5,2\n"));
}

#[test]
fn only_the_cells_in_use_must_be_utf_8() {
    // The bytes that are not lie beyond the lines that are sampled.
    let filler = format!("0,1,a,{}\n", "x".repeat(999)).repeat(2200);
    let input =
        [b"start,end,g,d\xe9tail\n", filler.as_bytes(), b"0,1,b,\xfc\n0,1,c,\xe9\n"].concat();
    for bytes in [input.clone(), [b"\xef\xbb\xbf", &input[..]].concat()] {
        assert!(success(profile("--by g --steps", &bytes)).ends_with("b,0,1,1\nc,0,1,1\n"));
        assert!(success(profile("--by 4 --where g=a", &bytes)).contains(",2200,"));
        for options in ["--by 4", "--distinct 4", "--where 4=x", "--by 4 --skip-bad"] {
            let error = failure(profile(options, &bytes));
            assert!(
                error.contains(":2202: column")
                    && error.contains("(2 rows")
                    && error.contains("windows-1252"),
                "{error}"
            );
        }
        assert!(failure(profile("--by détail", &bytes)).contains("--encoding"));
    }
    assert!(success(profile("--by détail --encoding windows-1252", &input)).contains("ü,0,1"));
    assert!(failure(profile("--duration 2", b"start,\xb5s\n2024-03-01,5\n")).contains("--encoding"));
    let marked = "\u{feff}start,end,g\n0,1,é\n";
    assert!(success(profile("--by g --steps --encoding gbk", marked)).ends_with("é,0,1,1\n"));
    assert!(text(&profile("--by g --encoding utf-8", b"start,end,g\n0,1,\xfc\n").stderr)
        .contains("lost"));
}
