#include <melon/design/row_weights.hpp>
#include <melon/table/columns/filling.hpp>
#include <melon/table/refusal.hpp>

#include <fmt/format.h>

#include <cmath>

namespace melon::table {
namespace {

const std::vector<std::string>& words_in(const Attribute& attribute) {
    return attribute.grades.empty() ? attribute.levels : attribute.grades;
}

double steps_of(const Attribute& attribute) {
    return attribute.grades.empty() ? 1 : static_cast<double>(attribute.grades.size() - 1);
}

arma::uword place_in(const Attribute& attribute, double value) {
    return static_cast<arma::uword>(std::round(value * steps_of(attribute)));
}

/// With no value at all, it fills with zero.
Fill fill_from(const Design& training, arma::uword a) {
    const Attribute& attribute = training.attributes()[a];
    const arma::vec values = training.values(a);
    const arma::uvec known = arma::find_finite(values);
    const arma::vec weights = weight_of_each(training)(known);
    if (words_in(attribute).empty()) {
        // A constant column has to stay exactly constant, so the mean is taken from one value.
        const double origin = known.is_empty() ? 0 : values(known(0));
        return {known.is_empty() ? 0
                                 : origin + (arma::accu(weights % (values(known) - origin)) /
                                             arma::accu(weights))};
    }
    arma::vec counts(words_in(attribute).size());
    for (arma::uword i = 0; i < known.n_elem; ++i) {
        counts(place_in(attribute, values(known(i)))) += weights(i);
    }
    return {static_cast<double>(counts.index_max()) / steps_of(attribute),
            attribute.levels.empty() ? arma::uvec() : arma::uvec(counts == 0)};
}

} // namespace

Fills fills_of(const Design& training) {
    return [training](arma::uword a) { return fill_from(training, a); };
}

Fills fills_of(const Dataset& training) {
    if (training.recipe && training.recipe->is_kept()) {
        return [recipe = training.recipe](arma::uword a) { return recipe->fills.at(a); };
    }
    return fills_of(training.unfilled.value_or(training.design));
}

const std::string& word_at(const Attribute& attribute, double value) {
    return words_in(attribute).at(place_in(attribute, value));
}

Design filled(Design design, const Design& unfilled, const Fills& fills) {
    for (arma::uword a = 0; a < design.attributes().size(); ++a) {
        arma::vec values = unfilled.values(a);
        if (design.attributes()[a].levels.empty() && !values.has_nan()) {
            continue;
        }
        const Fill fill = fills(a);
        const auto is_gap = [&](double own) {
            return std::isnan(own) || (!fill.is_unseen.is_empty() &&
                                       fill.is_unseen(static_cast<arma::uword>(own)) != 0);
        };
        if (std::ranges::any_of(values, is_gap)) {
            values.transform([&](double own) { return is_gap(own) ? fill.value : own; });
            design = design.with_replaced(a, std::move(values));
        }
    }
    return design;
}

void fill_gaps(Dataset& data, const Fills& fills) {
    std::vector<std::string> done;
    bool has_levels = false;
    for (arma::uword a = 0; a < data.design.attributes().size(); ++a) {
        const Attribute& attribute = data.design.attributes()[a];
        has_levels = has_levels || !attribute.levels.empty();
        if (const arma::uvec gaps = arma::find_nonfinite(data.design.values(a)); !gaps.is_empty()) {
            const double value = fills(a).value;
            done.push_back(fmt::format("{} in {} of {}",
                                       words_in(attribute).empty()
                                           ? fmt::format("{:.6g}", value)
                                           : cited(word_at(attribute, value)),
                                       counted(gaps.n_elem, "row"), cited(attribute.name)));
        }
    }
    if (!done.empty()) {
        const std::string lead = "The training rows' mean or commonest level fills the gaps of ";
        std::erase_if(data.notes, [&](const std::string& old) { return old.starts_with(lead); });
        data.notes.push_back(fmt::format("{}{}: {}.", lead, data.source, listed(done, 40)));
    }
    if (has_levels || !done.empty()) {
        data.unfilled = data.design;
        data.design = filled(data.design, data.design, fills);
    }
}

} // namespace melon::table
