#include <melon/base/limits.hpp>
#include <melon/design/row_weights.hpp>
#include <melon/table/columns/filling.hpp>
#include <melon/table/dataset.hpp>
#include <melon/table/reading/recipe.hpp>
#include <melon/table/refusal.hpp>

#include <fmt/format.h>

namespace melon {

Dataset Dataset::with_rows(const arma::uvec& rows) const {
    return {.design = design.with_rows(rows),
            .target = target,
            .y = y.is_empty() ? arma::vec() : arma::vec(y.elem(rows)),
            .classes = classes,
            .labels = labels.is_empty() ? arma::uvec() : arma::uvec(labels.elem(rows)),
            .positive = positive,
            .source = source,
            .left_out = left_out,
            .notes = notes,
            .warnings = warnings,
            .recipe = recipe,
            .unfilled = unfilled ? std::optional(unfilled->with_rows(rows)) : std::nullopt,
            .identifier = identifier ? std::optional(identifier->with_rows(rows)) : std::nullopt};
}

Dataset Dataset::filled_from(const arma::uvec& rows) const {
    Dataset refilled = *this;
    if (unfilled) {
        refilled.design =
            table::filled(design, *unfilled, table::fills_of(unfilled->with_rows(rows)));
    }
    return refilled;
}

arma::vec Dataset::is_positive() const {
    arma::vec is_so(classes.size());
    is_so(positive.value_or(classes.size() - 1)) = 1;
    return is_so(labels);
}

arma::uvec Dataset::class_sizes() const {
    arma::uvec sizes(classes.size(), arma::fill::zeros);
    for (const arma::uword label : labels) {
        ++sizes(label);
    }
    return sizes;
}

arma::vec Dataset::class_weights() const {
    return label_totals(labels, classes.size(), design.row_weights());
}

Dataset Dataset::repeated(std::string_view purpose) const {
    const arma::vec& weights = design.row_weights();
    if (weights.is_empty()) {
        return *this;
    }
    if (arma::any(weights != arma::round(weights)) ||
        design.total_weight() > limits::repeated_rows) {
        table::refuse(purpose, fmt::format("it takes the rows one by one, so their weights must be "
                                           "whole counts of at most {} in all. Leave out this "
                                           "option, or `row_weights`",
                                           table::grouped(limits::repeated_rows)));
    }
    std::vector<arma::uword> rows;
    for (arma::uword i = 0; i < weights.n_elem; ++i) {
        rows.insert(rows.end(), static_cast<std::size_t>(weights[i]), i);
    }
    Dataset copies = with_rows(arma::uvec(rows));
    copies.design = copies.design.weighted({});
    if (copies.unfilled) {
        copies.unfilled = copies.unfilled->weighted({});
    }
    return copies;
}

bool Dataset::ends_in_spare_column() const {
    return recipe && !recipe->selection.target &&
           !recipe->selection.features.back().named_by_option &&
           design.attributes().back().name == recipe->names.back();
}

std::string Dataset::place_of(arma::uword row) const {
    return recipe ? table::place(source, recipe->lines.of(row)) : fmt::format("row {}", row + 1);
}

arma::uvec Dataset::lines() const {
    return recipe ? recipe->lines.of_kept_rows() : arma::uvec();
}

} // namespace melon
