#include <melon/design/random.hpp>

#include <boost/random/normal_distribution.hpp>
#include <boost/random/uniform_01.hpp>
#include <boost/random/uniform_int_distribution.hpp>

#include <numeric>

namespace melon {

Random::Random(std::uint64_t seed, std::uint64_t stream) {
    // A seed sequence keeps 32 bits of each word.
    std::seed_seq words{seed, seed >> 32U, stream, stream >> 32U};
    engine_.seed(words);
}

arma::uword Random::below(arma::uword n) {
    return boost::random::uniform_int_distribution<arma::uword>(0, n - 1)(engine_);
}

double Random::uniform() {
    return boost::random::uniform_01<double>()(engine_);
}

double Random::normal() {
    return boost::random::normal_distribution<double>()(engine_);
}

arma::mat Random::uniform(arma::uword rows, arma::uword columns) {
    arma::mat draws(rows, columns);
    draws.imbue([this] { return uniform(); });
    return draws;
}

arma::mat Random::normal(arma::uword rows, arma::uword columns) {
    arma::mat draws(rows, columns);
    draws.imbue([this] { return normal(); });
    return draws;
}

arma::uvec Random::sample(arma::uword n, arma::uword count) {
    arma::uvec order(n);
    std::ranges::iota(order, 0);
    for (arma::uword i = 0; i < count; ++i) {
        std::swap(order(i), order(i + below(n - i)));
    }
    return order.head(count);
}

} // namespace melon
