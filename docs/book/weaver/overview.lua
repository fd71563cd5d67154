-- Joins the report's overview to the book, once the book shows the same run. Until then the overview
-- has no links, and says so. The book keeps a copy, as it is also packed without the report.

local files = require("files")

local overview = {}

local IN_REPORT, IN_BOOK = "../report/index.html", "../book/report.html"

function overview.run()
  if not files.exists(IN_REPORT) then
    os.remove(IN_BOOK)
    return
  end
  local page = files.read(IN_REPORT):gsub('<p class="unwoven">[^\n]*', ""):gsub('<a data%-book="', '<a href="../book/')
  files.write(IN_REPORT, page)
  files.write(IN_BOOK, (page:gsub('<a href="%.%./book/', '<a href="'):gsub('<a href="figures/', '<a href="evidence/')))
end

return overview
