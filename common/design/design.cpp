#include <melon/design/design.hpp>
#include <melon/design/pages.hpp>
#include <melon/design/parallel.hpp>
#include <melon/design/vector_unit.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace melon {
namespace {

std::vector<Attribute> numbered_attributes(arma::uword count) {
    std::vector<Attribute> attributes;
    for (arma::uword j = 0; j < count; ++j) {
        attributes.push_back({fmt::format("x{}", j + 1), j});
    }
    return attributes;
}

template <class T>
std::vector<T> appended(const std::vector<T>& items, T last) {
    std::vector<T> all;
    all.reserve(items.size() + 1);
    all.append_range(items);
    all.push_back(std::move(last));
    return all;
}

/// Shares nothing: the caller keeps the matrix alive.
std::shared_ptr<const arma::mat> borrowed(const arma::mat& X) {
    return {std::shared_ptr<void>(), &X};
}

/// A block takes only a short piece of each column, too short for the processor to see it coming.
/// So this also asks for the n values at `next`.
MELON_VECTORISED void shift_and_scale(const double* x, arma::uword n, double centre, double scale,
                                      double* out, const double* next) {
    constexpr arma::uword cache_line = 8;
    arma::uword i = 0;
    for (; i + cache_line <= n; i += cache_line) {
        __builtin_prefetch(next + i, 0, 2);
#pragma omp simd
        for (arma::uword k = 0; k < cache_line; ++k) {
            out[i + k] = (x[i + k] - centre) * scale;
        }
    }
    for (; i < n; ++i) {
        out[i] = (x[i] - centre) * scale;
    }
}

MELON_VECTORISED void indicate(const double* x, arma::uword n, double level, double* out) {
#pragma omp simd
    for (arma::uword i = 0; i < n; ++i) {
        out[i] = x[i] == level ? 1 : 0;
    }
}

/// The feature of these raw values: they themselves, or else `out`.
const double* encoded(const Feature& feature, const double* x, arma::uword n, double* out) {
    if (feature.level) {
        indicate(x, n, static_cast<double>(*feature.level), out);
        return out;
    }
    if (feature.power > 1) {
        std::transform(x, x + n, out, [&](double v) { return std::pow(v, feature.power); });
        return out;
    }
    return x;
}

} // namespace

Design::Design(const arma::mat& X)
    : raw_(borrowed(X)), attributes_(shared(numbered_attributes(X.n_cols))) {
    encode(1);
}

Design::Design(arma::mat&& X)
    : raw_(std::make_shared<const arma::mat>(std::move(X))),
      attributes_(shared(numbered_attributes(raw_->n_cols))) {
    encode(1);
}

Design::Design(arma::mat raw, std::vector<Attribute> attributes, unsigned degree)
    : raw_(std::make_shared<const arma::mat>(std::move(raw))),
      attributes_(shared(std::move(attributes))) {
    encode(degree);
}

void Design::encode(unsigned degree) {
    std::vector<Feature> features;
    for (arma::uword a = 0; a < attributes_->size(); ++a) {
        const auto& [name, column, levels, grades, largest] = (*attributes_)[a];
        for (arma::uword level = 1; level < levels.size(); ++level) {
            features.push_back({name + "=" + levels[level], a, 1, level});
        }
        for (unsigned power = 1; levels.empty() && power <= degree; ++power) {
            features.push_back({power == 1 ? name : fmt::format("{}^{}", name, power), a, power});
        }
    }
    features_ = shared(std::move(features));
}

arma::uword Design::n_rows() const {
    if (rows_) {
        return rows_->n_elem;
    }
    return raw_ ? raw_->n_rows : 0;
}

std::vector<std::string> Design::names() const {
    std::vector<std::string> names(features_->size());
    std::ranges::transform(*features_, names.begin(), &Feature::name);
    return names;
}

bool Design::has_powers() const {
    return std::ranges::any_of(*features_,
                               [](const Feature& feature) { return feature.power > 1; });
}

Design Design::with_rows(const arma::uvec& rows) const {
    if (!rows.is_empty() && rows.max() >= n_rows()) {
        throw std::out_of_range("Design::with_rows: no such row");
    }
    Design view = *this;
    view.rows_ = std::make_shared<const arma::uvec>(rows_ ? arma::uvec(rows_->elem(rows)) : rows);
    if (group_) {
        view.group_ = std::make_shared<const arma::uvec>(group_->elem(rows));
    }
    for (auto& column : view.added_) {
        column = std::make_shared<const arma::vec>(column->elem(rows));
    }
    return row_weights_->is_empty() ? view : view.weighted(row_weights_->elem(rows));
}

Design Design::with_features(const arma::uvec& features) const {
    Design view = *this;
    std::vector<Feature> chosen;
    chosen.reserve(features.n_elem);
    for (const arma::uword j : features) {
        chosen.push_back(features_->at(j));
    }
    view.features_ = shared(std::move(chosen));
    if (!centres_.is_empty()) {
        view.centres_ = centres_.cols(features);
    }
    if (!scale_.is_empty()) {
        view.scale_ = scale_(features);
    }
    return view;
}

Design Design::with_first_attributes(arma::uword count) const {
    Design view = *this;
    std::vector<Attribute> first = *attributes_;
    first.resize(std::min<std::size_t>(count, first.size()));
    view.attributes_ = shared(std::move(first));
    return view.with_degree(1);
}

Design Design::with_degree(unsigned degree) const {
    Design view = plain();
    view.encode(degree);
    return view;
}

Design Design::with_feature(Feature feature) const {
    Design view = *this;
    view.features_ = shared(appended(*features_, std::move(feature)));
    if (!centres_.is_empty()) {
        view.centres_.insert_cols(centres_.n_cols, 1);
    }
    if (!scale_.is_empty()) {
        view.scale_ = arma::join_cols(scale_, arma::vec{1.0});
    }
    return view;
}

Design Design::with_constant() const {
    return with_feature({.name = "constant", .power = 0});
}

Design Design::with_column(const arma::vec& values, std::string name) const {
    if (values.n_elem != n_rows()) {
        throw std::invalid_argument("Design::with_column: not one value per row");
    }
    Design view = with_feature({name, attributes_->size()});
    view.attributes_ =
        shared(appended(*attributes_, {std::move(name), raw_->n_cols + added_.size()}));
    view.added_.push_back(std::make_shared<const arma::vec>(values));
    return view;
}

Design Design::with_values(arma::mat values) const {
    if (values.n_cols != attributes_->size()) {
        throw std::invalid_argument("Design::with_values: not one column per attribute");
    }
    std::vector<Attribute> unbounded = *attributes_;
    for (Attribute& attribute : unbounded) {
        attribute.largest = arma::datum::inf;
    }
    return with_raw(std::move(values), std::move(unbounded)).weighted({});
}

Design Design::with_raw(arma::mat values, std::vector<Attribute> attributes) const {
    Design other = *this;
    other.raw_ = std::make_shared<const arma::mat>(std::move(values));
    other.rows_ = nullptr;
    other.added_.clear();
    for (arma::uword a = 0; a < attributes.size(); ++a) {
        attributes[a].column = a;
    }
    other.attributes_ = shared(std::move(attributes));
    return other;
}

Design Design::with_replaced(arma::uword attribute, arma::vec values) const {
    if (values.n_elem != n_rows()) {
        throw std::invalid_argument("Design::with_replaced: not one value per row");
    }
    Design view = *this;
    std::vector<Attribute> attributes = *attributes_;
    attributes.at(attribute).column = raw_->n_cols + added_.size();
    attributes.at(attribute).largest = arma::datum::inf;
    view.attributes_ = shared(std::move(attributes));
    view.added_.push_back(std::make_shared<const arma::vec>(std::move(values)));
    return view;
}

Design Design::weighted(arma::vec counts) const {
    if (!counts.is_empty() &&
        (counts.n_elem != n_rows() || !counts.is_finite() || counts.min() <= 0)) {
        throw std::invalid_argument("Design::weighted: not one positive weight per row");
    }
    Design view = *this;
    view.row_weights_ = std::make_shared<const arma::vec>(std::move(counts));
    return view;
}

double Design::total_weight() const {
    return row_weights_->is_empty() ? static_cast<double>(n_rows()) : arma::accu(*row_weights_);
}

Design Design::centred(const arma::vec& centre) const {
    Design view = *this;
    view.centres_ = arma::reshape(centre, 1, n_features());
    view.group_ = nullptr;
    return view;
}

Design Design::centred(const arma::mat& centres, const arma::uvec& group) const {
    Design view = *this;
    view.centres_ = centres;
    view.group_ = std::make_shared<const arma::uvec>(group);
    return view;
}

Design Design::scaled(const arma::vec& scale) const {
    Design view = *this;
    view.scale_ = scale;
    return view;
}

Design Design::plain() const {
    Design view = *this;
    view.centres_.reset();
    view.scale_.reset();
    view.group_ = nullptr;
    return view;
}

Design Design::plain(const arma::uvec& features) const {
    Design view = *this;
    if (!centres_.is_empty()) {
        view.centres_.cols(features).zeros();
    }
    if (!scale_.is_empty()) {
        view.scale_(features).ones();
    }
    return view;
}

bool Design::is_plain(arma::uword feature) const {
    return (scale_.is_empty() || scale_(feature) == 1) &&
           (centres_.is_empty() ||
            std::all_of(centres_.begin_col(feature), centres_.end_col(feature),
                        [](double centre) { return centre == 0; }));
}

arma::vec Design::scale() const {
    return scale_.is_empty() ? arma::vec(n_features(), arma::fill::ones) : scale_;
}

Design Design::compacted() const {
    arma::mat values(n_rows(), attributes_->size(), arma::fill::none);
    prefer_huge_pages(values);
    parallel_for(values.n_cols,
                 [&](std::size_t a) { gather(a, 0, values.n_rows, values.colptr(a)); });
    return with_raw(std::move(values), *attributes_);
}

const double* Design::adjacent(arma::uword attribute, arma::uword first, arma::uword count,
                               double* scratch) const {
    const arma::uword column = attributes_->at(attribute).column;
    if (column >= raw_->n_cols) {
        return added_[column - raw_->n_cols]->memptr() + first;
    }
    const double* values = raw_->colptr(column);
    if (!rows_) {
        return values + first;
    }
    const arma::uword* rows = rows_->memptr() + first;
    for (arma::uword i = 0; i < count; ++i) {
        scratch[i] = values[rows[i]];
    }
    return scratch;
}

void Design::gather(arma::uword attribute, arma::uword first, arma::uword count,
                    double* out) const {
    if (const double* values = adjacent(attribute, first, count, out); values != out) {
        std::copy_n(values, count, out);
    }
}

void Design::fill(arma::span rows, arma::mat& X) const {
    const arma::uword first = rows.whole ? 0 : rows.a;
    const arma::uword n = X.n_rows;
    for (arma::uword j = 0; j < features_->size(); ++j) {
        const Feature& feature = (*features_)[j];
        double* out = X.colptr(j);
        const double* x = out;
        if (feature.power == 0) {
            std::fill_n(out, n, 1.0);
        } else {
            x = adjacent(feature.attribute, first, n, out);
        }
        x = encoded(feature, x, n, out);

        const double scale = scale_.is_empty() ? 1 : scale_(j);
        if (group_ && !centres_.is_empty()) {
            const double* centres = centres_.colptr(j);
            const arma::uword* group = group_->memptr() + first;
            for (arma::uword i = 0; i < n; ++i) {
                out[i] = (x[i] - centres[group[i]]) * scale;
            }
        } else {
            const Feature& ahead = (*features_)[(j + 2) % features_->size()];
            const double* next =
                rows_ || ahead.power == 0 ? x : adjacent(ahead.attribute, first, n, nullptr);
            shift_and_scale(x, n, centres_.is_empty() ? 0 : centres_(0, j), scale, out, next);
        }
    }
}

arma::vec Design::values(arma::uword attribute, arma::span rows) const {
    arma::vec values(rows.whole ? n_rows() : rows.b - rows.a + 1, arma::fill::none);
    gather(attribute, rows.whole ? 0 : rows.a, values.n_elem, values.memptr());
    return values;
}

arma::vec Design::column(arma::uword feature) const {
    return with_features({feature}).matrix();
}

arma::mat Design::matrix() const {
    arma::mat X(n_rows(), n_features(), arma::fill::none);
    prefer_huge_pages(X);
    fill(arma::span::all, X);
    return X;
}

} // namespace melon
