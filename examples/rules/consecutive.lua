-- Codeforces 87C. Split a heap into two or more heaps whose sizes are consecutive numbers.
function moves(n)
  for count = 2, isqrt(2 * n) do
    local base = n - count * (count - 1) // 2
    if base > 0 and base % count == 0 then
      local heaps = {}
      for i = 1, count do heaps[i] = base // count + i - 1 end
      label("make", count, "heaps")
      split(table.unpack(heaps))
    end
  end
end
