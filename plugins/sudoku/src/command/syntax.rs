//! What one line of input is, taken alone.

use puzzled_sudoku_solver::Digits;

use super::fault::Fault;
use crate::board::{CELLS, SIDE};

const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// A field or word with this many cells is a whole puzzle, and the rest of its line is a remark.
const NEARLY_A_PUZZLE: usize = 64;

/// Text with this many cells is never taken for a title or a file name.
const HALF_A_PUZZLE: usize = 40;

pub enum Line {
    Empty,
    /// A comment or a drawn rule.
    Decoration,
    Title,
    Row(Row),
    Puzzle(Digits),
}

pub struct Row {
    pub digits: [u8; SIDE],
    /// How it writes its first blank. An empty field counts as a space.
    pub blank: Option<char>,
}

impl Row {
    /// Nine dashes may be a rule, and nine empty fields a spacer. The other rows decide.
    pub fn may_be_decoration(&self) -> bool {
        self.digits == [0; SIDE] && matches!(self.blank, Some('-' | '_' | '*' | ' '))
    }
}

pub fn classify(line: &str) -> Result<Line, Fault> {
    if let Some(digits) = bare_puzzle(line) {
        return Ok(Line::Puzzle(digits));
    }
    let start = line.trim_start_matches(is_padding);
    if ["#", "//", "```"].iter().any(|opening| start.starts_with(opening)) {
        return Ok(Line::Decoration);
    }
    // A remark must stand apart, or a `#` typed for a 3 would cut the line short.
    let line = line.split_once(" #").map_or(line, |(before, _)| before);
    let marks = match embedded_puzzle(line) {
        Some(puzzle) => marks(puzzle),
        None if is_rule(line) => return Ok(Line::Decoration),
        None if is_title(line) => return Ok(Line::Title),
        None if line.contains(DELIMITERS) => fields(line)?,
        None => marks(line),
    };
    let digit = |&mark: &char| cell(mark).ok_or(Fault::Stray(mark));
    let digits = marks.iter().map(digit).collect::<Result<Vec<u8>, _>>()?;
    if let Ok(digits) = digits[..].try_into() {
        let blank = marks.into_iter().find(|&mark| cell(mark) == Some(0));
        return Ok(Line::Row(Row { digits, blank }));
    }
    match digits.len() {
        0 => Ok(Line::Empty),
        count => digits.try_into().map(Line::Puzzle).map_err(|_| Fault::CellCount(count)),
    }
}

/// Whether an argument that names no file was meant as a puzzle.
pub fn resembles_puzzle(text: &str) -> bool {
    let marks = marks(text);
    let cells = marks.iter().filter(|&&mark| cell(mark).is_some()).count();
    cells == marks.len() || (cells >= HALF_A_PUZZLE && cells * 4 >= marks.len() * 3)
}

fn cell(mark: char) -> Option<u8> {
    match mark {
        '0'..='9' => Some(mark as u8 - b'0'),
        '０'..='９' => Some((u32::from(mark) - u32::from('０')) as u8),
        '.' | '_' | '*' | '-' | 'x' | 'X' | '·' | ' ' => Some(0),
        _ => None,
    }
}

/// Spacing, quotes, brackets and drawn lines, which may stand anywhere between cells.
fn is_padding(mark: char) -> bool {
    mark.is_whitespace()
        || matches!(mark, '"' | '\'' | '‘'..='”' | '[' | ']' | '|' | '+' | '─'..='╿')
        || matches!(mark, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// The characters that should each be a cell. A slash may part the rows of a one-line puzzle.
fn marks(text: &str) -> Vec<char> {
    text.chars().filter(|&mark| !is_padding(mark) && mark != '/').collect()
}

/// The usual line of a large file, read without allocating or branching.
fn bare_puzzle(line: &str) -> Option<Digits> {
    let bytes: &[u8; CELLS] = line.as_bytes().try_into().ok()?;
    let is_bare =
        bytes.iter().fold(true, |all, byte| all & ((*byte == b'.') | byte.is_ascii_digit()));
    is_bare.then(|| bytes.map(|byte| byte.saturating_sub(b'0')))
}

/// The first field or word that is about as long as a puzzle, whether or not it is sound.
fn embedded_puzzle(line: &str) -> Option<&str> {
    let is_long = |text: &&str| {
        let has_digit = text.contains(|mark: char| mark.is_ascii_digit());
        has_digit && marks(text).len() >= NEARLY_A_PUZZLE && !is_title(text)
    };
    let field = line.split(DELIMITERS).find(is_long)?;
    Some(field.split_whitespace().find(is_long).unwrap_or(field))
}

fn is_rule(line: &str) -> bool {
    let strokes = line.chars().filter(|mark| matches!(mark, '-' | '_' | '*' | '=')).count();
    let is_drawn = if strokes == SIDE {
        line.contains(['+', '='])
    } else {
        strokes > 0 || line.contains(|mark| matches!(mark, '─'..='╿'))
    };
    let is_part_of_rule = |mark: char| {
        let is_corner = matches!(mark, '.' | ':') && strokes > SIDE;
        is_padding(mark) || is_corner || matches!(mark, '-' | '_' | '*' | '=')
    };
    is_drawn && line.trim_end_matches(DELIMITERS).chars().all(is_part_of_rule)
}

/// Words with few cells among them. A damaged row or puzzle is mostly cells, or is one long word.
fn is_title(line: &str) -> bool {
    let is_letter = |mark: char| mark.is_alphabetic() && cell(mark).is_none();
    let letters = line.chars().filter(|&mark| is_letter(mark)).count();
    let cells = marks(line).into_iter().filter(|&mark| cell(mark).is_some()).count();
    let has_word = line.split(|mark| !is_letter(mark)).any(|word| word.chars().count() >= 3);
    let is_cell_like = |word: &str| {
        let has_digits = word.chars().filter(char::is_ascii_digit).count() >= SIDE;
        has_digits && word.len() >= 24 && !word.contains(['/', ':'])
    };
    let is_wordy = has_word || letters >= SIDE || (letters >= 2 && letters + cells < SIDE - 1);
    let mut words = line.split(|mark: char| mark.is_whitespace() || DELIMITERS.contains(&mark));
    let fields = line.split(DELIMITERS).map(marks);
    let is_row = fields.clone().count() >= SIDE
        && fields.filter(|field| matches!(field[..], [mark] if cell(mark).is_some())).count() >= 2;
    is_wordy && !is_row && cells < HALF_A_PUZZLE.max(letters + 1) && !words.any(is_cell_like)
}

/// The cells of a delimited line. Where each field is one cell, an empty field is a blank.
fn fields(line: &str) -> Result<Vec<char>, Fault> {
    // Tabs beside commas or semicolons are only spacing.
    let delimiter = DELIMITERS.into_iter().find(|&delimiter| line.contains(delimiter));
    let mut fields: Vec<Vec<char>> = line.split(delimiter.unwrap_or(',')).map(marks).collect();
    if fields.len() >= SIDE {
        // Data frames write the whole numbers of a column that has gaps as `6.0`.
        let decimals = fields.iter_mut().filter(|field| matches!(field[..], ['0'..='9', '.', '0']));
        decimals.for_each(|field| field.truncate(1));
    }
    let filled = fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
    if let Some(wide) = fields.iter().find(|field| field.len() > 1) {
        let mut groups = fields[..filled].iter().skip_while(|field| field.is_empty());
        return if groups.all(|group| group.len() > 1) {
            Ok(fields.concat())
        } else {
            Err(Fault::WideField(wide.iter().collect()))
        };
    }
    if filled == 0 && fields.len() < SIDE {
        return Ok(Vec::new());
    }
    // Spreadsheets pad each row to the width of the widest.
    let is_puzzle = filled > SIDE || (filled > 0 && fields.len() >= CELLS);
    fields.truncate(filled.max(if is_puzzle { CELLS } else { SIDE }));
    Ok(fields.iter().map(|field| field.first().copied().unwrap_or(' ')).collect())
}
