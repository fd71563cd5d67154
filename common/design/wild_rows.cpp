#include <melon/base/input_error.hpp>
#include <melon/base/limits.hpp>
#include <melon/base/text.hpp>
#include <melon/design/blocks.hpp>
#include <melon/design/typical.hpp>
#include <melon/design/wild_rows.hpp>

#include <fmt/format.h>

#include <map>
#include <vector>

namespace melon {

arma::mat tamed(const Design& design, double distances) {
    limits::require_memory(3 * static_cast<double>(design.n_rows() * design.n_features()),
                           "a copy of the table");
    const arma::vec far = remoteness(design);
    const arma::rowvec home = typical_row(design).t();
    arma::mat X = design.matrix();
    const arma::uvec wild = arma::find(far > distances);
    const arma::mat rows = X.rows(wild);
    const arma::mat codes =
        rows % (arma::abs(in_typical_distances(design).with_rows(wild).matrix()) > distances);
    std::map<std::vector<double>, arma::uword> first_with;
    for (arma::uword k = 0; k < wild.n_elem; ++k) {
        const auto [first, is_new] =
            first_with.emplace(arma::conv_to<std::vector<double>>::from(codes.row(k)), k);
        X.row(wild(k)) = home + (is_new ? arma::rowvec((rows.row(k) - home) / far(wild(k)))
                                        : arma::rowvec(rows.row(k) - rows.row(first->second)));
    }
    return X;
}

arma::uvec rows_with_wild_pair(const Design& design, double distances) {
    arma::uvec wild_values(design.n_rows());
    for_each_block(in_typical_distances(design), [&](const Block& block) {
        wild_values(block.rows) = arma::sum(arma::abs(block.X) > distances, 1);
    });
    return arma::find(wild_values > 1);
}

void require_no_wild_rows(const Design& design) {
    if (const arma::uvec wild = rows_with_wild_pair(design, limits::wild_distance);
        !wild.is_empty()) {
        refuse_wild_row(design, wild(0));
    }
}

void refuse_wild_row(const Design& design, arma::uword row) {
    const arma::rowvec far = arma::abs(in_typical_distances(design).with_rows({row}).matrix());
    const arma::uvec wildest = arma::stable_sort_index(far, "descend");
    std::vector<std::string> values;
    for (const arma::uword j :
         arma::uvec(arma::sort(wildest.head(std::min<arma::uword>(2, far.n_elem))))) {
        values.push_back(fmt::format("{:g} for {}", design.plain().with_rows({row}).column(j)(0),
                                     design.features()[j].name));
    }
    throw InputError(
        fmt::format("a row has {}. That is {:.0e} times the usual spread, and past the limit at "
                    "which the other rows are lost in its rounding. If it is a code for missing "
                    "values, write NA and give --drop-missing",
                    listed(values), far.max()));
}

} // namespace melon
