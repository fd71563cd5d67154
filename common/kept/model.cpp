#include <melon/base/input_error.hpp>
#include <melon/kept/model.hpp>
#include <melon/kept/parts/columns.hpp>
#include <melon/table/load.hpp>
#include <melon/table/reading/recipe.hpp>
#include <melon/table/refusal.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace melon {

KeptModel::KeptModel(const std::filesystem::path& file, const ModelReader& reader) {
    try {
        record_ = Record::read(file);
        open(reader);
    } catch (const InputError& fault) {
        table::refuse(printable(file.string()), fault.what());
    }
}

KeptModel::KeptModel(const Dataset& training, const Record& model, const ModelReader& reader) {
    try {
        kept::write_table(training, record_.set("section", reader.section));
        record_.set("model", model);
        open(reader);
    } catch (const InputError& fault) {
        table::refuse("this model cannot be kept", fault.what());
    }
}

void KeptModel::open(const ModelReader& reader) {
    if (const std::string section = record_.text("section"); section != reader.section) {
        throw InputError(fmt::format(
            "it holds a model of section {0}, not of section {1}. Open it with section {0}",
            section, reader.section));
    }
    table_ = kept::read_table(record_);
    const Record model = record_.record("model");
    kind_ = model.text("kind");
    predictor_ = reader.restore(model, table_);
}

Dataset KeptModel::read(DataRequest request) const {
    const Recipe& recipe = *table_.recipe;
    const DataRequest& trained = recipe.request;
    request.classes = trained.classes;
    request.sheet_to_predict = request.sheet;
    request.missing_marks = request.missing_marks ? request.missing_marks : trained.missing_marks;
    request.decimal_mark = request.decimal_mark ? request.decimal_mark : trained.decimal_mark;
    if (!request.fill_missing && !request.drop_missing) {
        request.fill_missing = trained.fill_missing;
        request.drop_missing = trained.drop_missing;
    }
    Dataset rows = load_like(table_, request, request.source);
    if (const arma::uword positive = table_.positive.value_or(0);
        rows.classes.size() != table_.classes.size()) { // one label stands against all the others
        const auto label = static_cast<arma::uword>(
            std::ranges::find(rows.classes, table_.classes[positive]) - rows.classes.begin());
        rows.labels =
            positive == 0 ? arma::uvec(rows.labels != label) : arma::uvec(rows.labels == label);
    }
    rows.classes = table_.classes;
    rows.positive = table_.positive;
    return rows;
}

Prediction KeptModel::predict(const Design& design) const {
    if (design.n_features() != table_.design.n_features()) {
        throw InputError("The rows to predict need one column for each feature of the model");
    }
    return predictor_(design);
}

} // namespace melon
