#include <melon/harness/harness.hpp>
#include <melon/multiclass/correction.hpp>
#include <melon/multiclass/decoding.hpp>
#include <melon/multiclass/files/examples.hpp>
#include <melon/multiclass/random_codes.hpp>

#include <bit>
#include <cmath>

namespace melon::verify {
namespace {

using multiclass::Code, multiclass::Decoder, multiclass::Density, multiclass::Distance;
using multiclass::correctable_errors, multiclass::hamming_distances, multiclass::min_distance;

void expect_distances(const multiclass::Example& example, const arma::vec& hamming,
                      const arma::vec& squared, arma::uword winner) {
    const auto& [classes, M, h] = example;
    expect_equal("Hamming", multiclass::distances(M, h, Distance::hamming), hamming);
    expect_near("Euclidean", multiclass::distances(M, h, Distance::euclidean), arma::sqrt(squared),
                tolerance::rounding());
    for (const Distance distance : {Distance::hamming, Distance::euclidean}) {
        expect_equal("the winner", Decoder(M, distance).decode(h.t()), winner);
    }
}

CHECK(known, "", "The distances are those of the book's figure 3.5") {
    expect_distances(multiclass::binary_example(), {3, 4, 1, 2}, {12, 16, 4, 8}, 2);
    expect_distances(multiclass::ternary_example(), {4, 2, 5, 3}, {16, 4, 20, 10}, 1);
}

CHECK(known, "", "The cat, dog, bird and fish code corrects nothing") {
    const multiclass::Example animals = multiclass::animal_example();
    expect_distances(animals, {0, 2, 1, 3}, {0, 8, 4, 12}, 0);
    expect_equal("column 2", animals.code.col(1), -animals.code.col(0));
    expect_equal("d", min_distance(animals.code), 1);
    expect_equal("errors corrected", correctable_errors(animals.code), 0);
}

CHECK(agreement, "", "The decoder gives the nearest word, and then the largest summed score") {
    Random random;
    for (const Code& M :
         {multiclass::ternary_example().code, multiclass::random_code(6, Density::sparse, 9),
          multiclass::random_code(7, Density::dense, 6), multiclass::one_vs_rest(30)}) {
        arma::mat F = random.normal(150, M.n_cols);
        F.col(0).clean(0.5); // it often abstains
        for (const Distance distance : {Distance::hamming, Distance::euclidean}) {
            arma::uvec expected(F.n_rows);
            for (arma::uword i = 0; i < F.n_rows; ++i) {
                const arma::vec d = multiclass::distances(M, arma::sign(F.row(i).t()), distance);
                const arma::uvec nearest = arma::find(d == d.min());
                expected(i) = nearest(arma::index_max(M.rows(nearest) * F.row(i).t()));
            }
            expect_equal("classes", Decoder(M, distance).decode(F), expected);
            const arma::uvec order = random.permutation(M.n_rows);
            expect_equal("with the classes reordered",
                         order(Decoder(M.rows(order), distance).decode(F)), expected);
        }
    }
}

CHECK(known, "", "The two distances can differ on a ternary code") {
    // Row 1 has three zeros, and row 2 one disagreement: 1½ against 1, but √3 against 2.
    const Code M{{1, 0, 0, 0}, {-1, 1, 1, 1}};
    expect_equal("Hamming", Decoder(M, Distance::hamming).decode(arma::ones(1, 4)), 1);
    expect_equal("Euclidean", Decoder(M, Distance::euclidean).decode(arma::ones(1, 4)), 0);
}

CHECK(known, "", "Saturated scores are told apart, and equal ones go to the first class") {
    const Decoder ovr(multiclass::one_vs_rest(3), Distance::hamming);
    expect_equal("the probabilities round to 1", 1 / (1 + arma::exp(-arma::vec{40, 50})), {1, 1});
    expect_equal(
        "OvR",
        ovr.decode({{40, 50, -3}, {1, 2, -1e20}, {-900, -1000, -800}, {-1, 2, 2}, {0, 0, 0}}),
        {1, 1, 2, 1, 0});
    const Decoder ovo(multiclass::one_vs_one(3), Distance::hamming);
    expect_equal("votes in a circle", ovo.decode({{3, -1, 2}, {1, -2, 4}, {1, -3, 1}, {1, -1, 1}}),
                 {0, 1, 2, 0});
    expect_equal("two slight votes beat a loud one", ovo.decode({{0.1, 0.1, 1e9}}), 0);
}

/// Whether every pattern of exactly `errors` flipped signs leaves every code word strictly nearest.
bool survives_all(const Code& M, arma::uword errors) {
    for (unsigned pattern = 0; pattern < 1U << M.n_cols; ++pattern) {
        for (arma::uword k = 0; k < M.n_rows && std::cmp_equal(std::popcount(pattern), errors);
             ++k) {
            arma::vec h = M.row(k).t();
            for (arma::uword j = 0; j < M.n_cols; ++j) {
                h(j) *= (pattern >> j) % 2 == 1 ? -1 : 1;
            }
            const arma::vec d = hamming_distances(M, h);
            if (arma::accu(d <= d(k)) > 1) {
                return false;
            }
        }
    }
    return true;
}

CHECK(invariant, "",
      "A binary code corrects every pattern of up to ⌊(d - 1)/2⌋ errors, and no more") {
    for (const Code& M : {multiclass::binary_example().code, multiclass::one_vs_rest(5),
                          multiclass::exhaustive_code(4), multiclass::exhaustive_code(5),
                          multiclass::random_code(6, Density::dense, 7),
                          multiclass::random_code(7, Density::dense, 11),
                          Code{{1, 1, 1, 1, 1}, {-1, -1, -1, -1, -1}}}) {
        const arma::uword promised = correctable_errors(M).value_or(M.n_cols);
        for (arma::uword errors = 0; errors <= promised; ++errors) {
            expect_true("within the promise", survives_all(M, errors));
        }
        expect_true("one error more", !survives_all(M, promised + 1));
    }
    expect_equal("seven classes, exhaustive", correctable_errors(multiclass::exhaustive_code(7)),
                 15);
    expect_equal("OvR", min_distance(multiclass::one_vs_rest(7)), 2);
    expect_equal("a repeated row", correctable_errors({{1, -1}, {1, -1}, {-1, 1}}), std::nullopt);
}

CHECK(known, "", "One error defeats a ternary code of minimum distance 3") {
    const Code M{{1, 1, 1, 0, 0, 0}, {-1, -1, -1, 1, 1, 1}, {-1, -1, -1, -1, -1, -1}};
    expect_equal("oppositions", multiclass::oppositions(M), {{0, 3, 3}, {3, 0, 3}, {3, 3, 0}});
    expect_equal("distances", hamming_distances(M, {-1, 1, 1, 1, 1, 1}), {2.5, 2, 5});
    expect_equal("the promise", correctable_errors(M), std::nullopt);
}

CHECK(known, "", "Random errors are corrected as often as counting says") {
    // In the animals' code an error in column 3 always changes the class. One in column 1 or 2
    // leaves the word as near to another class. With column 3 thrice, only the latter harms.
    const Code M = multiclass::animal_example().code.cols(arma::uvec{0, 1, 2, 2, 2});
    Random random;
    expect_equal("no error", multiclass::share_corrected(M, 0, 50, random), 1);
    expect_within("one error", multiclass::share_corrected(M, 1, 2500, random), 3.0 / 5,
                  tolerance::sampling(0.01));
    expect_equal("all wrong", multiclass::share_corrected(M, 5, 50, random), 0);
}

} // namespace
} // namespace melon::verify
