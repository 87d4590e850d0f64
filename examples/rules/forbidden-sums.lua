-- POJ 1143. The position lists the numbers, from 2 up, that may still be named. Naming x forbids
-- its multiples, and their sums with any number that is forbidden already.
function legal(...) return math.min(...) >= 2 end

function moves(...)
  local numbers, is_allowed = sorted({ ... }), { [1] = true } -- 1 is never a sum.
  for _, x in ipairs(numbers) do is_allowed[x] = true end
  for _, x in ipairs(numbers) do
    local left = {}
    for _, y in ipairs(numbers) do
      local rest = y
      while is_allowed[rest] do rest = rest - x end
      if rest < 0 then table.insert(left, y) end
    end
    label("name", x)
    move(left)
  end
end
