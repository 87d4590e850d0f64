-- Codeforces 1194D. A move takes 1, 2 or k stones; give k as one-two-or-k.lua:k=3.
function moves(n)
  for _, taken in ipairs({ 1, 2, param.k }) do
    if taken <= n then move(n - taken) end
  end
end
