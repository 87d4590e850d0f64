-- CSES 2208, Another Game. Choose any heaps, at least one, and take one coin from each.
function moves(...)
  for chosen = 1, pow(2, select("#", ...)) - 1 do
    local heaps, possible = { ... }, true
    for i in ipairs(heaps) do
      heaps[i] = heaps[i] - (chosen >> (i - 1) & 1)
      possible = possible and heaps[i] >= 0
    end
    if possible then move(table.unpack(heaps)) end
  end
end
