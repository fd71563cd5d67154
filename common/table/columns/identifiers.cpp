#include <melon/base/text.hpp>
#include <melon/design/indices.hpp>
#include <melon/table/cells/words.hpp>
#include <melon/table/columns/identifiers.hpp>

#include <algorithm>
#include <cmath>

namespace melon::table {
namespace {

/// The runs of Latin letters, split where a capital starts a word: "PassengerID2" has two.
std::vector<std::string_view> words_of(std::string_view name) {
    const auto is_small = [&](std::size_t i) {
        return i < name.size() && name[i] >= 'a' && name[i] <= 'z';
    };
    std::vector<std::string_view> found;
    for (std::size_t i = 0; i < name.size(); ++i) {
        if (!is_letter(name[i])) {
            continue;
        }
        const std::size_t start = i;
        while (i + 1 < name.size() && is_letter(name[i + 1]) && (is_small(i + 1) || !is_small(i))) {
            ++i;
        }
        found.push_back(name.substr(start, i + 1 - start));
    }
    return found;
}

bool nearly_all(std::size_t part, std::size_t whole) {
    return whole > 0 && 10 * part >= 9 * whole;
}

/// Rows may have been taken out since they were numbered.
bool counts_up(const Column& column) {
    std::size_t single_steps = 0;
    for (std::size_t i = 1; i < column.values.size(); ++i) {
        if (column.values[i] < column.values[i - 1]) {
            return false;
        }
        single_steps += column.values[i] == column.values[i - 1] + 1 ? 1 : 0;
    }
    return !column.is_text && 2 * single_steps >= column.values.size();
}

} // namespace

Claim claim_of(std::string_view typed) {
    const std::string plain = is_ascii(typed) ? std::string(typed) : look_of(typed);
    const std::string_view name = plain;
    const std::vector<std::string_view> parts = words_of(name);
    const auto says_so = [](std::string_view word) {
        return is_among(word, words("id", "uuid", "identifier", "rowid", "rownames"));
    };
    // A word that ends in 号 is a serial number, but for 信号, a signal.
    std::string_view rest = name;
    const bool is_serial = take_back(rest, words("号", "號", "号码", "编码")) && rest != "信";
    if (is_serial || std::ranges::any_of(parts, says_so)) {
        return Claim::identifier;
    }
    // "Sales to date" is a quantity.
    const bool ends_in_date = !parts.empty() && is_among(parts.back(), words("date")) &&
                              (parts.size() < 2 || !is_among(parts[parts.size() - 2], words("to")));
    if (ends_in_date || name.ends_with("日期")) {
        return Claim::date;
    }
    const bool may_count =
        !parts.empty() &&
        is_among(parts.back(), words("index", "idx", "no", "nr", "num", "number", "row"));
    // pandas and R's readr give these names to a column that had none.
    const bool stands_for_none = name.starts_with("Unnamed: ") || name.starts_with("...");
    return may_count || stands_for_none || name.ends_with('#') ? Claim::counter : Claim::none;
}

bool counts_up_by_one(const Column& column) {
    const auto breaks_off = [](double a, double b) { return b != a + 1; };
    return !column.is_text && column.values.size() > 2 &&
           column.tally.wholes() == column.values.size() &&
           std::ranges::adjacent_find(column.values, breaks_off) == column.values.end();
}

bool has_distinct_integers(const Column& column) {
    std::vector<double> sorted;
    for (const double value : column.values) {
        if (std::isnan(value)) {
            continue;
        }
        if (value != std::floor(value)) {
            return false;
        }
        sorted.push_back(value);
    }
    if (!std::ranges::is_sorted(sorted)) {
        std::ranges::sort(sorted);
    }
    // The 18 digits of an identity card differ by less than doubles can tell.
    const auto repeats = std::ranges::unique(
        sorted, [](double a, double b) { return a == b && std::abs(a) < 0x1p53; });
    return nearly_all(sorted.size() - repeats.size(), sorted.size());
}

bool identifies_by_name(const Table& table, const Column& column) {
    const std::size_t index = column.wanted.index;
    const Claim claim = table.layout().unnamed[index] ? Claim::counter : claim_of(column.name);
    const bool numbers_rows =
        claim == Claim::counter && (index == table.layout().first_column || counts_up(column));
    if (claim != Claim::identifier && !numbers_rows) {
        return false;
    }
    return column.is_text
               ? nearly_all(column.levels.size(), column.values.size() - count_gaps(column))
               : has_distinct_integers(column);
}

std::optional<std::size_t> find_identifier(Table& table, std::span<Column* const> features,
                                           std::string_view of_training) {
    const Layout& layout = table.layout();
    std::vector<bool> is_used(layout.names.size());
    for (const Column& column : table.columns()) {
        if (column.verdict.role == Role::identifier) {
            return column.wanted.index;
        }
        is_used[column.wanted.index] = !table.is_feature(column);
    }
    for (const Column* column : features) {
        is_used[column->wanted.index] = true;
    }
    std::optional<std::size_t> by_name;
    for (std::size_t index = 0; index < is_used.size(); ++index) {
        if (!is_used[index] && case_folded(layout.names[index]) == case_folded(of_training)) {
            return index;
        }
        const Claim claim = is_used[index] ? Claim::none : claim_of(layout.names[index]);
        if (!by_name && (claim == Claim::identifier ||
                         (claim == Claim::counter && index == layout.first_column))) {
            by_name = index;
        }
    }
    return by_name;
}

Identifier read_identifier(const Table& table, std::size_t index) {
    const auto cells = std::make_shared<std::vector<std::string>>();
    table.scan(0, [&](const Records& records) {
        if (records.line() == table.lines().of(cells->size())) {
            cells->push_back(as_name(records.cells()[index]));
        }
        return cells->size() < table.n_rows();
    });
    return {table.layout().names[index], cells, counting_from(0, table.n_rows())};
}

} // namespace melon::table
