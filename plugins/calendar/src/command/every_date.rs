//! `--every-date`: a row for each month with each day, and with each weekday if the board has them.

use puzzled_calendar_solver::{Square, Watch};
use puzzled_sdk::exit;
use serde_json::{Map, Value};

use super::{Answer, Failure, Task};
use crate::arrangement::Arrangement;
use crate::date::{Kind, Part};

impl Answer<'_> {
    pub(super) fn every_date(&mut self) -> Result<u8, Failure> {
        let Task { board, puzzle, .. } = self.task;
        let kinds = board.kinds();
        let groups: Vec<Vec<Square>> = kinds.iter().map(|&kind| board.group(kind)).collect();
        let dates = dates(&kinds);
        let (heading, values): (_, Vec<Value>) = if self.arguments.count {
            let counts = puzzle.count_leaving_open(&groups, self.watch)?;
            ("solutions", counts.into_iter().map(Value::from).collect())
        } else {
            let solve = |(done, date): (usize, &Vec<Part>)| {
                self.watch.report(done, dates.len());
                let open =
                    Vec::from_iter(date.iter().zip(&groups).map(|(part, group)| group[part.index]));
                let tiling =
                    puzzle.without(&open, &[]).first(Watch { progress: None, ..self.watch })?;
                let line = |tiling| Arrangement { board, open: &open, tiling: &tiling }.line();
                Ok::<_, Failure>(tiling.map(line).into())
            };
            ("solution", dates.iter().enumerate().map(solve).collect::<Result<_, _>>()?)
        };
        let is_hopeless = values.iter().all(|value| value.is_null() || *value == 0);

        let headings: Vec<&str> = kinds.iter().map(|kind| kind.name()).chain([heading]).collect();
        let mut text = if self.arguments.json { String::new() } else { headings.join(",") + "\n" };
        for (date, value) in dates.iter().zip(values) {
            let row: Vec<Value> = date.iter().map(field).chain([value]).collect();
            let names = headings.iter().map(|&name| name.to_owned());
            let object = || Map::from_iter(names.zip(row.iter().cloned())).into();
            text += &self.either(object, || Vec::from_iter(row.iter().map(plain)).join(",") + "\n");
        }
        self.conclude(&text, if is_hopeless { exit::REFUSED } else { exit::DONE })
    }
}

/// The last kind varies fastest.
fn dates(kinds: &[Kind]) -> Vec<Vec<Part>> {
    kinds.iter().fold(vec![Vec::new()], |dates, kind| {
        let longer = |date: Vec<Part>| kind.parts().map(move |part| [&date[..], &[part]].concat());
        dates.into_iter().flat_map(longer).collect()
    })
}

fn field(part: &Part) -> Value {
    if part.kind == Kind::Day { (part.index + 1).into() } else { part.to_string().into() }
}

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => "no solution".into(),
        number => number.to_string(),
    }
}
