-- Codeforces 786A. A monster walks round a ring of n cells, and whoever brings it to cell 1 wins.
-- The players have different steps, so the position holds whose turn it is: 0 or 1.
-- The input is the judge's: n, then for each player the count of steps and the steps.
local n = read_integer()
local steps = {}
for turn = 0, 1 do
  steps[turn] = {}
  for i = 1, read_integer() do steps[turn][i] = read_integer() end
end

function legal(cell, turn) return cell >= 1 and cell <= n and turn <= 1 end

function moves(cell, turn)
  if cell == 1 then return end
  for _, step in ipairs(steps[turn]) do move((cell - 1 + step) % n + 1, 1 - turn) end
end
