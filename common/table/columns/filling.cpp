#include <melon/design/row_weights.hpp>
#include <melon/table/columns/filling.hpp>
#include <melon/table/refusal.hpp>

#include <fmt/format.h>

#include <cmath>

namespace melon::table {
namespace {

/// What training knows of one attribute. With no value at all, it fills with zero.
class Filler {
public:
    Filler(const Design& training, arma::uword a) : attribute_(&training.attributes()[a]) {
        const arma::vec values = training.values(a);
        const arma::uvec known = arma::find_finite(values);
        const arma::vec weights = weight_of_each(training)(known);
        if (words().empty()) {
            // A constant column has to stay exactly constant, so the mean is taken from one value.
            const double origin = known.is_empty() ? 0 : values(known(0));
            value_ = known.is_empty() ? 0
                                      : origin + (arma::accu(weights % (values(known) - origin)) /
                                                  arma::accu(weights));
            return;
        }
        counts_.zeros(words().size());
        for (arma::uword i = 0; i < known.n_elem; ++i) {
            counts_(place_of(values(known(i)))) += weights(i);
        }
        value_ = static_cast<double>(counts_.index_max()) / steps();
    }

    double value() const { return value_; }
    bool replaces(double own) const {
        return std::isnan(own) || (!attribute_->levels.empty() && counts_(place_of(own)) == 0);
    }
    std::string shown() const {
        return words().empty() ? fmt::format("{:.6g}", value_) : cited(words()[place_of(value_)]);
    }

private:
    const std::vector<std::string>& words() const {
        return attribute_->grades.empty() ? attribute_->levels : attribute_->grades;
    }
    double steps() const {
        return attribute_->grades.empty() ? 1 : static_cast<double>(words().size() - 1);
    }
    arma::uword place_of(double own) const {
        return static_cast<arma::uword>(std::round(own * steps()));
    }

    const Attribute* attribute_;
    arma::vec counts_;
    double value_ = 0;
};

} // namespace

Design filled(Design design, const Design& unfilled, const Design& training) {
    for (arma::uword a = 0; a < design.attributes().size(); ++a) {
        arma::vec values = unfilled.values(a);
        if (design.attributes()[a].levels.empty() && !values.has_nan()) {
            continue;
        }
        const Filler filler(training, a);
        if (std::ranges::any_of(values, [&](double own) { return filler.replaces(own); })) {
            values.transform(
                [&](double own) { return filler.replaces(own) ? filler.value() : own; });
            design = design.with_replaced(a, std::move(values));
        }
    }
    return design;
}

void fill_gaps(Dataset& data, const Design& training) {
    std::vector<std::string> fills;
    bool has_levels = false;
    for (arma::uword a = 0; a < data.design.attributes().size(); ++a) {
        const Attribute& attribute = data.design.attributes()[a];
        has_levels = has_levels || !attribute.levels.empty();
        if (const arma::uvec gaps = arma::find_nonfinite(data.design.values(a)); !gaps.is_empty()) {
            fills.push_back(fmt::format("{} in {} of {}", Filler(training, a).shown(),
                                        counted(gaps.n_elem, "row"), cited(attribute.name)));
        }
    }
    if (!fills.empty()) {
        data.notes.push_back(
            fmt::format("The training rows' mean or commonest level fills the gaps of {}: {}.",
                        data.source, listed(fills, 40)));
    }
    if (has_levels || !fills.empty()) {
        data.unfilled = data.design;
        data.design = filled(data.design, data.design, training);
    }
}

} // namespace melon::table
