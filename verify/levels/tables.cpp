#include "tables.hpp"

#include <melon/design/indices.hpp>

#include <fmt/format.h>

namespace melon::verify {
namespace {

Attribute text_attribute(arma::uword column, arma::uword count) {
    Attribute attribute{.name = fmt::format("text{}", column), .column = column};
    for (arma::uword level = 0; level < count; ++level) {
        attribute.levels.push_back(fmt::format("v{}", level));
    }
    return attribute;
}

/// One more attribute, which has so many levels or is a number.
Design with_attribute(const Design& design, const arma::vec& values, arma::uword levels = 0) {
    std::vector<Attribute> attributes = design.attributes();
    arma::mat raw(design.n_rows(), attributes.size() + 1);
    for (arma::uword a = 0; a < attributes.size(); ++a) {
        raw.col(a) = design.values(a);
    }
    raw.tail_cols(1) = values;
    attributes.push_back(text_attribute(attributes.size(), levels));
    return {raw, attributes};
}

} // namespace

arma::vec TextTable::numbers() const {
    Random random(5);
    const arma::mat X = design.matrix();
    const arma::vec sd = arma::stddev(X).t();
    const arma::vec w = 0.4 * random.normal(X.n_cols, 1) / arma::clamp(sd, 1, arma::datum::inf);
    return (X.each_row() - arma::mean(X)) * w + random.normal(X.n_rows, 1);
}

arma::uvec TextTable::labels(arma::uword classes) const {
    const arma::uvec rank = arma::sort_index(arma::sort_index(numbers()));
    return rank * classes / rank.n_elem;
}

TextTable text_table(arma::uword m, const std::vector<arma::uword>& levels) {
    Random random(m);
    Design design(arma::mat(random.normal(m, 2) * arma::diagmat(arma::vec{1, 30}) + 100));
    for (const arma::uword count : levels) {
        // Each level has a row, and the last ones have most of the others.
        arma::vec level =
            arma::floor(static_cast<double>(count) * arma::sqrt(random.uniform(m, 1)));
        level(random.sample(m, count)) = arma::conv_to<arma::vec>::from(counting_from(0, count));
        design = with_attribute(design, level, count);
    }
    return {fmt::format("{} text columns", levels.size()), design};
}

std::vector<TextTable> text_tables() {
    const Design one = text_table(600, {40}).design;
    const Design several = text_table(900, {2, 25, 6, 9}).design;
    const arma::vec level = one.values(2);
    Random random(3);
    const arma::vec common = level % (random.uniform(600, 1) < 0.4);
    return {
        {"one text column", one},
        {"several", several},
        {"several lanes", text_table(8200, {20, 5}).design},
        {"weighted rows", several.weighted(0.5 + 2 * random.uniform(900, 1))},
        {"text alone", one.with_features(counting_from(2, 39))},
        {"a level in most rows", one.with_replaced(2, 39 - common)},
        {"levels without rows", one.with_rows(arma::find(level != 7 && level != 30))},
        {"no row in the first level", one.with_rows(arma::find(level > 1))},
        {"cities in provinces", with_attribute(one, arma::floor(level / 8), 5)},
        {"a price for each level", with_attribute(one, 9.99 + 100 * arma::square(level))},
        {"nearly equal numbers", with_attribute(one, one.values(0) + 1e-4 * random.normal(600, 1))},
        {"those, and a price",
         with_attribute(with_attribute(one, one.values(0) + 1e-4 * random.normal(600, 1)), level)},
    };
}

} // namespace melon::verify
