-- Codeforces 850C. Choose a prime power that divides some number, and divide all that it divides.
-- Each prime is a component. Its position has bit e - 1 set if some number holds it e times.
function moves(exponents)
  local k = 1
  while exponents >> (k - 1) ~= 0 do
    label("divide by power", k)
    local below = exponents & ((1 << (k - 1)) - 1)
    move(below | exponents >> k)
    k = k + 1
  end
end
