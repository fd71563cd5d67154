#include <melon/table/cells/cell.hpp>
#include <melon/table/cells/date.hpp>
#include <melon/table/cells/plain.hpp>
#include <melon/table/cells/words.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>

namespace melon::table {
namespace {

constexpr double no_date = std::numeric_limits<double>::quiet_NaN();

constexpr auto month_names = words("january", "february", "march", "april", "may", "june", "july",
                                   "august", "september", "october", "november", "december");
constexpr auto weekday_names =
    words("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday");

/// From 1; or 0 unless the word is one of the names, or three or more of its first letters.
int place_among(std::string_view word, Words names) {
    const auto found = std::ranges::find_if(names, [word](std::string_view name) {
        return word.size() >= 3 && (word[0] | 0x20) == name[0] &&
               is_among(word, words(name.substr(0, word.size())));
    });
    return found == names.end() ? 0 : static_cast<int>(found - names.begin()) + 1;
}

int number_of(std::string_view digits) {
    std::uint64_t number = 0;
    append_digits(digits, 0, number);
    return digits.empty() || digits.size() > 4 ? -1 : static_cast<int>(number);
}

/// A year of two digits lies between 1969 and 2068, as in POSIX.
double days_at(std::string_view year, int month, int day) {
    namespace chrono = std::chrono;
    if ((year.size() != 2 && year.size() != 4) || month < 1 || month > 12 || day < 1 || day > 31) {
        return no_date;
    }
    const int y = number_of(year);
    const int century = y < 69 ? 2000 : 1900;
    const auto date = chrono::year(year.size() == 2 ? century + y : y) / month / day;
    return date.ok() ? static_cast<double>(chrono::sys_days(date).time_since_epoch().count())
                     : no_date;
}

/// Takes a text apart into up to three numbers, a month's name and a time of day.
class DateParts {
public:
    /// False at anything that no date holds.
    bool read(std::string_view text) {
        while (!text.empty()) {
            if (is_digit(text.front())) {
                if (!take_number(text)) {
                    return false;
                }
            } else if (!(is_letter(text.front()) ? take_word(text) : take_mark(text))) {
                return false;
            }
        }
        return true;
    }

    DateReadings readings() const {
        DateReadings days = count_ == 3 && month_ == 0 ? of_three_numbers() : alike(plain_days());
        const double noon = is_afternoon_.value_or(false) ? 12 : 0;
        const double hours = is_afternoon_ ? std::fmod(hours_, 12) + noon : hours_;
        for (double& day : days) {
            day += (hours - zone_) / 24;
        }
        return days;
    }

private:
    static DateReadings alike(double days) { return {days, days, days}; }

    bool take_number(std::string_view& text) {
        const std::string_view digits = take_digits(text);
        if (text.starts_with(':')) {
            return !has_time_ && digits.size() <= 2 && take_time(digits, text);
        }
        if (take_front(text, words("时", "点"))) {
            const std::string_view minute = take_digits(text);
            take_front(text, words("分"));
            const int second = std::max(number_of(take_digits(text)), 0);
            take_front(text, words("秒"));
            return count_ > 0 && set_time(digits, minute.empty() ? "00" : minute, second);
        }
        if (digits.size() == 8 && count_ == 0) {
            numbers_ = {digits.substr(0, 4), digits.substr(4, 2), digits.substr(6)};
            count_ = 3;
            marks_ = 2;
            return true;
        }
        if (digits.size() == 6 && count_ == 3) {
            return set_time(digits.substr(0, 2), digits.substr(2, 2), number_of(digits.substr(4)));
        }
        if (count_ == numbers_.size() || digits.size() > 4) {
            return false;
        }
        numbers_.at(count_++) = digits;
        return true;
    }

    bool take_time(std::string_view hour, std::string_view& text) {
        text.remove_prefix(1);
        const std::string_view minute = take_digits(text);
        double second = 0;
        if (take_front(text, words(":"))) {
            const auto [cell, length] = leading_number(text);
            second = cell.value;
            text.remove_prefix(length);
        }
        text = trimmed(text);
        // Without a date before it, 08:00-12:00 is a span.
        if (const bool is_behind = text.starts_with('-');
            count_ > 0 && take_front(text, words("+", "-"))) {
            const std::string_view zone = take_digits(text);
            const std::string_view minutes =
                take_front(text, words(":")) ? take_digits(text)
                                             : zone.substr(std::min<std::size_t>(2, zone.size()));
            zone_ = number_of(zone.substr(0, 2)) + (std::max(number_of(minutes), 0) / 60.0);
            zone_ *= is_behind ? -1 : 1;
        }
        return set_time(hour, minute, second);
    }

    bool set_time(std::string_view hour, std::string_view minute, double second) {
        has_time_ = true;
        hours_ = number_of(hour) + (number_of(minute) / 60.0) + (second / 3600);
        return minute.size() == 2 && number_of(minute) < 60 && second >= 0 && second < 61 &&
               hours_ <= 24;
    }

    bool take_word(std::string_view& text) {
        const std::string_view word(text.begin(), std::ranges::find_if_not(text, is_letter));
        text.remove_prefix(word.size());
        if (word == "Q" && month_ == 0) {
            month_ = (3 * number_of(take_digits(text))) - 2;
            is_quarter_ = true;
            return month_ > 0;
        }
        if (has_time_ && is_among(word, words("am", "pm"))) {
            is_afternoon_ = is_among(word, words("pm"));
            return true;
        }
        if (const int month = place_among(word, month_names); month > 0 && month_ == 0) {
            month_ = month;
            month_comes_first_ = count_ == 0;
            return true;
        }
        const bool is_zone = word == "Z" || word == "UTC" || (word.size() == 3 && word[2] == 'T');
        return (has_time_ && is_zone) || place_among(word, weekday_names) > 0 ||
               (count_ > 0 && is_among(word, words("t", "st", "nd", "rd", "th")));
    }

    bool take_mark(std::string_view& text) {
        if (const bool is_late = text.starts_with("下午");
            take_front(text, words("上午", "下午"))) {
            is_afternoon_ = is_late;
            return true;
        }
        if (take_front(text, words("星期", "周"))) {
            return take_front(text, words("一", "二", "三", "四", "五", "六", "日", "天"));
        }
        if (take_front(text, words("日", "号"))) {
            ends_in_day_ = true;
            return true;
        }
        has_points_ = has_points_ || text.starts_with('.');
        const bool is_mark = take_front(text, words("-", "/", ".", "年", "月"));
        marks_ += is_mark ? 1 : 0;
        return is_mark || take_front(text, words(" ", ","));
    }

    DateReadings of_three_numbers() const {
        const auto& [a, b, c] = numbers_;
        const double day_first = days_at(c, number_of(b), number_of(a));
        const double year_first = c.size() > 2 ? no_date : days_at(a, number_of(b), number_of(c));
        if (marks_ < 2) {
            return alike(no_date);
        }
        if (a.size() == 4 || ends_in_day_) {
            return alike(year_first);
        }
        if (has_points_ && b == "00" && c == "00" &&
            number_of(a) < 24) { // 18.00.00, as Italy writes it
            return alike(number_of(a) / 24.0);
        }
        if (has_points_ && !std::isnan(day_first)) {
            return alike(day_first);
        }
        return {day_first, days_at(c, number_of(a), number_of(b)), year_first};
    }

    /// For the spellings that can be read in one way only.
    double plain_days() const {
        constexpr std::string_view any_year = "2000";
        const std::string_view a = numbers_[0];
        const std::string_view b = numbers_[1];
        if (count_ == 0) {
            return has_time_ && month_ == 0 ? 0 : no_date;
        }
        if (is_quarter_) {
            return count_ == 1 && a.size() == 4 ? days_at(a, month_, 1) : no_date;
        }
        if (month_ > 0 && count_ == 1) {
            return a.size() == 4 || (month_comes_first_ && marks_ > 0 && a.size() == 2)
                       ? days_at(a, month_, 1)
                       : days_at(any_year, month_, number_of(a));
        }
        if (count_ != 2 || (month_ == 0 && marks_ == 0)) {
            return no_date;
        }
        const bool year_comes_first = a.size() == 4;
        const std::string_view year = year_comes_first ? a : b;
        const int other = number_of(year_comes_first ? b : a);
        if (month_ > 0) {
            return days_at(year, month_, other);
        }
        if (ends_in_day_) {
            return days_at(any_year, number_of(a), number_of(b));
        }
        // 10-12 and 5-1000 are ranges.
        return number_of(year) >= 1800 && number_of(year) < 2200 ? days_at(year, other, 1)
                                                                 : no_date;
    }

    std::array<std::string_view, 3> numbers_;
    std::size_t count_ = 0;
    int marks_ = 0; ///< between the numbers, other than spaces and commas
    int month_ = 0; ///< by name
    bool month_comes_first_ = false;
    bool is_quarter_ = false;
    bool has_points_ = false;
    bool ends_in_day_ = false;
    bool has_time_ = false;
    std::optional<bool> is_afternoon_;
    double hours_ = 0;
    double zone_ = 0;
};

} // namespace

std::optional<DateReadings> read_date(std::string_view text) {
    DateParts parts;
    if (!parts.read(text)) {
        return std::nullopt;
    }
    const DateReadings days = parts.readings();
    const bool is_date = std::ranges::any_of(days, [](double day) { return !std::isnan(day); });
    return is_date ? std::optional(days) : std::nullopt;
}

} // namespace melon::table
