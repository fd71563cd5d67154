#pragma once

#include <armadillo>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace melon {

/// A column of the reader's table. If it has levels, its values are indices into them.
struct Attribute {
    std::string name;
    arma::uword column = 0; ///< where its values stand in the design's raw matrix
    std::vector<std::string> levels = {};
    /// The words of an ordered attribute, whose values are spread evenly from 0 to 1 in their order.
    std::vector<std::string> grades = {};
    double largest = arma::datum::inf; ///< a bound on the size of its values, if one is known
};

/// A column of the book's matrix X: a power of an attribute, or the indicator of one of its levels.
struct Feature {
    std::string name;
    arma::uword attribute = 0;
    unsigned power = 1; ///< 0 for the constant
    std::optional<arma::uword> level = {};
};

/// The matrix X, described and not stored: raw columns, and the recipe that makes features of them.
/// Copies share the raw columns, so the views below cost no more than their arguments.
class Design {
public:
    Design() = default;

    /// A bare matrix, samples in rows, with columns named x1, x2, ... It is borrowed, not copied.
    Design(const arma::mat& X);
    Design(arma::mat&& X);
    template <class Expression>
    Design(const arma::Base<double, Expression>& X) : Design(arma::mat(X.get_ref())) {}

    /// A numeric attribute gives the powers 1 to `degree`; one with levels gives an indicator of
    /// each level but the first.
    Design(arma::mat raw, std::vector<Attribute> attributes, unsigned degree = 1);

    arma::uword n_rows() const;
    arma::uword n_features() const { return features_->size(); }
    const std::vector<Attribute>& attributes() const { return *attributes_; }
    const std::vector<Feature>& features() const { return *features_; }
    std::vector<std::string> names() const;
    bool has_powers() const;

    /// These rows, in this order. They may repeat.
    Design with_rows(const arma::uvec& rows) const;
    Design with_features(const arma::uvec& features) const;
    /// The first so many attributes, encoded afresh.
    Design with_first_attributes(arma::uword count) const;
    /// The attributes encoded afresh, to this degree.
    Design with_degree(unsigned degree) const;
    /// A last column of ones, which centring and scaling done before leave alone.
    Design with_constant() const;
    /// A last column that holds these values, one per row: for sums that involve the target.
    Design with_column(const arma::vec& values, std::string name) const;
    /// The same features of other samples: `values` has a column per attribute.
    Design with_values(arma::mat values) const;
    /// The same samples, with other values of one attribute.
    Design with_replaced(arma::uword attribute, arma::vec values) const;

    /// Row i counts as counts(i) > 0 rows, or with no counts as one. Views of the rows keep them.
    Design weighted(arma::vec counts) const;
    /// Empty unless weighted() set them.
    const arma::vec& row_weights() const { return *row_weights_; }
    /// How many rows the design stands for.
    double total_weight() const;

    /// Feature j becomes (raw feature - centre(j)) * scale(j). Each call replaces the earlier
    /// centre or scale; they do not accumulate.
    Design centred(const arma::vec& centre) const;
    /// Row i is centred on row group(i) of `centres`.
    Design centred(const arma::mat& centres, const arma::uvec& group) const;
    Design scaled(const arma::vec& scale) const;
    /// Without centre or scale.
    Design plain() const;
    /// Without the centre or scale of these features.
    Design plain(const arma::uvec& features) const;
    bool is_plain(arma::uword feature) const;
    /// The scale of each feature: ones, unless scaled() set it.
    arma::vec scale() const;
    /// A row for each group, or none if nothing is centred.
    const arma::mat& centres() const { return centres_; }
    arma::uword group_of(arma::uword row) const { return group_ ? (*group_)[row] : 0; }

    /// The same design with its rows copied together: worth it for many passes over a selection.
    Design compacted() const;

    /// Writes the features of these rows into `X`, which has their shape already.
    void fill(arma::span rows, arma::mat& X) const;
    /// The raw values of an attribute in these rows, untouched by powers, centre or scale.
    arma::vec values(arma::uword attribute, arma::span rows = arma::span::all) const;
    arma::vec column(arma::uword feature) const;
    /// All of X. The default solvers never need it; see blocks.hpp.
    arma::mat matrix() const;

private:
    template <class T>
    using Shared = std::shared_ptr<const std::vector<T>>;
    template <class T>
    static Shared<T> shared(std::vector<T> items) {
        return std::make_shared<const std::vector<T>>(std::move(items));
    }

    void encode(unsigned degree);
    /// The attribute's values in `count` rows: where they stand, or else copied to `scratch`.
    const double* adjacent(arma::uword attribute, arma::uword first, arma::uword count,
                           double* scratch) const;
    void gather(arma::uword attribute, arma::uword first, arma::uword count, double* out) const;
    Design with_feature(Feature feature) const;
    /// Column a of `values` holds attribute a.
    Design with_raw(arma::mat values, std::vector<Attribute> attributes) const;

    std::shared_ptr<const arma::mat> raw_;
    std::shared_ptr<const arma::uvec> rows_;              ///< null for all of them
    std::shared_ptr<const arma::uvec> group_;             ///< null for one centre
    std::vector<std::shared_ptr<const arma::vec>> added_; ///< raw columns after those of raw_
    std::shared_ptr<const arma::vec> row_weights_ = std::make_shared<const arma::vec>();
    Shared<Attribute> attributes_ = shared<Attribute>({});
    Shared<Feature> features_ = shared<Feature>({});
    arma::mat centres_; ///< a row per group; empty if not centred
    arma::vec scale_;   ///< empty if not scaled
};

} // namespace melon
