-- POJ 1704. Coins lie on the cells 1, 2, ...; one slides left, but not onto or over another.
function moves(...)
  local coins = sorted({ ... })
  for i, cell in ipairs(sorted(coins)) do
    for target = (coins[i - 1] or 0) + 1, cell - 1 do
      coins[i] = target
      label(("slide %d to %d"):format(cell, target))
      move(table.unpack(coins))
    end
    coins[i] = cell
  end
end
