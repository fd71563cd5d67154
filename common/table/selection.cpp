#include <melon/base/limits.hpp>
#include <melon/base/text.hpp>
#include <melon/table/header.hpp>
#include <melon/table/names.hpp>
#include <melon/table/refusal.hpp>
#include <melon/table/selection.hpp>
#include <melon/table/words.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace melon::table {
namespace {

std::vector<std::size_t> find_columns(const Source& source, const Layout& layout,
                                      const std::vector<std::string>& typed,
                                      std::string_view option) {
    std::vector<std::size_t> columns;
    columns.reserve(typed.size());
    for (const std::string& name : typed) {
        columns.push_back(find_column(layout.names, name, source.name(), option));
    }
    return columns;
}

std::optional<Wanted> select_target(const Source& source, const Layout& layout,
                                    const DataRequest& request,
                                    const std::set<std::size_t>& ignored) {
    const Kind kind = request.kind == TargetKind::classes ? Kind::text : Kind::either;
    if (request.target) {
        const std::size_t index =
            find_column(layout.names, *request.target, source.name(), "--target");
        if (ignored.contains(index)) {
            refuse("--ignore", fmt::format("column {} is the target. Leave it out of one option",
                                           cited(layout.names[index])));
        }
        return Wanted{index, kind, true};
    }
    if (request.kind == TargetKind::none) {
        return std::nullopt;
    }
    for (std::size_t index = layout.names.size(); index-- > 0;) {
        const bool numbers_rows = index > 1 && has_row_number_name(layout, index) &&
                                  identifies_rows(layout.body.rows, index);
        if (!ignored.contains(index) && !numbers_rows) {
            return Wanted{index, kind};
        }
    }
    refuse("--ignore", "no column is left. Ignore fewer");
}

std::vector<std::string> parse_order(std::string_view text) {
    std::vector<std::string> order;
    Records records(text, {',', "，"});
    if (records.next()) {
        std::ranges::transform(records.cells(), std::back_inserter(order), as_name);
    }
    return order;
}

void add_ordinal(const Source& source, const Layout& layout, std::string_view typed,
                 std::vector<Wanted>& features) {
    const std::size_t equals = typed.find('=');
    const auto order =
        parse_order(equals == std::string_view::npos ? "" : typed.substr(equals + 1));
    const std::set<std::string> distinct(order.begin(), order.end());
    if (order.size() < 2 || distinct.size() < order.size() || distinct.contains("")) {
        refuse("--ordinal",
               fmt::format("{} is not a column with two or more different levels. Write "
                           "it as COLUMN=low,mid,high",
                           cited(typed)));
    }
    const std::size_t index =
        find_column(layout.names, typed.substr(0, equals), source.name(), "--ordinal");
    const auto feature = std::ranges::find(features, index, &Wanted::index);
    if (feature == features.end() || !feature->order.empty()) {
        refuse("--ordinal",
               fmt::format("column {} is {}. Give one order per feature",
                           cited(layout.names[index]),
                           feature == features.end() ? "not a feature" : "ordered twice"));
    }
    *feature = {index, Kind::text, true, order};
}

void set_limits(const DataRequest& request, Selection& selection) {
    for (Wanted& feature : selection.features) {
        feature.limit = feature.order.empty() ? LevelLimit::features : LevelLimit::none;
        feature.gaps_drop_rows = request.drop_missing;
    }
    if (selection.target) {
        selection.target->gaps_drop_rows = request.drop_missing;
    }
    if (selection.target && request.kind == TargetKind::classes) {
        selection.target->limit = LevelLimit::classes;
        selection.target->kept_levels = request.classes;
    }
}

} // namespace

Selection select_columns(const Source& source, const Layout& layout, const DataRequest& request) {
    const auto to_ignore = find_columns(source, layout, request.ignore, "--ignore");
    const std::set<std::size_t> ignored(to_ignore.begin(), to_ignore.end());
    Selection selection{{}, select_target(source, layout, request, ignored)};
    const auto is_target = [&](std::size_t index) {
        return selection.target && selection.target->index == index;
    };

    std::set<std::size_t> chosen;
    for (const std::size_t index : find_columns(source, layout, request.features, "--features")) {
        if (is_target(index)) {
            refuse("--features",
                   fmt::format("column {} is the target. Name another target with --target",
                               cited(layout.names[index])));
        }
        if (!chosen.insert(index).second) {
            refuse("--features", fmt::format("column {} is named twice. Name it once",
                                             cited(layout.names[index])));
        }
        if (!ignored.contains(index)) {
            selection.features.push_back({index, Kind::either, true});
        }
    }
    std::size_t sure_features = selection.features.size();
    for (std::size_t index = 0; request.features.empty() && index < layout.names.size(); ++index) {
        if (!ignored.contains(index) && !is_target(index)) {
            selection.features.push_back({index});
            sure_features += has_row_number_name(layout, index) ? 0 : 1;
        }
    }
    require_feature_limit(sure_features, source.name(), "Choose fewer with --features or --ignore");
    for (const std::string& ordinal : request.ordinals) {
        add_ordinal(source, layout, ordinal, selection.features);
    }
    set_limits(request, selection);
    return selection;
}

bool has_row_number_name(const Layout& layout, std::size_t column) {
    static const std::set<std::string> usual{"id", "index",    "no",   "no.",
                                             "#",  "rownames", "编号", "序号"};
    const std::string name = case_folded(layout.names[column]);
    return layout.unnamed[column] || usual.contains(name) || name.starts_with("unnamed: 0");
}

void require_feature_limit(std::size_t features, std::string_view where, std::string_view remedy) {
    if (features > limits::features) {
        refuse(where, fmt::format("{} columns after encoding are past the limit of {}. {}",
                                  grouped(features), grouped(limits::features), remedy));
    }
}

} // namespace melon::table
