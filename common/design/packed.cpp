#include <melon/design/indices.hpp>
#include <melon/design/packed.hpp>

#include <algorithm>

namespace melon {
namespace {

using Code = Packed::Code;

/// The code of each level of one attribute.
struct Codebook {
    arma::uword attribute = 0;
    std::vector<Code> of_level = {};
    std::vector<arma::uword> features = {};
};

/// The smallest first. Of two copies of an indicator, only the first gets a code.
std::vector<Codebook> codebooks(const Design& design, const arma::uvec& indicators) {
    const auto none = static_cast<Code>(design.n_features());
    std::vector<Codebook> books(indicators.is_empty() ? 0 : design.attributes().size());
    for (const arma::uword j : indicators) {
        const Feature& feature = design.features()[j];
        Codebook& book = books[feature.attribute];
        book.attribute = feature.attribute;
        book.of_level.resize(design.attributes()[feature.attribute].levels.size(), none);
        if (Code& code = book.of_level.at(feature.level.value_or(0));
            code == none && design.is_plain(j)) {
            code = static_cast<Code>(j);
            book.features.push_back(j);
        }
    }
    std::erase_if(books, [](const Codebook& book) { return book.features.empty(); });
    std::ranges::sort(books, {}, [](const Codebook& book) {
        return std::pair(book.features.size(), book.attribute);
    });
    return books;
}

void write_codes(const Design& design, const std::vector<Codebook>& books, arma::span rows,
                 arma::Mat<Code>& codes) {
    const auto none = static_cast<Code>(design.n_features());
    for (std::size_t t = 0; t < books.size(); ++t) {
        const arma::vec x = design.values(books[t].attribute, rows);
        const std::vector<Code>& of_level = books[t].of_level;
        const auto count = static_cast<double>(of_level.size());
        for (arma::uword i = 0; i < x.n_elem; ++i) {
            const Code level = x[i] >= 0 && x[i] < count ? static_cast<Code>(x[i]) : 0;
            codes.at(t, rows.a + i) = x[i] == level ? of_level[level] : none;
        }
    }
}

} // namespace

arma::uvec packable(const Design& design) {
    // A code costs about as much as three numbers, and packing has a price of its own.
    constexpr arma::uword fewest_each = 3;
    constexpr arma::uword fewest_in_all = 16;
    std::vector<arma::uword> found;
    for (arma::uword j = 0; j < design.n_features(); ++j) {
        const Feature& feature = design.features()[j];
        if (feature.level && design.attributes()[feature.attribute].levels.size() > fewest_each) {
            found.push_back(j);
        }
    }
    return found.size() < fewest_in_all ? arma::uvec() : arma::uvec(found);
}

Packed::Packed(const Design& design, const arma::uvec& indicators) {
    const std::vector<Codebook> books = codebooks(design, indicators);
    for (const Codebook& book : books) {
        coded_ = arma::join_cols(coded_, arma::uvec(book.features));
    }
    numeric_ = all_but(coded_, design.n_features());
    places_.set_size(n_features());
    places_(arma::join_cols(numeric_, coded_)) = counting_from(0, n_features());
    n_outer_ = n_features() - (books.empty() ? 0 : books.back().features.size());
    numbers_ = books.empty() ? design : design.with_features(numeric_);

    constexpr arma::uword run = 2048;
    const arma::uword m = books.empty() ? 0 : design.n_rows();
    arma::Mat<Code> codes(books.size(), m, arma::fill::none);
    parallel_for((m + run - 1) / run, [&](std::size_t k) {
        write_codes(design, books, arma::span(k * run, std::min((k + 1) * run, m) - 1), codes);
    });
    codes_ = std::make_shared<const arma::Mat<Code>>(std::move(codes));
}

// Here and below, a row without an indicator is sent to a spare number. A test would be mispredicted.
arma::mat Packed::times(const Block& block, const arma::mat& W) const {
    if (coded_.is_empty()) {
        return block.X * W;
    }
    if (W.n_rows != n_features()) {
        throw std::invalid_argument("Packed::times: not one weight per feature");
    }
    arma::mat Z = block.X * W.rows(numeric_);
    const arma::uword none = n_features();
    static const double zero = 0;
    for (arma::uword k = 0; k < W.n_cols; ++k) {
        const double* w = W.colptr(k);
        double* z = Z.colptr(k);
        for (arma::uword i = 0; i < Z.n_rows; ++i) {
            double sum = z[i];
            for (const Code code : codes(block.rows.a + i)) {
                sum += *(code == none ? &zero : w + code);
            }
            z[i] = sum;
        }
    }
    return Z;
}

void Packed::add_transposed(arma::mat& sum, const Block& block, const arma::mat& R) const {
    if (coded_.is_empty()) {
        sum += block.X.t() * R;
        return;
    }
    sum.rows(numeric_) += block.X.t() * R;
    add_by_level(sum, block.rows, R);
}

void Packed::add_by_level(arma::mat& sum, arma::span rows, const arma::mat& R) const {
    const arma::uword none = n_features();
    double spare = 0;
    for (arma::uword k = 0; k < R.n_cols && !coded_.is_empty(); ++k) {
        double* totals = sum.colptr(k);
        for (arma::uword i = 0; i < R.n_rows; ++i) {
            const double r = R.at(i, k);
            for (const Code code : codes(rows.a + i)) {
                *(code == none ? &spare : totals + code) += r;
            }
        }
    }
}

} // namespace melon
