#include "command.hpp"

#include "models.hpp"

#include <melon/base/input_error.hpp>
#include <melon/base/limits.hpp>
#include <melon/multiclass/files/code_file.hpp>
#include <melon/multiclass/files/examples.hpp>
#include <melon/multiclass/files/signs.hpp>
#include <melon/multiclass/random_codes.hpp>

#include <fmt/format.h>

namespace melon::multiclass {
namespace {

constexpr arma::uword most_classes_for_exhaustive = 7;

Example example_of_length(arma::uword L) {
    for (const Example& example : {binary_example(), ternary_example(), animal_example()}) {
        if (example.code.n_cols == L) {
            return example;
        }
    }
    throw InputError(
        fmt::format("--decode: the word has {}. The book's two codes take 5 and 7, and that of the "
                    "cat, dog, bird and fish takes 3. For another code give --code FILE, "
                    "--strategy or --data",
                    counted(L, "sign")));
}

} // namespace

About Command::about() const {
    return {.number = "3.5",
            .title = "Multiclass learning (多分类学习)",
            .task = Task::many_classes,
            .method_option = "--strategy",
            .ridge_help =
                "as in section 3.3 or 3.4 (default: 1 on standardised columns; none for LDA)",
            .example = {.source = "iris"},
            .examples = {{"", "the lesson"},
                         {"--data wine --strategy ovr --cv 10",
                          "one against the rest, cross-validated"},
                         {"--data digits --code sparse --learner lda", "a ternary code on LDA"},
                         {"--data iris --strategy softmax --save iris-fitted.csv",
                          "probabilities for every row"},
                         {"--decode -,-,+,-,+", "a word's distances in the book's figure 3.5"}},
            .reader = &reader};
}

void Command::add_options(melon::Options& options) {
    options.choice(
        "--strategy", strategy_,
        {{"ovo", Strategy::ovo},
         {"ovr", Strategy::ovr},
         {"ecoc", Strategy::ecoc},
         {"softmax", Strategy::softmax}},
        "one against one, one against the rest, an error-correcting code, or one joint model");
    options.choice("--learner", learner_, {{"logistic", Learner::logistic}, {"lda", Learner::lda}},
                   "the two-class learner");
    options.text(
        "--code", "auto|exhaustive|dense|sparse|FILE", code_,
        "the code of ecoc, which it implies; auto is exhaustive up to 7 classes, then dense. "
        "A file has a row of +, - and 0 for each class");
    options.count("--code-length", code_length_, 1, melon::Options::unlimited,
                  "the columns of a dense or sparse code");
    options.choice("--distance", distance_,
                   {{"hamming", Distance::hamming}, {"euclidean", Distance::euclidean}},
                   "between the classifiers' signs and a code word");
    options.add({"--decode", "+,-,+", "show how far this word is from each code word",
                 [this](const std::string& typed) { word_ = read_word(typed); }});
    // Left empty, these tell a default from a choice.
    strategy_.reset();
    learner_.reset();
    distance_.reset();
}

Strategy Command::strategy() const {
    return strategy_.value_or(code_ || code_length_ ? Strategy::ecoc : Strategy::ovo);
}

bool Command::code_is_file() const {
    return code_ && code_ != "auto" && code_ != "exhaustive" && code_ != "dense" &&
           code_ != "sparse";
}

bool Command::code_is_exhaustive(arma::uword N) const {
    return code_ == "exhaustive" ||
           (code_.value_or("auto") == "auto" && !code_length_ && N <= most_classes_for_exhaustive);
}

void Command::require_consistent_options() const {
    if ((code_ || code_length_) && strategy() != Strategy::ecoc) {
        throw InputError(
            "--code and --code-length belong to --strategy ecoc. Choose that, or leave them out");
    }
    if (code_length_ && (code_is_file() || code_ == "exhaustive")) {
        throw InputError(
            "--code-length: this code has a length of its own. Leave the option out, or "
            "choose --code dense or --code sparse");
    }
    if (strategy() == Strategy::softmax &&
        (learner_ == Learner::lda || distance_ || !word_.is_empty())) {
        throw InputError(
            "softmax is one logistic model and has no code. Leave out --learner, --distance "
            "and --decode, or choose another --strategy");
    }
}

Code Command::make_code(arma::uword N, std::uint64_t seed) const {
    if (strategy() != Strategy::ecoc) {
        return strategy() == Strategy::ovo ? one_vs_one(N) : one_vs_rest(N);
    }
    if (code_is_file()) {
        return from_file_;
    }
    if (code_is_exhaustive(N)) {
        return exhaustive_code(N);
    }
    return random_code(N, code_ == "sparse" ? Density::sparse : Density::dense, code_length_, seed);
}

void Command::require_word_length(arma::uword L) const {
    if (!word_.is_empty() && word_.n_elem != L) {
        throw InputError(
            fmt::format("--decode: the word has {}, but the code has {}. Give a sign for each",
                        counted(word_.n_elem, "sign"), counted(L, "column")));
    }
}

/// Without a table, the word's length tells how many classes there are, unless the code is random.
Code Command::code_of_word_length() const {
    if (strategy() == Strategy::ecoc && !code_is_exhaustive(2)) {
        throw InputError("--decode: a random code is drawn for a table's classes. Give --data too");
    }
    require_length(static_cast<double>(word_.n_elem), "Give a shorter word");
    if (strategy() == Strategy::ovr) {
        return one_vs_rest(std::clamp<arma::uword>(word_.n_elem, 2, limits::classes));
    }
    Code M;
    for (arma::uword N = 2; M.n_cols < word_.n_elem; ++N) {
        M = strategy() == Strategy::ovo ? one_vs_one(N) : exhaustive_code(N);
    }
    return M;
}

bool Command::answer_without_table(Report& report) {
    if (word_.is_empty()) {
        return false;
    }
    require_consistent_options();
    NamedCode named;
    if (code_is_file()) {
        named = read_code(code_.value_or(""), {});
    } else if (code_ || code_length_ || strategy() == Strategy::ovr || strategy_ == Strategy::ovo) {
        named.code = code_of_word_length();
        named.classes = numbered_classes(named.code.n_rows);
    } else {
        const Example example = example_of_length(word_.n_elem);
        named = {example.classes, example.code};
    }
    require_word_length(named.code.n_cols);
    report.record("classes", named.classes);
    describe_code(report, named.classes, named.code);
    describe_word(report, {named.classes, named.code, word_},
                  distance_.value_or(Distance::hamming));
    return true;
}

void Command::prepare(Dataset& data) {
    require_consistent_options();
    if (code_is_file()) {
        from_file_ = read_code(code_.value_or(""), data.classes).code;
    }
}

FitOptions Command::code_options(const Dataset& data, const Fitting& fitting) const {
    FitOptions options{.code = make_code(data.classes.size(), fitting.run_seed),
                       .learner = learner_.value_or(Learner::logistic),
                       .distance = distance_.value_or(Distance::hamming)};
    require_word_length(options.code.n_cols);
    return options;
}

std::unique_ptr<Model> Command::fit(const Dataset& data, const Fitting& fitting) const {
    const Ridge ridge{fitting.ridge, fitting.standardised};
    if (strategy() == Strategy::softmax) {
        return std::make_unique<SoftmaxModel>(data, ridge);
    }
    return std::make_unique<CodeModel>(data, code_options(data, fitting), ridge, word_);
}

/// A code gives no probabilities, so its mistakes are counted.
RidgePath Command::try_ridges(const Dataset& data, const arma::vec& ridges,
                              const Fitting& fitting) const {
    if (strategy() == Strategy::softmax) {
        return Section::try_ridges(data, ridges, fitting);
    }
    const FitOptions shared = code_options(data, fitting);
    const auto learn = [&](const Dataset& rows, arma::uword, const arma::vec& falling) {
        FitOptions options = shared;
        std::vector<Predictor> models;
        for (const double ridge : falling) {
            const Fit model = fit_code(rows, options, {ridge, fitting.standardised});
            options.start = model.coefficients();
            models.emplace_back(std::bind_front(&Fit::predict, model));
        }
        return models;
    };
    return validate_ridges(data, ridges, fitting.seed, learn, Criterion::error_rate);
}

} // namespace melon::multiclass
