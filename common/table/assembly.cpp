#include <melon/data/builtin.hpp>
#include <melon/table/assembly.hpp>
#include <melon/table/values.hpp>

#include <fmt/format.h>

#include <filesystem>

namespace melon::table {
namespace {

/// What to ask of the same column in a table to predict.
Wanted settled(const Column& column) {
    Wanted wanted = column.wanted;
    wanted.limit = LevelLimit::none;
    wanted.kind = column.is_text ? Kind::text : Kind::number;
    const Tally& tally = column.tally;
    wanted.unit = tally.unit();
    if (tally.numbers() > tally[Look::whole]) {
        wanted.usual_mark = column.decimal_mark;
    }
    return wanted;
}

} // namespace

Dataset begin_dataset(const Source& source, const Layout& layout) {
    Dataset data{
        .design = {}, .source = source.name(), .notes = layout.notes, .warnings = layout.warnings};
    std::error_code absent;
    if (builtin_table(source.name()) && std::filesystem::is_regular_file(source.name(), absent)) {
        data.warnings.push_back(fmt::format("{0} is the built-in set, not the file of that name in "
                                            "this folder. For the file, write ./{0}",
                                            source.name()));
    }
    return data;
}

void settle_rows(Table& table, std::span<Column* const> features, const Column* target,
                 bool drop_missing, Dataset& data) {
    std::vector<const Column*> used(features.begin(), features.end());
    if (target != nullptr) {
        used.push_back(target);
        data.target = target->name;
    }
    settle_missing(table, used, drop_missing, data);
    require_magnitudes(table, used);
}

void record_recipe(Table& table, std::span<Column* const> features, Dataset& data) {
    Recipe recipe{table.layout().names, table.layout().has_header, {}, table.lines(), data.classes};
    for (const Column* column : features) {
        recipe.selection.features.push_back(settled(*column));
    }
    if (table.target() != nullptr) {
        recipe.selection.target = settled(*table.target());
    }
    data.recipe = std::make_shared<const Recipe>(std::move(recipe));
}

} // namespace melon::table
