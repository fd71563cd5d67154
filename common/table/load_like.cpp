#include <melon/base/input_error.hpp>
#include <melon/table/columns/assembly.hpp>
#include <melon/table/columns/classes.hpp>
#include <melon/table/columns/filling.hpp>
#include <melon/table/columns/gaps.hpp>
#include <melon/table/columns/identifiers.hpp>
#include <melon/table/columns/levels.hpp>
#include <melon/table/columns/names.hpp>
#include <melon/table/columns/numbers.hpp>
#include <melon/table/columns/selection.hpp>
#include <melon/table/columns/summary_rows.hpp>
#include <melon/table/load.hpp>
#include <melon/table/refusal.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace melon::table {
namespace {

Document open_to_predict(DataRequest request, const std::string& name, const Design& design,
                         const Recipe& recipe) {
    request.source = name;
    request.sheet = request.sheet_to_predict;
    const std::vector<std::string> expected = attribute_names(design);
    Document document = open_document(request, expected);
    // A single column with decimal commas or spaces looks like two, and its header like a title.
    Layout& layout = document.layout;
    const char separator = layout.body.separator.byte;
    const bool has_commas = separator == ',' && expected.size() == 1 &&
                            recipe.selection.features.front().usual_mark == ',';
    if (expected.size() == 1 && !layout.has_header && layout.separator_is_guessed &&
        (has_commas || (layout.has_title && (separator == ',' || separator == ' ')))) {
        Layout narrow = find_layout(document.source, take_sample(document.source, Separator{';'}),
                                    request.header, expected);
        narrow.decimal_mark = layout.decimal_mark;
        narrow.missing = layout.missing;
        layout = std::move(narrow);
    }
    return document;
}

/// The target and the weights, or nothing: rows whose answers are not all known are still
/// predicted, but not scored.
std::vector<Column*> columns_to_score_by(Table& table, const DataRequest& request, Dataset& data) {
    if (table.target() == nullptr) {
        return {};
    }
    if (!data.classes.empty()) {
        blank_placeholders(table, *table.target());
    }
    std::vector<Column*> columns{table.target()};
    if (table.weights() != nullptr) {
        columns.push_back(table.weights());
    }
    settle_values(table, columns);
    for (const Column* column : columns) {
        const std::size_t gaps = count_gaps(*column);
        if (gaps == table.n_rows()) {
            return {};
        }
        if (column == table.weights() && std::ranges::count(column->values, 0) > 0) {
            data.warnings.push_back(
                fmt::format("{} is zero in some rows, so the predictions are not "
                            "scored. To score the other rows, remove these",
                            table.place_of(*column)));
            return {};
        }
        if (gaps > 0 && !request.drop_missing) {
            data.warnings.push_back(
                fmt::format("{} is missing in {}, so the predictions are not scored. To score the "
                            "other rows, {}",
                            table.place_of(*column), counted(gaps, "row"),
                            request.fill_missing ? "remove these" : "give `drop_missing`"));
            return {};
        }
    }
    return columns;
}

/// A few rows to predict are too little evidence for a refusal.
void warn_of_summary_rows(Table& table, Dataset& data) {
    try {
        refuse_summary_rows(table);
    } catch (const InputError& doubt) {
        data.warnings.emplace_back(doubt.what());
    }
}

/// 0.3 may stand for 30% in either table, but 30 may not.
void require_training_unit(const Table& table, const Column& column) {
    const Unit own = column.tally.unit();
    const Unit known = column.wanted.unit;
    const double largest = column.wanted.size;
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

Design encode_like(Table& table, const Dataset& training, bool fills, Dataset& data) {
    const Unknown unseen{"the levels that training saw",
                         fills ? "" : "Correct it, or give `fill_missing` to take the commonest",
                         training.source};
    for (std::size_t a = 0; a < table.features().size(); ++a) {
        if (Column& column = table.features()[a]; !column.wanted.order.empty()) {
            apply_order(table, column, training.source, !fills, data);
        } else if (column.is_text) {
            recode(table, column, training.design.attributes()[a].levels, unseen, data);
        } else if (column.tally.unit() != column.wanted.unit) {
            require_training_unit(table, column);
        }
    }
    return training.design.plain().with_values(table.take_features());
}

void take_answers(Table& table, const Dataset& training, Dataset& data) {
    const Column& target = *table.target();
    data.target = target.name;
    if (target.is_text) {
        data.labels = take_labels(table, training.source, data);
        return;
    }
    if (target.tally.unit() != target.wanted.unit) {
        require_training_unit(table, target);
    }
    data.y = table.take_target();
}

Dataset load_to_predict(const Dataset& training, const DataRequest& request,
                        const std::string& name) {
    const Recipe recipe = recipe_for(training);
    Document document = open_to_predict(request, name, training.design, recipe);
    Selection selection = match_columns(document, recipe, training.source);
    if (training.target.empty()) {
        selection.target.reset();
    }
    Table table(document, selection);
    Dataset data = begin_dataset(document);
    data.classes = recipe.classes;
    data.positive = data.classes == training.classes ? training.positive : std::nullopt;

    std::vector<Column*> features;
    for (Column& column : table.features()) {
        features.push_back(&column);
    }
    settle_values(table, features);
    warn_of_summary_rows(table, data);
    std::vector<Column*> used = columns_to_score_by(table, request, data);
    const bool is_scored = !used.empty();
    if (is_scored && !request.classes.empty()) {
        keep_classes(table, data.classes, data);
    }
    used.insert(used.begin(), features.begin(), features.end());
    settle_gaps(table, used, request, data);
    require_magnitudes(table, used);
    record_recipe(
        table, features, request,
        find_identifier(table, features, recipe.identifier ? recipe.names[*recipe.identifier] : ""),
        data);
    if (is_scored) {
        take_answers(table, training, data);
    }
    data.design = encode_like(table, training, request.fill_missing, data)
                      .weighted(is_scored ? table.take_weights() : arma::vec());
    if (request.fill_missing) {
        fill_gaps(data, fills_of(training));
    }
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
