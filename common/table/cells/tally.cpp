#include <melon/table/cells/tally.hpp>

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>

namespace melon::table {

Tally& Tally::operator+=(const Tally& other) {
    std::ranges::transform(counts_, other.counts_, counts_.begin(), std::plus());
    units_ |= other.units_;
    return *this;
}

std::size_t Tally::numbers() const {
    return std::reduce(counts_.begin(), counts_.begin() + static_cast<int>(Look::missing));
}

std::size_t Tally::words() const {
    return std::reduce(counts_.begin() + static_cast<int>(Look::word), counts_.end());
}

bool Tally::holds_codes() const {
    const std::size_t codes = (*this)[Look::code];
    const bool has_letters = codes >= 3 && 20 * codes >= numbers();
    return wholes() == numbers() &&
           (has_letters || ((*this)[Look::padded] > 0 && words() == codes));
}

bool Tally::mixes_units() const {
    const bool has_percent = (units_ & bit(Unit::percent)) != 0;
    return std::popcount(has_percent ? units_ : units_ & ~bit(Unit::none)) > 1;
}

Unit Tally::unit() const {
    return static_cast<Unit>(std::bit_width(units_ | bit(Unit::none)) - 1);
}

std::optional<char> Tally::proven_mark() const {
    const bool point = (*this)[Look::point] > 0;
    const bool comma = (*this)[Look::comma] > 0;
    return point == comma ? std::nullopt : std::optional(point ? '.' : ',');
}

std::optional<char> Tally::decimal_mark(const Tally& table, char separator) const {
    const Tally& column = *this;
    const bool points = column[Look::point_or_group] > 0;
    const bool commas = column[Look::comma_or_group] > 0;
    if (!points && !commas) {
        return '.';
    }
    if (separator == ',' && table[Look::comma] == 0) {
        return points && commas ? table.proven_mark() : '.';
    }
    // Grouping leaves the numbers below 1,000 without a mark; a fixed three decimals would not.
    const bool may_be_grouped = wholes() > 0;
    if (const std::optional<char> mark = table.proven_mark()) {
        const bool has_that_mark = mark == '.' ? points : commas;
        return has_that_mark || may_be_grouped ? mark : std::nullopt;
    }
    const bool is_plain = !commas && !may_be_grouped && separator != ';';
    return is_plain ? std::optional('.') : std::nullopt;
}

} // namespace melon::table
