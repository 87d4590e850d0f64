-- Luogu P2599. Nim on a row of heaps, of which only the two at the ends may be touched.
function legal(...) return math.min(...) > 0 end

function moves(...)
  local row = { ... }
  for left = 1, row[1] - 1 do move(left, table.unpack(row, 2)) end
  move(table.unpack(row, 2))
  if #row == 1 then return end
  local last = table.remove(row)
  move(row)
  for left = 1, last - 1 do
    row[select("#", ...)] = left
    move(row)
  end
end
