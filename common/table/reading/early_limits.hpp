#pragma once

#include <melon/table/reading/table.hpp>

#include <span>
#include <string>
#include <unordered_set>
#include <vector>

namespace melon::table {

/// Spares reading the rest of a large file whose levels or classes are already too many. Only rows
/// that are sure to stay count; the whole table is judged later, with exact counts.
class EarlyLimits {
public:
    EarlyLimits(const Source& source, std::span<const Column> columns);

    /// Throws InputError if the first so many rows are past a limit.
    void require(std::size_t rows);

private:
    struct Count {
        std::size_t next_row = 0;
        std::size_t rows = 0; ///< before it that stay, and have a level
        std::vector<bool> is_met;
        std::unordered_set<std::string> levels; ///< however they are spelled
    };

    void require_few_features(std::size_t rows);
    std::string place_of(std::size_t k) const;
    bool stays(std::size_t row) const;
    /// The number of levels in the first so many rows.
    std::size_t levels(std::size_t k, std::size_t rows);

    const Source& source_;
    std::span<const Column> columns_;
    std::vector<Count> counts_;
    std::vector<bool> stays_; ///< for the rows that a count has needed
};

} // namespace melon::table
