#include <melon/table/columns/dates.hpp>
#include <melon/table/columns/identifiers.hpp>
#include <melon/table/columns/levels.hpp>
#include <melon/table/columns/roles.hpp>
#include <melon/table/columns/selection.hpp>
#include <melon/table/refusal.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace melon::table {
namespace {

struct Guess {
    Role role;
    std::string reason;
};

bool is_feature(Role role) {
    return role == Role::number || role == Role::levels || role == Role::ordered;
}

Guess by_cells(const Column& column) {
    if (!column.is_text) {
        return {Role::number, ""};
    }
    return {Role::levels, column.tally.is_numeric() ? "codes" : "text"};
}

Guess guess_role(const Table& table, const Column& column) {
    if (column.tally[Look::missing] == table.n_rows() && column.levels.size() == 0 &&
        !column.wanted.named_by_option) {
        return {Role::ignored, "no values"};
    }
    if (column.wanted.role) {
        return {*column.wanted.role, column.wanted.reason};
    }
    if (identifies_by_name(table, column)) {
        return {Role::identifier, "its name, and distinct values"};
    }
    if (holds_dates(column)) {
        return {Role::date, "dates or times"};
    }
    if (column.is_text && hardly_repeats(column)) {
        return {Role::name, counted(column.levels.size(), "different text")};
    }
    return by_cells(column);
}

/// An option that names a column overrides a guess that would leave it out.
void decide_feature(const Table& table, Column& column) {
    Guess guess = guess_role(table, column);
    const bool is_named = column.wanted.named_by_option;
    if (is_named && guess.role == Role::date) {
        guess.reason = "counts the days since 1970";
    } else if (is_named && !is_feature(guess.role)) {
        guess = {by_cells(column).role, column.wanted.reason};
    }
    column.verdict = {column.name, guess.role, guess.reason, is_named || is_feature(guess.role)};
}

/// Only a header can tell the reader's x = 1, 2, 3 from the numbers of the rows.
void decide_first_without_header(Table& table) {
    const std::span<Column> features = table.features();
    const auto is_used = [](const Column& column) { return column.verdict.is_used; };
    const auto first = std::ranges::find_if(features, is_used);
    if (!table.layout().has_header && std::ranges::count_if(features, is_used) > 1 &&
        first->wanted.index == table.layout().first_column && !first->wanted.named_by_option &&
        counts_up_by_one(*first)) {
        first->verdict = {first->name, Role::identifier, "stands first, and counts up by one"};
    }
}

void remark_on_use(const Table& table, const Column& column, Dataset& data) {
    if (column.wanted.named_by_option || column.wanted.role) {
        return;
    }
    const Layout& layout = table.layout();
    const std::size_t index = column.wanted.index;
    const bool is_first = index == layout.first_column;
    if (is_first && layout.unnamed[index]) {
        data.warnings.push_back(
            fmt::format("the first column of {} has no name, as row labels have none, but it is "
                        "used as a feature. Name it, or give `ignore` {}",
                        table.source(), index + 1));
    } else if (claim_of(column.name) == Claim::identifier) {
        const bool is_number = column.verdict.role == Role::number;
        data.warnings.push_back(fmt::format(
            "{0} is named like an identifier, but its values repeat, so it is used as {1}. Give "
            "`ignore` {2} to leave it out{3}",
            table.place_of(column),
            is_number ? "a quantity" : "levels that the model can learn by heart",
            option_value({column.name}),
            is_number ? ", or name it in `categorical` if it marks groups" : ""));
    } else if (is_first && !column.is_text && table.features().size() > 1 &&
               (layout.has_header ? counts_up_by_one(column) : has_distinct_integers(column))) {
        data.notes.push_back(fmt::format(
            "Column {} is used as a quantity. If it only numbers the rows, give `ignore` {}.",
            cited(column.name), index + 1));
    }
}

std::string left_out_note(const Column& column) {
    const ColumnRole& verdict = column.verdict;
    const std::map<Role, std::string_view> what{{Role::identifier, "an identifier"},
                                                {Role::date, "dates"},
                                                {Role::name, "names"},
                                                {Role::ignored, "empty"}};
    return fmt::format("{} ({})", cited(verdict.name), what.at(verdict.role));
}

/// The first rows clear most columns. Only the whole column can rule one out.
bool may_be_target(const Document& document, std::size_t index) {
    const Selection alone{{declared_column(document.layout, index)}};
    const auto is_cleared = [&](const Table& table, const Column& column) {
        const Role role = guess_role(table, column).role;
        const bool has_name = document.layout.has_header && !document.layout.unnamed[index];
        // "247万" was meant as a number, and has to be refused as one.
        return is_feature(role) ||
               (role == Role::name && !quantities_among(column).empty() &&
                !column.tally.is_numeric()) ||
               (role == Role::ignored && has_name);
    };
    return std::ranges::any_of(std::array{Extent::first_rows, Extent::whole}, [&](Extent extent) {
        Table table(document, alone, extent);
        return is_cleared(table, table.features().front());
    });
}

} // namespace

bool hardly_repeats(const Column& column) {
    constexpr std::size_t few = 20;
    const std::size_t texts =
        column.levels.size() -
        static_cast<std::size_t>(std::ranges::count(level_counts(column), 0U));
    const std::size_t rows = column.values.size() - count_gaps(column);
    return texts > few ? rows < 2 * texts : texts > 2 && 10 * texts >= 9 * rows;
}

std::optional<std::size_t> default_target(const Document& document,
                                          const std::vector<bool>& taken) {
    // Each may cost a reading of the file, and no table ends in more of them.
    constexpr std::size_t most_passed = 30;
    for (std::size_t index = taken.size(), passed = 0; index-- > 0 && passed < most_passed;) {
        if (!taken[index]) {
            if (may_be_target(document, index)) {
                return index;
            }
            ++passed;
        }
    }
    return std::nullopt;
}

std::vector<Column*> decide_roles(Table& table, Dataset& data) {
    for (Column& column : table.features()) {
        decide_feature(table, column);
    }
    decide_first_without_header(table);
    for (Column& column : table.columns().subspan(table.features().size())) {
        const Role role = &column == table.target() ? Role::target : Role::row_weight;
        column.verdict = {column.name, role, column.wanted.reason, true};
    }

    std::vector<Column*> used;
    std::vector<std::string> left_out;
    for (Column& column : table.features()) {
        if (column.verdict.is_used) {
            used.push_back(&column);
            remark_on_use(table, column, data);
        } else {
            data.left_out.push_back(column.name);
            left_out.push_back(left_out_note(column));
        }
        if (const Role role = column.verdict.role; !column.wanted.role &&
                                                   !column.tally.is_numeric() &&
                                                   (role == Role::levels || role == Role::name)) {
            warn_of_quantities(table, column, data);
        }
    }
    if (!left_out.empty()) {
        data.notes.push_back(fmt::format("These columns are left out: {}.", listed(left_out, 30)));
    }
    return used;
}

std::vector<ColumnRole> list_roles(Table& table, const Selection& selection,
                                   const std::vector<Attribute>& attributes) {
    std::vector<ColumnRole> roles;
    for (std::size_t index = 0; index < table.layout().names.size(); ++index) {
        roles.push_back({table.layout().names[index], Role::ignored, selection.why_unread[index]});
    }
    for (const Column& column : table.columns()) {
        roles[column.wanted.index] = column.verdict;
        roles[column.wanted.index].has_only_numbers = column.tally.words() == 0;
    }
    for (const Attribute& attribute : attributes) {
        if (!attribute.levels.empty()) {
            ColumnRole& role = roles[table.features()[attribute.column].wanted.index];
            role.reason += ", " + counted(attribute.levels.size(), "level");
            role.baseline = attribute.levels.front();
        }
    }
    return roles;
}

} // namespace melon::table
