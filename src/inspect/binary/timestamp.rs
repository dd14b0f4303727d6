//! The times in file headers, as dates.

use std::fmt::{self, Display};

/// Seconds since 1970. It is shown in UTC, as `2001-02-03 04:05:06`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timestamp(pub u64);

const DAY: u64 = 24 * 60 * 60;

impl Timestamp {
    /// The layout of C's `ctime`, such as `Sat Feb  3 04:05:06 2001`.
    pub fn ctime(self) -> impl Display {
        fmt::from_fn(move |f| {
            let (year, month, day) = self.date();
            let weekday = &"ThuFriSatSunMonTueWed"[(self.0 / DAY % 7 * 3) as usize..][..3];
            let month = &"JanFebMarAprMayJunJulAugSepOctNovDec"[(month as usize - 1) * 3..][..3];
            write!(f, "{weekday} {month} {day:2} {} {year}", self.time())
        })
    }

    fn time(self) -> impl Display {
        let seconds = self.0 % DAY;
        fmt::from_fn(move |f| {
            write!(f, "{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
        })
    }

    /// Years are counted from 1 March of year 0, so that a leap day ends its year.
    fn date(self) -> (u64, u64, u64) {
        let quarter_days = 4 * (self.0 / DAY + 719_468) + 3;
        let (century, in_century) = (quarter_days / 146_097, (quarter_days % 146_097) | 3);
        let (year, day_of_year) = (100 * century + in_century / 1461, in_century % 1461 / 4);
        let (month, day) = ((5 * day_of_year + 2) / 153, (5 * day_of_year + 2) % 153 / 5);
        (year + u64::from(month >= 10), (month + 2) % 12 + 1, day + 1)
    }
}

impl Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (year, month, day) = self.date();
        write!(f, "{year}-{month:02}-{day:02} {}", self.time())
    }
}

#[cfg(test)]
mod tests {
    use super::Timestamp;

    #[test]
    fn leap_days_follow_the_gregorian_calendar() {
        assert_eq!(Timestamp(0).ctime().to_string(), "Thu Jan  1 00:00:00 1970");
        assert_eq!(Timestamp(951_868_799).to_string(), "2000-02-29 23:59:59");
        assert_eq!(Timestamp(4_107_542_400).to_string(), "2100-03-01 00:00:00");
        assert_eq!(Timestamp(0xffff_ffff).ctime().to_string(), "Sun Feb  7 06:28:15 2106");
    }
}
