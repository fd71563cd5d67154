#include <melon/table/reading/recipe.hpp>

#include <algorithm>
#include <map>
#include <utility>

namespace melon::table {

void Lines::add(std::size_t row, std::size_t line) {
    if (runs_.empty() || line - runs_.back().line != row - runs_.back().row) {
        runs_.push_back({row, line});
    }
}

void Lines::add(const Lines& later) {
    for (const Run& run : later.runs_) {
        add(run.row, run.line);
    }
}

std::size_t Lines::of(std::size_t row) const {
    const Run& run = *std::prev(std::ranges::upper_bound(runs_, row, {}, &Run::row));
    return run.line + (row - run.row);
}

Lines Lines::kept(const arma::uvec& rows) const {
    Lines lines;
    for (arma::uword i = 0; i < rows.n_elem; ++i) {
        lines.add(i, of(rows(i)));
    }
    lines.kept_rows_ = rows.n_elem;
    return lines;
}

arma::uvec Lines::of_kept_rows() const {
    arma::uvec lines(kept_rows_);
    for (arma::uword row = 0; row < kept_rows_; ++row) {
        lines(row) = of(row);
    }
    return lines;
}

Recipe recipe_for(const Dataset& training) {
    Recipe recipe = training.recipe ? *training.recipe : Recipe{{}, true};
    std::map<std::string, Wanted> by_name;
    for (const Wanted& feature : std::exchange(recipe.selection.features, {})) {
        by_name.emplace(recipe.names[feature.index], feature);
    }
    for (const Attribute& attribute : training.design.attributes()) {
        const Wanted added{
            .index = recipe.names.size(), .kind = Kind::number, .is_to_predict = true};
        if (by_name.try_emplace(attribute.name, added).second) {
            recipe.names.push_back(attribute.name);
        }
        recipe.selection.features.push_back(by_name.at(attribute.name));
    }
    return recipe;
}

} // namespace melon::table
