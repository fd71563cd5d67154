#include <melon/data/builtin.hpp>
#include <melon/table/assembly.hpp>
#include <melon/table/classes.hpp>
#include <melon/table/levels.hpp>
#include <melon/table/load.hpp>
#include <melon/table/names.hpp>
#include <melon/table/refusal.hpp>
#include <melon/table/screening.hpp>
#include <melon/table/selection.hpp>
#include <melon/table/summary_rows.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace melon::table {
namespace {

void require_features(const Source& source, const Layout& layout, std::size_t count) {
    if (layout.names.size() == 1 && count == 0) {
        refuse(source.name(),
               fmt::format("it has the one column {}, and a model needs a feature and "
                           "a target. Separate the columns with commas, semicolons or tabs",
                           cited(layout.names)));
    }
    if (count == 0) {
        refuse(source.name(), fmt::format("no feature is left among its columns {}. Row numbers "
                                          "and names are left out; choose others with --features",
                                          cited(layout.names)));
    }
}

void require_numeric_target(const Table& table, const Column& target) {
    if (target.is_text && target.levels.size() > 0) {
        refuse(table.place_of(target),
               fmt::format("it holds text, such as {}, and regression predicts a number. Name a "
                           "numeric column with --target, or predict classes with "
                           "melon-3.3-logistic-regression, melon-3.4-lda or melon-3.5-multiclass",
                           cited(target.levels[0])));
    }
}

void choose_classes(Table& table, const DataRequest& request, Dataset& data) {
    const std::vector<std::string> all = present_levels(*table.target());
    std::vector<std::string> chosen;
    for (const std::string& typed : request.classes) {
        chosen.push_back(all[find_label(all, typed, table.source(), "--classes")]);
    }
    keep_classes(table, chosen, data);
}

void prepare_target(Table& table, const DataRequest& request, Dataset& data) {
    if (request.kind != TargetKind::classes && !request.classes.empty()) {
        refuse("--classes", "this section has no classes to choose from. Leave the option out");
    }
    if (request.kind == TargetKind::number) {
        require_numeric_target(table, *table.target());
    } else if (request.kind == TargetKind::classes) {
        unify_numeric_labels(table, *table.target(), {}, data);
    }
    if (!request.classes.empty()) {
        choose_classes(table, request, data);
    }
}

void require_encoded_limit(const Table& table, std::span<Column* const> features) {
    std::size_t total = 0;
    std::size_t most = 0;
    const Column* widest = nullptr;
    for (const Column* column : features) {
        const bool is_one_hot = column->is_text && column->wanted.order.empty();
        const std::size_t width = is_one_hot ? count_levels(*column) - 1 : 1;
        total += width;
        if (width >= most) {
            most = width;
            widest = column;
        }
    }
    require_feature_limit(total, table.source(),
                          fmt::format("Column {} gives {}; leave columns out with --ignore",
                                      cited(widest->name), grouped(most)));
}

Attribute encode_attribute(Table& table, Column& column, Dataset& data) {
    Attribute attribute{column.name, static_cast<arma::uword>(&column - table.features().data())};
    if (!column.wanted.order.empty()) {
        attribute.grades = column.wanted.order;
        apply_order(table, column, table.source());
    } else if (column.is_text) {
        attribute.levels = present_levels(column);
        recode(table, column, attribute.levels, "its levels", "");
        warn_of_lookalikes(table, column, attribute.levels, data);
        warn_of_quantities(table, column, attribute.levels, data);
        if (attribute.levels.size() == 1) {
            data.notes.push_back(fmt::format("Column {} is {} throughout, so it gives no feature.",
                                             cited(column.name), cited(attribute.levels)));
        }
    }
    return attribute;
}

void take_classes(Table& table, Dataset& data) {
    data.classes = find_classes(table, *table.target());
    warn_of_lookalikes(table, *table.target(), data.classes, data);
    data.labels = take_labels(table, data.classes, "");
}

std::optional<arma::uword> builtin_positive(const Dataset& data, const Layout& layout) {
    const bool has_own_target = data.target == layout.names.back();
    return has_own_target ? match(data.classes, positive_class(data.source), "") : std::nullopt;
}

Dataset load_training(const DataRequest& request) {
    const Source source(request.source, request.encoding);
    const Layout layout = find_layout(source, take_sample(source), request.header);
    const Selection selection = select_columns(source, layout, request);
    require_features(source, layout, selection.features.size());
    Table table(source, layout, selection);
    Dataset data = begin_dataset(source, layout);

    require_clean_numbers(table);
    refuse_summary_rows(table);
    prepare_target(table, request, data);
    const std::vector<Column*> features = screen_features(table, data);
    require_features(source, layout, features.size());
    const Column* target = request.kind == TargetKind::none ? nullptr : table.target();
    settle_rows(table, features, target, request.drop_missing, data);
    require_encoded_limit(table, features);

    if (request.kind == TargetKind::classes) {
        take_classes(table, data);
        data.positive = builtin_positive(data, layout);
    } else if (request.kind == TargetKind::number) {
        data.y = table.take_target();
    }
    record_recipe(table, features, data);
    std::vector<Attribute> attributes;
    attributes.reserve(features.size());
    for (Column* column : features) {
        attributes.push_back(encode_attribute(table, *column, data));
    }
    data.design = Design(table.take_features(), std::move(attributes));
    return data;
}

} // namespace
} // namespace melon::table

namespace melon {

Dataset load(const DataRequest& request) {
    return table::load_training(request);
}

} // namespace melon
