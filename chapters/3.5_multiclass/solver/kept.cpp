#include <melon/kept/parts/scores.hpp>
#include <melon/multiclass/kept.hpp>

namespace melon::multiclass {
namespace {

/// For -1, 0 and +1.
constexpr std::string_view code_signs = "-0+";

std::vector<std::string> write_code(const Code& M) {
    std::vector<std::string> words(M.n_rows);
    for (arma::uword k = 0; k < M.n_elem; ++k) {
        words[k % M.n_rows] += code_signs.at(static_cast<std::size_t>(M[k] + 1));
    }
    return words;
}

Code read_words(const std::vector<std::string>& words, arma::uword N) {
    Record::require(words.size() == N, "code");
    Code M(N, words.front().size());
    for (arma::uword k = 0; k < N; ++k) {
        const std::string& word = words[k];
        Record::require(word.size() == M.n_cols &&
                            word.find_first_not_of(code_signs) == std::string::npos,
                        "code");
        for (arma::uword j = 0; j < M.n_cols; ++j) {
            M(k, j) = static_cast<double>(code_signs.find(word[j])) - 1;
        }
    }
    return M;
}

Record begun(const std::string& kind, const Dataset& training, const arma::uvec& with_rows) {
    std::vector<std::string> names;
    for (const arma::uword k : with_rows) {
        names.push_back(k < training.classes.size() ? training.classes[k] : "");
    }
    return Record().set("kind", kind).set("candidates", names);
}

Predictor restore(const Record& model, const Dataset& table) {
    const arma::uword d = table.design.n_features();
    const arma::uword N = table.classes.size();
    const arma::uvec classes = model.choices("candidates", table.classes);
    Record::require(!classes.is_empty() && classes.is_sorted("strictascend"), "candidates");
    if (model.choice("kind", {"code", "softmax"}) == 1) {
        const softmax::Fit fit{kept::read_scores(model, d, N).rounded, classes};
        return [fit](const Design& X) { return fit.predict(X); };
    }
    const Code M = read_words(model.texts("code"), N);
    const bool is_hamming = model.choice("distance", {"hamming", "euclidean"}) == 0;
    const kept::Scores scores = kept::read_scores(model, d, M.n_cols);
    Fit fit;
    fit.set_coefficients(scores.rounded.coefficients());
    fit.precise_scores = scores.precise;
    fit.code = M;
    fit.distance = is_hamming ? Distance::hamming : Distance::euclidean;
    fit.classes = classes;
    fit.decoder = Decoder(M.rows(classes), fit.distance);
    return [fit](const Design& X) { return fit.predict(X); };
}

} // namespace

const ModelReader reader{"3.5", restore};

KeptModel keep(const Dataset& training, const Fit& fit) {
    Record model = begun("code", training, fit.classes);
    model.set("code", write_code(fit.code))
        .set("distance", fit.distance == Distance::hamming ? "hamming" : "euclidean");
    return {training, kept::write_scores(fit, fit.precise_scores, model), reader};
}

KeptModel keep(const Dataset& training, const softmax::Fit& fit) {
    Record model = begun("softmax", training, fit.classes);
    return {training, kept::write_scores(fit, {}, model), reader};
}

} // namespace melon::multiclass
