#include <melon/table/dataset.hpp>
#include <melon/table/recipe.hpp>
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
            .recipe = recipe};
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
