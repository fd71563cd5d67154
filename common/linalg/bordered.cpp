#include <melon/design/indices.hpp>
#include <melon/linalg/bordered.hpp>

#include <algorithm>

namespace melon {
namespace {

/// Armadillo's M(rows, columns) checks both indices of every entry.
arma::mat entries(const arma::mat& M, const arma::uvec& rows, const arma::uvec& columns) {
    arma::mat some(rows.n_elem, columns.n_elem, arma::fill::none);
    for (arma::uword k = 0; k < columns.n_elem; ++k) {
        const double* column = M.colptr(columns[k]);
        std::ranges::transform(rows, some.begin_col(k), [&](arma::uword i) { return column[i]; });
    }
    return some;
}

} // namespace

Bordered::Bordered(arma::mat whole)
    : outer(counting_from(0, whole.n_rows)), border(whole.n_rows, 0), corner(std::move(whole)) {}

Bordered::Bordered(arma::uvec inner_places, arma::uvec outer_places)
    : inner(std::move(inner_places)), outer(std::move(outer_places)), diagonal(inner.n_elem),
      low_rank(inner.n_elem, 0), border(outer.n_elem, inner.n_elem),
      corner(outer.n_elem, outer.n_elem) {}

arma::vec Bordered::diag() const {
    arma::vec all(size());
    all(inner) = diagonal;
    for (arma::uword k = 0; k < low_rank.n_cols; ++k) {
        all(inner) -= arma::square(low_rank.col(k));
    }
    all(outer) = arma::vec(corner.diag());
    return all;
}

arma::vec Bordered::outer_col(arma::uword j) const {
    const arma::uword k = arma::index_max(outer == j);
    arma::vec column(size());
    column(inner) = border.row(k).t();
    column(outer) =
        arma::join_cols(corner.col(k).head(k), corner.row(k).tail(outer.n_elem - k).t());
    return column;
}

arma::mat Bordered::dense() const {
    arma::mat whole(size(), size());
    whole(inner, inner) = arma::diagmat(diagonal) - low_rank * low_rank.t();
    whole(outer, inner) = border;
    whole(inner, outer) = border.t();
    whole(outer, outer) = arma::symmatu(corner);
    return whole;
}

Bordered Bordered::only(const arma::uvec& which) const {
    arma::uvec place(size(), arma::fill::value(size()));
    place(which) = counting_from(0, which.n_elem);
    const arma::uvec a = arma::find(place(inner) < size());
    const arma::uvec b = arma::find(place(outer) < size());
    Bordered part;
    part.inner = place(inner(a));
    part.outer = place(outer(b));
    part.diagonal = diagonal(a);
    part.low_rank = low_rank.rows(a);
    part.border = entries(border, b, a);
    part.corner = entries(corner, b, b);
    return part;
}

Bordered& Bordered::operator+=(const Bordered& other) {
    diagonal += other.diagonal;
    border += other.border;
    corner += other.corner;
    return *this;
}

void Bordered::add_to_diagonal(const arma::vec& values) {
    diagonal += values(inner);
    corner.diag() += values(outer);
}

void Bordered::scale(const arma::vec& factors) {
    const arma::vec a = factors(inner);
    const arma::vec b = factors(outer);
    diagonal %= arma::square(a);
    low_rank.each_col() %= a;
    border.each_col() %= b;
    border.each_row() %= a.t();
    corner.each_col() %= b;
    corner.each_row() %= b.t();
}

/// Centred, the levels of a group add up to nearly nothing. With each group's commonest level in the
/// corner, the others are far from that, so the inner block is always safe to invert.
void Bordered::centre(const arma::mat& sums, const arma::vec& sizes) {
    const arma::rowvec divisors = (sizes + (sizes == 0)).t();
    if (!inner.is_empty()) {
        move_to_corner(arma::unique(arma::index_max(sums.rows(inner))).t());
    }
    const arma::mat of_inner = sums.rows(inner);
    const arma::mat of_outer = sums.rows(outer);
    const arma::mat means = of_outer.each_row() / divisors;
    corner -= of_outer * means.t();
    border -= means * of_inner.t();
    low_rank = of_inner.each_row() / arma::sqrt(divisors);
}

void Bordered::move_to_corner(const arma::uvec& which) {
    const arma::uword p = outer.n_elem;
    const arma::uvec stay = all_but(which, inner.n_elem);
    outer = arma::join_cols(outer, inner(which));
    corner.resize(outer.n_elem, outer.n_elem);
    corner.tail_cols(which.n_elem) =
        arma::join_cols(border.cols(which), arma::diagmat(diagonal(which)));
    arma::mat taller(outer.n_elem, stay.n_elem);
    for (arma::uword k = 0; k < stay.n_elem; ++k) {
        std::copy_n(border.colptr(stay[k]), p, taller.colptr(k));
    }
    border = std::move(taller);
    inner = inner(stay).eval();
    diagonal = diagonal(stay).eval();
}

} // namespace melon
