#include <melon/design/indices.hpp>
#include <melon/design/parallel.hpp>
#include <melon/linalg/many_digits/linked_runs.hpp>
#include <melon/linalg/many_digits/long_weights.hpp>
#include <melon/linalg/many_digits/rotated_basis.hpp>
#include <melon/linalg/many_digits/rotation.hpp>

#include <algorithm>
#include <iterator>
#include <stdexcept>

namespace melon {
namespace {

arma::uvec ending_with(const arma::uvec& numbers, arma::uword last) {
    return arma::join_cols(numbers, arma::uvec{last});
}

void add_at(PreciseVector& sum, const arma::uvec& places, const PreciseVector& terms) {
    for (arma::uword k = 0; k < places.n_elem; ++k) {
        sum.set(places(k), sum(places(k)) + terms(k));
    }
}

/// Null if the group has several runs, and rounding has spoilt their rotation.
std::shared_ptr<const Rotation> sound_rotation(const Design& design, const Run& group,
                                               bool intercept, bool ridge) {
    if (arma::accu(group.powers == 1) == 1) {
        return std::make_shared<const Rotation>(design, group, intercept, ridge);
    }
    try {
        auto rotation = std::make_shared<const Rotation>(design, group, intercept, ridge);
        return rotation->rests_on_rounding() ? nullptr : rotation;
    } catch (const std::domain_error&) {
        return nullptr; // columns that seemed independent were so by their rounding alone
    }
}

struct Part {
    arma::uvec features; ///< the constant is last
    std::shared_ptr<const Rotation> rotation;
    arma::uvec columns = {}; ///< that stand for the features
};

/// One for each group of several features, not yet given columns.
std::vector<Part> rotations(const Design& design, const std::vector<Run>& runs,
                            std::vector<Run> groups, bool intercept, bool ridge) {
    std::erase_if(groups, [](const Run& group) { return group.features.n_elem == 1; });
    std::vector<std::vector<Part>> parts(groups.size());
    parallel_for(groups.size(), [&](std::size_t g) {
        if (const auto rotation = sound_rotation(design, groups[g], intercept, ridge)) {
            parts[g] = {{ending_with(groups[g].features, design.n_features()), rotation}};
            return;
        }
        // Part one by one, the runs leave their dependence to a factor, which allows for rounding.
        std::vector<Run> members;
        std::ranges::copy_if(runs, std::back_inserter(members), [&](const Run& run) {
            return arma::any(groups[g].features == run.features(0));
        });
        parts[g] = rotations(design, runs, members, intercept, ridge);
    });
    std::vector<Part> all;
    for (const std::vector<Part>& some : parts) {
        all.insert(all.end(), some.begin(), some.end());
    }
    return all;
}

/// The polynomials of the features that are kept, and then the columns of each rotation.
class RotatedBasis : public Basis {
public:
    RotatedBasis(const Design& design, const Basis& plain, const Factor& factor,
                 const arma::uvec& kept, std::vector<Part> parts)
        : Basis(plain), kept_(design.with_features(kept)), parts_(std::move(parts)),
          n_columns_(kept.n_elem), suspects_(plain.features_of(factor.entangled())) {
        for (Part& part : parts_) {
            part.columns = counting_from(n_columns_, part.rotation->n_columns());
            n_columns_ += part.columns.n_elem;
        }
        kept_features_ = ending_with(kept, design.n_features());
        kept_columns_ = ending_with(counting_from(0, kept.n_elem), n_columns_);
        may_depend_ = n_columns_ > factor.rank();
    }

    bool is_identity() const override { return false; }
    arma::uword n_columns() const override { return n_columns_; }

    PreciseMatrix evaluate(PreciseMatrix block) const override {
        const arma::SizeMat size(block.hi.n_rows, n_columns_ + 1);
        PreciseMatrix X{arma::mat(size, arma::fill::none), arma::mat(size, arma::fill::none)};
        X.set_cols(kept_columns_, kept_.evaluate({block.hi.cols(kept_features_)}));
        for (const Part& part : parts_) {
            X.set_cols(part.columns, part.rotation->evaluate(block.hi.cols(part.features)));
        }
        return X;
    }

    /// A rotated column inherits the rounding of all that it is made of. That bound is too cautious to
    /// apply where no dependence is left to find.
    arma::vec sizes(const arma::vec& norms) const override {
        arma::vec all = norms;
        all.head(kept_.n_columns()) %= kept_.sensitivity();
        if (may_depend_) {
            for (const Part& part : parts_) {
                all(part.columns) += part.rotation->sizes();
            }
        }
        return all;
    }

    PreciseVector values(arma::mat block, const PreciseVector& v) const override {
        PreciseVector sum = kept_.values(block.cols(kept_features_), v.elem(kept_columns_));
        for (const Part& part : parts_) {
            sum += part.rotation->values(block.cols(part.features), v.elem(part.columns));
        }
        return sum;
    }

    PreciseVector weights(const PreciseVector& v) const override {
        PreciseVector w(arma::vec(Basis::n_columns() + 1));
        add_at(w, kept_features_, kept_.weights(v.elem(kept_columns_)));
        for (const Part& part : parts_) {
            add_at(w, part.features, part.rotation->weights(v.elem(part.columns)));
        }
        return w;
    }

    void add_weights(const PreciseVector& v, const arma::uvec& places,
                     LongWeights& sum) const override {
        kept_.add_weights(v.elem(kept_columns_), places(kept_features_), sum);
        for (const Part& part : parts_) {
            sum.add_at(places(part.features), part.rotation->long_weights(v.elem(part.columns)));
        }
    }

    arma::mat rounded_weights(arma::mat V) const override {
        arma::mat W(Basis::n_columns() + 1, V.n_cols);
        W.rows(kept_features_) = kept_.rounded_weights(V.rows(kept_columns_));
        for (const Part& part : parts_) {
            W.rows(part.features) += part.rotation->T() * V.rows(part.columns);
        }
        return W;
    }

    arma::uvec features_of(const arma::uvec& columns) const override {
        return arma::intersect(Basis::features_of(columns), suspects_);
    }

    arma::uvec shortened() const override {
        arma::uvec open(Basis::n_columns());
        for (const Part& part : parts_) {
            open(part.features(part.rotation->entangled())).ones();
        }
        return arma::find(open);
    }

private:
    Basis kept_;
    std::vector<Part> parts_;
    arma::uword n_columns_;
    arma::uvec suspects_;      ///< the features that can be entangled
    arma::uvec kept_features_; ///< this and the next end with the constant
    arma::uvec kept_columns_;
    bool may_depend_ = false; ///< whether the rotations have left more columns than the rank
};

} // namespace

std::shared_ptr<const Basis> rotated_basis(const Design& design, const Basis& plain,
                                           const Factor& factor, bool intercept, bool ridge) {
    const arma::uword d = design.n_features();
    const std::vector<Run> runs = plain.is_identity() ? Basis(design, true).runs() : plain.runs();
    std::vector<Run> groups = linked_runs(design, runs, factor, intercept);
    if (intercept && !ridge) {
        arma::uvec entangled(d);
        entangled(factor.entangled()).ones();
        std::erase_if(groups,
                      [&](const Run& group) { return !arma::any(entangled(group.features)); });
    }
    std::vector<Part> parts = rotations(design, runs, std::move(groups), intercept, ridge);
    if (parts.empty()) {
        return std::make_shared<const Basis>(plain);
    }
    arma::uvec turned(d + 1);
    for (const Part& part : parts) {
        turned(part.features).ones();
    }
    const arma::uvec kept = arma::find(turned.head(d) == 0);
    return std::make_shared<const RotatedBasis>(design, plain, factor, kept, std::move(parts));
}

} // namespace melon
