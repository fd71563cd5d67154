#include <melon/harness/expect.hpp>
#include <melon/harness/places.hpp>
#include <melon/harness/record.hpp>
#include <melon/typeset/page.hpp>

#include <fmt/format.h>

#include <stdexcept>

namespace melon::verify {
namespace {

constexpr arma::uword draws = 6;

bool has(const std::string& text, const std::string& part) {
    return text.contains(part);
}

bool is_inequality(const Tex& side) {
    return !side.text.empty() && side.text != "=" && side.text != "\\approx";
}

void expect_same(const std::string& what, const arma::mat& left, const arma::mat& right,
                 const Tolerance& tolerance) {
    if (arma::size(left) != arma::size(right)) {
        throw std::runtime_error(fmt::format("one side is {} by {}, and the other {} by {}",
                                             left.n_rows, left.n_cols, right.n_rows, right.n_cols));
    }
    // A side that is zero but for rounding has no digits to compare.
    const auto expect = arma::abs(right).max() > 1 ? expect_near : expect_within;
    expect(what, left, right, tolerance, Place::current());
}

Tolerance tolerance_of(const Formula& formula) {
    return has(formula.tex, "\\arg") ? tolerance::search(100) : tolerance::derivative();
}

/// A formula that cannot be read or worked out fails, and the walk goes on.
void attempt(const Formula& formula, const std::function<void(Typeset&)>& judge) {
    std::optional<Typeset>& subject = running_check().formula;
    try {
        judge(subject.emplace(formula.place, formula.tex));
    } catch (const std::exception& error) {
        expect_true(formula.place + ": " + error.what(), false);
    }
    subject.reset();
}

} // namespace

Page::Page(const std::string& file, arma::uword draw)
    : draw(draw), random(default_seed, draw), formulas_(formulas_in(file)) {}

void Page::until(const std::string& words) {
    judge_before(find(words, &Formula::words));
}

void Page::pass_over(const std::string& words, const std::string& reason) {
    until(words);
    const Formula& formula = formulas_[next_++];
    attempt(formula, [&](Typeset& subject) {
        subject.excuse = reason;
        expect_lacks(formula.place + " is not judged: " + reason, formula.tex, "\\tag");
    });
}

void Page::equation(const std::string& number, const arma::mat& computed,
                    std::optional<std::size_t> statement) {
    judge_before(find("\\tag{" + number + "}", &Formula::tex));
    const Formula& formula = formulas_[next_++];
    attempt(formula, [&](Typeset& subject) {
        const std::vector<Tex> chains = judge(formula);
        const Tex& chain = chains.at(statement.value_or(chains.size() - 1));
        subject.equation = number;
        expect_same(fmt::format("{}, ({}) against its function", formula.place, number),
                    value(is_inequality(chain.parts.back()) ? chain : chain.parts.back()), computed,
                    tolerance_of(formula));
    });
}

void Page::finish() {
    judge_before(formulas_.size());
}

std::size_t Page::find(const std::string& words, std::string Formula::* where) const {
    for (std::size_t k = next_; k < formulas_.size(); ++k) {
        if (has(formulas_[k].*where, words)) {
            return k;
        }
    }
    throw std::runtime_error("no further formula goes with \"" + words + "\"");
}

void Page::judge_before(std::size_t end) {
    for (; next_ < end; ++next_) {
        const Formula& formula = formulas_[next_];
        attempt(formula, [&](Typeset& /*subject*/) {
            if (has(formula.tex, "\\tag")) {
                throw std::runtime_error("a numbered equation must be compared with its function");
            }
            if (judge(formula).back().parts.size() == 1 && !formula.is_step) {
                throw std::runtime_error("it states nothing that could be judged");
            }
        });
    }
}

std::vector<Tex> Page::judge(const Formula& formula) {
    const bool continues = formula.tex.starts_with('=') || formula.tex.starts_with("\\ge ") ||
                           formula.tex.starts_with("\\le ");
    std::vector<Tex> chains = parse_tex((continues ? "0 " : "") + formula.tex);
    if (continues) {
        chains[0].parts[0] = last_side_;
    }
    last_side_ = chains.back().parts.back();
    for (const Tex& chain : chains) {
        judge_chain(formula, chain);
    }
    return chains;
}

void Page::judge_chain(const Formula& formula, const Tex& chain) {
    arma::mat left = value(chain.parts[0]);
    for (std::size_t k = 1; k < chain.parts.size(); ++k) {
        const Tex& side = chain.parts[k];
        const arma::mat right = value(side);
        if (is_inequality(side)) {
            expect_true(fmt::format("{}: {} {} {} is {}", formula.place, arma::as_scalar(left),
                                    side.text, arma::as_scalar(right), inequalities_hold),
                        relation_holds(left, side.text, right) == inequalities_hold);
        } else if (side.text == "\\approx" && side.sole().kind == Tex::Kind::number) {
            const std::string& digits = side.sole().text;
            const auto places = static_cast<int>(digits.size() - digits.find('.') - 1);
            expect_within(formula.place, left, right, tolerance::decimals(places));
        } else {
            expect_same(formula.place, left, right, tolerance_of(formula));
        }
        left = right;
    }
}

void expect_typeset(const std::string& file, const Bindings& bindings) {
    for (arma::uword draw = 0; draw < draws; ++draw) {
        Page page(file, draw);
        bindings(page);
        page.finish();
    }
}

void expect_typeset(const std::string& folder, const std::map<std::string, Bindings>& bindings) {
    std::size_t used = 0;
    for (const std::filesystem::path& file : sources_under(folder)) {
        const std::string name = file.stem();
        if (file.parent_path() == folder && std::isdigit(name[0]) != 0) {
            used += bindings.count(name);
            expect_typeset(file, bindings.contains(name) ? bindings.at(name) : [](Page&) {});
        }
    }
    expect_equal("the bindings that have a source", used, bindings.size());
}

} // namespace melon::verify
