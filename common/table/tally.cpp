#include <melon/table/tally.hpp>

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
    if (column[Look::point] + column[Look::comma] > 0) {
        return proven_mark();
    }
    // Grouping leaves the numbers below 1,000 without a mark; a fixed three decimals would not.
    const bool may_be_grouped = column[Look::whole] > 0;
    const std::optional<char> elsewhere = table.proven_mark();
    if (column[Look::comma_or_group] == 0) {
        if (column[Look::point_or_group] == 0 || elsewhere != ',') {
            return '.';
        }
        return may_be_grouped ? elsewhere : std::nullopt;
    }
    if (column[Look::point_or_group] > 0 || elsewhere == ',') {
        return elsewhere;
    }
    const bool point_is_usual = elsewhere == '.' || (separator == ',' && table[Look::comma] == 0);
    return may_be_grouped && point_is_usual ? std::optional('.') : std::nullopt;
}

} // namespace melon::table
