#include "tables.hpp"

namespace melon::verify {
namespace {

std::string workbook(const std::string& writer) {
    return read_file(project_root() / "verify/tables/workbooks" / (writer + ".xlsx"));
}

CHECK(known, "", "A workbook gives the stored values of its first table, whatever it is called") {
    for (const std::string writer : {"openpyxl", "libreoffice"}) {
        const Context on(writer);
        DataRequest request = for_regression;
        const Dataset data = loaded(workbook(writer), request);
        expect_equal("features", data.design.names(),
                     {"产地=新疆", "净重 (kg)", "含糖率", "熟=TRUE"});
        expect_equal("left out", data.left_out, {"x1", "编号", "日期"});
        expect_equal("baseline", data.design.attributes()[0].levels[0], "a,\"b\"");
        expect_equal("stored, not shown", data.design.values(1, arma::span(0, 2)),
                     {1.125, 2.125, 5.125});
        expect_equal("a percentage", data.design.values(2)(0), 0.123456);
        expect_equal("y", data.y, {10, 13, 16, 19, 22, 25});
        expect_contains("the sheet's own row", data.place_of(3), "line 8 of");
        expect_contains("note", fmt::to_string(fmt::join(data.notes, " ")), "sheet \"数据\"");

        // 27 February 2024 is day 19,780, and that year has a leap day.
        request.features = {"日期"};
        expect_equal("days", loaded(workbook(writer), request).design.values(0),
                     {19780, 19780, 19782, 19782, 19784, 19784.5});
    }
}

CHECK(known, "", "A formula gives its stored value, and is refused if it has none") {
    DataRequest request = for_regression;
    request.sheet = "Formulas";
    expect_refused(workbook("libreoffice"), {"line 6", "#DIV/0!"}, request);
    request.drop_missing = true;
    const Dataset data = loaded(workbook("libreoffice"), request);
    expect_equal("X", data.design.matrix(), {{1, 1}, {2, 1}, {3, 0}, {4, 0}});
    expect_equal("y", data.y, {3, 4, 6, 12});
    expect_refused(workbook("openpyxl"), {"line 2", "without its value"}, request);
}

CHECK(known, "", "A cell that is merged down a column gives its value to each of its rows") {
    for (const std::string writer : {"openpyxl", "libreoffice"}) {
        const Dataset data =
            loaded(workbook(writer), {.source = "", .kind = TargetKind::number, .sheet = "merged"});
        expect_equal("features", data.design.names(), {"班级=二班", "平时"});
        expect_equal("X", data.design.matrix(), {{0, 70}, {0, 60}, {1, 90}, {1, 85}});
        expect_equal("y", data.y, {1, 2, 2, 2});
    }
}

CHECK(known, "", "Sheets are chosen by name or number, for training and for prediction apart") {
    DataRequest request = for_regression;
    request.sheet = "2";
    request.sheet_to_predict = "old";
    const Dataset hidden = loaded(workbook("openpyxl"), request);
    expect_equal("y", hidden.y, {2, 5});
    expect_equal("rows", loaded_like(hidden, workbook("libreoffice"), request).y, {2, 5});
    const Scratch scratch;
    scratch.write("b.xlsx", workbook("openpyxl"));
    const Json run = scratch.json("melon-3.2-linear-regression --data b.xlsx --sheet old "
                                  "--predict b.xlsx --predict-sheet 2");
    expect_near("predictions", run["predictions"].vec(), {2, 5}, tolerance::rounding(10));
    request.sheet = "Sheet9";
    expect_refused(workbook("openpyxl"), {"Sheet9", "\"数据\""}, request);
    expect_refused("a,y\n1,2\n", {"no workbook"}, request);
}

CHECK(known, "", "A workbook that is cut short, too large or larger than it says is refused") {
    const std::string sound = workbook("openpyxl");
    expect_refused(sound.substr(0, sound.size() / 2), {"damaged"});
    // In the zip's directory, a part's unpacked size stands 22 bytes before its name.
    const auto stating = [&](std::string_view size) {
        return std::string(sound).replace(sound.rfind("xl/worksheets/sheet3.xml") - 22, 4, size);
    };
    expect_refused(stating({"\0\0\0\x70", 4}), {"limit of 1,000 MB", "CSV"});
    expect_refused(stating({"\x10\0\0\0", 4}), {"damaged"});
}

} // namespace
} // namespace melon::verify
