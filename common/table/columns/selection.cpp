#include <melon/base/limits.hpp>
#include <melon/table/cells/words.hpp>
#include <melon/table/columns/identifiers.hpp>
#include <melon/table/columns/names.hpp>
#include <melon/table/columns/roles.hpp>
#include <melon/table/columns/selection.hpp>
#include <melon/table/refusal.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace melon::table {
namespace {

std::vector<std::string> parse_order(std::string_view typed) {
    const std::size_t equals = typed.find('=');
    std::vector<std::string> order;
    Records records(equals == std::string_view::npos ? "" : typed.substr(equals + 1), {',', "，"});
    if (records.next()) {
        std::ranges::transform(records.cells(), std::back_inserter(order), as_name);
    }
    const std::set<std::string> distinct(order.begin(), order.end());
    if (order.size() < 2 || distinct.size() < order.size() || distinct.contains("")) {
        refuse("`ordinals`",
               fmt::format("{} is not a column with two or more different levels. Write "
                           "it as COLUMN=low,mid,high",
                           cited(typed)));
    }
    return order;
}

/// Applies the options to the file's columns, one after another.
class Selector {
public:
    Selector(const Document& document, const DataRequest& request)
        : document_(&document), request_(&request) {
        const Layout& layout = document.layout;
        for (std::size_t index = 0; index < layout.names.size(); ++index) {
            columns_.push_back(declared_column(layout, index));
        }
        selection_.why_unread.resize(columns_.size());
    }

    Selection select() {
        for (const std::string& name : request_->ignore) {
            selection_.why_unread[find(name, "`ignore`")] = "`ignore`";
        }
        for (const std::string& name : request_->categorical) {
            declare(name, "`categorical`", Kind::text, Role::levels);
        }
        for (const std::string& name : request_->numeric) {
            declare(name, "`numeric`", Kind::number, std::nullopt);
        }
        for (const std::string& typed : request_->ordinals) {
            std::vector<std::string> order = parse_order(typed);
            declare(typed.substr(0, typed.find('=')), "`ordinals`", Kind::text, Role::ordered)
                .order = std::move(order);
        }
        if (request_->row_weights) {
            selection_.weights =
                declare(*request_->row_weights, "`row_weights`", Kind::number, Role::row_weight);
            require_read(selection_.weights->index, "the weights");
        }
        select_target();
        select_features();
        set_limits();
        return selection_;
    }

private:
    std::size_t find(std::string_view name, std::string_view option) const {
        return find_column(document_->layout.names, name, document_->source.name(), option);
    }

    std::string name_of(std::size_t index) const { return cited(document_->layout.names[index]); }

    Wanted& declare(std::string_view name, const std::string& option, Kind kind,
                    std::optional<Role> role) {
        Wanted& column = columns_[find(name, option)];
        if (column.named_by_option && (column.reason != option || role == Role::ordered)) {
            refuse(option, fmt::format("column {} is already named by {}. Give it one role",
                                       name_of(column.index), column.reason));
        }
        return column = {column.index, kind, role, option, true};
    }

    void require_read(std::size_t index, std::string_view what) const {
        if (!selection_.why_unread[index].empty()) {
            refuse("`ignore`", fmt::format("column {} is {}. Leave it out of one option",
                                           name_of(index), what));
        }
    }

    /// The column of the target, and the reason.
    std::pair<std::size_t, std::string> find_target() const {
        if (request_->target) {
            return {find(*request_->target, "`target`"), "`target`"};
        }
        std::vector<bool> taken(columns_.size());
        for (const Wanted& column : columns_) {
            taken[column.index] = !selection_.why_unread[column.index].empty() ||
                                  column.role == Role::row_weight || column.role == Role::ignored;
        }
        if (const auto declared = document_->layout.target; declared && !taken[*declared]) {
            return {*declared, "declared in the file"};
        }
        const std::optional<std::size_t> last = default_target(*document_, taken);
        if (!last) {
            require_several_columns();
            refuse(document_->source.name(),
                   fmt::format("no column is left for the target among {}, as identifiers, dates "
                               "and names are passed over. Name it with `target`",
                               cited(document_->layout.names)));
        }
        return {*last, *last + 1 == taken.size() ? "the last column" : "the last that can be one"};
    }

    void require_several_columns() const {
        if (columns_.size() == 1) {
            refuse(document_->source.name(),
                   fmt::format("it has the one column {}, and a model needs a feature and a "
                               "target. Name the character between the columns with `separator`",
                               name_of(0)));
        }
    }

    void select_target() {
        if (!request_->target && request_->kind == TargetKind::none) {
            return;
        }
        const auto [index, reason] = find_target();
        require_several_columns();
        require_read(index, "the target");
        Wanted target = columns_[index];
        const bool is_class = request_->kind == TargetKind::classes;
        if (target.role == Role::row_weight || target.role == Role::ordered ||
            (target.named_by_option && target.role == Role::levels && !is_class)) {
            refuse(target.reason, fmt::format("column {} is the target. Leave it out of this "
                                              "option, or name another with `target`",
                                              name_of(index)));
        }
        target.role = is_class && target.role == Role::levels ? target.role : std::nullopt;
        target.kind = is_class ? Kind::text : Kind::number;
        target.reason = reason;
        target.named_by_option = request_->target || document_->layout.target == index;
        selection_.target = target;
    }

    bool has_other_role(std::size_t index) const {
        return (selection_.target && selection_.target->index == index) ||
               columns_[index].role == Role::row_weight;
    }

    void select_named_features() {
        std::vector<bool> is_chosen(columns_.size());
        for (const std::string& name : request_->features) {
            Wanted column = columns_[find(name, "`features`")];
            if (has_other_role(column.index)) {
                refuse("`features`",
                       fmt::format("column {} is the target or the weights. Leave it out of this "
                                   "option, or name another with `target`",
                                   name_of(column.index)));
            }
            if (is_chosen[column.index]) {
                refuse("`features`", fmt::format("column {} is named twice. Name it once",
                                                 name_of(column.index)));
            }
            is_chosen[column.index] = true;
            if (column.role == Role::ignored || column.reason.empty()) {
                column = {.index = column.index, .kind = column.kind, .reason = "`features`"};
            }
            column.named_by_option = true;
            if (selection_.why_unread[column.index].empty()) {
                selection_.features.push_back(column);
            }
        }
        for (std::size_t index = 0; index < columns_.size(); ++index) {
            if (!is_chosen[index] && selection_.why_unread[index].empty()) {
                selection_.why_unread[index] = "not in `features`";
            }
        }
    }

    void select_features() {
        if (!request_->features.empty()) {
            select_named_features();
        }
        for (const Wanted& column : columns_) {
            std::string& why_unread = selection_.why_unread[column.index];
            if (column.role == Role::ignored && why_unread.empty() && request_->features.empty()) {
                why_unread = "not among the file's inputs";
            }
            if (why_unread.empty() && request_->features.empty() && !has_other_role(column.index)) {
                selection_.features.push_back(column);
            }
        }
        // The others may yet turn out to be left out.
        const auto is_sure = [&](const Wanted& column) {
            return !document_->layout.unnamed[column.index] &&
                   claim_of(document_->layout.names[column.index]) == Claim::none;
        };
        require_feature_limit(
            static_cast<std::size_t>(std::ranges::count_if(selection_.features, is_sure)),
            document_->source.name(), "Choose fewer with `features` or `ignore`");
    }

    void set_limits() {
        for (Wanted& feature : selection_.features) {
            feature.limit = feature.order.empty() ? LevelLimit::features : LevelLimit::none;
            feature.gaps_drop_rows = request_->drop_missing;
        }
        if (selection_.target) {
            selection_.target->gaps_drop_rows = request_->drop_missing || request_->fill_missing;
        }
        if (selection_.target && request_->kind == TargetKind::classes) {
            selection_.target->limit = LevelLimit::classes;
            selection_.target->kept_levels = request_->classes;
        }
    }

    const Document* document_;
    const DataRequest* request_;
    std::vector<Wanted> columns_;
    Selection selection_;
};

} // namespace

Wanted declared_column(const Layout& layout, std::size_t index) {
    const std::optional<Role> role =
        layout.declared.empty() ? std::nullopt : layout.declared[index];
    if (role == Role::levels || role == Role::date) {
        return {index, Kind::text, role, "declared in the file"};
    }
    if (role == Role::name) { // any text, so it may be levels too
        return {index, Kind::text};
    }
    // No format has a type for identifiers, so a declared number may still be one.
    return role == Role::number ? Wanted{index, Kind::number} : Wanted{index, Kind::either, role};
}

Selection select_columns(const Document& document, const DataRequest& request) {
    return Selector(document, request).select();
}

void require_feature_limit(std::size_t features, std::string_view where, std::string_view remedy) {
    if (features > limits::features) {
        refuse(where, fmt::format("{} columns after encoding are past the limit of {}. {}",
                                  grouped(features), grouped(limits::features), remedy));
    }
}

} // namespace melon::table
