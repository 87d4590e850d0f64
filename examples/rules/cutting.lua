-- POJ 2311. Cut a sheet in two along its grid. Whoever cuts off a single square wins at once.
local function cut(length, other)
  for piece = 1, length // 2 do
    if piece * other == 1 then
      win()
    else
      split(sorted({ piece, other }), sorted({ length - piece, other }))
    end
  end
end

function legal(width, height) return width > 0 and height > 0 end

function moves(width, height)
  cut(width, height)
  cut(height, width)
end
