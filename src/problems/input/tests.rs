use super::*;
use fastrand::Rng;

/// Gives its bytes in pieces of random size, as a pipe may.
struct Dribble<'a>(&'a [u8], Rng, usize);

impl Read for Dribble<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let len = self.1.usize(1..=self.2).min(buffer.len());
        self.0.read(&mut buffer[..len])
    }
}

#[test]
fn finds_each_number_and_its_line_however_the_text_arrives() {
    const PLAIN: [(&str, u64); 6] =
        [(" ", 0), ("\t  ", 0), ("\n", 1), ("\r\n", 1), ("\r", 1), ("\r\r\n\n", 3)];
    const ODD: [(&str, u64); 3] = [("\u{a0}", 0), ("\u{3000}", 0), (" +000", 0)];
    Cpu::test_each(|| {
        let mut rng = Rng::with_seed(5);
        for (odd_in_1000, longest_read) in
            [(0, 1 << 20), (0, 3), (1, 300), (300, 1 << 20), (1000, 1 << 20), (1000, 5)]
        {
            let (mut text, mut expected, mut line) = (String::new(), Vec::new(), 1);
            for _ in 0..20_000 {
                let odd = rng.u32(..1000) < odd_in_1000;
                let (separator, lines) =
                    if odd { rng.choice(ODD) } else { rng.choice(PLAIN) }.unwrap();
                let number = rng.i64(..) >> rng.u32(..64);
                let number = if separator.ends_with('0') { number & i64::MAX } else { number };
                line += lines;
                text += &format!("{separator}{number}");
                expected.push((number, line));
            }
            let mut reader = Reader::new(Dribble(text.as_bytes(), rng.fork(), longest_read));
            for expected in expected {
                assert_eq!((reader.number().unwrap(), reader.line()), expected);
            }
            assert_eq!(reader.number().unwrap_err().line(), line);
        }
    });
}

#[test]
fn refuses_what_only_resembles_a_number_at_any_alignment() {
    let words = [
        "-",
        "--1",
        "1-",
        "1-2",
        "1.5",
        "1e9",
        "+",
        "9223372036854775808",
        "-9223372036854775809",
        "18446744073709551617",
    ];
    Cpu::test_each(|| {
        for (word, indent) in
            words.iter().flat_map(|word| (0..70).map(move |indent| (word, indent)))
        {
            let text = format!("{:indent$}7 {word} 8", "");
            let mut reader = Reader::new(text.as_bytes());
            assert_eq!(reader.number(), Ok(7));
            assert!(reader.number().unwrap_err().cause().contains(word));
        }
    });
}

#[test]
fn reads_numbers_as_close_together_as_they_can_be() {
    Cpu::test_each(|| {
        for count in (0..80).chain([50_000]) {
            let text: String = (0..count).map(|number| format!("{} ", number % 10)).collect();
            let expected = (0..count).map(|number| number % 10).collect();
            assert_eq!(read_integers(text.as_bytes()), Ok(expected));
        }
    });
}

#[test]
fn reads_what_is_too_long_for_the_fast_scan() {
    Cpu::test_each(|| {
        let text = format!("9219999999999999999\n\n9220000000000000000 -{:024} {:040}", 5, 6);
        let expected = vec![9_219_999_999_999_999_999, 9_220_000_000_000_000_000, -5, 6];
        assert_eq!(read_integers(text.as_bytes()), Ok(expected));
    });
}

#[test]
fn reads_the_ends_of_i64() {
    let mut reader = Reader::new(&b"9223372036854775807\n-9223372036854775808"[..]);
    assert_eq!([reader.number(), reader.number()], [Ok(i64::MAX), Ok(i64::MIN)]);
}

#[test]
fn names_the_cause_of_text_in_another_encoding() {
    for (text, cause) in [
        (&b"\xff\xfe5\0\n\0"[..], "UTF-16"),
        (b"\xff\xfe\n\x005\0", "UTF-16"),
        (b"\xfe\xff\x005", "UTF-16"),
        (b"5\xa03", "Windows-1252"),
    ] {
        assert!(read_integers(text).unwrap_err().cause().contains(cause));
    }
}
