#include "tables.hpp"

#include <melon/table/cells/date.hpp>

namespace melon::verify {
namespace {

constexpr int m = 24;

/// The column under this name between a number and the target, or before both.
template <class Cell>
std::string table_with(const std::string& name, const Cell& cell, bool stands_first = false) {
    const auto line = [&](const std::string& a, const std::string& own, const std::string& y) {
        return stands_first ? fmt::format("\"{}\",{},{}", own, a, y)
                            : fmt::format("{},\"{}\",{}", a, own, y);
    };
    return line("a", name, "y") + "\n" + lines(m, [&](int i) {
               return line(fmt::format("{}.5", i % 7), fmt::to_string(cell(i)),
                           std::to_string(i % 5));
           });
}

template <class Cell>
std::string role_of(const std::string& name, const Cell& cell, bool stands_first = false) {
    return roles_of(loaded(table_with(name, cell, stands_first)))[stands_first ? 0 : 1];
}

int counter(int i) {
    return i + 1;
}

int scattered(int i) {
    return 1000 + (i * 37 % 101);
}

CHECK(known, "", "Distinct integers are an identifier if a whole word of their name says so") {
    for (const std::string name : {"patient_id", "PassengerId", "Loan ID", "customerID",
                                   "ID number", "用户id", "ＩＤ", "学号", "样本编号"}) {
        expect_equal(name, role_of(name, scattered), "identifier");
    }
    for (const std::string name :
         {"RowNumber", "S.No", "Sl. No.", "index", "#", "Case #", "", "...1", "Unnamed: 0.1"}) {
        expect_equal(name + ", counting", role_of(name, counter), "identifier");
        expect_equal(name + ", first", role_of(name, scattered, true), "identifier");
        expect_equal(name + ", elsewhere", role_of(name, scattered), "number");
    }
    for (const std::string name : {"acid", "humid", "IDLE", "day", "X", "No of rooms", "信号"}) {
        expect_equal(name, role_of(name, counter, true), "number");
    }
    expect_equal("words", role_of("id", [](int i) { return fmt::format("LP{}", i); }),
                 "identifier");
    expect_equal("long", role_of("身份证号", [](int i) { return 110101199003070000L + i; }),
                 "identifier");
    expect_remark(
        loaded(table_with("patient_id", [](int i) { return fmt::format("P{}", i / 3); })).warnings,
        {"patient_id", "by heart"});
    expect_remark(loaded(table_with("store_id", [](int i) { return i % 3; })).warnings,
                  {"store_id", "`categorical`"});
}

CHECK(known, "", "Without a header, a first column that counts up is left out if another is left") {
    expect_equal("numbered", roles_of(loaded("1,5,2\n2,3,4\n3,9,1\n")),
                 {"identifier", "number", "target"});
    expect_equal("the only feature", roles_of(loaded("1,2\n2,4\n3,1\n")), {"number", "target"});
    expect_equal(
        "before `classes` takes rows away",
        loaded("1,5,p\n2,3,r\n3,9,q\n4,1,p\n", {.source = "", .classes = {"p", "q"}}).left_out,
        {"x1"});
}

CHECK(known, "", "Dates are known in their usual spellings, and count the same days") {
    // 13 March 2022 is day 19,064.
    const std::vector<std::pair<std::string, double>> dates{{"2022-03-13", 0},
                                                            {"2022/3/13", 0},
                                                            {"2022.3.13", 0},
                                                            {"13.03.22", 0},
                                                            {"13/03/2022", 0},
                                                            {"3/13/22", 0},
                                                            {"2022年3月13日", 0},
                                                            {"20220313", 0},
                                                            {"13-Mar-22", 0},
                                                            {"March 13th, 2022", 0},
                                                            {"2022-03", -12},
                                                            {"2022Q1", -71},
                                                            {"2022年3月13日 星期日 06时00分", 0.25},
                                                            {"18.00.00", 0.75 - 19064},
                                                            {"Mar-22", -12},
                                                            {"2022年3月", -12},
                                                            {"2022-03-13 18:00", 0.75},
                                                            {"20220313T060000", 0.25},
                                                            {"2022-03-13T20:00:00.0+08:00", 0.5},
                                                            {"3/13/2022 12:00 AM", 0},
                                                            {"2022/3/13 下午6:00", 0.75},
                                                            {"6:00 pm", 0.75 - 19064},
                                                            {"Sun, 13 Mar 2022 12:00:00 GMT", 0.5}};
    DataRequest request = for_regression;
    request.features = {"when"};
    for (const auto& [date, days] : dates) {
        const std::string text = table_with("when", [&date = date](int) { return date; });
        expect_equal(date, roles_of(loaded(text))[1], "date");
        expect_equal(date, loaded(text, request).design.values(0)(0), 19064 + days);
    }
    const std::string serials = table_with("order_date", [](int) { return 44633; });
    expect_equal("a spreadsheet's count", roles_of(loaded(serials))[1], "date");
    request.features = {"order_date"};
    expect_equal("its days", loaded(serials, request).design.values(0)(0), 19064);
    expect_equal("by its name",
                 role_of("日期", [](int i) { return fmt::format("3/{}", 1 + (i % 4)); }), "date");
    expect_equal("a quantity", role_of("Sales to date", [](int) { return 44633; }), "number");
    for (const std::string word : {"10-14", "may", "1.2.3", "08:00-12:00", "2022-13-01",
                                   "A/5 21171", "5-1000", "1 2 33", "1:2", "2023-02-29"}) {
        expect_true(word + " is no date", !table::read_date(word));
    }
}

CHECK(known, "", "The order of day and month is settled by the column, or by training") {
    DataRequest request = for_regression;
    request.numeric = {"when"};
    const Dataset data = loaded("when,y\n02/01/1970,1\n13/01/1970,2\n", request);
    expect_equal("days", data.design.values(0), {1, 12});
    expect_equal("to predict", loaded_like(data, "when\n03/01/1970\n1970-01-05\n").design.values(0),
                 {2, 4});
    expect_refused("when,y\n02/01/1970,1\n03/01/1970,2\n", {"line 2", "ambiguous"}, request);
    expect_refused("when,y\n13/01/1970,1\n01/13/1970,2\n", {"line 3", "order"}, request);
    expect_refused("when,y\n1970-01-01,1\n1970-01-02,2\nsoon,3\n", {"line 4", "not a date"},
                   request);
}

CHECK(known, "", "Codes are text, by their leading zeros or by the letters among them") {
    expect_equal("zeros", role_of("zip", [](int i) { return i % 2 == 0 ? "02134" : "10027"; }),
                 "levels");
    expect_equal("a quantity", role_of("mass", [](int i) { return i % 2 == 0 ? "02.5" : "07"; }),
                 "number");
    const auto ticket = [](int i) {
        return fmt::format("{}{}", i % 4 == 0 ? "PC " : "", 17000 + i);
    };
    expect_equal("tickets", role_of("ticket", ticket), "name");
    expect_refused(table_with("dose", [](int i) { return i % 4 == 0 ? "<5" : std::to_string(i); }),
                   {"\"<5\" is not a number"});
}

CHECK(known, "", "The default target passes over identifiers, dates, names and a nameless spacer") {
    const Dataset data = loaded(
        "a,y,who,when,row_id,,z\n" +
            lines(300, [](int i) { return fmt::format("{0},{0},n{0},2022-03-01,{0},,1", i); }),
        {.source = "", .kind = TargetKind::number, .ignore = {"z"}});
    expect_equal("roles", roles_of(data),
                 {"number", "target", "name", "date", "identifier", "ignored", "ignored"});
    const auto many_classes = [](int i) { return fmt::format("{},k{}", i, i % 150); };
    expect_equal("classes that repeat late",
                 loaded("a,y\n" + lines(450, many_classes), for_classes).target, "y");
    expect_refused("a,b,price\n1,2,247万\n3,4,90万\n5,1,88万\n", {"\"247万\"", "text"});
    expect_refused("a,b,y\n1,2,\n3,4,\n", {"column \"y\"", "every value is missing"});
}

CHECK(known, "", "An option that names a column overrules the guess") {
    const std::string text = "id,who,zip,y\n1,Ash,01,5\n2,Birch,02,3\n3,Cedar,01,4\n";
    DataRequest request = for_regression;
    expect_equal("guessed", roles_of(loaded(text)), {"identifier", "name", "levels", "target"});
    request.features = {"id", "who"};
    expect_equal("`features`", roles_of(loaded(text, request)),
                 {"number", "levels", "ignored", "target"});
    request = for_regression;
    request.numeric = {"id", "zip"};
    request.categorical = {"who"};
    expect_equal("`numeric`", roles_of(loaded(text, request)),
                 {"number", "levels", "number", "target"});
    request = for_regression;
    request.target = "id";
    expect_equal("`target`", loaded(text, request).y, {1, 2, 3});
}

CHECK(known, "", "Spellings of a level are one level, in the commonest spelling") {
    const Dataset data = loaded("town,y\nNew York,1\nNEW YORK,2\nnewyork.,3\nNew York,4\n"
                                "Ｎew York,5\nOslo,6\nO\u200Bslo,7\nOslo,8\n");
    expect_equal("levels", data.design.attributes()[0].levels, {"New York", "Oslo"});
    expect_remark(data.notes, {R"("NEW YORK" as "New York")"});
    expect_equal("to predict", loaded_like(data, "town\noslo。\nnew york\n").design.values(0),
                 {1, 0});

    DataRequest request = for_regression;
    request.categorical = {"g"};
    expect_equal("numbers", loaded("g,y\n10,1\n9,2\n9.0,3\n", request).design.names(), {"g=10"});
}

CHECK(known, "", "The positive class is the one that the labels name") {
    const auto positive = [](const std::string& a, const std::string& b) {
        const Dataset data =
            loaded(fmt::format("x,y\n1,{0}\n2,{1}\n3,{0}\n4,{1}\n", a, b), for_classes);
        return data.positive ? data.classes[*data.positive] : "";
    };
    const std::vector<std::pair<std::string, std::string>> pairs{{"Yes", "no"},
                                                                 {"+", "-"},
                                                                 {"HIV+", "HIV-"},
                                                                 {"Positive", "negative"},
                                                                 {"case", "control"},
                                                                 {"有", "没"},
                                                                 {"核酸阳性", "核酸阴性"},
                                                                 {"Fraud", "Not_Fraud"},
                                                                 {"TRUE", "false"},
                                                                 {"Smoker", "non-smoker"},
                                                                 {"流失", "未流失"},
                                                                 {"有病", "没病"},
                                                                 {"违约", "非违约"},
                                                                 {"已违约", "未违约"},
                                                                 {"阳", "阴"},
                                                                 {"阳性(+)", "阴性(-)"},
                                                                 {"normal", "not normal"}};
    for (const auto& [yes, no] : pairs) {
        expect_equal(yes, positive(yes, no), yes);
    }
    expect_equal("neither", positive("north", "south"), "");
}

} // namespace
} // namespace melon::verify
