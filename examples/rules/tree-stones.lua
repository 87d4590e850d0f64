-- AtCoder AGC010 F. Take a stone from under the token, then move the token to a neighbour.
-- It pays only to go where there are fewer stones, so the position is just the token's vertex.
-- The input is the judge's: n, the stones on vertices 1 to n, and n - 1 edges.
local stones, neighbours = {}, {}
for vertex = 1, read_integer() do stones[vertex], neighbours[vertex] = read_integer(), {} end
for _ = 2, #stones do
  local u, v = read_integer(), read_integer()
  table.insert(neighbours[u], v)
  table.insert(neighbours[v], u)
end

function legal(vertex) return stones[vertex] ~= nil end

function moves(vertex)
  for _, other in ipairs(neighbours[vertex]) do
    if stones[other] < stones[vertex] then move(other) end
  end
end
