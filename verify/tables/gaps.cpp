#include "tables.hpp"

#include <melon/design/random.hpp>

namespace melon::verify {
namespace {

const DataRequest filling{.source = "", .kind = TargetKind::number, .fill_missing = true};

CHECK(known, "", "One refusal counts the gaps of every column, and names both remedies") {
    expect_refused("a,b,g,y\n1,-,NA,1\n,2,x,2\n,3,x,3\n4,4,z,4\n5,5,z,5\n",
                   {"line 2", R"("a" (2), "b" (1) and "g" (1))", "`fill_missing`",
                    "`drop_missing` to leave out 3 rows", "may also mean zero",
                    "`missing_marks` ''"});
}

CHECK(known, "", "Gaps take the mean or the commonest level of the rows that have a target") {
    DataRequest request = filling;
    request.ordinals = {"size=s,m,l"};
    const Dataset data =
        loaded("a,g,size,y\n1,p,s,1\n,q,l,2\n5,,l,3\n3,q,,4\n100,p,s,\n100,p,s,\n", request);
    expect_equal("X", data.design.matrix(), {{1, 0, 0}, {3, 1, 1}, {5, 1, 1}, {3, 1, 1}});
    expect_remark(data.warnings, {"2 rows", "no target"});
    expect_remark(data.notes, {"3 in 1 row of \"a\""});

    const Dataset rows = loaded_like(data, "a,g,size,y\n,new,xl,\n7,p,m,1\n", request);
    expect_equal("every row to predict", rows.design.matrix(), {{3, 1, 1}, {7, 0, 0.5}});

    request = filling;
    request.row_weights = "n";
    expect_equal("weighted",
                 loaded("a,g,n,y\n1,p,3,1\n5,q,1,2\n5,q,1,2\n,,1,3\n9,q,0,1\n", request)
                     .design.matrix()
                     .tail_rows(1),
                 {2.6, 0});
}

CHECK(program, "", "Cross-validation fills gaps as separate runs on each fold would") {
    Random random;
    std::vector<std::string> rows;
    for (int i = 0; i < 12; ++i) {
        const arma::vec x = random.normal(2, 1);
        const std::string level =
            i == 7 ? "rare" : std::array{"p", "q", "q", ""}.at(static_cast<std::size_t>(i % 4));
        rows.push_back(
            fmt::format("{},{},{}\n", i % 5 == 0 ? "" : fmt::to_string(x(0)), level, x(1)));
    }
    const Scratch scratch;
    const std::string command = "melon-3.2-linear-regression --fill-missing --data t.csv ";
    double error = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        std::vector<std::string> others = rows;
        others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
        scratch.write("t.csv", fmt::format("a,g,y\n{}", fmt::join(others, "")));
        scratch.write("new.csv", "a,g,y\n" + rows[i]);
        error += scratch.json(command + "--predict new.csv")["test"]["error"].number() / 12;
    }
    scratch.write("t.csv", fmt::format("a,g,y\n{}", fmt::join(rows, "")));
    expect_near("error", scratch.json(command + "--cv loo")["cv"]["error"].number(), error,
                tolerance::rounding(100));
}

CHECK(known, "", "A placeholder in the target is no class, and an error value is no level") {
    for (const std::string mark : {"-", "--", ".", "n.a.", "N.A.", "—", "/", "#WERT!", "Err:502"}) {
        expect_refused("a,y\n1,p\n2," + mark + "\n3,q\n4,p\n", {"line 3", "missing"}, for_classes);
    }
    expect_equal("signs", loaded("a,y\n1,+\n2,-\n3,-\n", for_classes).classes, {"+", "-"});
    expect_equal("grades", loaded("a,y\n1,1+\n2,-\n3,-\n", for_classes).classes, {"-", "1+"});
    expect_equal("none", loaded("a,y\n1,none\n2,soft\n3,none\n", for_classes).classes,
                 {"none", "soft"});
    expect_equal("zeros", loaded("a,y\n1,$-\n2,- €\n3,¥ -\n4,5\n").y, {0, 0, 0, 5});
}

CHECK(known, "", "--na replaces the usual marks, and a number among them matches by value") {
    DataRequest request = for_regression;
    request.drop_missing = true;
    request.missing_marks = {{"-999", "未知"}};
    const Dataset data = loaded("a,g,y\n1,NA,1\n-999.0,EU,2\n3,未知,3\n,EU,4\n5,EU,5\n", request);
    expect_equal("y", data.y, {1, 5});
    expect_equal("features", data.design.names(), {"a", "g=NA"});
    expect_equal("among numbers", loaded("a,g,y\n1,NA,1\nNA,EU,2\n3,NA,3\n", request).y, {1, 3});
}

/// Shaped like Kaggle's Titanic: the target comes second, and the rows to predict lack it.
std::string passengers(int first, int count, bool with_target) {
    Random random(default_seed, static_cast<std::uint64_t>(first));
    const auto unless = [](bool is_gap, const auto& value) {
        return is_gap ? "" : fmt::to_string(value);
    };
    return fmt::format("PassengerId,{}Name,Sex,Age,Ticket,Fare,Cabin,Embarked\n",
                       with_target ? "Survived," : "") +
           lines(count, [&](int i) {
               const int id = first + i;
               const bool is_female = random.below(2) == 0;
               return fmt::format(
                   "{},{}\"Name{}, Mx. A\",{},{},{}{},{},{},{}", id,
                   unless(!with_target, is_female == (random.below(4) > 0) ? "1," : "0,"), id,
                   is_female ? "female" : "male", unless(i % 5 == 0, random.below(70)),
                   i % 4 == 0 ? "STON/O2. " : "", 3000 + id - (i % 9 == 0 ? 4 : 0),
                   unless(!with_target && i == 3, 0.25 * static_cast<double>(random.below(300))),
                   unless(i % 4 > 0, fmt::format("C{}", id)), unless(i == 7, "SCQS"[i % 4]));
           });
}

CHECK(program, "", "A pair of files like Titanic's is predicted in full at the second run") {
    const Scratch scratch;
    scratch.write("train.csv", passengers(1, 200, true));
    scratch.write("test.csv", passengers(201, 90, false));
    const std::string command = "melon-3.3-logistic-regression --data train.csv --predict test.csv";
    expect_refusal(scratch.run(command),
                   {"\"Age\" (40)", "\"Embarked\" (1)", "--fill-missing", "--target Survived"});
    const Json result = scratch.json(command + " --fill-missing --target Survived");
    expect_contains("notes", result["notes"].dump(), "gaps of test.csv");
    expect_equal("predictions", result["predictions"].size(), 90);
    expect_equal("left out", result["left_out"].texts(),
                 {"PassengerId", "Name", "Ticket", "Cabin"});
    expect_equal("role", result["columns"][7]["role"].text(), "name");
    expect_equal("baseline", result["columns"][3]["baseline"].text(), "female");

    const std::string report =
        scratch.run(command + " --fill-missing --target Survived --no-figures").out;
    for (const char* words : {"identifier, left out", "--numeric", "--categorical", "baseline"}) {
        expect_contains("report", report, words);
    }
}

} // namespace
} // namespace melon::verify
