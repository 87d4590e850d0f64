-- Code Jam 2019, Bacterial Tactics. A colony starts in an empty cell and fills its row or its
-- column, as far as an edge or another colony. It must not meet a #.
-- The input is the judge's. A position is a case, and how many lines are gone at each side.
local cases = {}
for case = 1, read_integer() do
  local dish = { height = read_integer(), width = read_integer(), rows = {}, columns = {} }
  assert(math.max(dish.height, dish.width) <= 60, "a line must fit the bits of an integer")
  for y = 1, dish.height do
    local cells = read_word()
    assert(#cells == dish.width, "a row has the wrong length")
    for x = 1, dish.width do
      local bit = cells:sub(x, x) == "#" and 1 or 0
      dish.rows[y] = (dish.rows[y] or 0) | bit << x
      dish.columns[x] = (dish.columns[x] or 0) | bit << y
    end
  end
  cases[case] = dish
end

local function bits(first, last) return (1 << (last + 1)) - (1 << first) end

function legal(case) return cases[case] ~= nil end

function moves(case, top, bottom, left, right)
  local dish = cases[case]
  local last_y, last_x = dish.height - bottom, dish.width - right
  if top >= last_y or left >= last_x then return end
  -- Every cell of a line is a move, but repeats change no value: they matter only at the start.
  local is_start = top + bottom + left + right == 0
  local across, down = bits(left + 1, last_x), bits(top + 1, last_y)
  for y = top + 1, last_y do
    if dish.rows[y] & across == 0 then
      for _ = 1, is_start and dish.width or 1 do
        label("fill row", y)
        split({ case, top, dish.height - y + 1, left, right }, { case, y, bottom, left, right })
      end
    end
  end
  for x = left + 1, last_x do
    if dish.columns[x] & down == 0 then
      for _ = 1, is_start and dish.height or 1 do
        label("fill column", x)
        split({ case, top, bottom, left, dish.width - x + 1 }, { case, top, bottom, x, right })
      end
    end
  end
end
