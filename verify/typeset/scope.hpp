#pragma once

#include <melon/typeset/tex.hpp>

#include <armadillo>

#include <map>
#include <string>
#include <utility>
#include <vector>

namespace melon::verify {

/// What the symbols of a page stand for, and so the value of any formula in them. A number is a
/// matrix of one entry. Names are TeX; the subscripts i, j, k, l, n, d and m count, and others name.
class Scope {
public:
    Scope();

    void let(const std::string& name, const arma::mat& value);
    void let(const std::string& name, double value) { let(name, arma::mat{value}); }

    /// What a bare \sum_i runs over. Outside any sum, the counter is `last`.
    void range(const std::string& counter, int first, int last);
    /// Names the entries of a vector, "x_i", or of a matrix, "a_{ij}". Their counters need ranges.
    void entries(const std::string& name, const arma::mat& values);
    /// Names the rows of a matrix, "#x_i", each as a column.
    void rows(const std::string& name, const arma::mat& values);

    /// "f(x) = w x + b, r_i = y_i - f(x_i)". The right sides are worked out at each use, so they
    /// follow later changes, and a derivative sees through them.
    void define(const std::string& tex);

    /// Derivatives are central differences, and \arg\min is a search. The aim \min or \max has the
    /// value of its objective. A chain of relations has the value 1 if they all hold, or else 0.
    arma::mat value(const Tex& tex);
    arma::mat value(const std::string& tex) { return value(parse_tex(tex).at(0)); }

private:
    struct Meaning {
        arma::mat value = {};
        std::vector<std::string> parameters = {};
        std::vector<Tex> body = {}; ///< one formula, or none for a plain value
    };
    using Locals = std::vector<std::pair<std::string, arma::mat>>;

    double number(const Tex& tex);
    arma::mat value_with(const Locals& locals, const Tex& tex);
    std::string key_of(const Tex& symbol);
    arma::mat look_up(const Tex& symbol, std::vector<arma::mat> arguments);
    arma::mat call(const Tex& tex);
    arma::mat function(const Tex& tex);
    arma::mat power(const Tex& tex);
    arma::mat series(const Tex& tex);
    arma::mat minimiser(const Tex& tex);
    arma::mat derivative(const Tex& tex, std::size_t order);
    arma::mat list(const Tex& tex);
    arma::mat group(const Tex& tex);

    std::map<std::string, Meaning> meanings_;
    std::map<std::string, std::pair<int, int>> ranges_;
    Locals locals_;
};

/// Whether a < b, a \ge b and so on, exactly.
bool relation_holds(const arma::mat& a, const std::string& relation, const arma::mat& b);

} // namespace melon::verify
