-- AtCoder AGC002 E, to be played with --misere. Eat the largest pile, or one candy of every pile.
function moves(...)
  local piles = sorted({ ... })
  if piles[#piles] == 0 then return end
  local smaller = {}
  for _, pile in ipairs(piles) do
    if pile > 1 then table.insert(smaller, pile - 1) end
  end
  label("eat one of every pile")
  move(smaller)
  table.remove(piles)
  label("eat the largest pile")
  move(piles)
end
