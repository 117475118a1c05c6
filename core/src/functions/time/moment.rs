//! An instant, and the calendar.

use std::fmt;

use crate::profile::{Rules, rules};

const BILLION: i128 = 1_000_000_000;
const DAY: i64 = 86_400;

pub struct Moment {
    /// Since 1970 began in UTC.
    pub nanoseconds: i128,
    /// Minutes ahead of UTC.
    pub offset: i64,
}

/// What a calendar and a clock show.
pub struct Local {
    pub year: i64,
    pub month: i64,
    pub day: i64,
    /// Monday is 0.
    pub weekday: i64,
    pub hour: i64,
    pub minute: i64,
    pub second: i64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Strictness {
    /// In the releases that check.
    Rfc3339,
    Lenient,
}

impl Moment {
    pub fn utc(seconds: i64) -> Moment {
        Moment { nanoseconds: i128::from(seconds) * BILLION, offset: 0 }
    }

    pub fn parse(text: &str, strictness: Strictness, rules: &Rules) -> Option<Moment> {
        let tolerated = || strictness == Strictness::Lenient || !rules.has(&rules::TIMESTAMPS_STRICT);
        let (date, rest) = text.split_once('T')?;
        let (clock, zone) = rest.split_at(rest.find(['Z', '+', '-'])?);
        let (clock, fraction) = clock.split_at(clock.find(['.', ',']).unwrap_or(clock.len()));
        let [year, month, day] = fields(date, '-', [4, 2, 2])?;
        let [hour, minute, second] =
            fields(clock, ':', [2, 2, 2]).or_else(|| fields(clock, ':', [1, 2, 2]).filter(|_| tolerated()))?;
        let days = days_before(year, month) + day - 1;
        let is_date = (1..=12).contains(&month) && day > 0 && days < days_before(year, month + 1);
        let is_clock = hour < 24 && minute < 60 && second < 60;
        if !is_date || !is_clock || (fraction.starts_with(',') && !(tolerated() && rules.has(&rules::TIMESTAMP_COMMA)))
        {
            return None;
        }
        let offset = if zone == "Z" { 0 } else { offset(zone, &tolerated, rules)? };
        let seconds = days * DAY + hour * 3600 + (minute - offset) * 60 + second;
        Some(Moment { nanoseconds: i128::from(seconds) * BILLION + i128::from(billionths(fraction, rules)?), offset })
    }

    pub fn local(&self) -> Local {
        let seconds = self.nanoseconds.div_euclid(BILLION) as i64 + self.offset * 60;
        let (days, clock) = (seconds.div_euclid(DAY), seconds.rem_euclid(DAY));
        let about = 1970 + (days * 400).div_euclid(146_097);
        let year = (about - 1..=about + 1).rfind(|year| days_before(*year, 1) <= days).unwrap_or(about);
        let month = (1..=12).rfind(|month| days_before(year, *month) <= days).unwrap_or(1);
        let (day, weekday) = (days - days_before(year, month) + 1, (days + 3).rem_euclid(7));
        Local { year, month, day, weekday, hour: clock / 3600, minute: clock / 60 % 60, second: clock % 60 }
    }

    /// `+05:30`, with the given text in place of the colon.
    pub fn zone(&self, separator: &str) -> String {
        let (sign, minutes) = (if self.offset < 0 { '-' } else { '+' }, self.offset.abs());
        format!("{sign}{:02}{separator}{:02}", minutes / 60, minutes % 60)
    }
}

/// RFC 3339, to the second.
impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Local { year, month, day, hour, minute, second, .. } = self.local();
        let (width, zone) = (if year < 0 { 5 } else { 4 }, if self.offset == 0 { "Z".into() } else { self.zone(":") });
        write!(f, "{year:0width$}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}{zone}")
    }
}

/// Days from the start of 1970 to the start of a month. Month 13 is the next January.
fn days_before(year: i64, month: i64) -> i64 {
    // Counting from March puts the leap day last, and makes the months' lengths regular.
    let (year, month) = if month > 2 { (year, month - 3) } else { (year - 1, month + 9) };
    let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
    365 * year + leap_days + (153 * month + 2) / 5 - 719_468
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn fields(text: &str, separator: char, widths: [usize; 3]) -> Option<[i64; 3]> {
    let mut parts = text.split(separator);
    let [a, b, c] =
        widths.map(|width| parts.next().filter(|part| part.len() == width && is_digits(part))?.parse().ok());
    parts.next().is_none().then_some([a?, b?, c?])
}

/// The fraction of a second, which starts with its point if there is one.
fn billionths(fraction: &str, rules: &Rules) -> Option<i64> {
    let Some(digits) = fraction.get(1..) else { return Some(0) };
    let too_long = || digits.trim_start_matches('0').len() > 9 && !rules.has(&rules::TIMESTAMP_LONG_FRACTION);
    if digits.is_empty() || !is_digits(digits) || too_long() {
        return None;
    }
    format!("{digits:0<9.9}").parse().ok()
}

fn offset(zone: &str, tolerated: &dyn Fn() -> bool, rules: &Rules) -> Option<i64> {
    let part = |text: &str| {
        let readable = text.len() == 2 && (is_digits(text) || !rules.has(&rules::TIMESTAMP_OFFSET_DIGITS));
        text.parse::<i64>().ok().filter(|_| readable)
    };
    let (hours, minutes) = zone.strip_prefix(['+', '-'])?.split_once(':')?;
    let (hours, minutes) = (part(hours)?, part(minutes)?);
    let far_out = || (hours > 24 || minutes > 60) && rules::came_with_go_1_23(&rules::TIMESTAMP_OFFSET_RANGE, rules);
    if (hours > 23 || minutes > 59) && (!tolerated() || far_out()) {
        return None;
    }
    Some((hours * 60 + minutes) * if zone.starts_with('-') { -1 } else { 1 })
}
