-- Luogu P3185. Of jars 0 to n - 1, take a bean from jar i, and add one to j and one to k, where
-- i < j <= k. Each bean is a component, and its position is its jar. Give n as beans.lua:n=4.
function legal(jar) return jar < param.n end

function moves(i)
  for j = i + 1, param.n - 1 do
    for k = j, param.n - 1 do split(j, k) end
  end
end
