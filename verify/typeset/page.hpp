#pragma once

#include <melon/design/random.hpp>
#include <melon/typeset/formulas.hpp>
#include <melon/typeset/scope.hpp>

#include <functional>
#include <map>
#include <optional>
#include <string>

namespace melon::verify {

/// Walks down one source of a page, and judges each formula with the symbols as they are bound at
/// the time. Every relation in it must hold. A step that starts with one continues the step before.
class Page : public Scope {
public:
    Page(const std::string& file, arma::uword draw);

    /// Judges the formulas before the next one that has these words above it or in its reason.
    void until(const std::string& words);
    /// Likewise, and then lists that one as beyond the evaluator.
    void pass_over(const std::string& words, const std::string& reason);

    /// Judges the formulas up to and with a numbered one. Its last side, or that of the statement
    /// given, must equal what the page's function `computed`. For an inequality that is its truth.
    void equation(const std::string& number, const arma::mat& computed,
                  std::optional<std::size_t> statement = {});
    void equation(const std::string& number, double computed,
                  std::optional<std::size_t> statement = {}) {
        equation(number, arma::mat{computed}, statement);
    }

    /// Judges the rest.
    void finish();

    const arma::uword draw; ///< each page is walked several times, with other random values
    Random random;
    /// The steps of a decision rule are inequalities that are all true, or all false.
    bool inequalities_hold = true;

private:
    std::size_t find(const std::string& words, std::string Formula::* where) const;
    void judge_before(std::size_t end);
    std::vector<Tex> judge(const Formula& formula);
    void judge_chain(const Formula& formula, const Tex& chain);

    std::vector<Formula> formulas_;
    std::size_t next_ = 0;
    Tex last_side_;
};

using Bindings = std::function<void(Page&)>;

/// Judges every formula of a file, which is named from the top of the project.
void expect_typeset(const std::string& file, const Bindings& bindings);

/// The same for every numbered source at the top of a section's folder. Bindings go by file name.
void expect_typeset(const std::string& folder, const std::map<std::string, Bindings>& bindings);

} // namespace melon::verify
