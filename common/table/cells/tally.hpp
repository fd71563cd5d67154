#pragma once

#include <melon/table/cells/cell.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <optional>

namespace melon::table {

/// How many cells of a column have each look.
class Tally {
public:
    void add(Cell cell, std::size_t count = 1) {
        counts_[static_cast<std::size_t>(cell.look)] += count;
        units_ |= std::abs(cell.value) > 0 ? bit(cell.unit) : 0; // zero is the same in every unit
    }
    Tally& operator+=(const Tally& other);

    std::size_t operator[](Look look) const { return counts_[static_cast<std::size_t>(look)]; }
    std::size_t numbers() const;
    std::size_t wholes() const { return (*this)[Look::whole] + (*this)[Look::padded]; }
    std::size_t words() const;
    bool is_numeric() const { return numbers() + (*this)[Look::out_of_range] > words(); }
    bool holds_dates() const { return 2 * (*this)[Look::date] > numbers() + words(); }
    /// Whole numbers that are no quantities: some have leading zeros, or more than a few have letters.
    bool holds_codes() const;

    /// Whether there are two currencies, or percentages among other numbers. A bare number among
    /// prices is no conflict: accountants put the sign on the first row only.
    bool mixes_units() const;
    /// The sign that the numbers carry, if they do not mix units.
    Unit unit() const;
    bool shows_mark() const { return (*this)[Look::point] + (*this)[Look::comma] > 0; }
    /// The decimal mark that the cells prove, if they prove just one.
    std::optional<char> proven_mark() const;

    /// For a column that shows no mark: the one that all the numbers of its table settle, if they do.
    std::optional<char> decimal_mark(const Tally& table, char separator) const;

private:
    static unsigned bit(Unit unit) { return 1U << static_cast<unsigned>(unit); }

    unsigned units_ = 0;
    std::array<std::size_t, static_cast<std::size_t>(Look::date) + 1> counts_{};
};

} // namespace melon::table
