#pragma once

#include <melon/evaluation/cross_validation.hpp>
#include <melon/evaluation/prediction.hpp>
#include <melon/evaluation/ridge_choice.hpp>
#include <melon/kept/model.hpp>
#include <melon/plots/samples.hpp>
#include <melon/program/marking.hpp>
#include <melon/program/options.hpp>
#include <melon/program/report/report.hpp>
#include <melon/table/load.hpp>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace melon {

enum class Task {
    evaluation, ///< of a model that the reader types: no target, no cross-validation
    regression,
    two_classes,  ///< Dataset::positive is always set
    rare_class,   ///< likewise, but the rarer class is positive unless the reader says otherwise
    many_classes, ///< it is set if there happen to be two
};

struct About {
    std::string number; ///< "3.3"
    std::string title;  ///< "Logistic regression (对数几率回归)"
    Task task;
    std::string method_option =
        "--method";              ///< whose choices --compare runs through, if the section learns
    std::string check_help = {}; ///< if the section can mark an answer
    std::string ridge_help = {}; ///< if the section learns
    /// The table to use when options are given and --data is not.
    DataRequest example;
    /// Arguments, and what they do, for the end of --help.
    std::vector<std::pair<std::string, std::string>> examples;
    const ModelReader* reader = nullptr; ///< for --model, if the section learns
};

struct Fitting {
    std::uint64_t seed;               ///< differs from fold to fold
    bool for_report;                  ///< false in a fold, where only predictions are needed
    std::uint64_t run_seed;           ///< the same in every fold
    std::optional<double> ridge = {}; ///< typed, or chosen for these rows
    bool standardised = false;
};

/// What the program knows once a model is fitted.
struct Outcome {
    const Dataset& data;
    const Prediction& fitted; ///< of the training rows; with many classes, only their labels
    Plane plane;              ///< from --axes, or else chosen for the reader
    std::uint64_t seed;
};

/// A fitted model, as the shared program sees it.
class Model {
public:
    Model() = default;
    Model(const Model&) = delete;
    Model& operator=(const Model&) = delete;
    virtual ~Model() = default;

    virtual Prediction predict(const Design& design) const = 0;

    /// Prints and records the model, warns of its caveats, and plans its own figures. The program
    /// adds the training error, the figures "decision" and "confusion" (or "fit"), and all that
    /// --cv, --predict and --save ask for.
    virtual void describe(const Outcome& outcome, Report& report) const = 0;

    /// For --save-model. It has to predict just as predict() does.
    virtual std::optional<KeptModel> kept(const Dataset& /*training*/) const {
        return std::nullopt;
    }

    /// For --check, if About::check_help offers it.
    virtual std::optional<Marking> marking(const Dataset& /*data*/) const { return std::nullopt; }

    /// For the figure "decision" of two classes.
    virtual Boundary boundary() const { return {}; }

    /// What cross_validate would give, if this fit allows a quicker way to it.
    virtual std::optional<Prediction> shortcut(const Dataset& /*data*/,
                                               const Folds& /*folds*/) const {
        return std::nullopt;
    }

    /// Parts of the fit's time that --timings names apart, in seconds.
    virtual std::vector<std::pair<std::string, double>> timings() const { return {}; }

    /// Writes the files that the section's own options ask for, once all else has succeeded.
    virtual void save() const {}
};

/// A way to fit a table.
class Fitter {
public:
    Fitter() = default;
    Fitter(const Fitter&) = delete;
    Fitter& operator=(const Fitter&) = delete;
    virtual ~Fitter() = default;

    /// In a fold it runs on several threads at once, and some classes may have no rows.
    virtual std::unique_ptr<Model> fit(const Dataset& data, const Fitting& fitting) const = 0;

    /// How these ridges do in folds of the rows. By default it calls fit() for each, and takes the
    /// log loss.
    virtual RidgePath try_ridges(const Dataset& data, const arma::vec& ridges,
                                 const Fitting& fitting) const;
};

/// Another section's method, which --compare lists beside a section's own.
struct Rival {
    std::string name;
    std::shared_ptr<const Fitter> fitter;
};

/// What a section adds to the shared program: its options, and how to fit a table.
class Section : public Fitter {
public:
    virtual About about() const = 0;
    virtual void add_options(Options& options) = 0;

    /// Tried when there is no --data: whether the options asked something that needs no table.
    virtual bool answer_without_table(Report& /*report*/) { return false; }

    /// Runs once before any fit: refuses options that do not suit the table or each other, reads
    /// what they name, and may encode the design afresh.
    virtual void prepare(Dataset& /*data*/) {}

    virtual std::optional<Rival> rival(const Dataset& /*data*/) const { return std::nullopt; }
};

using Lesson = void (*)(Report& report, std::uint64_t seed);

/// The whole program: the lesson, or with a table or any option about one, the section's model.
int run(Section& section, Lesson lesson, int argc, const char* const* argv);

} // namespace melon
