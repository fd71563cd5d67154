// The main() of every folder of checks: each check becomes a Boost.Test case, in a suite named
// after its file and labelled with its kind and equations. So --run_test=@3.30 works.

#define BOOST_TEST_DYN_LINK

#include <melon/base/text.hpp>
#include <melon/harness/journal.hpp>
#include <melon/harness/record.hpp>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <map>

namespace melon::verify {
namespace {

namespace boost_test = boost::unit_test;

Check* running = nullptr;

std::string failure_message(const Check& check, const Measurement& m) {
    std::string message = "\n    ";
    for (const std::string& equation : check.equations) {
        message += fmt::format("({}) ", equation);
    }
    message += m.what + (m.context.empty() ? "" : " [" + m.context + "]");
    message += fmt::format("\n    got        {}\n    expected   {}", m.got, m.expected);
    if (!m.quantity.empty()) {
        message += fmt::format("\n    measured   {:.3g} ({})\n    tolerance  {:.3g} ({})",
                               m.measured, m.quantity, m.tolerance, m.basis);
    }
    return message;
}

void fail(Check& check, const Measurement& measurement, Place place) {
    constexpr std::size_t most_shown = 10;
    if (check.failures.size() >= most_shown) {
        return;
    }
    const std::string file = file_of(place);
    const std::string message = failure_message(check, measurement);
    boost_test::unit_test_log << boost_test::log::begin(file, place.line())
                              << boost_test::log_all_errors << message << boost_test::log::end();
    check.failures.push_back(fmt::format("{}:{}{}", file, place.line(), message));
}

void run(Check& check) {
    running = &check;
    journal(check, Stage::started);
    try {
        check.body();
    } catch (const std::exception& error) {
        submit({.what = "the check runs to its end",
                .quantity = "",
                .measured = 1,
                .got = "an exception: " + printable(error.what()),
                .expected = "none"},
               check.place);
    }
    if (check.measurements.empty()) {
        submit({.what = "the check measures something",
                .quantity = "",
                .measured = 1,
                .got = "no measurement",
                .expected = "at least one"},
               check.place);
    }
    attach_method_figures();
    journal(check, Stage::finished);
}

/// Notes which checks are due before any runs, so that a crash cannot hide the rest.
class Roll : public boost_test::global_fixture {
public:
    void add(const Check& check, const boost_test::test_case& test) { tests_[&check] = &test; }

    void setup() override {
        for (const auto& [check, test] : tests_) {
            journal(*check, test->is_enabled() ? Stage::due : Stage::not_selected);
        }
    }

    void teardown() override {}

private:
    std::map<const Check*, const boost_test::test_case*> tests_;
};

bool register_checks() {
    static Roll roll;
    std::map<std::string, boost_test::test_suite*> suites;
    for (Check& check : declared_checks()) {
        const std::string file = std::filesystem::path(check.place.file_name()).stem();
        if (!suites.contains(file)) {
            suites[file] = BOOST_TEST_SUITE(file);
            boost_test::framework::master_test_suite().add(suites[file]);
        }
        boost_test::test_case* test = boost_test::make_test_case(
            [&check] { run(check); }, check.name, check.place.file_name(), check.place.line());
        test->add_label(name_of(check.kind));
        for (const std::string& equation : check.equations) {
            test->add_label(equation);
        }
        suites[file]->add(test);
        roll.add(check, *test);
    }
    return true;
}

} // namespace

Check& running_check() {
    if (running == nullptr) {
        throw std::logic_error("only a running check can measure");
    }
    return *running;
}

void submit(Measurement measurement, Place place) {
    Check& check = running_check();
    measurement.context = fmt::to_string(fmt::join(check.contexts, ", "));
    measurement.formula = check.formula;
    if (!measurement.passed()) {
        fail(check, measurement, place);
    }
    boost_test::framework::assertion_result(measurement.passed() ? boost_test::AR_PASSED
                                                                 : boost_test::AR_FAILED);

    const auto same = std::ranges::find(check.measurements, measurement.what, &Measurement::what);
    if (same == check.measurements.end()) {
        check.measurements.push_back(std::move(measurement));
        return;
    }
    measurement.repeats = ++same->repeats;
    if (measurement.worse_than(*same)) {
        *same = std::move(measurement);
    }
}

} // namespace melon::verify

int main(int argc, char** argv) {
    return boost::unit_test::unit_test_main(melon::verify::register_checks, argc, argv);
}
