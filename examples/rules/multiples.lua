-- Luogu P3179. Of cells 1 to n, turn over x, 2x, ..., kx, where x is white. Each white cell is a
-- component: two in one place cancel, as two turns do. Give n as multiples.lua:n=12.
function legal(x) return x >= 1 and x <= param.n end

function moves(x)
  local others = {}
  for last = x, param.n, x do
    if last > x then table.insert(others, last) end
    label("turn up to", last)
    split(table.unpack(others))
  end
end
