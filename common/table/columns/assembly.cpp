#include <melon/data/builtin.hpp>
#include <melon/table/columns/assembly.hpp>
#include <melon/table/columns/dates.hpp>
#include <melon/table/columns/identifiers.hpp>
#include <melon/table/columns/numbers.hpp>

#include <fmt/format.h>

#include <filesystem>

namespace melon::table {
namespace {

/// What to ask of the same column in a table to predict.
Wanted settled(const Column& column) {
    Wanted wanted = column.wanted;
    wanted.is_to_predict = true;
    wanted.limit = LevelLimit::none;
    wanted.kind = column.holds_numbers() ? Kind::number : Kind::text;
    const Tally& tally = column.tally;
    wanted.unit = tally.unit();
    if (tally.numbers() > tally.wholes()) {
        wanted.usual_mark = column.decimal_mark;
    }
    return wanted;
}

} // namespace

Dataset begin_dataset(const Document& document) {
    const std::string& name = document.source.name();
    Dataset data{.design = {},
                 .source = name,
                 .notes = document.layout.notes,
                 .warnings = document.layout.warnings};
    std::error_code absent;
    if (builtin_table(name) && std::filesystem::is_regular_file(name, absent)) {
        data.warnings.push_back(fmt::format("{0} is the built-in set, not the file of that name in "
                                            "this folder. For the file, write ./{0}",
                                            name));
    }
    return data;
}

void settle_values(const Table& table, std::span<Column* const> columns) {
    for (Column* column : columns) {
        const Wanted& wanted = column->wanted;
        const bool is_dated_target = !wanted.is_to_predict && wanted.kind == Kind::number &&
                                     column->verdict.role == Role::target && holds_dates(*column);
        if (column->verdict.role == Role::date || wanted.role == Role::date || is_dated_target) {
            count_days(table, *column);
        }
    }
    require_numbers(table, columns);
}

void record_recipe(Table& table, std::span<Column* const> features, const DataRequest& request,
                   std::optional<std::size_t> identifier, Dataset& data) {
    Recipe recipe{table.layout().names,
                  table.layout().has_header,
                  {},
                  table.lines(),
                  data.classes,
                  request,
                  identifier};
    if (identifier && request.with_identifier) {
        data.identifier = read_identifier(table, *identifier);
    }
    for (const Column* column : features) {
        recipe.selection.features.push_back(settled(*column));
    }
    if (table.target() != nullptr) {
        recipe.selection.target = settled(*table.target());
    }
    if (table.weights() != nullptr) {
        recipe.selection.weights = settled(*table.weights());
    }
    data.recipe = std::make_shared<const Recipe>(std::move(recipe));
}

} // namespace melon::table
