// The rules. A line runs through one region, from a corner to a corner, and gets a new spot. If the
// corners lie on two boundaries, those become one. If they lie on one, the line cuts the region in
// two, and each other boundary may be on either side.

#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "games/sprouts/drawing.hpp"

namespace grundy::sprouts {
namespace {

bool is_untouched(const Boundary& boundary) { return lives_of(boundary[0]) == 3; }

// From a corner all the way round. A spot with a line is passed again at the end.
Boundary walk_from(const Boundary& boundary, std::size_t corner) {
  return boundary.substr(corner) + boundary.substr(0, corner + (is_untouched(boundary) ? 0 : 1));
}

bool has_a_move(const Region& region) {
  return std::ranges::any_of(region, [&](const Boundary& boundary) {
    return lives_of(boundary[0]) > 1 || boundary.find_first_not_of(region[0][0]) != boundary.npos;
  });
}

class MovesOfRegion {
 public:
  MovesOfRegion(const Drawing& drawing, std::size_t index, const Drawing::Visitor& visit)
      : drawing_(drawing),
        index_(index),
        region_(drawing.regions[index]),
        visit_(visit),
        sprout_(corner_of(drawing.last_spot() + 1, 1)) {
    for (std::size_t i = 0; i < region_.size(); ++i) {
      if (is_untouched(region_[i])) untouched_.push_back(i);
    }
  }

  bool visit_all() const {
    for (std::size_t first = 0; first < region_.size(); ++first) {
      if (is_untouched(region_[first]) && first != untouched_[0]) continue;
      for (std::size_t from = 0; from < region_[first].size(); ++from) {
        if (!visit_from(first, from)) return false;
      }
    }
    return true;
  }

 private:
  bool visit_from(std::size_t first, std::size_t from) const {
    const Boundary& boundary = region_[first];
    for (std::size_t to = from; to < boundary.size(); ++to) {
      const bool lacks_lives = boundary[from] == boundary[to] && lives_of(boundary[to]) < 2;
      if (!lacks_lives && !cut(first, from, to)) return false;
    }
    for (std::size_t second = first + 1; second < region_.size(); ++second) {
      if (is_untouched(region_[second]) && second != untouched_[is_untouched(boundary) ? 1 : 0])
        continue;
      for (std::size_t to = 0; to < region_[second].size(); ++to) {
        if (!join(first, from, second, to)) return false;
      }
    }
    return true;
  }

  bool join(std::size_t first, std::size_t from, std::size_t second, std::size_t to) const {
    Region joined = region_;
    joined[first] =
        walk_from(region_[first], from) + sprout_ + walk_from(region_[second], to) + sprout_;
    joined.erase(joined.begin() + static_cast<std::ptrdiff_t>(second));
    return leave({std::move(joined)}, region_[first][from], region_[second][to],
                 fmt::format("join {} and {}", place(first, from), place(second, to)));
  }

  // `inside` counts through the subsets of the other boundaries.
  bool cut(std::size_t first, std::size_t from, std::size_t to) const {
    const Boundary& boundary = region_[first];
    const Boundary near = boundary.substr(from, to - from + 1) + sprout_;
    const Boundary far =
        walk_from(boundary, to).substr(0, boundary.size() - (to - from) + 1) + sprout_;
    const std::string line =
        from == to ? "draw a loop at " + place(first, from)
                   : fmt::format("join {} and {}", place(first, from), place(first, to));
    for (std::vector<char> inside(region_.size());;) {
      std::vector<Region> sides{{near}, {far}};
      std::vector<std::string> enclosed;
      for (std::size_t i = from + 1; i < to; ++i) enclosed.push_back(name(boundary[i]));
      for (std::size_t i = 0; i < region_.size(); ++i) {
        if (i != first) sides[inside[i] != 0 ? 0 : 1].push_back(region_[i]);
        if (inside[i] != 0) enclosed.push_back(name(region_[i][0]));
      }
      // The two sides of a loop at an untouched spot are alike.
      const bool is_repeat = near == far && sides[0].size() > sides[1].size();
      const std::string words =
          line + " round " + (enclosed.empty() ? "no spot" : listed(enclosed));
      if (!is_repeat && !leave(std::move(sides), boundary[from], boundary[to], words)) return false;
      if (!next_subset(inside, first)) return true;
    }
  }

  // Of the untouched spots it takes only the first few.
  bool next_subset(std::vector<char>& inside, std::size_t skipped) const {
    for (const std::size_t i : untouched_) {
      if (i != skipped && std::exchange(inside[i], 1) == 0) return true;
    }
    for (const std::size_t i : untouched_) inside[i] = 0;
    for (std::size_t i = 0; i < inside.size(); ++i) {
      if (i == skipped || is_untouched(region_[i])) continue;
      inside[i] ^= 1;
      if (inside[i] != 0) return true;
    }
    return false;
  }

  // Puts `sides` in the place of the region, and takes a life from each end of the line.
  bool leave(std::vector<Region> sides, Corner from, Corner to, std::string words) const {
    Drawing left;
    left.regions.reserve(drawing_.regions.size() + 1);
    const auto keep = [&](Region region) {
      for (Boundary& boundary : region) {
        for (Corner& corner : boundary)
          corner = static_cast<Corner>(corner - (corner == from ? 1 : 0) - (corner == to ? 1 : 0));
        std::erase_if(boundary, [](Corner corner) { return lives_of(corner) == 0; });
      }
      std::erase(region, Boundary());
      if (has_a_move(region)) left.regions.push_back(std::move(region));
    };
    for (std::size_t i = 0; i < drawing_.regions.size(); ++i) {
      if (i != index_) keep(drawing_.regions[i]);
      for (Region& side : std::span(sides).first(i == index_ ? sides.size() : 0))
        keep(std::move(side));
    }
    if (drawing_.regions.size() > 1) words += fmt::format(" in region {}", index_ + 1);
    return visit_(left, std::move(words));
  }

  static std::string name(Corner corner) { return name_of_spot(spot_of(corner)); }

  // Where a boundary passes a spot twice, its second corner has a prime.
  std::string place(std::size_t boundary, std::size_t corner) const {
    const Corner own = region_[boundary][corner];
    return name(own) + (region_[boundary].find(own) < corner ? "'" : "");
  }

  const Drawing& drawing_;
  std::size_t index_;
  const Region& region_;
  const Drawing::Visitor& visit_;
  Corner sprout_;
  std::vector<std::size_t> untouched_;
};

}  // namespace

bool Drawing::moves(const Visitor& visit) const {
  for (std::size_t index = 0; index < regions.size(); ++index) {
    if (!MovesOfRegion(*this, index, visit).visit_all()) return false;
  }
  return true;
}

}  // namespace grundy::sprouts
