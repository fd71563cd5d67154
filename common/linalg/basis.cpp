#include <melon/design/blocks.hpp>
#include <melon/design/indices.hpp>
#include <melon/linalg/basis.hpp>
#include <melon/linalg/many_digits/linked_runs.hpp>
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

} // namespace

Basis::Basis(const Design& design) {
    const arma::uword d = design.n_features();
    if (design.has_powers()) {
        polynomials_ = PolynomialBasis(design);
    }
    arguments_ = polynomials_.bases(d);
    n_columns_ = d;
    kept_ = {counting_from(0, d + 1), counting_from(0, d + 1)};
}

std::vector<Basis::Rotated> Basis::rotations(const Design& design, const std::vector<Run>& runs,
                                             std::vector<Run> groups, bool intercept, bool ridge) {
    std::erase_if(groups, [](const Run& group) { return group.features.n_elem == 1; });
    std::vector<std::vector<Rotated>> parts(groups.size());
    parallel_for(groups.size(), [&](std::size_t g) {
        if (const auto rotation = sound_rotation(design, groups[g], intercept, ridge)) {
            parts[g] = {{{ending_with(groups[g].features, design.n_features()), {}}, rotation}};
            return;
        }
        // Rotated one by one, the runs leave their dependence to a factor, which allows for rounding.
        std::vector<Run> members;
        std::ranges::copy_if(runs, std::back_inserter(members), [&](const Run& run) {
            return arma::any(groups[g].features == run.features(0));
        });
        parts[g] = rotations(design, runs, members, intercept, ridge);
    });
    std::vector<Rotated> all;
    for (const std::vector<Rotated>& some : parts) {
        all.insert(all.end(), some.begin(), some.end());
    }
    return all;
}

Basis Basis::rotated(const Design& design, const Factor& factor, bool intercept, bool ridge) const {
    const arma::uword d = design.n_features();
    const std::vector<Run> runs =
        is_identity() ? PolynomialBasis(design).runs() : polynomials_.runs();
    std::vector<Run> groups = linked_runs(design, runs, factor, intercept);
    if (intercept && !ridge) {
        arma::uvec entangled(d);
        entangled(factor.entangled()).ones();
        std::erase_if(groups,
                      [&](const Run& group) { return !arma::any(entangled(group.features)); });
    }
    std::vector<Rotated> parts = rotations(design, runs, std::move(groups), intercept, ridge);

    arma::uvec turned(d + 1);
    for (const Rotated& part : parts) {
        turned(part.features).ones();
    }
    const arma::uvec kept = arma::find(turned.head(d) == 0);
    Basis basis(design.with_features(kept));
    for (Rotated& part : parts) {
        part.columns = counting_from(basis.n_columns_, part.rotation->n_columns());
        basis.n_columns_ += part.columns.n_elem;
    }
    basis.may_depend_ = basis.n_columns_ > factor.rank();
    basis.arguments_ = arguments_;
    basis.suspects_ = features_of(factor.entangled());
    basis.kept_ = {ending_with(kept, d),
                   ending_with(counting_from(0, kept.n_elem), basis.n_columns_)};
    basis.parts_ = std::move(parts);
    return basis;
}

Design Basis::arguments(const Design& design) const {
    return design.with_features(arguments_).with_constant();
}

PreciseMatrix Basis::evaluate(arma::mat block) const {
    if (parts_.empty()) {
        return polynomials_.evaluate({std::move(block)});
    }
    const arma::SizeMat size(block.n_rows, n_columns_ + 1);
    PreciseMatrix X{arma::mat(size, arma::fill::none), arma::mat(size, arma::fill::none)};
    X.set_cols(kept_.columns, polynomials_.evaluate({block.cols(kept_.features)}));
    for (const Rotated& part : parts_) {
        X.set_cols(part.columns, part.rotation->evaluate(block.cols(part.features)));
    }
    return X;
}

Design Basis::columns(const Design& design) const {
    if (is_identity()) {
        return design;
    }
    const Design rounded(rounded_columns(arguments(design), n_columns_, [this](arma::mat block) {
        return evaluate(std::move(block));
    }));
    return rounded.weighted(design.row_weights());
}

/// A rotated column inherits the rounding of all that it is made of. That bound is too cautious to apply
/// where no dependence is left to find.
arma::vec Basis::sizes(arma::vec norms) const {
    const arma::uword kept = kept_.columns.n_elem - 1;
    norms.head(kept) %= polynomials_.sensitivity(kept);
    if (may_depend_) {
        for (const Rotated& part : parts_) {
            norms(part.columns) += part.rotation->sizes();
        }
    }
    return norms;
}

arma::vec Basis::values(const Design& design, const PreciseVector& v) const {
    const PreciseVector of_kept = v.elem(kept_.columns);
    arma::vec f(design.n_rows());
    for_each_block(arguments(design), [&](const Block& block) {
        PreciseVector sum(arma::vec(block.X.n_rows));
        for (const Rotated& part : parts_) {
            sum += part.rotation->values(block.X.cols(part.features), v.elem(part.columns));
        }
        arma::mat kept =
            parts_.empty() ? std::move(block.X) : arma::mat(block.X.cols(kept_.features));
        f(block.rows) =
            add_product(std::move(sum), polynomials_.evaluate({std::move(kept)}), of_kept).hi;
    });
    return f;
}

PreciseVector Basis::weights(const PreciseVector& v) const {
    PreciseVector w(arma::vec(arguments_.n_elem + 1));
    add_at(w, kept_.features, polynomials_.weights(v.elem(kept_.columns)));
    for (const Rotated& part : parts_) {
        add_at(w, part.features, part.rotation->weights(v.elem(part.columns)));
    }
    return w;
}

arma::mat Basis::rounded_weights(arma::mat V) const {
    if (parts_.empty()) {
        return polynomials_.rounded_weights(std::move(V));
    }
    arma::mat W(arguments_.n_elem + 1, V.n_cols);
    W.rows(kept_.features) = polynomials_.rounded_weights(V.rows(kept_.columns));
    for (const Rotated& part : parts_) {
        W.rows(part.features) += part.rotation->T() * V.rows(part.columns);
    }
    return W;
}

arma::uvec Basis::features_of(const arma::uvec& entangled) const {
    if (entangled.is_empty()) {
        return {};
    }
    arma::vec chosen(n_columns_ + 1);
    chosen(entangled).ones();
    const arma::uvec made_of = arma::find(rounded_weights(chosen).head_rows(arguments_.n_elem));
    return parts_.empty() ? made_of : arma::intersect(made_of, suspects_);
}

arma::uvec Basis::entangled() const {
    arma::uvec open(arguments_.n_elem);
    for (const Rotated& part : parts_) {
        open(part.features(part.rotation->entangled())).ones();
    }
    return arma::find(open);
}

} // namespace melon
