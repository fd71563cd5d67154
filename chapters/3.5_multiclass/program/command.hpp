#pragma once

#include <melon/multiclass/fit.hpp>
#include <melon/program/section.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace melon::multiclass {

enum class Strategy { ovo, ovr, ecoc, softmax };

class Command : public Section {
public:
    About about() const override;
    void add_options(melon::Options& options) override;
    bool answer_without_table(Report& report) override;
    void prepare(Dataset& data) override;
    std::unique_ptr<Model> fit(const Dataset& data, const Fitting& fitting) const override;
    RidgePath try_ridges(const Dataset& data, const arma::vec& ridges,
                         const Fitting& fitting) const override;

private:
    Strategy strategy() const;
    bool code_is_file() const;
    bool code_is_exhaustive(arma::uword N) const;
    void require_consistent_options() const;
    void require_word_length(arma::uword L) const;
    Code make_code(arma::uword N, std::uint64_t seed) const;
    FitOptions code_options(const Dataset& data, const Fitting& fitting) const;
    Code code_of_word_length() const;

    std::optional<Strategy> strategy_;
    std::optional<Learner> learner_;
    std::optional<Distance> distance_;
    std::optional<std::string> code_;
    std::optional<std::size_t> code_length_;
    arma::vec word_; ///< empty without --decode
    Code from_file_;
};

} // namespace melon::multiclass
