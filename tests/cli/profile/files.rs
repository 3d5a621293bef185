//! What `profile` reads, and what it refuses.

use super::profile;
use crate::{failure, success, text, utf16};
use std::io::Write;

const CLEAN: &str = "start,end,load,site\n2024-03-01T14:05:00Z,2024-03-02T00:00:00Z,1234.5,Zürich\n2024-03-01T00:00:00Z,2024-03-13T09:00:00Z,0.25,Bern\n";

#[test]
fn reads_files_as_people_save_them() {
    let expected = success(profile("--weight load --by site --every 1d --tz UTC", CLEAN));
    let (header, body) = CLEAN.split_once('\n').unwrap();
    let times = |[a, b, c, d]: [&str; 4]| {
        format!("{header}\n\"{a}\",\"{b}\",1234.5,Zürich\n\"{c}\",\"{d}\",0.25,Bern\n")
    };
    let mut forms = [
        CLEAN.replace(',', ";").replace("1234.5", "1.234,5").replace("0.25", "0,25"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', " , "),
        CLEAN.replace("1234.5", "\"1,234.50\""),
        CLEAN.replace("1234.5", "1\u{202f}234.5").replace("0.25", "2.5e-1"),
        CLEAN.lines().map(|line| format!("\"{}\"\r\n", line.replace(',', "\",\""))).collect(),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "\n\n,,,\n"),
        CLEAN.trim_end().to_owned(),
        format!("```csv\n{}```\n", CLEAN.replace('ü', "u\u{308}")),
        format!("\u{feff}{CLEAN}\u{1a}"),
        format!("Load, by site\n# exported 2024\n\n{CLEAN}# the end\n"),
        format!(" Start ,END,Load,SITE\n{body}"),
        format!("{header}\n{}", body.lines().rev().collect::<Vec<_>>().join("\n")),
        times(["2024-03-01 14:05", "2024-03-02", "2024/03/01", "2024-03-13T10:00:00.000+01:00"]),
        times(["3/1/2024 2:05 PM", "3/2/2024 12:00 AM", "3/1/2024", "3/13/2024 9 am"]),
        times(["1/3/2024 14:05", "2/3/2024", "01-03-2024", "13/3/2024 9:00"]),
        times(["01.03.2024 14:05", "01.03.2024 24:00", "1.3.2024", "13.03.2024 09:00:00"]),
        times([
            "1 Mar 2024 14:05 UTC",
            "March 2nd, 2024",
            "01-MAR-2024",
            "Wed, 13 Mar 2024 01:00:00 -0800",
        ]),
    ]
    .map(String::into_bytes)
    .to_vec();
    forms.extend([utf16(CLEAN, u16::to_le_bytes), utf16(CLEAN, u16::to_be_bytes)]);
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(CLEAN.as_bytes()).unwrap();
    forms.push(gzip.finish().unwrap());
    for form in &forms {
        assert_eq!(
            success(profile("--weight load --by site --every 1d --tz UTC", form)),
            expected,
            "{}",
            form.escape_ascii()
        );
    }
    for form in [body, CLEAN] {
        assert_eq!(
            success(profile("--start 1 --end 2 --weight 3 --by 4 --every 1d", form)),
            expected
        );
    }
    let cut_short = forms.last().map(|gzip| &gzip[..gzip.len() - 12]).unwrap();
    assert!(failure(profile("", cut_short)).starts_with("error: <stdin>: "));
}

#[test]
fn an_option_settles_what_the_file_does_not() {
    let (dates, numbers) = ("start,end\n03/04/2014,03/05/2014\n", "start;end;w\n0;1;1,234\n");
    assert!(failure(profile("--skip-bad", dates)).contains("pass --date-order mdy or dmy"));
    assert!(success(profile("--date-order dmy --steps", dates))
        .contains("2014-04-03T00:00:00Z,2014-05-03"));
    assert!(failure(profile("--weight w", numbers)).contains("pass --decimal point or comma"));
    assert!(
        success(profile("--weight w --steps --decimal comma", numbers)).ends_with("0,1,1.234\n")
    );
    assert!(success(profile("--weight w --steps", format!("{numbers}1;2;0.5\n")))
        .ends_with("0,1,1234\n1,2,0.5\n"));
    assert!(
        success(profile("--weight w --steps", "start,end,w\n0,1,1.234\n")).ends_with("0,1,1.234\n")
    );
}

#[test]
fn names_the_place_and_the_cause() {
    let long_line = format!("start,end\n0,1\n{}", "9".repeat(3 << 20));
    for (arguments, input, cause) in [
        ("", "", "there are no rows"),
        ("--every 1d", "start,end\n", "there are no rows"),
        ("", "\x7fELF\x02\0\0", "this is not text"),
        (
            "",
            "from;until\n1;2\n",
            "no column is named \"end\"; the columns are 1 \"from\", 2 \"until\"",
        ),
        ("", "start,end,End\n1,2,3\n", "two columns are named \"end\""),
        (
            "",
            "start,end\r\n\r\n0,1\r\n5,3\r\n",
            ":4: column \"end\": \"3\": the interval ends before it starts",
        ),
        ("--inclusive-end", "start,end\n5,4\n", "ends before it starts"),
        (
            "",
            "start,end,note\n0,1,\"a\nb\"\nsoon,3,c\n",
            ":4: column \"start\": \"soon\": expected a number, as elsewhere",
        ),
        ("--start 1 --end 2", "0,1x\n", ":1: column 2: \"1x\": expected a number"),
        ("", "start,end\n2024-03-01,45353.5\n", "--epoch"),
        (
            "--start 1 --start 2 --end 3 --null -1",
            "0,-1,5\n",
            "column 2: \"-1\": the start is missing",
        ),
        ("", "start,end\n2024-03-01,open\n", "--null"),
        (
            "--start 1 --start 2 --end 3 --end 4",
            "2024-03-01,22:00,2024-03-01,06:00\n",
            "at 2024-03-01T06:00",
        ),
        ("--start 1 --start 2 --end 1 --end 3", "2024-03-01T00:00Z,9:00,10:00\n", "a date alone"),
        ("", "track name=a\nc\t0\t1\t9\ntrack type=bedGraph\n", "line 3: found tracks"),
        ("", "start,end\nsoon,later\n", "expected a number, a date or a time"),
        ("--every 1d", "start,end\n45352.25,45353\n", "--epoch excel"),
        (
            "--every 1d",
            "start,end\n2024-03-01,2024-03-02\n14:05,15:00\n",
            "repeat --start or --end",
        ),
        ("--inclusive-end", "start,end\n0,1.5\n", "for dates and integers"),
        ("--duration end --duration-unit m", "start,end\n0,1\n", "needs --epoch"),
        ("--duration end", "start,end\n22:00,25h\n", "24 hours"),
        ("--time-format %Y%d%m", "start,end\n20240131,20240201\n", "form of --time-format"),
        ("--skip-bad", "start,end\n0,1\nend,start\n5,9\n", "line 3: another header"),
        ("", "start end w\n0 1 2\n3 4\n", ":3: the row has 2 cells, where 3"),
        ("--weight w --null -1", "start,end,w\n0,1,-1\n", "the weight is missing"),
        ("", "chr1\t0\t5\ntrack 1\tx\t5\n", ":2: column 2"),
        ("", "start,end\n2023-02-29,2023-03-01\n", "no such date"),
        ("", "start,end\n3/1/23,3/2/23\n", "pass --date-order"),
        ("", "start,end\n2024-03-01 14:05 EST,\n", "an offset such as"),
        ("", "start,end\n13/1/2024,1/14/2024\n", "not in the order that"),
        ("--duration end", "start,end\n2024-03-01,1:30\n", "cannot tell hours:minutes"),
        ("--weight w", "start,end,w\n0,1,\n", "column \"w\": \"\": the weight is missing"),
        ("--weight w", "start,end,w\n0,1,1e19\n", "overflows the level"),
        ("--weight w", "start,end,w\n0,1,1,5\n", ":2: the row has 4 cells"),
        ("", "start,end\n0,1\n7\n", ":3: column \"end\" is missing"),
        ("", "start,end,note\n0,1,\"oops\n2,3,x\n", "line 2: a quote opens"),
        ("", &long_line, "line 3 is longer than the limit of 1 MB"),
        ("--every 1", "start,end\n0,10000001\n", "the limit of 10^7 rows"),
        ("--every 1s", "start,end\n2000-01-01,2100-01-01\n", "the limit of 10^7 rows"),
        ("--every 1d", "start,end\n0,1\n", "pass --epoch"),
        ("--every 5", "start,end\n2024-03-01,2024-03-02\n", "needs a unit"),
        ("--from 5", "start,end\n0,1\n", "the window is empty"),
        ("--start 1 --end 2", "1O,2O\n1,5\n", ":1: column 1: \"1O\""),
        ("", "0\t10\t30\n5\t20\t40\n", "pass --by 1"),
        ("--skip-bad", "start,end\n13/1/2024,\n1/20/2024,1/21/2024\n", "--date-order"),
        ("--to 9999-12-31", "start,end\n2024-03-01,2024-03-02\n", "pass an earlier --to"),
        ("--to noon", "start,end\n0,1\n", "--to \"noon\""),
    ] {
        let message = failure(profile(arguments, input));
        assert!(message.contains(cause), "{message}");
    }
    for arguments in [
        "--every 0",
        "--every 1M",
        "--tz Mars/Olympus",
        "--start 0",
        "--steps --every 1",
        "--end 2 --duration 3",
        "--start 1 --start 2 --start 3",
        "--duration-unit h",
        "--duration 2 --duration-unit fortnight",
        "--encoding klingon",
        "--time-format %Y%Z",
        "--time-format %d",
        "--time-format %F --epoch s",
    ] {
        assert_eq!(profile(arguments, "").status.code(), Some(2));
    }
}

#[test]
fn skip_bad_counts_them_all_and_shows_a_few() {
    let output =
        profile("--skip-bad --steps", format!("start,end\n0,2\n{}1,3\n", "x,1\n".repeat(9)));
    let notes: Vec<_> = text(&output.stderr).lines().collect();
    assert!(
        notes.len() == 6 && notes[0] == "note: 9 bad rows skipped" && notes[1].contains(":3: "),
        "{notes:?}"
    );
    assert_eq!(success(output), "start,end,level\n0,1,1\n1,2,2\n2,3,1\n");
}

#[test]
fn names_that_differ_only_in_case_stay_apart_with_a_note() {
    let output = profile("--by g", "start,end,g\n0,1,Bern\n0,1,BERN\n");
    assert!(text(&output.stderr).contains("\"BERN\" and \"Bern\" look alike"));
    assert_eq!(success(output).lines().count(), 3);
}

#[test]
fn no_row_is_lost_and_no_title_taken_for_one() {
    for (arguments, input, expected) in [
        ("", "id,start,end,note\n#1,0,5,late\n#2,0,5\n# done\n", "0,5,2"),
        ("", "# columns: id, start, end\nid,start,end\n7,0,5\n", "0,5,1"),
        ("", "#start,end\n0,5\n", "0,5,1"),
        ("", "#chrom\tstart\tend\nchr1\t0\t5\nchr2\t0\t9\n", "chr1,0,5,1 chr2,0,9,1"),
        ("--by chrom", "chrom\tstart\tend\n1\t0\t5\n2\t0\t9\n", "1,0,5,1 2,0,9,1"),
        ("--start 1 --end 2", "Trips, 2024\nin,out\n0,5\n", "0,5,1"),
        ("--start 1 --end 2 --decimal point", "1,000\t2,000\n", "1000,2000,1"),
        (
            "--start 1 --end 2 --weight 3",
            "2024-03-01;2024-03-02;1,5\n",
            "2024-03-01T00:00:00Z,2024-03-02T00:00:00Z,1.5",
        ),
        (
            "--inclusive-end --to 2024-03-02",
            "start,end\n2024-03-01,9999-12-31\n",
            "2024-03-01T00:00:00Z,2024-03-02T00:00:00Z,1",
        ),
    ] {
        let output = success(profile(&format!("{arguments} --steps"), input));
        assert_eq!(output.lines().skip(1).collect::<Vec<_>>().join(" "), expected, "{input}");
    }
}
