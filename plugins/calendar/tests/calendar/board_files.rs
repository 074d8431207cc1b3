//! Boards that users write.

use tempfile::NamedTempFile;

use crate::{Answer, Ran, solve};

const CLASSIC: &str = include_str!("../../../../data/calendar/classic.txt");

fn count(file: impl AsRef<[u8]>) -> Ran {
    let saved = NamedTempFile::new().unwrap();
    std::fs::write(&saved, file).unwrap();
    solve(&format!("--board|{}|--date|Jan 25|--count", saved.path().display()))
}

#[test]
fn files_as_people_save_them_read_alike() {
    let (board, pieces) = CLASSIC.split_once("pieces:").unwrap();
    let with_separator = |separator| {
        let row = |line: &str| Vec::from_iter(line.split_whitespace()).join(separator) + "\n";
        format!("{}pieces:{pieces}", board.lines().skip(1).map(row).collect::<String>())
    };
    let on_one_line =
        "###/### #../#../### ..#/###/#.. #.#/### #.../#### ..#./#### ..##/###. ##./###";
    for text in [
        format!("\u{feff}{CLASSIC}"),
        format!("My wooden puzzle\n{CLASSIC}\n\n// the end"),
        CLASSIC.replace('\n', "\r\n"),
        CLASSIC.replace('\n', "\r"),
        CLASSIC.replace('\n', "  \n  "),
        CLASSIC.replace(' ', "\u{a0}"),
        CLASSIC.to_uppercase(),
        CLASSIC.replace(" -", ""),
        CLASSIC.replace("Jan", "1月").replace("Sep", "September"),
        with_separator("\t"),
        with_separator(";"),
        with_separator(", "),
        format!("{board}[Pieces]\n{on_one_line}"),
        format!("pieces: {on_one_line}\n{board}"),
    ] {
        assert_eq!(count(&text).output, "216\n", "{text}");
    }
    let utf16: Vec<u8> =
        format!("\u{feff}{CLASSIC}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(count(utf16).output, "216\n");
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (right, wrong, error) in [
        ("Aug", "Jul", "line 5: Jul is also on line 5"),
        ("Aug", "Agu", "line 5: the month Aug is missing"),
        ("16  ", "", "line 8: the day 16 is missing"),
        ("16", "1#6", "line 8: \"1#6\" is not a cell"),
        (
            "29  30  31  -   -   -   -",
            "                29  30  31",
            "line 10: this row has 3 cells",
        ),
        ("#.#", "#?#", "line 13: '?' is not part of a piece"),
        ("##.\n", "##.\n\n", "line 13: a piece falls apart"),
        ("pieces:", "", "there is no `pieces:` line"),
        ("pieces:", "board:", "line 12: `board:` comes twice"),
        (
            "pieces:",
            &format!("{}\npieces:", "#######\n".repeat(13)),
            "line 24: the board is over the limit of 128",
        ),
    ] {
        count(CLASSIC.replace(right, wrong)).assert_says(2, error);
    }
    count("").assert_says(2, "no `board:` line");
    count(b"\xff\x00\xfe").assert_says(2, "UTF-8");
    count("\n".repeat(1 << 17)).assert_says(2, "limit of 64 KiB");
}
