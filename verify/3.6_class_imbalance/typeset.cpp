#include <melon/class_imbalance/costs.hpp>
#include <melon/class_imbalance/rescaling.hpp>
#include <melon/class_imbalance/smote.hpp>
#include <melon/harness/harness.hpp>
#include <melon/typeset/page.hpp>

#include <cmath>

namespace melon::verify {
namespace {

using namespace class_imbalance;

/// Puts y just above the threshold or just below it, where only the right rule gives the right answer.
double bind_beside(Page& page, double threshold) {
    page.inequalities_hold = page.draw % 2 == 0;
    const double y = threshold + (page.inequalities_hold ? 1e-6 : -1e-6);
    page.let("y", y);
    return y;
}

void bind_rescaling(Page& page) {
    const auto bind = [&](double y, double m_plus, double m_minus) {
        page.let("y", y);
        page.let("y'", rescaled(y, m_plus, m_minus));
        page.let("m^+", m_plus);
        page.let("m^-", m_minus);
        page.let("m", m_plus + m_minus);
    };
    const double m_plus = 2 + 10 * page.random.uniform();
    const double m_minus = 20 + 100 * page.random.uniform();
    const double share = threshold_at_odds(m_plus, m_minus).probability;
    const double y = page.random.uniform();
    bind(y, m_plus, m_minus);
    page.equation("3.46", positive_at_even_odds(bind_beside(page, 0.5)) ? 1 : 0);
    page.equation("3.47",
                  positive_at_observed_odds(bind_beside(page, share), m_plus, m_minus) ? 1 : 0);
    bind(y, m_plus, m_minus);
    page.equation("3.48", 1 / (1 - rescaled(y, m_plus, m_minus)) - 1);
    page.define(R"(a = y\,m^-, c = (1 - y)\,m^+)");
    page.until("for example");
    bind(0.01, 2, 998);
    page.until("four forms");
    bind(y, m_plus, m_minus);
    bind_beside(page, share);
    page.until("a new score");
    bind(y, m_plus, m_minus);
    page.let("#w", page.random.normal(2, 1));
    page.let("#x", page.random.normal(2, 1));
    page.define(R"(b = \ln y - \ln(1 - y) - #w^\top #x)");
}

void bind_costs(Page& page) {
    const Costs costs{1 + 9 * page.random.uniform(), 1 + page.random.uniform()};
    page.let("\\mathit{cost}^+", costs.miss);
    page.let("\\mathit{cost}^-", costs.false_alarm);
    page.define("n^+ = 2, n^- = 3, m = 7");
    page.let("\\bar c", mean_cost({1, 1, 1, 0, 0, 0, 0}, {0, 0, 1, 1, 1, 1, 0}, costs));
    bind_beside(page, cheapest_threshold(costs).probability);
}

void bind_resampling(Page& page) {
    for (const char* name : {"\\sigma", "m^+", "m^-"}) {
        page.let(name, 1 + page.random.uniform());
    }
}

void bind_smote(Page& page) {
    const arma::vec ends = page.random.normal(2, 1);
    const Segments segment{{0}, {1}, page.random.uniform(1, 1)};
    page.let("#x", ends(0));
    page.let("#x'", ends(1));
    page.let("t", segment.t);
    page.let("#x_{\\mathrm{new}}", new_values(ends, segment, false));
}

CHECK(agreement, "3.46 3.47 3.48", "Every step and formula of section 3.6 holds as it is typeset") {
    expect_typeset("chapters/3.6_class_imbalance", {{"1_rescaling", bind_rescaling},
                                                    {"2_costs", bind_costs},
                                                    {"3_resampling", bind_resampling},
                                                    {"4_smote", bind_smote}});
}

} // namespace
} // namespace melon::verify
