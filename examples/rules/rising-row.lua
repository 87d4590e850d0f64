-- Luogu P3480. Nim on a row of heaps, in which no heap may get smaller than the one before it.
function legal(...)
  local row = { ... }
  for i = 2, #row do
    if row[i] < row[i - 1] then return false end
  end
  return true
end

function moves(...)
  local row = { ... }
  for i, heap in ipairs({ ... }) do
    for left = row[i - 1] or 0, heap - 1 do
      row[i] = left
      move(row)
    end
    row[i] = heap
  end
end
