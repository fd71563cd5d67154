#include <melon/base/input_error.hpp>
#include <melon/base/limits.hpp>
#include <melon/data/builtin.hpp>
#include <melon/kept/parts/columns.hpp>
#include <melon/table/columns/filling.hpp>
#include <melon/table/columns/names.hpp>
#include <melon/table/reading/recipe.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace melon::kept {
namespace {

using table::Fill;
using table::Kind;
using table::Wanted;
using Texts = std::vector<std::string>;

// Files hold these words, so none may change.
const Texts roles{"number", "date", "levels", "ordered"};
const Texts marks{".", ","};
/// In the order of table::Unit.
const Texts units{"none", "percent", "dollar", "euro",  "pound", "yuan", "rupee",
                  "won",  "real",    "rouble", "franc", "crown", "zloty"};
/// In the order of table::DateReadings.
const Texts date_orders{"day-month-year", "month-day-year", "year-month-day"};

void set_mark(Record& record, std::optional<char> mark) {
    if (mark) {
        record.set("decimal_mark", std::string(1, *mark));
    }
}

std::optional<char> mark_in(const Record& record) {
    return record.has("decimal_mark")
               ? std::optional(marks[record.choice("decimal_mark", marks)].front())
               : std::nullopt;
}

Texts distinct_texts(const Record& record, const std::string& key, std::size_t fewest) {
    Texts texts = record.texts(key);
    const std::set<std::string_view> distinct(texts.begin(), texts.end());
    Record::require(distinct.size() == texts.size() && texts.size() >= fewest, key);
    return texts;
}

Record write_quantity(const Recipe& recipe, const Wanted& wanted) {
    Record column;
    column.set("name", recipe.names[wanted.index]);
    if (wanted.role == Role::date) {
        column.set("role", "date");
        return wanted.date_reading ? column.set("order", date_orders.at(*wanted.date_reading))
                                   : column;
    }
    column.set("role", "number").set("size", wanted.size);
    if (wanted.unit != table::Unit::none) {
        column.set("unit", units.at(static_cast<std::size_t>(wanted.unit)));
    }
    set_mark(column, wanted.usual_mark);
    return column;
}

Record write_input(const Recipe& recipe, const Attribute& attribute, const Wanted& wanted,
                   const Fill& fill) {
    if (attribute.levels.empty() && attribute.grades.empty()) {
        return write_quantity(recipe, wanted).set("fill", fill.value);
    }
    Record input;
    input.set("name", attribute.name)
        .set("role", attribute.grades.empty() ? "levels" : "ordered")
        .set("levels", attribute.grades.empty() ? attribute.levels : attribute.grades)
        .set("fill", table::word_at(attribute, fill.value));
    Texts unseen;
    for (const arma::uword level : arma::uvec(arma::find(fill.is_unseen))) {
        unseen.push_back(attribute.levels[level]);
    }
    return unseen.empty() ? input : input.set("unseen", unseen);
}

Wanted read_column(const Record& column, const Texts& names) {
    Wanted wanted{.index = column.choice("name", names),
                  .kind = Kind::text,
                  .named_by_option = true,
                  .is_to_predict = true,
                  .is_kept = true};
    const std::string& role = roles[column.choice("role", roles)];
    if (role == "number") {
        wanted.kind = Kind::number;
        wanted.size = column.number_or_infinity("size");
        wanted.unit = table::Unit(column.has("unit") ? column.choice("unit", units) : 0);
        wanted.usual_mark = mark_in(column);
    } else if (role == "date") {
        wanted.role = Role::date;
        if (column.has("order")) {
            wanted.date_reading = column.choice("order", date_orders);
        }
    } else if (role == "ordered") {
        wanted.order = distinct_texts(column, "levels", 2);
    }
    return wanted;
}

Fill read_fill(const Record& input, const Attribute& attribute) {
    if (const Texts& grades = attribute.grades; !grades.empty()) {
        return {static_cast<double>(input.choice("fill", grades)) /
                static_cast<double>(grades.size() - 1)};
    }
    if (attribute.levels.empty()) {
        return {input.number("fill")};
    }
    Fill fill{static_cast<double>(input.choice("fill", attribute.levels)),
              arma::uvec(attribute.levels.size())};
    if (input.has("unseen")) {
        fill.is_unseen(input.choices("unseen", attribute.levels)).ones();
    }
    return fill;
}

void write_inputs(const Dataset& training, const Recipe& recipe, Record& file) {
    const std::vector<Attribute>& attributes = training.design.attributes();
    const table::Fills fills = table::fills_of(training);
    std::vector<Record> inputs;
    for (std::size_t a = 0; a < attributes.size(); ++a) {
        inputs.push_back(
            write_input(recipe, attributes[a], recipe.selection.features[a], fills(a)));
    }
    std::vector<Record> features;
    for (const Feature& feature : training.design.features()) {
        Record& record =
            features.emplace_back().set("input", attributes.at(feature.attribute).name);
        if (feature.level) {
            record.set("level", attributes[feature.attribute].levels[*feature.level]);
        } else if (feature.power != 1) {
            record.set("power", feature.power);
        }
    }
    file.set("inputs", inputs).set("features", features);
}

/// The file's features, picked from all those that the attributes can give.
Design read_features(const Record& file, const std::vector<Attribute>& attributes) {
    const Design inputs(arma::mat(0, attributes.size()), attributes);
    const Texts names = table::attribute_names(inputs);
    using Key = std::pair<arma::uword, double>; // an attribute, and its level or power
    std::vector<Key> listed;
    double degree = 1;
    for (const Record& feature : file.records("features")) {
        const std::size_t a = feature.choice("input", names);
        if (const Texts& levels = attributes[a].levels; !levels.empty()) {
            listed.emplace_back(a, feature.choice("level", levels));
        } else {
            listed.emplace_back(a, feature.has("power") ? feature.number("power") : 1);
            degree = std::max(degree, listed.back().second);
        }
    }
    Record::require(degree <= limits::degree, "power");
    const Design all = inputs.with_degree(static_cast<unsigned>(degree));
    std::map<Key, arma::uword> places;
    for (const Feature& feature : all.features()) {
        places.emplace(Key(feature.attribute, feature.level.value_or(feature.power)),
                       places.size());
    }
    arma::uvec chosen(listed.size());
    for (arma::uword j = 0; j < chosen.n_elem; ++j) {
        Record::require(places.contains(listed[j]), "features");
        chosen(j) = places[listed[j]];
    }
    return all.with_features(chosen);
}

Design read_inputs(const Record& file, Recipe& recipe) {
    std::vector<Attribute> attributes;
    for (const Record& input : file.records("inputs")) {
        const Wanted& wanted =
            recipe.selection.features.emplace_back(read_column(input, recipe.names));
        attributes.push_back(
            {recipe.names[wanted.index], attributes.size(),
             input.text("role") == "levels" ? distinct_texts(input, "levels", 1) : Texts(),
             wanted.order});
        recipe.fills.push_back(read_fill(input, attributes.back()));
    }
    Record::require(!attributes.empty(), "inputs");
    return read_features(file, attributes);
}

void write_form(const Dataset& training, const Recipe& recipe, Record& file) {
    const DataRequest& request = recipe.request;
    Record form;
    if (builtin_table(training.source)) {
        form.set("built_in", training.source);
    }
    form.set("columns", recipe.names).set("header", recipe.has_header ? "yes" : "no");
    if (recipe.identifier) {
        form.set("identifier", recipe.names[*recipe.identifier]);
    }
    if (request.missing_marks) {
        form.set("missing_marks", *request.missing_marks);
    }
    set_mark(form, request.decimal_mark);
    const char* unfilled = request.drop_missing ? "drop" : "refuse";
    file.set("table", form.set("gaps", request.fill_missing ? "fill" : unfilled));
}

Recipe read_form(const Record& form) {
    Recipe recipe{distinct_texts(form, "columns", 1), form.choice("header", {"no", "yes"}) == 1};
    if (form.has("identifier")) {
        recipe.identifier = form.choice("identifier", recipe.names);
    }
    if (form.has("missing_marks")) {
        recipe.request.missing_marks = form.texts("missing_marks");
    }
    recipe.request.decimal_mark = mark_in(form);
    const std::size_t gaps = form.choice("gaps", {"refuse", "fill", "drop"});
    recipe.request.fill_missing = gaps == 1;
    recipe.request.drop_missing = gaps == 2;
    return recipe;
}

void write_answers(const Dataset& training, const Recipe& recipe, Record& file) {
    const auto& target = recipe.selection.target;
    if (target && !recipe.classes.empty()) {
        file.set("target", Record()
                               .set("name", recipe.names[target->index])
                               .set("role", "levels")
                               .set("levels", recipe.classes)
                               .set("others", recipe.request.classes.empty() ? "refuse" : "drop"));
    } else if (target && !training.target.empty()) {
        file.set("target", write_quantity(recipe, *target));
    }
    if (recipe.selection.weights) {
        file.set("row_weights", write_quantity(recipe, *recipe.selection.weights));
    }
    if (!training.classes.empty()) {
        file.set("classes", training.classes);
    }
    if (training.positive) {
        file.set("positive", training.classes.at(*training.positive));
    }
}

void read_answers(const Record& file, Recipe& recipe, Dataset& data) {
    if (file.has("classes")) {
        recipe.classes = data.classes = distinct_texts(file, "classes", 2);
    }
    if (file.has("positive")) {
        data.positive = file.choice("positive", data.classes);
    }
    if (file.has("row_weights")) {
        recipe.selection.weights = read_column(file.record("row_weights"), recipe.names);
        Record::require(recipe.selection.weights->kind == Kind::number, "row_weights");
    }
    if (!file.has("target")) {
        return;
    }
    const Record target = file.record("target");
    data.target = target.text("name");
    recipe.selection.target = read_column(target, recipe.names);
    target.choice("role", data.classes.empty() ? Texts{"number", "date"} : Texts{"levels"});
    if (!data.classes.empty()) {
        recipe.classes = distinct_texts(target, "levels", 2);
        if (target.choice("others", {"refuse", "drop"}) == 1) {
            recipe.request.classes = recipe.classes;
        }
    }
    if (recipe.classes.size() != data.classes.size()) {
        Record::require(data.classes.size() == 2, "classes");
        file.choice("positive", recipe.classes);
    }
}

/// A file has no words for a design that is centred or scaled.
void require_plain(const Design& design) {
    const Design first = design.with_rows(arma::uvec(design.n_rows() > 0 ? 1 : 0));
    if (!arma::approx_equal(first.matrix(), first.plain().matrix(), "absdiff", 0)) {
        throw InputError("its design is centred or scaled. Fit the table's own columns");
    }
}

} // namespace

void write_table(const Dataset& training, Record& file) {
    require_plain(training.design);
    const Recipe recipe = table::recipe_for(training);
    write_form(training, recipe, file);
    write_inputs(training, recipe, file);
    write_answers(training, recipe, file);
}

Dataset read_table(const Record& file) {
    const Record form = file.record("table");
    Recipe recipe = read_form(form);
    Dataset data{.design = read_inputs(file, recipe),
                 .source = form.has("built_in") ? form.text("built_in") : ""};
    read_answers(file, recipe, data);
    data.recipe = std::make_shared<const Recipe>(std::move(recipe));
    return data;
}

} // namespace melon::kept
