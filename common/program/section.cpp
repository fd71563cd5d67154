#include <melon/base/input_error.hpp>
#include <melon/base/output_file.hpp>
#include <melon/base/text.hpp>
#include <melon/design/row_weights.hpp>
#include <melon/evaluation/hold_out.hpp>
#include <melon/program/command_line.hpp>
#include <melon/program/comparison.hpp>
#include <melon/program/kept_run.hpp>
#include <melon/program/output.hpp>
#include <melon/program/results.hpp>
#include <melon/program/section.hpp>
#include <melon/program/table_options.hpp>
#include <melon/program/table_report.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace melon {
namespace {

/// The classes become `positive` and all the others together.
void set_against_rest(Dataset& data, arma::uword positive) {
    const std::string name = data.classes[positive];
    if (data.classes.size() > 2) {
        data.classes = {name, "not " + name};
        sort_classes(data.classes);
        const bool first = data.classes.front() == name;
        data.labels =
            first ? arma::uvec(data.labels != positive) : arma::uvec(data.labels == positive);
        positive = first ? 0 : 1;
    }
    data.positive = positive;
}

arma::uword choose_positive(const Dataset& data, const std::optional<std::string>& named,
                            Task task) {
    if (named) {
        return find_class(data, *named, "--positive");
    }
    if (data.classes.size() > 2) {
        throw InputError(fmt::format(
            "{}: the target \"{}\" has {} classes ({}), and this section takes two. Name one with "
            "--positive, keep two with --classes, choose another --target, or use "
            "melon-3.5-multiclass",
            data.source, data.target, data.classes.size(), listed(data.classes, 5)));
    }
    const arma::vec sizes = data.class_weights();
    return data.positive.value_or(task == Task::rare_class && sizes(0) < sizes(1) ? 0 : 1);
}

/// One run on a table: file → dataset → model → report.
class TableRun {
public:
    TableRun(Section& section, const TableOptions& options, const OutputOptions& output)
        : section_(&section), options_(&options), output_(&output), about_(section.about()) {}

    void work(Report& report, const Options& all_options) {
        arma::wall_clock clock;
        clock.tic();
        read();
        const double reading = clock.toc();
        if (!data_.design.row_weights().is_empty() && (options_->folds || options_->compare)) {
            repeated_ = data_.repeated(options_->folds ? "--cv" : "--compare");
        }
        const std::optional<Folds> folds =
            options_->folds ? std::optional(checked_folds(*options_->folds)) : std::nullopt;
        const Plane plane = choose_plane();

        clock.tic();
        Fitting fitting = whole_fitting();
        const std::optional<RidgePath> path = options_->ridge.settle(*section_, data_, fitting);
        model_ = section_->fit(data_, fitting);
        const double fitting_time = clock.toc();
        kept_ = options_->save_model ? model_->kept(data_) : std::nullopt;
        fitted_ = predict(data_, options_->save && !new_rows_);

        describe_table(report, hold_out_ ? table_ : data_, about_.task);
        if (hold_out_) {
            describe_split(report, *hold_out_);
        }
        if (about_.task != Task::evaluation) {
            describe_ridge(report, fitting, path);
        }
        outcome_.emplace(Outcome{data_, fitted_, plane, output_->seed});
        model_->describe(*outcome_, report);
        state_ridge(report, fitting);
        if (const auto marking = options_->check ? model_->marking(data_) : std::nullopt) {
            mark(report, data_, options_->check.value_or(arma::vec()), *marking);
        }
        describe_training(report, *outcome_, *model_, about_.task);
        judge(report, folds);
        if (output_->json && (new_rows_ || about_.task == Task::evaluation)) {
            record_predictions(report, predicted_rows(), prediction());
        }
        if (options_->compare) {
            const arma::uword usual = std::min<arma::uword>(rows_to_split().design.n_rows(), 10);
            const Folds shared = folds ? *folds : checked_folds(usual);
            compare_methods(report, *section_, all_options.named(about_.method_option),
                            rows_to_split(), shared,
                            [&](const Fitter& fitter) { return trial(fitter, shared); });
        }
        if (options_->timings) {
            describe_timings(report, reading, fitting_time);
        }
    }

    void save() const {
        if (options_->save && hold_out_ && !new_rows_) {
            save_predictions(*options_->save, table_, predict(table_, true), hold_out_->held());
        } else if (options_->save) {
            save_predictions(*options_->save, predicted_rows(), prediction());
        }
        if (kept_) {
            kept_->save(options_->save_model.value_or(""));
        }
        model_->save();
    }

private:
    /// A row that counts as several may have copies in several folds.
    const Dataset& rows_to_split() const { return repeated_ ? *repeated_ : data_; }
    const Dataset& predicted_rows() const { return new_rows_ ? *new_rows_ : data_; }
    const Prediction& prediction() const { return new_rows_ ? predicted_ : fitted_; }

    void read() {
        const DataRequest request = options_->completed(about_);
        if (request.source == "-" && options_->predict == "-") {
            throw InputError(
                "--data and --predict cannot both read standard input. Put one in a file");
        }
        if (options_->check && options_->ridge.standardised && options_->ridge.is_learnt()) {
            throw InputError("--check marks an answer under a ridge in the table's own units. "
                             "Leave out --standardise or --ridge");
        }
        if (options_->predict) {
            protect_input(*options_->predict);
        }
        data_ = load(request);
        std::optional<arma::uword> positive;
        if (about_.task == Task::two_classes || about_.task == Task::rare_class ||
            options_->positive || data_.classes.size() == 2) {
            positive = choose_positive(data_, options_->positive, about_.task);
            set_against_rest(data_, *positive);
        } else {
            data_.positive.reset();
        }
        if (options_->holdout) {
            hold_out_.emplace(data_, *options_->holdout, output_->seed);
        }
        section_->prepare(data_);
        if (hold_out_) {
            test_ = hold_out_->test(data_);
            table_ = std::exchange(data_, hold_out_->training(data_));
        }
        if (options_->predict) {
            new_rows_ = load_like(data_, request, *options_->predict);
            if (positive) {
                set_against_rest(*new_rows_, *positive);
            }
        }
        for (const std::optional<std::string>& file : {options_->save, options_->save_model}) {
            if (file) {
                claim_output(*file);
            }
        }
    }

    void describe_split(Report& report, const HoldOut& split) const {
        const double fitted = data_.design.total_weight();
        report.say(fmt::format(
            "{} are held out, by --seed {}. The model learns only from the other "
            "{}: the training rows.",
            counted_rows(arma::accu(split.held())), output_->seed, count_text(fitted, true)));
        report.record("training_rows", count_value(fitted));
    }

    /// Measures the model on all the rows that it has not seen. The curves show the last of those.
    void judge(Report& report, const std::optional<Folds>& folds) {
        const Task task = about_.task;
        std::vector<Judged> judged{{data_, fitted_, rows_called(data_, {"training", "训练"})}};
        if (folds) {
            validated_ = held_out(*section_, *model_, *folds);
            const Text name{fmt::format("the held-out rows of {} folds", folds->count),
                            fmt::format("{} 折交叉验证的留出样本", folds->count)};
            judged.push_back({rows_to_split(), validated_, name, *folds});
            describe_cross_validation(report, judged.back(), task);
        }
        if (new_rows_) {
            predicted_ = predict(*new_rows_, true);
            describe_predictions(report, *new_rows_, predicted_);
            if (!new_rows_->target.empty()) {
                judged.push_back({*new_rows_, predicted_, rows_called(*new_rows_, {"new", "新"})});
                describe_measures(report, hold_out_ ? "predict" : "test", judged.back(), task);
            }
        }
        if (hold_out_) {
            tested_ = predict_held_out(*model_, test_.design);
            judged.push_back({test_, tested_, rows_called(test_, {"held-out", "留出"})});
            report.step("hold-out", "On the held-out rows");
            describe_measures(report, "test", judged.back(), task);
        }
        plan_figures(report, judged);
    }

    Fitting whole_fitting() const {
        return {.seed = output_->seed, .for_report = true, .run_seed = output_->seed};
    }

    std::unique_ptr<Model> fit(const Fitter& fitter, const Dataset& rows, Fitting fitting) const {
        options_->ridge.settle(fitter, rows, fitting);
        return fitter.fit(rows, fitting);
    }

    Trial trial(const Fitter& fitter, const Folds& folds) const {
        const Dataset& rows = rows_to_split();
        Fitting fitting = whole_fitting();
        const bool is_chosen = options_->ridge.settle(fitter, rows, fitting).has_value();
        const std::unique_ptr<Model> model = fitter.fit(rows, fitting);
        const Prediction fitted = predict_briefly(*model, rows.design);
        Report aside;
        model->describe({rows, fitted, {}, output_->seed}, aside);
        return {fitted, held_out(fitter, *model, folds), aside.warnings(),
                is_chosen ? fitting.ridge : std::nullopt};
    }

    Folds checked_folds(std::size_t asked) const {
        const arma::uword m = rows_to_split().design.n_rows();
        const arma::uword count = asked == TableOptions::one_per_row ? m : asked;
        if (count > m || m < 2) {
            throw InputError(fmt::format(
                "--cv: every fold needs a row and one more to learn from, but {} has {}. "
                "Use fewer folds, or --cv loo",
                data_.source, counted(m, "row")));
        }
        return make_folds(rows_to_split(), count, output_->seed);
    }

    Plane choose_plane() const {
        const std::vector<std::string>& axes = options_->axes;
        if (axes.size() > 2) {
            throw InputError("--axes takes one or two columns, as in --axes density,sugar");
        }
        if (!axes.empty()) {
            return {find_attribute(data_, axes.front(), "--axes"),
                    find_attribute(data_, axes.back(), "--axes")};
        }
        return output_->no_figures ? Plane{} : telling_plane(data_);
    }

    Prediction predict(const Dataset& rows, bool in_full) const {
        Prediction prediction =
            in_full ? model_->predict(rows.design) : predict_briefly(*model_, rows.design);
        require_finite(rows, prediction);
        return prediction;
    }

    /// Rows × classes of probabilities could outgrow the table, so they are made a slice at a time.
    Prediction predict_briefly(const Model& model, const Design& design) const {
        if (data_.classes.size() <= 2) {
            return model.predict(design);
        }
        const arma::uword slice = 1'000'000 / data_.classes.size();
        arma::uvec labels(design.n_rows());
        for (arma::uword first = 0; first < labels.n_elem; first += slice) {
            const auto rows =
                arma::regspace<arma::uvec>(first, std::min(first + slice, labels.n_elem) - 1);
            labels(rows) = model.predict(design.with_rows(rows)).labels;
        }
        return {.labels = labels};
    }

    /// With the probabilities, which the area under the ROC curve needs, unless they are too many.
    Prediction predict_held_out(const Model& model, const Design& design) const {
        const bool are_few = rows_to_split().labels.n_elem * data_.classes.size() <= 10'000'000;
        return are_few ? model.predict(design) : predict_briefly(model, design);
    }

    Prediction held_out(const Fitter& fitter, const Model& whole, const Folds& folds) const {
        // A shortcut starts from the fit to all rows, where the held-out ones helped to fill the gaps
        // and to set the ridge.
        if (!data_.unfilled && !options_->ridge.is_learnt()) {
            const std::unique_ptr<Model> on_copies =
                repeated_ ? fit(fitter, *repeated_, whole_fitting()) : nullptr;
            if (auto quick = (on_copies ? *on_copies : whole).shortcut(rows_to_split(), folds)) {
                return *quick;
            }
        }
        return cross_validate(
            rows_to_split(), folds, [&](const Dataset& training, arma::uword fold) -> Predictor {
                const std::uint64_t seed =
                    Random(output_->seed, fold + 1).below(Options::unlimited);
                const std::shared_ptr<Model> model =
                    fit(fitter, training,
                        {.seed = seed, .for_report = false, .run_seed = output_->seed});
                return [this, model](const Design& design) {
                    return predict_held_out(*model, design);
                };
            });
    }

    void describe_timings(Report& report, double reading, double fitting) const {
        std::vector<std::pair<std::string, double>> parts = model_->timings();
        parts.insert(parts.begin(), {{"read", reading}, {"fit", fitting}});
        report.step("seconds", "Seconds");
        for (const auto& [name, seconds] : parts) {
            report.value("", name, shown(seconds, 3));
        }
        report.record("seconds", Value::object({parts.begin(), parts.end()}));
    }

    Section* section_;
    const TableOptions* options_;
    const OutputOptions* output_;
    About about_;
    Dataset data_; ///< the training rows
    std::optional<HoldOut> hold_out_;
    Dataset test_;  ///< the rows of --holdout
    Dataset table_; ///< and both together
    std::optional<Dataset> repeated_;
    std::optional<Dataset> new_rows_;
    std::unique_ptr<Model> model_;
    std::optional<KeptModel> kept_;
    Prediction fitted_;
    Prediction predicted_;
    Prediction validated_;
    Prediction tested_;
    std::optional<Outcome> outcome_;
};

} // namespace

int run(Section& section, Lesson lesson, int argc, const char* const* argv) {
    return exit_status_of(argv[0], [&](const std::string& program) {
        const About about = section.about();
        Options options;
        TableOptions table;
        OutputOptions output(argc, argv);
        options.group("Section " + about.number);
        section.add_options(options);
        table.add_to(options, about);
        options.flag("--json", output.json, "print one JSON object and nothing else");
        const std::vector<Options::Option> about_a_table = options.all();
        output.add_to(options);

        const Usage usage{
            program,
            fmt::format("Section {}: {}. With no options it gives the lesson. With --data it works "
                        "your table, and with other options alone it works {}.",
                        about.number, about.title, about.example.source),
            "", about.examples};
        const std::optional<CommandLine> line = parse_command_line(usage, options, argc, argv);
        if (!line) {
            return;
        }
        std::vector<std::string> given;
        for (const Options::Option& option : about_a_table) {
            if (line->given.contains(option.name)) {
                given.push_back(option.name);
            }
        }
        if (table.model) {
            run_kept_model(about, table, output, given);
            return;
        }
        std::optional<TableRun> table_run;
        const auto work = [&](Report& report) {
            report.title(about.number + " " + about.title);
            report.name_figures(about.number + "-");
            if (given.empty()) {
                lesson(report, output.seed);
            } else if (table.source || table.save_model || !section.answer_without_table(report)) {
                table_run.emplace(section, table, output).work(report, options);
            }
        };
        deliver(output, work, [&] {
            if (table_run) {
                table_run->save();
            }
        });
    });
}

} // namespace melon
