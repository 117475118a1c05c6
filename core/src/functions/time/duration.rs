//! Durations such as `-1h30m`.

/// In nanoseconds.
pub fn parse(text: &str) -> Option<i64> {
    let mut rest = text.strip_prefix(['+', '-']).unwrap_or(text);
    if rest == "0" {
        return Some(0);
    }
    let is_numeric = |character: char| character.is_ascii_digit() || character == '.';
    let mut total = 0i128;
    loop {
        let (amount, after) = rest.split_at(rest.find(|character| !is_numeric(character))?);
        let (unit, after) = after.split_at(after.find(is_numeric).unwrap_or(after.len()));
        total += nanoseconds(amount, unit_size(unit)?)?;
        rest = after;
        if rest.is_empty() {
            return i64::try_from(if text.starts_with('-') { -total } else { total }).ok();
        }
    }
}

fn unit_size(unit: &str) -> Option<i128> {
    Some(match unit {
        "ns" => 1,
        "us" | "\u{b5}s" | "\u{3bc}s" => 1_000,
        "ms" => 1_000_000,
        "s" => 1_000_000_000,
        "m" => 60_000_000_000,
        "h" => 3_600_000_000_000,
        _ => return None,
    })
}

fn nanoseconds(amount: &str, unit: i128) -> Option<i128> {
    let (whole, fraction) = amount.split_once('.').unwrap_or((amount, ""));
    if (whole.is_empty() && fraction.is_empty()) || fraction.contains('.') {
        return None;
    }
    let value = |digits: &str| if digits.is_empty() { Some(0) } else { digits.parse::<i64>().ok() };
    let fraction = &fraction[..fraction.len().min(18)];
    let part = value(fraction)? as f64 * (unit as f64 / 10f64.powi(fraction.len() as i32));
    Some(i128::from(value(whole)?) * unit + part as i128)
}
