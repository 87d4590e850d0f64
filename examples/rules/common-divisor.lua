-- AtCoder AGC010 D. Lower a number of 2 or more by one; then all are divided by their gcd.
function legal(...) return math.min(...) >= 1 end

function moves(...)
  for i, number in ipairs({ ... }) do
    if number >= 2 then
      local numbers = { ... }
      numbers[i] = number - 1
      local divisor = gcd(0, table.unpack(numbers))
      for j in ipairs(numbers) do numbers[j] = numbers[j] // divisor end
      label("lower", number)
      move(sorted(numbers))
    end
  end
end
