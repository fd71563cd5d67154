#include "tables.hpp"

namespace melon::verify {
namespace {

Dataset timber() {
    return loaded("width,wood,y\n1,pine,10\n2,oak,20\n3,elm,30\n5,elm,40\n");
}

CHECK(known, "", "Rows to predict are matched by name, or by position if they have no header") {
    const Dataset training = timber();
    for (const std::string text :
         {"note,wood,width\n,oak,4\n?,pine,5\n", "WIDTH;Wood\n4;oak\n5;pine\n", "4,oak\n5,pine\n",
          "4,oak,?\n5,pine,?\n", "width,wood,y\n4,oak,\n5,pine,\n"}) {
        const Context on(text);
        const Dataset rows = loaded_like(training, text);
        expect_equal("X", rows.design.matrix(), {{4, 1, 0}, {5, 0, 1}});
        expect_equal("target", rows.target, "");
        expect_equal("warnings", rows.warnings, {});
    }
    expect_equal("answers", loaded_like(training, "y,wood,width\n7,oak,4\n").y, 7);
    expect_equal("answers", loaded_like(training, "4,oak,7\n").y, 7);
    const Dataset partly = loaded_like(training, "width,wood,y\n4,oak,7\n5,oak,\n");
    expect_equal("rows", partly.design.n_rows(), 2);
    expect_remark(partly.warnings, {"not scored"});
}

CHECK(known, "",
      "One column to predict is read as one, with decimal commas or an index beside it") {
    Dataset training = loaded("x;y\n0,5;1\n1,5;2\n");
    training.design = training.design.with_degree(2);
    for (const std::string text : {"x\n1,500\n2,500\n", "1,5\n2,5\n", ",x\n0,1.5\n1,2.5\n",
                                   "1.5\n2.5\n", "x,y\n1.5,1\n2.5,2\n"}) {
        const Context on(text);
        expect_equal("X", loaded_like(training, text).design.matrix(), {{1.5, 2.25}, {2.5, 6.25}});
    }
}

CHECK(known, "", "Rows to predict take the classes of training, in its spelling") {
    DataRequest request = for_classes;
    request.classes = {"1", "2"};
    const Dataset training = loaded("a,y\n1,1\n2,2\n3,1\n4,2\n5,3\n", request);
    const Dataset rows = loaded_like(training, "a,y\n7,2.0\n8,3\n9,1\n", request);
    expect_equal("labels", rows.labels, {1, 0});
    expect_equal("lines", rows.lines(), {2, 4});
    expect_refusal("new class", [&] { loaded_like(training, "a,y\n7,3\n", for_classes); },
                   {"line 2", "\"3\"", "classes"});
}

CHECK(known, "", "Rows to predict that do not suit the model are refused") {
    const auto refused = [](const Dataset& training, const std::string& text,
                            const std::vector<std::string>& words) {
        expect_refusal(words.back(), [&] { loaded_like(training, text); }, words);
    };
    refused(timber(), "width,wood\n4,oak\n5,larch\n",
            {"line 3 of", "new.csv", "\"wood\"", "\"larch\""});
    refused(timber(), "width,tree\n4,oak\n", {"no column \"wood\""});
    refused(timber(), "width,wood\nwide,oak\n", {"line 2", "\"wide\" is not a number"});
    refused(timber(), "width,wood\n,oak\n", {"line 2", "missing"});
    refused(timber(), "4,oak,1,2\n", {"no header"});
    refused(loaded("id,a,b,y\n1,2,3,4\n2,5,6,7\n"), "7,5,3\n", {"by position"});
    refused(loaded("t,T,y\n1,2,3\n"), "t\n1\n", {"no column \"T\""});
}

CHECK(known, "", "Rows to predict are refused if their unit may not be that of training") {
    const Dataset shares = loaded("a,y\n10%,$1\n40%,$2\n");
    const Dataset points = loaded("a,y\n10,1\n40,2\n");
    expect_equal("a share", loaded_like(shares, "a\n0.3\n").design.values(0), 0.3);
    expect_equal("a percentage",
                 loaded_like(loaded("a,y\n0.1,1\n0.4,2\n"), "a\n30%\n").design.values(0), 0.3);
    expect_refusal("30 for 30%", [&] { loaded_like(shares, "a\n30\n"); },
                   {"column \"a\"", "percent"});
    expect_refusal("30% for 30", [&] { loaded_like(points, "a\n30%\n"); },
                   {"column \"a\"", "percent"});
    expect_refusal("euros", [&] { loaded_like(shares, "a,y\n30%,€2\n"); },
                   {"column \"y\"", "currency"});
}

CHECK(known, "", "A row of totals among the rows to predict gets a warning") {
    const Dataset training = loaded("x,y\n1,2\n2,5\n4,6\n");
    const Dataset rows = loaded_like(training, "who,x,y\na,1,2\nb,2,3\nTotal,3,5\n");
    expect_equal("rows", rows.design.n_rows(), 3);
    expect_remark(rows.warnings, {"line 4", "Total", "Remove it"});
}

} // namespace
} // namespace melon::verify
