#include "tables.hpp"

namespace melon::verify {
namespace {

const std::string farm = "id,Size,wood,grade,kind,y\n"
                         "1,1.5,pine,low,b,10\n"
                         "2,2.5,Oak,high,a,20\n"
                         "3,3.5,elm,mid,c,30\n"
                         "4,4.5,pine,low,a,40\n";

CHECK(known, "", "Text is one-hot encoded without its first level, and row numbers are left out") {
    const Dataset data =
        loaded(farm, {.source = "", .kind = TargetKind::number, .ignore = {"grade", "5"}});
    expect_equal("features", data.design.names(), {"Size", "wood=elm", "wood=pine"});
    expect_equal("X", data.design.matrix(), {{1.5, 0, 1}, {2.5, 0, 0}, {3.5, 1, 0}, {4.5, 0, 1}});
    expect_equal("left out", data.left_out, std::vector<std::string>{"id"});
    expect_remark(data.notes, {"\"id\"", "left out"});
    expect_equal("warnings", data.warnings, {});
    expect_equal("not distinct", loaded("id,y\n1,1\n1,2\n").design.n_features(), 1);
    expect_equal("not whole", loaded("index,y\n1.5,1\n2,2\n").design.n_features(), 1);
}

CHECK(known, "", "Options choose columns by name or number, order levels and keep classes") {
    const Dataset data = loaded(farm, {.source = "",
                                       .target = "KIND",
                                       .features = {"grade", "size", "1"},
                                       .classes = {"b", "A"},
                                       .ordinals = {"grade=low, mid,high"}});
    expect_equal("features", data.design.names(), {"grade", "Size", "id"});
    expect_equal("X", data.design.matrix(), {{0, 1.5, 1}, {1, 2.5, 2}, {0, 4.5, 4}});
    expect_equal("grades", data.design.attributes()[0].grades, {"low", "mid", "high"});
    expect_equal("classes", data.classes, {"a", "b"});
    expect_equal("labels", data.labels, {1, 0, 0});
    expect_equal("lines", data.lines(), {2, 3, 5});
    expect_contains("place", data.place_of(2), "line 5 of");
    expect_equal("attribute", find_attribute(data, "2", "--axes"), 1);
    expect_equal("sizes", data.class_sizes(), {2, 1});
    expect_equal("chosen rows", data.with_rows({2, 0}).is_positive(), {0, 1});
    expect_refusal("no feature", [&] { find_attribute(data, "wood", "--axes"); },
                   {"--axes", "not a feature"});

    const Dataset all = loaded("a,b\n1,2\n3,4\n", {.source = "", .kind = TargetKind::none});
    expect_equal("no target", all.design.names(), {"a", "b"});
    expect_equal(
        "the last that is not ignored",
        loaded("a,b,c\n1,2,3\n", {.source = "", .kind = TargetKind::number, .ignore = {"c"}})
            .target,
        "b");
}

CHECK(known, "", "Options that do not suit the table are refused, with what it does have") {
    expect_refused(farm, {"`target`", "\"kin\"", "\"kind\""}, {.source = "", .target = "kin"});
    expect_refused(farm, {"`target`", "1 to 6"}, {.source = "", .target = "7"});
    expect_refused("aa,AA,y\n1,2,3\n", {"exactly"}, {.source = "", .target = "Aa"});
    expect_refused(farm, {"`features`", "is the target"}, {.source = "", .features = {"y"}});
    expect_refused(farm, {"`features`", "twice"}, {.source = "", .features = {"wood", "3"}});
    expect_refused(farm, {"`ignore`", "target"}, {.source = "", .target = "y", .ignore = {"y"}});
    expect_refused(farm, {"`classes`", "\"d\"", "\"c\""},
                   {.source = "", .target = "kind", .classes = {"a", "d"}});
    expect_refused(farm, {"one class"}, {.source = "", .target = "kind", .classes = {"a"}});
    DataRequest request = for_regression;
    request.ordinals = {"grade=low,high"};
    expect_refused(farm, {"line 4", "\"mid\"", "`ordinals`"}, request);
    for (const char* order : {"grade", "grade=low", "grade=low,low", "grade=low,,high"}) {
        request.ordinals = {order};
        expect_refused(farm, {"COLUMN=low,mid,high"}, request);
    }
}

CHECK(known, "", "--drop-missing drops just the rows that miss a value in use, and says how many") {
    DataRequest request = for_regression;
    request.drop_missing = true;
    request.ignore = {"note"};
    const Dataset data =
        loaded("a,wood,note,y\n1,oak,,1\nNA,ash,x,2\n3,elm,,3\n4,?,x,4\n5,elm,x,\n", request);
    expect_equal("y", data.y, {1, 3});
    expect_equal("levels of the rows kept", data.design.names(), {"a", "wood=oak"});
    expect_remark(data.warnings, {"3 rows", "line 3"});
    expect_refused("a,note,y\n,x,1\n2,x,\n", {"leaves none"}, request);
    expect_refused("a,note,y\n1,x,1\n2,x,2\nten,x,3\n", {"\"ten\""}, request);
}

CHECK(known, "", "Text that hardly repeats is left out as names, in a table of any size") {
    const auto table = [](int rows, int levels) {
        return loaded("name,a,y\n" +
                      lines(rows, [=](int i) { return fmt::format("n{},{},1", i % levels, i); }));
    };
    expect_equal("20 levels", table(23, 20).design.n_features(), 20);
    expect_equal("a few rows", table(3, 3).left_out, {"name"});
    expect_equal("two rows each", table(42, 21).design.n_features(), 21);
    const Dataset data = table(41, 21);
    expect_equal("left out", data.left_out, std::vector<std::string>{"name"});
    expect_remark(data.notes, {"\"name\"", "left out"});
}

CHECK(known, "", "Doubtful levels and repeated names are kept apart, with a warning") {
    const Dataset genes = loaded("g,y\nAA,1\nAa,2\naa,3\nb,4\nb,5\n");
    expect_equal("levels", genes.design.names(), {"g=Aa", "g=aa", "g=b"});
    expect_remark(genes.warnings, {"letter case", R"("AA", "Aa" and "aa")"});
    expect_remark(loaded("a,mass,y\n5,1 kg,1\n2,2.5 kg,2\n4,3 kg,3\n").warnings,
                  {"\"2.5 kg\"", "plain numbers"});
    expect_equal("no-break space",
                 loaded("a,y\nred oak,1\nred\u00A0oak,2\nelm,3\n").design.n_features(), 1);

    const Dataset accents = loaded("a,y\ncaf\u00E9,1\ncafe\u0301,2\nbar,3\n");
    expect_equal("an accent typed in two ways", accents.design.names(), {"a=caf\u00E9"});
    expect_equal("its rows", accents.design.column(0), {1, 1, 0});

    const Dataset twins = loaded("a,a,,y\n1,2,3.5,4\n5,6,7.5,8\n");
    expect_equal("names", twins.design.names(), {"a", "a.2", "x3"});
    expect_remark(twins.warnings, {"\"a.2\""});
}

CHECK(known, "", "Classes that are numbers sort as numbers, and 1 and 1.0 are one class") {
    const Dataset data =
        loaded("a,y\n1,10\n2,9\n3,1.0\n4,1\n5,1e1\n6,+9\n7,-1\n8,-1\n", for_classes);
    expect_equal("classes", data.classes, {"-1", "1", "9", "10"});
    expect_equal("labels", data.labels, {3, 2, 1, 1, 3, 2, 0, 0});
    expect_equal("found by value", find_class(data, "9.0", "--positive"), 2);
    expect_equal("with a word",
                 loaded("a,y\n1,9\n2,9\n3,10\n4,10\n5,more\n6,more\n", for_classes).classes,
                 {"10", "9", "more"});
}

CHECK(known, "", "A nameless first column that is no row number is kept, with a warning") {
    const Dataset quarters = loaded(",a,y\n1962.25,1,2\n1962.5,4,3\n1962.75,2,5\n");
    expect_equal("features", quarters.design.names(), {"x1", "a"});
    expect_remark(quarters.warnings, {"no name", "`ignore` 1"});
}

} // namespace
} // namespace melon::verify
