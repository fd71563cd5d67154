
#include <melon/table/assembly.hpp>
#include <melon/table/classes.hpp>
#include <melon/table/levels.hpp>
#include <melon/table/load.hpp>
#include <melon/table/names.hpp>
#include <melon/table/refusal.hpp>
#include <melon/table/screening.hpp>
#include <melon/table/selection.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <stdexcept>

namespace melon::table {
namespace {

/// The recipe for just the attributes that the design still has.
Recipe recipe_for(const Dataset& training) {
    Recipe recipe = *training.recipe;
    std::map<std::string_view, Wanted> by_name;
    for (const Wanted& feature : std::exchange(recipe.selection.features, {})) {
        by_name.emplace(recipe.names[feature.index], feature);
    }
    for (const Attribute& attribute : training.design.attributes()) {
        recipe.selection.features.push_back(by_name.at(attribute.name));
    }
    return recipe;
}

Layout layout_to_predict(const Source& source, Header header, const Design& design,
                         const Recipe& recipe) {
    const std::vector<std::string> expected = attribute_names(design);
    Layout layout = find_layout(source, take_sample(source), header, expected);
    // A single column with decimal commas looks like two, and its header like a title.
    if (expected.size() == 1 && !layout.has_header && layout.body.separator.byte == ',' &&
        (layout.has_title || recipe.selection.features.front().usual_mark == ',')) {
        return find_layout(source, take_sample(source, Separator{';'}), header, expected);
    }
    return layout;
}

/// Rows whose answers are not all known are still predicted, but not scored.
bool can_score(Table& table, const DataRequest& request, Dataset& data) {
    Column* const target = table.target();
    if (target == nullptr) {
        return false;
    }
    if (target->is_text) {
        unify_numeric_labels(table, *target, data.classes, data);
    }
    const auto gaps = static_cast<arma::uword>(
        std::ranges::count_if(target->values, [](double v) { return std::isnan(v); }));
    if (gaps > 0 && gaps < table.n_rows() && !request.drop_missing) {
        data.warnings.push_back(
            fmt::format("{} is missing in {}, so the predictions are not scored. To score the "
                        "other rows, give --drop-missing",
                        table.place_of(*target), counted(gaps, "row")));
        return false;
    }
    return gaps < table.n_rows();
}

/// 0.3 may stand for 30% in either table, but 30 may not.
void require_training_unit(const Table& table, const Column& column, const arma::vec& trained) {
    const Unit own = column.tally.unit();
    const Unit known = column.wanted.unit;
    const double largest = arma::norm(trained, "inf");
    bool conflict = own != Unit::none && known != Unit::none;
    if (known == Unit::percent && own == Unit::none) {
        conflict = std::ranges::any_of(
            column.values, [&](double v) { return std::abs(v) > std::max(1.0, 2 * largest); });
    } else if (known == Unit::none && own == Unit::percent) {
        conflict = largest > 2;
    }
    if (conflict) {
        refuse(table.place_of(column),
               "it differs from the training table in its percent or currency sign, so its unit is "
               "ambiguous. Write it as it is written there");
    }
}

Design encode_like(Table& table, const Dataset& training) {
    for (std::size_t a = 0; a < table.features().size(); ++a) {
        if (Column& column = table.features()[a]; !column.wanted.order.empty()) {
            apply_order(table, column, training.source);
        } else if (column.is_text) {
            recode(table, column, training.design.attributes()[a].levels,
                   "the levels that training saw", training.source);
        } else if (column.tally.unit() != column.wanted.unit) {
            require_training_unit(table, column, training.design.values(a));
        }
    }
    return training.design.plain().with_values(table.take_features());
}

Dataset load_to_predict(const Dataset& training, const DataRequest& request,
                        const std::string& name) {
    const Source source(name, request.encoding);
    const Recipe recipe = recipe_for(training);
    Layout layout = layout_to_predict(source, request.header, training.design, recipe);
    Selection selection = match_columns(source, layout, recipe, training.source);
    if (training.target.empty()) {
        selection.target.reset();
    }
    Table table(source, layout, selection);
    Dataset data = begin_dataset(source, layout);
    data.classes = recipe.classes;
    data.positive = data.classes == training.classes ? training.positive : std::nullopt;

    require_clean_numbers(table);
    const Column* target = can_score(table, request, data) ? table.target() : nullptr;
    if (target != nullptr && !request.classes.empty()) {
        keep_classes(table, data.classes, data);
    }
    std::vector<Column*> features;
    for (Column& column : table.features()) {
        features.push_back(&column);
    }
    settle_rows(table, features, target, request.drop_missing, data);
    record_recipe(table, features, data);
    if (target != nullptr && target->is_text) {
        data.labels = take_labels(table, data.classes, training.source);
    } else if (target != nullptr) {
        if (target->tally.unit() != target->wanted.unit) {
            require_training_unit(table, *target, training.y);
        }
        data.y = table.take_target();
    }
    data.design = encode_like(table, training);
    return data;
}

} // namespace
} // namespace melon::table

namespace melon {

Dataset load_like(const Dataset& training, const DataRequest& request, const std::string& source) {
    if (!training.recipe) {
        throw std::invalid_argument("load_like: the training set did not come from load");
    }
    return table::load_to_predict(training, request, source);
}

} // namespace melon
