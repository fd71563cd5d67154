#include <melon/base/text.hpp>
#include <melon/data/builtin.hpp>
#include <melon/table/columns/selection.hpp>
#include <melon/table/refusal.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace melon::table {
namespace {

/// Gives the columns of a file without a header the names of training's. It may have all of those
/// or just the features, with or without the target.
void name_by_position(const Source& source, Layout& layout, const Recipe& training) {
    std::set<std::size_t> all;
    std::set<std::size_t> used;
    for (std::size_t index = 0; index < training.names.size(); ++index) {
        all.insert(index);
    }
    for (const Wanted& feature : training.selection.features) {
        used.insert(feature.index);
    }
    std::set<std::set<std::size_t>> candidates{all, used};
    if (const auto& target = training.selection.target) {
        all.erase(target->index);
        used.insert(target->index);
        candidates.insert({all, used});
    }
    std::erase_if(candidates,
                  [&](const auto& columns) { return columns.size() != layout.names.size(); });
    if (candidates.size() != 1) {
        refuse(source.name(),
               fmt::format("it has no header, and its {} cannot be matched by position "
                           "with {}. Add a first row that names them",
                           counted(layout.names.size(), "column"), cited(training.names)));
    }
    std::ranges::transform(*candidates.begin(), layout.names.begin(),
                           [&](std::size_t index) { return training.names[index]; });
    if (training.has_header) {
        layout.notes.push_back(fmt::format("{} has no header, so its columns are taken to be {}.",
                                           source.name(), cited(layout.names)));
    }
}

/// Finds training's columns in another header: by their names, or else in another letter case.
class ColumnFinder {
public:
    ColumnFinder(const std::vector<std::string>& names, const std::vector<std::string>& training) {
        const std::set<std::string_view> taken(training.begin(), training.end());
        for (std::size_t index = 0; index < names.size(); ++index) {
            if (taken.contains(names[index])) {
                exact_.emplace(names[index], index);
            } else {
                folded_.emplace(case_folded(names[index]), index);
            }
        }
        for (const std::string& name : training) {
            if (!exact_.contains(name)) {
                sought_.insert(case_folded(name));
            }
        }
    }

    std::optional<std::size_t> find(const std::string& name, const std::string& translation) const {
        if (exact_.contains(name)) {
            return exact_.at(name);
        }
        for (const std::string& key : {case_folded(name), translation}) {
            if (folded_.count(key) == 1 && sought_.count(key) <= 1) {
                return folded_.find(key)->second;
            }
        }
        return std::nullopt;
    }

private:
    std::map<std::string, std::size_t> exact_;
    std::multimap<std::string, std::size_t> folded_;
    std::multiset<std::string> sought_;
};

} // namespace

Selection match_columns(Document& document, const Recipe& training,
                        std::string_view training_source) {
    const Source& source = document.source;
    Layout& layout = document.layout;
    if (!layout.has_header) {
        name_by_position(source, layout, training);
    }
    const ColumnFinder finder(layout.names, training.names);
    const auto find = [&](Wanted wanted) -> std::optional<Wanted> {
        const std::string& name = training.names[wanted.index];
        const auto index = finder.find(name, chinese_name(training_source, name));
        wanted.index = index.value_or(0);
        return index ? std::optional(wanted) : std::nullopt;
    };

    Selection selection;
    std::vector<std::string> absent;
    for (const Wanted& feature : training.selection.features) {
        if (const std::optional<Wanted> found = find(feature)) {
            selection.features.push_back(*found);
        } else {
            absent.push_back(training.names[feature.index]);
        }
    }
    if (training.selection.target) {
        selection.target = find(*training.selection.target);
    }
    if (training.selection.weights) {
        selection.weights = find(*training.selection.weights);
    }
    if (!absent.empty()) {
        const bool may_be_target =
            absent.size() == 1 && selection.target && !selection.target->named_by_option;
        const std::string other_ways =
            training.is_kept() ? "" : ", or give `ignore` " + option_value(absent);
        refuse(source.name(),
               fmt::format("it has no column {}, which the model needs. Its columns are {}. {}Add "
                           "or rename what it lacks{}",
                           cited(absent), cited(layout.names),
                           may_be_target ? fmt::format("If that is the column to predict, give "
                                                       "`target` {}. ",
                                                       option_value(absent))
                                         : "",
                           other_ways));
    }
    return selection;
}

} // namespace melon::table
