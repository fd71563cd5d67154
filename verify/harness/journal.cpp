#include <melon/figure/render.hpp>
#include <melon/harness/journal.hpp>
#include <melon/harness/places.hpp>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace melon::verify {
namespace {

using Record = nlohmann::ordered_json;

Record record_of(const Measurement& m) {
    Record record{{"what", m.what},         {"quantity", m.quantity},
                  {"measured", m.measured}, {"tolerance", m.tolerance},
                  {"basis", m.basis},       {"passed", m.passed()},
                  {"got", m.got},           {"expected", m.expected},
                  {"context", m.context},   {"repeats", m.repeats}};
    if (m.formula) {
        record["formula"] = {{"place", m.formula->place},
                             {"tex", m.formula->tex},
                             {"equation", m.formula->equation},
                             {"excuse", m.formula->excuse}};
    }
    return record;
}

/// The check's own `measured` and `tolerance` are those of its worst measurement.
Record record_of(const Check& check, Stage stage) {
    constexpr std::array stages{"not selected", "due", "started", "finished"};
    Record record{{"name", check.name},
                  {"kind", name_of(check.kind)},
                  {"equations", check.equations},
                  {"measured", nullptr},
                  {"tolerance", nullptr},
                  {"passed", stage == Stage::finished && check.failures.empty()},
                  {"file", file_of(check.place)},
                  {"line", check.place.line()},
                  {"stage", stages.at(static_cast<std::size_t>(stage))},
                  {"failures", check.failures},
                  {"measurements", Record::array()},
                  {"figures", Record::array()}};
    const Measurement* worst = nullptr;
    for (const Measurement& measurement : check.measurements) {
        record["measurements"].push_back(record_of(measurement));
        if (worst == nullptr || measurement.worse_than(*worst)) {
            worst = &measurement;
            record["measured"] = worst->measured;
            record["tolerance"] = worst->tolerance;
        }
    }
    return record;
}

} // namespace

void journal(const Check& check, Stage stage) {
    const char* const variable = std::getenv("MELON_JOURNAL");
    if (variable == nullptr) {
        return;
    }
    const std::filesystem::path file = variable;
    const std::string id =
        fmt::format("{}-{}", file.stem().string(), &check - declared_checks().data() + 1);
    Record record = record_of(check, stage);
    record["id"] = id;
    for (const Figure& figure : check.figures) {
        const std::string name = fmt::format("{}-{}", id, record["figures"].size() + 1);
        render(figure, name, {.folder = file.parent_path().parent_path() / "figures"});
        record["figures"].push_back({{"file", "figures/" + name + ".svg"},
                                     {"title", figure.title.en},
                                     {"caption", figure.caption.en}});
    }
    // The book quotes these records and is passed on, so they name no folder of this checkout.
    std::string line = record.dump(-1, ' ', false, Record::error_handler_t::replace);
    boost::replace_all(line, build_folder().string() + "/", "build/");
    boost::replace_all(line, project_root().string() + "/", "");
    std::ofstream out(file, std::ios::app);
    out.exceptions(std::ios::failbit | std::ios::badbit);
    out << line << '\n' << std::flush;
}

} // namespace melon::verify
