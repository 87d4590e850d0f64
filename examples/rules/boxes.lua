-- HDU 1729. A box that holds c stones may be given 1 to c * c more, as far as its size allows.
function legal(size, stones) return stones <= size end

function moves(size, stones)
  for added = 1, math.min(stones * stones, size - stones) do
    label("add", added)
    move(size, stones + added)
  end
end
