-- Codeforces 786A. A monster walks round a ring of n cells, and whoever brings it to cell 1 wins.
-- The players have different steps, so the position holds whose turn it is: 0 or 1.
-- Give n, and each player's steps as bits: berzerk.lua:n=5,a=12,b=14 has steps {2,3} and {1,2,3}.
function legal(cell, turn) return cell >= 1 and cell <= param.n and turn <= 1 end

function moves(cell, turn)
  if cell == 1 then return end
  local steps = turn == 0 and param.a or param.b
  for step = 1, param.n - 1 do
    if steps >> step & 1 == 1 then move((cell - 1 + step) % param.n + 1, 1 - turn) end
  end
end
