#include <melon/design/blocks.hpp>
#include <melon/design/row_weights.hpp>
#include <melon/linalg/dependences.hpp>
#include <melon/linalg/many_digits/spanning_rows.hpp>

#include <algorithm>
#include <mutex>

namespace melon {
namespace {

namespace md = many_digits;

PreciseMatrix combine(const PreciseMatrix& Z, const SpanningRows::Combinations& combinations) {
    const arma::SizeMat size(Z.hi.n_rows, combinations.size());
    PreciseMatrix X{arma::mat(size, arma::fill::none), arma::mat(size, arma::fill::none)};
    for (arma::uword k = 0; k < size.n_cols; ++k) {
        const PreciseVector column = add_product(arma::vec(size.n_rows), Z, combinations[k]);
        X.hi.col(k) = column.hi;
        X.lo.col(k) = column.lo;
    }
    return X;
}

} // namespace

SpanningRows::SpanningRows(const Design& design, const arma::uvec& powers, mp_bitcnt_t bits)
    : basis_(design), bits_(bits), typed_(powers, bits) {
    const arma::uword d = design.n_features();
    const Design arguments = basis_.arguments(design);
    const arma::mat Z = basis_.columns(design);
    const arma::vec sensitivity = basis_.sensitivity();
    const Factor factor = find_dependences(Z, {}, sensitivity).factor;
    independent_ = arma::join_cols(factor.independent, arma::uvec{d});
    dependent_ = factor.dependent;
    sizes_.zeros(independent_.n_elem);
    std::ranges::transform(factor.independent, sizes_.begin(), [&](arma::uword j) {
        arma::vec z = Z.col(j);
        weigh_by_roots(z, design.row_weights());
        return sensitivity(j) * arma::norm(z);
    });

    constexpr arma::uword most_spare = 8;
    const arma::uword rank = independent_.n_elem;
    const arma::uvec order =
        spanning_rows_first(Design(Z).with_constant().with_features(independent_).matrix());
    const arma::mat first =
        arguments.with_rows(order.head(std::min(rank + most_spare, order.n_elem))).matrix();
    spanning_ = first.head_rows(rank);
    spare_ = first.tail_rows(first.n_rows - rank);
    if (!has_dependence()) {
        return;
    }

    typed_ = TypedRows(powers, bits, design, first);
    dependences_ = through(md::widened(polynomials(spanning_).cols(dependent_), bits));
    measure_departures(arguments);
}

/// The row that departs the furthest joins the spare ones.
void SpanningRows::measure_departures(const Design& arguments) {
    tolerance_.zeros(dependent_.n_elem);
    arma::vec furthest(arguments.n_rows());
    std::mutex mutex;
    for_each_block(arguments, [&](const Block& block) {
        const arma::mat found = departures(block.X);
        furthest(block.rows) = arma::max(found, 1);
        const std::scoped_lock lock(mutex);
        tolerance_ = arma::max(tolerance_, 8 * arma::max(found, 0));
    });
    if (!spare_.is_empty()) {
        spare_.insert_rows(0, arguments.with_rows({furthest.index_max()}).matrix());
    }
}

PreciseMatrix SpanningRows::polynomials(const arma::mat& block) const {
    return basis_.evaluate(typed_.related(block));
}

SpanningRows::Combinations SpanningRows::through(const md::Rows& values) const {
    const md::Rows M =
        md::solve(md::widened(polynomials(spanning_).cols(independent_), bits_), values);
    Combinations combinations;
    for (std::size_t k = 0; k < M.front().size(); ++k) {
        combinations.push_back(md::narrowed(md::column(M, k)));
    }
    return combinations;
}

PreciseMatrix SpanningRows::evaluate(const Combinations& combinations,
                                     const arma::mat& block) const {
    return combine(polynomials(block).cols(independent_), combinations);
}

arma::mat SpanningRows::departures(const arma::mat& block) const {
    const PreciseMatrix Z = polynomials(block);
    const PreciseMatrix found = Z.cols(dependent_);
    const PreciseMatrix expected = combine(Z.cols(independent_), dependences_);
    return arma::abs((found.hi - expected.hi) + (found.lo - expected.lo));
}

arma::vec SpanningRows::sizes(const Combinations& combinations) const {
    arma::vec sizes(combinations.size());
    std::ranges::transform(combinations, sizes.begin(), [this](const PreciseVector& c) {
        return arma::dot(arma::abs(c.hi), sizes_);
    });
    return sizes;
}

arma::uvec SpanningRows::breaking(const arma::mat& block) const {
    return has_dependence()
               ? arma::find(arma::any(departures(block).each_row() - tolerance_ > 0, 1))
               : arma::uvec();
}

} // namespace melon
