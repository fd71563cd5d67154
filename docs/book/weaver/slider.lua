-- A figure's slider: the controls under its picture, and the frames that theme/slider.js shows.

local Page = require("page")
local files = require("files")
local language = require("language")

local slider = {}

local WORDS = language.words({ play = "Play (播放)", pause = "Pause (暂停)" })

-- Hidden until the script takes charge, so that without it there is only the still picture.
local CONTROLS = [[
<div class="slider" data-frames="figures/%s.frames.js" hidden>
<button type="button"><span>%s</span><span>%s</span></button>
<input type="range" max="%d" value="%d" aria-label="%s" aria-valuetext="%s" autocomplete="off">
<output aria-live="off"><b>%s</b> <span>%s</span></output>
</div>]]

-- The rows of a frames.tsv, or nothing if there are none.
function slider.frames_in(list)
  local frames = pandoc.List()
  for file, still, quantity, value, outcome in list:gmatch("\n(%S+)\t([01])\t([^\t]*)\t([^\t]*)\t([^\n]*)") do
    local setting = quantity .. " = " .. value
    frames:insert({ file = file, is_still = still == "1", quantity = quantity, setting = setting, outcome = outcome })
  end
  return #frames > 0 and frames or nil
end

function slider.controls(figure)
  local still, place = figure.frames:find_if(function(frame) return frame.is_still end)
  local setting = Page.escaped(still.setting)
  local html = CONTROLS:format(figure.file, WORDS.play, WORDS.pause, #figure.frames - 1, place - 1,
    Page.escaped(still.quantity), setting, setting, Page.escaped(still.outcome))
  return pandoc.Div(pandoc.RawBlock("html", html), { class = "browser-only" })
end

-- A page that is read from file:// can load a script, but no data. The frames share most lines of
-- their SVG, so the script holds each line once, and a frame lists the numbers of its lines.
function slider.pack(figure)
  local lines, number_of, frames = {}, {}, {}
  for k, frame in ipairs(figure.frames) do
    local numbers = {}
    for line in files.read(("../figures/%s/%s"):format(figure.file, frame.file)):gmatch("[^\n]+") do
      if not number_of[line] then
        number_of[line] = #lines
        table.insert(lines, files.quoted(line))
      end
      table.insert(numbers, number_of[line])
    end
    frames[k] = ("{setting: %s, outcome: %s, lines: [%s]}"):format(
      files.quoted(frame.setting), files.quoted(frame.outcome), table.concat(numbers, ","))
  end
  files.write(("../book/figures/%s.frames.js"):format(figure.file),
    ("reels.set(document.currentScript.getAttribute('src'), {\nlines: [\n%s],\nframes: [\n%s]});\n"):format(
      table.concat(lines, ",\n"), table.concat(frames, ",\n")))
end

return slider
