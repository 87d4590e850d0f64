-- Project Euler 488. Nim on three heaps, of which no two may ever be equal, not even at 0.
function legal(a, b, c) return a < b and b < c end

-- move(sorted({left, low, high})) would do, but two lists for each move cost far more than it.
local function shrink(heap, low, high)
  for left = 0, math.min(heap, low) - 1 do move(left, low, high) end
  for left = low + 1, math.min(heap, high) - 1 do move(low, left, high) end
  for left = high + 1, heap - 1 do move(low, high, left) end
end

function moves(a, b, c)
  shrink(a, b, c)
  shrink(b, a, c)
  shrink(c, a, b)
end
