-- Codeforces 603C. Remove one cow from a pile, or turn an even pile into k piles of half its size.
function moves(cows)
  if cows >= 1 then move(cows - 1) end
  if cows >= 2 and cows % 2 == 0 then
    label("halve the pile")
    split(copies(param.k, cows // 2))
  end
end
