#include <melon/base/input_error.hpp>
#include <melon/base/text.hpp>
#include <melon/design/row_weights.hpp>
#include <melon/evaluation/cross_validation.hpp>
#include <melon/evaluation/hold_out.hpp>
#include <melon/table/columns/filling.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace melon {
namespace {

/// Evenly spaced among the shuffled rows, so that each class gives its share to within one row.
arma::vec held_counts(const Dataset& data, double share, std::uint64_t seed) {
    const arma::uvec order = shuffled_by_class(data.repeated("`holdout`"), seed);
    const arma::uword m = order.n_elem;
    const auto n = static_cast<arma::uword>(std::round(share * static_cast<double>(m)));
    if (n == 0 || n >= m) {
        throw InputError(fmt::format("`holdout` takes {} of the {} of {}. Choose a share that "
                                     "leaves rows both to fit and to test",
                                     n, counted(m, "row"), data.source));
    }
    const arma::vec copies_so_far = arma::cumsum(weight_of_each(data.design));
    arma::vec held(copies_so_far.n_elem);
    for (arma::uword k = 0; k < n; ++k) {
        const auto copy = static_cast<double>(order(((2 * k) + 1) * m / (2 * n)));
        held.begin()[std::ranges::upper_bound(copies_so_far, copy) - copies_so_far.begin()] += 1;
    }
    return held;
}

Dataset part_of(const Dataset& data, const arma::vec& counts) {
    Dataset part = data.with_rows(arma::find(counts));
    if (!data.design.row_weights().is_empty()) {
        part.design = part.design.weighted(arma::nonzeros(counts));
        if (part.unfilled) {
            part.unfilled = part.unfilled->weighted(arma::nonzeros(counts));
        }
    }
    part.columns = data.columns;
    return part;
}

/// Takes out the levels that no training row has, and leaves gaps in their place. Returns their names.
std::vector<std::string> drop_unseen_levels(Design& design, const arma::uvec& training) {
    std::vector<Attribute> attributes = design.attributes();
    std::vector<std::string> unseen;
    Design recoded = design;
    for (arma::uword a = 0; a < attributes.size(); ++a) {
        attributes[a].column = a;
        const std::vector<std::string>& levels = design.attributes()[a].levels;
        if (levels.empty()) {
            continue;
        }
        arma::vec values = design.values(a);
        const arma::vec own = values(training);
        const auto seen =
            arma::conv_to<arma::uvec>::from(arma::unique(own(arma::find_finite(own))));
        if (seen.is_empty() || seen.n_elem == levels.size()) {
            continue;
        }
        arma::vec places(levels.size(), arma::fill::value(arma::datum::nan));
        attributes[a].levels.clear();
        for (const arma::uword level : seen) {
            places(level) = static_cast<double>(attributes[a].levels.size());
            attributes[a].levels.push_back(levels[level]);
        }
        for (const arma::uword level : arma::uvec(arma::find_nonfinite(places))) {
            unseen.push_back(attributes[a].name + "=" + levels[level]);
        }
        values.transform(
            [&](double v) { return std::isnan(v) ? v : places(static_cast<arma::uword>(v)); });
        recoded = recoded.with_replaced(a, std::move(values));
    }
    if (!unseen.empty()) {
        arma::mat raw(design.n_rows(), attributes.size());
        for (arma::uword a = 0; a < raw.n_cols; ++a) {
            raw.col(a) = recoded.values(a);
        }
        design = Design(std::move(raw), attributes).weighted(design.row_weights());
    }
    return unseen;
}

void renew_baselines(Dataset& data) {
    for (const Attribute& attribute : data.design.attributes()) {
        if (!attribute.levels.empty()) {
            const auto column = std::ranges::find(data.columns, attribute.name, &ColumnRole::name);
            if (column != data.columns.end()) {
                column->baseline = attribute.levels.front();
            }
        }
    }
}

} // namespace

HoldOut::HoldOut(Dataset& data, double share, std::uint64_t seed)
    : held_(held_counts(data, share, seed)), kept_(weight_of_each(data.design) - held_) {
    if (const arma::uvec lost = arma::find(training(data).class_sizes() == 0); !lost.is_empty()) {
        throw InputError(fmt::format("`holdout` leaves no row of the class \"{}\" to fit. Hold out "
                                     "fewer rows, or leave the class out with `classes`",
                                     data.classes[lost(0)]));
    }
    data.design = data.unfilled.value_or(data.design);
    const std::vector<std::string> unseen = drop_unseen_levels(data.design, arma::find(kept_));
    const Design known = training(data).design;
    if (data.unfilled) {
        table::fill_gaps(data, table::fills_of(known));
    } else if (!unseen.empty()) {
        data.design = table::filled(data.design, data.design, table::fills_of(known));
    }
    if (!unseen.empty()) {
        renew_baselines(data);
        data.notes.push_back(fmt::format(
            "Only held-out rows have {}, so they take the training rows' commonest level instead.",
            listed(unseen)));
    }
}

Dataset HoldOut::training(const Dataset& data) const {
    return part_of(data, kept_);
}

Dataset HoldOut::test(const Dataset& data) const {
    return part_of(data, held_);
}

} // namespace melon
