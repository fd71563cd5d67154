#include <melon/harness/harness.hpp>

#include <cmath>

namespace melon::verify {
namespace {

CHECK(invariant, "", "The seed and the stream alone decide the random numbers") {
    const auto draws = [](std::uint64_t seed, std::uint64_t stream) {
        return Random(seed, stream).uniform(4, 1);
    };
    constexpr std::uint64_t high_bit = std::uint64_t{1} << 40U;
    expect_equal("again", draws(1, 2), draws(1, 2));
    for (const arma::mat& other :
         {draws(2, 1), draws(1, 3), draws(1 + high_bit, 2), draws(1, 2 + high_bit)}) {
        expect_above("gap to another seed or stream", arma::abs(other - draws(1, 2)), 0);
    }
}

CHECK(known, "", "Uniform and normal draws have the moments of their distributions") {
    constexpr arma::uword n = 40'000;
    const auto error_of_mean = [](double variance) {
        return tolerance::sampling(std::sqrt(variance / n));
    };
    Random random;
    const arma::vec u = random.uniform(n, 1);
    const arma::vec z = random.normal(n, 1);
    expect_at_least("uniform draws", u, 0);
    expect_below("uniform draws", u, 1);
    expect_within("uniform mean", arma::mean(u), 0.5, error_of_mean(1.0 / 12));
    expect_within("normal mean", arma::mean(z), 0, error_of_mean(1));
    expect_within("normal variance", arma::mean(arma::square(z)), 1, error_of_mean(2));
    expect_within("normal fourth moment", arma::mean(arma::pow(z, 4)), 3, error_of_mean(96));
}

CHECK(known, "", "A permutation puts each item in each place equally often") {
    constexpr arma::uword n = 4;
    constexpr int trials = 8000;
    Random random;
    arma::mat share(n, n);
    for (int trial = 0; trial < trials; ++trial) {
        const arma::uvec order = random.permutation(n);
        for (arma::uword place = 0; place < n; ++place) {
            share(order(place), place) += 1.0 / trials;
        }
    }
    expect_within("shares", share, arma::ones(n, n) / n,
                  tolerance::sampling(std::sqrt(0.25 * 0.75 / trials)));
    expect_equal("distinct items of a sample",
                 arma::uvec(arma::unique(random.sample(30, 20))).n_elem, 20);
    expect_equal("a permutation of nothing", random.permutation(0).n_elem, 0);
}

} // namespace
} // namespace melon::verify
