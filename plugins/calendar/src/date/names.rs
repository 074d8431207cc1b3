//! The names of months and weekdays.

use std::sync::LazyLock;

use super::{Kind, Part};

/// English first, then German, French, Spanish, Italian, Portuguese and Russian where they differ.
pub const MONTHS: [&str; 12] = [
    "January januar jänner janvier enero gennaio janeiro январь января",
    "February februar février fevrier febrero febbraio fevereiro февраль февраля",
    "March märz maerz mrz mars marzo março марта",
    "April avril abril aprile апрель апреля",
    "May mai mayo maggio maio май мая",
    "June juni juin junio giugno junho июнь июня",
    "July juli juillet julio luglio julho июль июля",
    "August août aout agosto августа",
    "September septembre septiembre settembre setembro сентябрь сентября",
    "October oktober octobre octubre ottobre outubro октябрь октября",
    "November novembre noviembre novembro ноябрь ноября",
    "December dezember décembre decembre diciembre dicembre dezembro декабрь декабря",
];

/// English, Chinese and Japanese. Short forms in other languages would be taken for months.
pub const WEEKDAYS: [&str; 7] = [
    "Sunday 周日 周天 星期日 星期天 日曜 日曜日",
    "Monday 周一 星期一 月曜 月曜日",
    "Tuesday 周二 星期二 火曜 火曜日",
    "Wednesday weds 周三 星期三 水曜 水曜日",
    "Thursday 周四 星期四 木曜 木曜日",
    "Friday 周五 星期五 金曜 金曜日",
    "Saturday 周六 星期六 土曜 土曜日",
];

static LOWERCASE: LazyLock<Vec<(Part, Vec<String>)>> = LazyLock::new(|| {
    let parts = Kind::Month.parts().zip(MONTHS).chain(Kind::Weekday.parts().zip(WEEKDAYS));
    parts.map(|(part, names)| (part, names.split(' ').map(str::to_lowercase).collect())).collect()
});

/// The one month or weekday that a lowercase word names, in full or by its first three letters
/// or more.
pub fn lookup(word: &str) -> Option<Part> {
    let may_be_short = word.chars().count() >= 3;
    let is_it = |name: &str| name == word || may_be_short && name.starts_with(word);
    let mut found = LOWERCASE.iter().filter(|(_, names)| names.iter().any(|name| is_it(name)));
    found.next().filter(|_| found.next().is_none()).map(|&(part, _)| part)
}
