// The examples of Explore, by their fields. Those with a text have a file of their own, and so
// leave the user's rules alone.

export const examples = {
  Kayles: { game: "kayles" },
  "Dawson's chess": { game: "dawson", plot: "679", fold: "34" },
  "Take 1, 3 or 4": { game: "sub:1,3,4", plot: "60" },
  "Take a square": { game: "sub:squares", plot: "20000" },
  "Grundy's game": { game: "grundy", plot: "20000" },
  Wythoff: { game: "wythoff", plot: "60", losing: "1" },
  "Take up to any m": { game: "bash:{m} {n}", input: "m t n*t", largest: "1e9", trust: "1" },
  "Cram on 3 rows": { game: "cram 3x{n}", to: "10", plot: "10", check: "10" },
  Staircase: { game: "staircase" },
  "Misère Kayles": { game: "kayles", misere: "1", heapsto: "200" },
  "A graph": { game: "graph:graph.txt" },
  "Endless play": {
    game: "clock.lua", to: "11", plot: "11", check: "11", search: "11", largest: "11", range: "0..11",
    text: `-- Turn a clock's hand on by 2 or 5 hours.
-- Whoever turns it to 0 wins.
function moves(hour)
  if hour == 0 then return end
  move((hour + 2) % 12)
  move((hour + 5) % 12)
end
`,
  },
};
