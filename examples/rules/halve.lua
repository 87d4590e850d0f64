-- LightOJ 1296, Again Stone Game. A move takes some stones, but never more than half of the heap.
function moves(n)
  for taken = 1, n // 2 do move(n - taken) end
end
