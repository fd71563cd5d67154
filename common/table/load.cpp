#include <melon/data/builtin.hpp>
#include <melon/table/cells/spelling.hpp>
#include <melon/table/columns/assembly.hpp>
#include <melon/table/columns/classes.hpp>
#include <melon/table/columns/copies.hpp>
#include <melon/table/columns/filling.hpp>
#include <melon/table/columns/gaps.hpp>
#include <melon/table/columns/identifiers.hpp>
#include <melon/table/columns/levels.hpp>
#include <melon/table/columns/names.hpp>
#include <melon/table/columns/numbers.hpp>
#include <melon/table/columns/roles.hpp>
#include <melon/table/columns/selection.hpp>
#include <melon/table/columns/summary_rows.hpp>
#include <melon/table/load.hpp>
#include <melon/table/refusal.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace melon::table {
namespace {

void require_a_feature(const Table& table, std::span<Column* const> features, const Dataset& data) {
    if (!features.empty()) {
        return;
    }
    refuse(table.source(),
           data.left_out.empty()
               ? fmt::format("no feature is left among its columns {}. Ignore fewer",
                             cited(table.layout().names))
               : fmt::format("no feature is left, as identifiers, dates and names are left out. To "
                             "use them, give `features` {}",
                             option_value(data.left_out)));
}

void require_numeric_target(const Table& table, const Column& target) {
    const Tally& tally = target.tally;
    if (tally.words() > 0 && !tally.is_numeric() && !tally.holds_dates()) {
        std::string example;
        table.scan(0, [&](const Records& records) {
            example = records.cells()[target.wanted.index];
            return !read_cell(example).is_word();
        });
        refuse(table.place_of(target),
               fmt::format("it holds text, such as {}, and regression predicts a number. Name a "
                           "numeric column with `target`, or predict classes with "
                           "`classification`",
                           cited(example)));
    }
}

/// A last column of remarks would otherwise leave a model of the few rows that have one.
void require_filled_target(const Table& table, const Column& target) {
    const std::size_t gaps = target.is_text ? count_gaps(target) : target.tally[Look::missing];
    if (!target.wanted.named_by_option && 2 * gaps > table.n_rows() && gaps < table.n_rows()) {
        refuse(table.place_of(target),
               fmt::format(
                   "it would be the target, but {0} of its {1} are empty. Give `ignore` {2}, "
                   "or if it is the target, `target` {2}",
                   grouped(gaps), counted(table.n_rows(), "row"), option_value({target.name})));
    }
}

void choose_classes(Table& table, const DataRequest& request, Dataset& data) {
    const std::vector<std::string> all = find_levels(*table.target());
    std::vector<std::string> chosen;
    for (const std::string& typed : request.classes) {
        chosen.push_back(all[find_label(all, typed, table.source(), "`classes`")]);
    }
    keep_classes(table, chosen, data);
}

/// Judges the cells of the columns in use, and settles which rows there are.
/// Returns the largest magnitude in each column, the features first.
arma::vec settle_rows(Table& table, std::vector<Column*> used, const DataRequest& request,
                      Dataset& data) {
    if (request.kind != TargetKind::classes && !request.classes.empty()) {
        refuse("`classes`", "this section has no classes to choose from. Leave the option out");
    }
    if (request.kind != TargetKind::none) {
        used.push_back(table.target());
        data.target = table.target()->name;
        require_filled_target(table, *table.target());
    }
    if (table.weights() != nullptr) {
        used.push_back(table.weights());
    }
    if (request.kind == TargetKind::number) {
        require_numeric_target(table, *table.target());
    }
    refuse_summary_rows(table);
    settle_values(table, used);
    if (request.kind == TargetKind::classes) {
        blank_placeholders(table, *table.target());
        require_labels(table, *table.target());
    }
    if (!request.classes.empty()) {
        choose_classes(table, request, data);
    }
    settle_gaps(table, used, request, data);
    arma::vec largest = require_magnitudes(table, used);
    for (std::size_t k = 0; k < used.size(); ++k) {
        used[k]->wanted.size = std::exp2(std::ceil(std::log2(largest(k))));
    }
    return largest;
}

void take_classes(Table& table, Dataset& data) {
    data.classes = find_classes(table, *table.target());
    warn_of_case(table, *table.target(), data.classes, data);
    data.labels = take_labels(table, "", data);
    const bool has_own_target = data.target == table.layout().names.back();
    data.positive =
        has_own_target ? match(data.classes, positive_class(data.source), "") : std::nullopt;
    data.positive = data.positive ? data.positive : positive_by_labels(data.classes);
}

Attribute encode_attribute(Table& table, Column& column, Dataset& data) {
    Attribute attribute{column.name, static_cast<arma::uword>(&column - table.features().data())};
    if (column.verdict.role == Role::ordered) {
        attribute.grades = column.wanted.order;
        apply_order(table, column, table.source(), true, data);
    } else if (column.verdict.role == Role::levels) {
        attribute.levels = find_levels(column);
        recode(table, column, attribute.levels, {}, data);
        warn_of_case(table, column, attribute.levels, data);
        if (attribute.levels.size() == 1) {
            data.notes.push_back(fmt::format("Column {} is {} throughout, so it gives no feature.",
                                             cited(column.name), cited(attribute.levels)));
        }
    }
    return attribute;
}

void require_encoded_limit(const Table& table, const std::vector<Attribute>& attributes) {
    const auto width = [](const Attribute& attribute) {
        return attribute.levels.empty() ? 1 : attribute.levels.size() - 1;
    };
    std::size_t total = 0;
    for (const Attribute& attribute : attributes) {
        total += width(attribute);
    }
    const Attribute& widest = *std::ranges::max_element(attributes, {}, width);
    require_feature_limit(total, table.source(),
                          fmt::format("Column {} gives {}; leave columns out with `ignore`",
                                      cited(widest.name), grouped(width(widest))));
}

Dataset load_training(const DataRequest& request) {
    const Document document = open_document(request);
    const Selection selection = select_columns(document, request);
    Table table(document, selection);
    Dataset data = begin_dataset(document);
    const std::vector<Column*> features = decide_roles(table, data);
    require_a_feature(table, features, data);
    const arma::vec largest = settle_rows(table, features, request, data);

    if (request.kind == TargetKind::classes) {
        take_classes(table, data);
    } else if (request.kind == TargetKind::number) {
        data.y = table.take_target();
    }
    record_recipe(table, features, request, find_identifier(table, features), data);
    std::vector<Attribute> attributes;
    for (Column* column : features) {
        attributes.push_back(encode_attribute(table, *column, data));
        attributes.back().largest = largest(attributes.size() - 1);
    }
    require_encoded_limit(table, attributes);
    data.columns = list_roles(table, selection, attributes);
    data.design =
        Design(table.take_features(), std::move(attributes)).weighted(table.take_weights());
    if (request.fill_missing) {
        fill_gaps(data, fills_of(data.design));
    }
    return data;
}

} // namespace
} // namespace melon::table

namespace melon {

Dataset load(const DataRequest& request) {
    Dataset data = table::load_training(request);
    table::note_misprints(data);
    return data;
}

} // namespace melon
