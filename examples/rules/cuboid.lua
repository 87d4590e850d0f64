-- Kattis, Cuboid Slicing Game. Remove a slab along each of the three axes; up to 8 cuboids stay.
-- A slab and its mirror image leave the same, so only those up to the middle are tried.
local function cuboid(a, b, c) return a * b * c > 0 and sorted({ a, b, c }) or {} end

function moves(a, b, c)
  for x = 0, (a - 1) // 2 do
    for y = 0, (b - 1) // 2 do
      for z = 0, (c - 1) // 2 do
        local u, v, w = a - 1 - x, b - 1 - y, c - 1 - z
        split(cuboid(x, y, z), cuboid(x, y, w), cuboid(x, v, z), cuboid(x, v, w),
              cuboid(u, y, z), cuboid(u, y, w), cuboid(u, v, z), cuboid(u, v, w))
      end
    end
  end
end
