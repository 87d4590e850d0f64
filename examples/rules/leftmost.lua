-- SPOJ MATGAME. Each position is a row of heaps, and a move takes from its first one.
function legal(...) return math.min(...) > 0 end

function moves(first, ...)
  for left = first - 1, 1, -1 do move(left, ...) end
  move(...)
end
