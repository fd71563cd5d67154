#include "tables.hpp"

namespace melon::verify {
namespace {

CHECK(known, "", "An ARFF file's declarations decide its roles, and its lines keep their numbers") {
    const std::string header = "% a comment, with commas\r\n"
                               "@Relation 'a b'\r\n"
                               "@attribute 'net mass'\tREAL % in kg\r\n"
                               "@attribute grade{1,2,\r\n 3}\r\n"
                               "@attribute zone {NA,'it\\'s, far'}\r\n"
                               "@attribute when date \"dd.MM.yyyy\"\r\n"
                               "@attribute y {p,q}\r\n"
                               "@DATA\r\n";
    const std::string rows = "1.250,3,NA,01.02.2024,p\r\n"
                             "%\r\n"
                             "600, 1 ,'it\\'s, far',01.02.2024,q % late\r\n"
                             "2.500 2 NA 01.02.2024 q\r\n";
    const Dataset data = loaded(header + rows, for_classes);
    expect_equal("roles", roles_of(data), {"number", "levels", "levels", "date", "target"});
    expect_equal("features", data.design.names(),
                 {"net mass", "grade=2", "grade=3", "zone=it's, far"});
    expect_equal("X", data.design.matrix(), {{1.25, 0, 1, 0}, {600, 0, 0, 1}, {2.5, 1, 0, 0}});
    expect_contains("place", data.place_of(1), "line 12 of");

    expect_refused(header + rows + "?,1,NA,?,p\n", {"line 14", "net mass", "missing"}, for_classes);
    expect_refused(header + rows + "1,1,NA\n", {"line 14", "3 cells"}, for_classes);
    expect_refused(header + rows + "1,1,'NA,?,p\n", {"line 14", "quote"}, for_classes);
    expect_refused(header + rows + "1,1,NA,?,p,{5}\n", {"line 14", "weight"}, for_classes);
    expect_refused("@relation r\n@attribute bag relational\n", {"line 2", "relational"});
    expect_refused("@relation r\n@attribute a real\n", {"@data"});
}

CHECK(known, "", "A sparse ARFF row leaves out zeros and first levels") {
    const std::string header =
        "@relation r\n@attribute a real\n@attribute b real\n@attribute y {p,q}\n@data\n";
    const Dataset data = loaded(header + "{0 1.5,2 q}\n{}\n{1 7}\n", for_classes);
    expect_equal("X", data.design.matrix(), {{1.5, 0}, {0, 0}, {0, 7}});
    expect_equal("labels", data.labels, {1, 0, 0});
    expect_refused(header + "{3 1}\n", {"line 6", "below 3"});
}

CHECK(known, "", "KEEL's inputs and output choose the features and the target") {
    const std::string text = "@relation r\n@attribute Y real[0,9]\n@attribute a integer [1, 5]\n"
                             "@attribute b real [0.0, 1.0]\n@inputs a\n@outputs Y\n@data\n"
                             "7, 1, 0.5\n8, <null>, 0.1\n9, 5, 0.2\n";
    DataRequest request = for_regression;
    request.drop_missing = true;
    const Dataset data = loaded(text, request);
    expect_equal("roles", roles_of(data), {"target", "number", "ignored"});
    expect_equal("y", data.y, {7, 9});
    request.features = {"b"};
    expect_equal("an option overrules", loaded(text, request).design.values(0), {0.5, 0.1, 0.2});
}

CHECK(known, "", "LIBSVM's absent features are zeros, in rows to predict too") {
    const Dataset data = loaded(
        "# made up\n-1\n+1 1:0.5 3:2 \n-1 qid:4 2:1e-1 # a remark\n1 3:1.250\n", for_classes);
    expect_equal("features", data.design.names(), {"x1", "x2", "x3"});
    expect_equal("X", data.design.matrix(), {{0, 0, 0}, {0.5, 0, 2}, {0, 0.1, 0}, {0, 0, 1.25}});
    expect_equal("labels", data.labels, {0, 1, 0, 1});
    expect_equal("fewer", loaded_like(data, "1 1:4\n", for_classes).design.matrix(), {4, 0, 0});
    expect_equal("more", loaded_like(data, "1 2:4 9:1\n", for_classes).design.matrix(), {0, 4, 0});
    expect_equal("from 0", loaded("2 0:1 1:5\n3 1:2\n").design.names(), {"x0", "x1"});
    expect_refused("1 1:2\n1 3:1 2:1\n", {"line 2", "rising"});
    expect_refused("1 1:2\n1 99999999999:1\n", {"line 2", "limit of 10,000"});
}

CHECK(known, "", "A header of numbers is known by the target's name beside them") {
    const std::string rows =
        lines(8, [](int i) { return fmt::format("{}.5,{},{}", i, i * i, i % 2 == 0 ? "p" : "q"); });
    for (const std::string header : {"400,410,class", "1100.5,1090.5,品种"}) {
        const Dataset data = loaded(fmt::format("{}\n{}", header, rows), for_classes);
        expect_equal(header, data.classes, {"p", "q"});
        expect_remark(data.warnings, {"the header", "`header`"});
    }
    expect_equal("a rare class", loaded("3.5,20,r\n" + rows, for_classes).classes, {"p", "q", "r"});
    expect_equal("regression", loaded("400,402,y\n1,2,3\n4,5,6\n").target, "y");
}

CHECK(known, "", "A header that starts with # keeps its name if the mark means a number") {
    expect_equal("of", loaded("# of rooms,y\n1,2\n3,5\n").design.names(), {"# of rooms"});
    expect_equal("several", loaded("# beds,# baths,y\n1,2,3\n3,5,4\n").design.names(),
                 {"# beds", "# baths"});
}

CHECK(known, "", "Of a header in two rows, the lower names the columns") {
    for (const std::string header :
         {"学号,成绩,\n,平时,期末\n", "信息,成绩,\n学号,平时,期末\n",
          "成绩表,,单位：分\n学号,平时,期末\n", "'学号','平时','期末'\n"}) {
        const Dataset data = loaded(header + "11,70,80\n12,60,75\n13,90,88\n");
        expect_equal(header, data.design.names(), {"平时"});
        expect_equal("target", data.target, "期末");
    }
}

CHECK(known, "", "GBK reads the euro sign that Chinese Excel saves") {
    DataRequest request = for_regression;
    request.encoding = "gbk";
    const Dataset data = loaded("\xC3\xDC\xB6\xC8,y\n1,5\x80\n2,7\x80\n", request);
    expect_equal("name", data.design.names(), {"密度"});
    expect_equal("y", data.y, {5, 7});
}

} // namespace
} // namespace melon::verify
