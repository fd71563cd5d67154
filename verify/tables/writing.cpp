#include "tables.hpp"

#include <melon/design/random.hpp>
#include <melon/table/write.hpp>

namespace melon::verify {
namespace {

CHECK(invariant, "", "Numbers that are written read back to the last bit") {
    Random random;
    const arma::mat values = random.normal(200'000, 2) % arma::exp(30 * random.normal(200'000, 2));
    const Scratch scratch;
    write_csv(scratch.path("t.csv"), {{"x", values.col(0)}, {"y", values.col(1)}});
    const Dataset data = load({.source = scratch.path("t.csv"), .kind = TargetKind::number});
    expect_equal("values", arma::join_rows(data.design.matrix(), data.y), values);
}

CHECK(known, "",
      "Text is written so that a spreadsheet keeps it as text, and melon reads it back") {
    const std::vector<std::string> levels{"+1", "-x", "=1+2", "@home", "a,\"b\""};
    const Scratch scratch;
    write_csv(scratch.path("t.csv"),
              {{"=name", {0, 1, 2, 3, 4}, levels}, {"y", {-1, 0.1, 1e21, 3, 4}}});
    expect_equal("file", scratch.read("t.csv"),
                 "'=name,y\n+1,-1\n'-x,0.1\n'=1+2,1e+21\n'@home,3\n\"a,\"\"b\"\"\",4\n");
    const Dataset data =
        load({.source = scratch.path("t.csv"), .kind = TargetKind::number, .features = {"1"}});
    expect_equal("name", data.design.attributes()[0].name, "=name");
    expect_equal("levels", data.design.attributes()[0].levels, levels);
}

CHECK(invariant, "",
      "A dataset that is written reads back the same, ordered columns in their words") {
    DataRequest request{.source = "watermelon-3.0", .ordinals = {"stem=硬挺,稍蜷,蜷缩"}};
    const Dataset melons = load(request);
    const Scratch scratch;
    request.source = scratch.path("t.csv");
    write_csv(request.source, melons);
    expect_true("marked as UTF-8", scratch.read("t.csv").starts_with("\uFEFFcolour,stem"));
    const Dataset again = load(request);
    expect_equal("features", again.design.names(), melons.design.names());
    expect_equal("X", again.design.matrix(), melons.design.matrix());
    expect_equal("labels", again.labels, melons.labels);
    expect_refusal("an input is not overwritten", [&] { write_csv(request.source, again); },
                   {"input"});
}

} // namespace
} // namespace melon::verify
